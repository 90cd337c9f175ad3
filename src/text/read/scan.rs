//! Cuts a stream of text into phrases of tokens.
//!
//! A phrase ends at the end of its line, unless a list's bracket is still open. It also ends with
//! each list of three items or more, so a line may hold any number of boards.

use super::escapes::decode_escapes;
use super::phrase::Phrase;
use super::token::{ASCII, Gap, Token, TokenKind};
use crate::common::{Error, Result, memory};
use encoding_rs_io::{DecodeReaderBytes, DecodeReaderBytesBuilder};
use std::io::{BufRead, BufReader, Read};

/// Bounds the memory that one board can take.
pub const MOST_TOKENS: usize = 1 << 27;
const DEEPEST: usize = 100;
const BUFFER: usize = 1 << 16;
/// How many bytes of a phrase's text are kept.
const LONGEST_TEXT: usize = 1 << 10;

pub struct Scanner<R> {
    text: BufReader<DecodeReaderBytes<R, Vec<u8>>>,
    state: State,
}

#[derive(Default)]
struct State {
    lines_ended: u64,
    gap: Gap,
    brackets: Vec<Bracket>,
    previous: Previous,
    has_backslash: bool,
}

struct Bracket {
    /// Its place among the tokens.
    at: usize,
    /// A bracket in a sentence need not be closed, so it does not join lines.
    holds_words: bool,
}

/// What changes the meaning of the next character.
#[derive(Clone, Copy, Default, PartialEq)]
enum Previous {
    #[default]
    Other,
    Return,
    /// A terminal's colour code has begun.
    Escape,
}

/// UTF-8, from that or from UTF-16 with a byte order mark.
pub fn decoded<R: Read>(input: R) -> BufReader<DecodeReaderBytes<R, Vec<u8>>> {
    let text =
        DecodeReaderBytesBuilder::new().encoding(Some(encoding_rs::UTF_8)).bom_override(true).build(input);
    BufReader::with_capacity(BUFFER, text)
}

impl<R: Read> Scanner<R> {
    pub fn new(input: R) -> Self {
        Scanner { text: decoded(input), state: State::default() }
    }

    /// Overwrites `phrase` with the next one. It has no token at the end of the text.
    pub fn fill(&mut self, phrase: &mut Phrase) -> Result<()> {
        self.scan_tokens(phrase)?;
        if std::mem::take(&mut self.state.has_backslash) {
            memory::ensure(size_of_val(&phrase.tokens[..]) as u64)?;
            decode_escapes(phrase);
        }
        Ok(())
    }

    fn scan_tokens(&mut self, phrase: &mut Phrase) -> Result<()> {
        phrase.tokens.clear();
        phrase.text.clear();
        phrase.numbers.take();
        (phrase.has_symbols, phrase.has_letters, phrase.is_cut) = (false, false, false);
        self.state.brackets.clear();
        self.state.gap = Gap::SPACE;
        loop {
            let text = self.text.fill_buf().map_err(Error::Input)?;
            if text.is_empty() {
                return self.state.end_of_input(phrase).and(ensure_room_to_parse(&phrase.tokens));
            }
            let (used, is_done) = self.state.take(phrase, text)?;
            self.text.consume(used);
            if phrase.tokens.len() > MOST_TOKENS {
                let reason = format!("more than {MOST_TOKENS} numbers and marks, the limit for one board");
                return Err(Error::Unreadable { line: phrase.line, reason });
            } else if is_done {
                return ensure_room_to_parse(&phrase.tokens);
            }
        }
    }
}

