//! Finds an object of named values among other boards, such as a line of `queens puzzle --format json`.

use super::context::Context;
use super::found::{BoardText, Fault, Found};
use super::phrase::Ahead;
use super::token::{Token, text};
use crate::board::Board;
use crate::common::Result;
use crate::text::json::{Document, is_known_key, parse_members};
use crate::text::parameters::{self, is_puzzle_name};

/// The deepest nesting in a valid object is 4, in `attacks`.
const MAX_DEPTH: usize = 8;
const MAX_KEY_LENGTH: usize = 32;

/// Reads a JSON object, or a Python dict, whose keys are all known.
pub fn read_object(ahead: &mut dyn Ahead, context: &Context) -> Option<Found> {
    let object = ObjectText::scan(ahead)?;
    let has_constraints = object.keys.iter().any(|key| is_puzzle_name(key));
    if !has_constraints && !object.keys.iter().any(|key| key == "queens") {
        return None;
    } else if !object.is_closed {
        return Some(Found::new(object.phrase_count, Err(Fault::new("this object is never closed"))));
    } else if object.keys == ["queens"] || object.keys == ["n", "queens"] {
        // The parser of pairs also records the base and the style, which grading needs.
        return None;
    }
    let shape = match object.parse(context) {
        Ok(board) => Ok(BoardText::Boards(vec![board?])),
        Err(error) if has_constraints => Err(error.into()),
        Err(_) => return None,
    };
    Some(Found::new(object.phrase_count, shape))
}

#[derive(Default)]
struct ObjectText {
    text: String,
    keys: Vec<String>,
    phrase_count: usize,
    depth: usize,
    is_closed: bool,
    /// The quote that opened the current string.
    open_quote: Option<u32>,
    is_escaped: bool,
}

impl ObjectText {
    /// Collects phrases until the object closes or is seen to be truncated. Stops at the first unknown key,
    /// since a program's own object can be of any length.
    fn scan(ahead: &mut dyn Ahead) -> Option<ObjectText> {
        // The object may be an element of an array.
        let is_array_syntax = |token: &Token| token.is('[') || token.is(',') || token.is(']');
        let first = ahead.get(0).filter(|phrase| phrase.has_letters)?;
        let mut start = first.tokens.iter().position(|token| !is_array_syntax(token))?;
        let mut object = first.tokens[start].is('{').then(ObjectText::default)?;
        while let Some(phrase) = ahead.get(object.phrase_count) {
            let tokens = &phrase.tokens[std::mem::take(&mut start)..];
            object.phrase_count += 1;
            // The scanner drops a comma between a number and the end of its line.
            if object.text.ends_with(|last: char| last.is_ascii_digit()) && tokens[0].is_quote() {
                object.text.push(',');
            }
            for (index, token) in tokens.iter().enumerate() {
                if object.track_nesting(token) && token.is_sign() {
                    let key = find_key(&tokens[..index]);
                    match object.depth {
                        1 if !is_known_key(&key) => return None,
                        1 => object.keys.push(key),
                        // The next object has begun within a truncated one.
                        _ if key == "n" => return Some(object),
                        _ => {}
                    }
                }
                if object.depth > MAX_DEPTH {
                    return Some(object);
                } else if object.depth == 0 {
                    object.text += &text(&tokens[..=index]);
                    object.is_closed = true;
                    return tokens[index + 1..].iter().all(is_array_syntax).then_some(object);
                }
            }
            object.text += &text(tokens);
        }
        Some(object)
    }

    /// Returns whether `token` is outside any string.
    fn track_nesting(&mut self, token: &Token) -> bool {
        match self.open_quote {
            Some(_) if std::mem::take(&mut self.is_escaped) => {}
            Some(quote) if token.is_quote() && token.value == quote => self.open_quote = None,
            Some(_) => self.is_escaped = token.is('\\'),
            None if token.is_quote() => self.open_quote = Some(token.value),
            None => {
                self.depth = self.depth + usize::from(token.is_opening()) - usize::from(token.is_closing());
                return true;
            }
        }
        false
    }

    fn parse(&self, context: &Context) -> Result<Option<Board>> {
        let (text, size) = (self.text.trim_start_matches([' ', ',']), context.given_size);
        if !text[1..].trim_start().starts_with('"') {
            return parameters::read([(1, text)].into_iter(), size, context.one_based).map(Some);
        }
        let document = Document { text, first_line: 1 };
        let members = parse_members(document.parse_values()?[0]);
        members.map_or(Ok(None), |members| document.read_named_values(&members, size, context.one_based))
    }
}

/// Returns the name at the end of `tokens`, without its quotes.
fn find_key(tokens: &[Token]) -> String {
    let tokens = tokens.split_last().filter(|(last, _)| last.is_quote()).map_or(tokens, |(_, rest)| rest);
    let name =
        tokens.iter().rev().take(MAX_KEY_LENGTH).take_while(|token| token.is_letter() || token.is('_'));
    text(&tokens[tokens.len() - name.count()..]).trim_start_matches([' ', ',']).into()
}