impl State {
    /// Returns how many bytes were used, and whether the phrase has ended.
    fn take(&mut self, phrase: &mut Phrase, text: &[u8]) -> Result<(usize, bool)> {
        if phrase.tokens.len() > BUFFER {
            let room = MOST_TOKENS - phrase.tokens.len();
            memory::reserve(&mut phrase.tokens, text.len().min(room))?;
        }
        // The text before `kept` is in the phrase already, or is to be left out.
        let (mut at, mut kept) = (0, 0);
        let keep = |phrase: &mut Phrase, text: &[u8]| {
            phrase.text.extend_from_slice(&text[..text.len().min(LONGEST_TEXT - phrase.text.len())])
        };
        loop {
            if phrase.tokens.is_empty() {
                phrase.line = self.lines_ended + 1;
            }
            if self.previous == Previous::Other {
                at += self.take_common(phrase, &text[at..]);
            }
            let Some(&byte) = text.get(at) else {
                keep(phrase, &text[kept..]);
                return Ok((at, false));
            };
            // The decoder hands out whole characters.
            let symbol = if byte.is_ascii() { char::from(byte) } else { first_character(&text[at..]) };
            let previous = std::mem::take(&mut self.previous);
            if previous == Previous::Return && symbol != '\n' {
                continue;
            }
            let end = text.len().min(at + symbol.len_utf8());
            let is_hidden = previous != Previous::Other || symbol.is_control() && symbol != '\t';
            if is_hidden {
                keep(phrase, &text[kept..at]);
                kept = end;
            }
            at = end;
            if previous == Previous::Escape && symbol != '\n' {
                self.previous = if symbol.is_ascii_alphabetic() { Previous::Other } else { previous };
            } else if previous != Previous::Return && self.take_symbol(phrase, symbol)? {
                keep(phrase, &text[kept..at]);
                return Ok((at, true));
            }
        }
    }

    /// The fast path: takes ASCII up to the next bracket, line end, or whatever else could end the
    /// phrase. Returns how many bytes that is.
    #[inline]
    fn take_common(&mut self, phrase: &mut Phrase, text: &[u8]) -> usize {
        // Locals stay in registers.
        let (mut gap, mut tokens, mut at) = (self.gap, std::mem::take(&mut phrase.tokens), 0);
        let (mut has_symbols, mut has_letters) = (false, false);
        let mut follows_a_number = tokens.last().is_some_and(Token::is_number);
        while let Some(&byte) = text.get(at) {
            if byte == b' ' {
                gap = gap.with(Gap::SPACE);
            } else if byte.is_ascii_digit() {
                // The buffer may have ended within a number.
                let earlier = tokens.pop_if(|_| at == 0 && follows_a_number && gap == Gap::NONE);
                let mut number = earlier.unwrap_or(Token { gap, ..Token::NOTHING });
                while let Some(digit) = text.get(at).filter(|byte| byte.is_ascii_digit()) {
                    if let Some(full) = number.push_digit(digit - b'0') {
                        tokens.push(full);
                    }
                    at += 1;
                }
                tokens.push(number);
                (gap, follows_a_number) = (Gap::NONE, true);
                continue;
            } else if byte == b',' && follows_a_number && !gap.has(Gap::COMMA) {
                gap = gap.with(Gap::COMMA);
            } else if byte == b'\t' {
                gap = gap.with(Gap::SPACE);
            } else {
                let Some(&token) = ASCII.get(usize::from(byte)).filter(|_| byte.is_ascii_graphic()) else {
                    break;
                };
                // A second letter makes a word, which an open bracket must hear of.
                let is_special = match token.kind {
                    TokenKind::Opening | TokenKind::Closing => true,
                    TokenKind::Letter => {
                        gap == Gap::NONE
                            && !self.brackets.is_empty()
                            && tokens.last().is_some_and(Token::is_letter)
                    }
                    _ => byte == b'\\' || follows_a_number && matches!(byte, b';' | b'|' | b'/'),
                };
                if is_special {
                    break;
                }
                tokens.push(Token { gap, ..token });
                (gap, follows_a_number, has_symbols) = (Gap::NONE, false, true);
                has_letters |= token.is_letter();
            }
            at += 1;
        }
        (self.gap, phrase.tokens) = (gap, tokens);
        phrase.has_symbols |= has_symbols;
        phrase.has_letters |= has_letters;
        at
    }

    /// Returns whether the phrase has ended.
    #[inline]
    fn take_symbol(&mut self, phrase: &mut Phrase, symbol: char) -> Result<bool> {
        match symbol {
            '\n' | '\r' => {
                self.previous = if symbol == '\r' { Previous::Return } else { Previous::Other };
                self.lines_ended += 1;
                self.gap = self.gap.with(Gap::SPACE);
                if phrase.tokens.is_empty() {
                    phrase.text.clear();
                    return Ok(false);
                }
                return Ok(self.brackets.last().is_none_or(|open| open.holds_words));
            }
            '\x1b' => self.previous = Previous::Escape,
            // Marks with no width, a bell, a backspace, and the end of a DOS file.
            '\u{200b}'..='\u{200f}' | '\u{fe0e}' | '\u{fe0f}' | '\u{feff}' | '\x07' | '\x08' | '\x1a' => {}
            '０'..='９' => drop(self.take_common(phrase, &[b'0' + (symbol as u32 - '０' as u32) as u8])),
            _ if symbol.is_whitespace() => self.gap = self.gap.with(Gap::SPACE),
            // A DOS console shows the first few control characters as faces and suits, so they can be marks.
            _ if symbol.is_control() && !matches!(symbol, '\x01'..='\x06') => {
                let reason =
                    format!("this is not text: it has the control character {:#04x}", u32::from(symbol));
                return Err(Error::Unreadable { line: self.lines_ended + 1, reason });
            }
            ';' | '|' | '/' if phrase.tokens.last_chunk::<3>().is_some_and(is_a_list) => {
                phrase.is_cut = true;
                return Ok(true);
            }
            _ => return self.push_symbol(phrase, symbol),
        }
        Ok(false)
    }

    #[inline]
    fn push_symbol(&mut self, phrase: &mut Phrase, symbol: char) -> Result<bool> {
        let (token, tokens) = (Token::of_symbol(symbol, std::mem::take(&mut self.gap)), &mut phrase.tokens);
        tokens.push(token);
        phrase.has_symbols = true;
        self.has_backslash |= symbol == '\\';
        if token.is_opening() {
            if self.brackets.len() == DEEPEST {
                let reason = format!("more than {DEEPEST} brackets are open");
                return Err(Error::Unreadable { line: phrase.line, reason });
            }
            // As in the sad face `:(`.
            let holds_words = matches!(tokens[..], [.., eyes, _] if eyes.is(':') && eyes.gap != Gap::NONE && token.is('(') && token.gap == Gap::NONE);
            self.brackets.push(Bracket { at: tokens.len() - 1, holds_words });
        } else if token.is_closing() {
            let inside = self.brackets.pop().map_or(&[][..], |open| &tokens[open.at + 1..tokens.len() - 1]);
            let starts_an_item = |pair: &&[Token]| {
                !pair[1].is(',') && (pair[1].gap != Gap::NONE || matches!(pair[0].symbol(), Some(',' | ';')))
            };
            // The dot of Lisp's pair `(1 . 2)` is no item.
            let is_a_pair =
                matches!(inside, [row, dot, column] if row.is_number() && dot.is('.') && column.is_number());
            return Ok(!is_a_pair && inside.windows(2).filter(starts_an_item).nth(1).is_some());
        } else if token.is_letter() {
            phrase.has_letters = true;
            if let (Some(open), [.., before, _]) = (self.brackets.last_mut(), &tokens[..]) {
                open.holds_words |= token.gap == Gap::NONE && before.is_letter();
            }
        }
        Ok(false)
    }

    fn end_of_input(&self, phrase: &Phrase) -> Result<()> {
        // The innermost bracket of a truncated list may be empty, as in `[[3, 1], [`.
        match self.brackets.iter().rev().take_while(|open| !open.holds_words).last() {
            Some(open) if phrase.tokens[open.at..].iter().any(Token::is_number) => {
                Err(Error::Unreadable { line: phrase.line, reason: "a bracket is never closed".into() })
            }
            _ => Ok(()),
        }
    }
}

/// The parsers keep 4 bytes for each number of a bare list, and up to 64 among other text.
fn ensure_room_to_parse(tokens: &[Token]) -> Result<()> {
    if tokens.len() <= BUFFER {
        return Ok(());
    }
    let numbers = tokens.iter().filter(|token| token.is_number()).count();
    memory::ensure(numbers as u64 * if tokens.len() - numbers > 4 { 64 } else { 4 })
}

fn is_a_list(tokens: &[Token; 3]) -> bool {
    tokens.iter().all(Token::is_number) && tokens[1..].iter().all(|token| token.gap != Gap::NONE)
}

fn first_character(text: &[u8]) -> char {
    let start = text[..text.len().min(4)].utf8_chunks().next();
    start.and_then(|chunk| chunk.valid().chars().next()).unwrap_or(char::REPLACEMENT_CHARACTER)
}
