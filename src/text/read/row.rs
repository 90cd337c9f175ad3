//! Cuts a phrase into the cells of a grid's row. Labels at its ends are cells too.

use super::found::SMALLEST;
use super::mark::Mark;
use super::token::{Gap, Token, TokenKind, is_among, words_and_others};

/// What separates the cells.
#[derive(Clone, Copy, PartialEq)]
pub enum Separator {
    Nothing,
    Spaces,
    /// With these two, a cell can be blank.
    Borders,
    Commas,
}

impl Separator {
    pub fn symbol(self) -> char {
        ['\0', ' ', '|', ','][self as usize]
    }
}

#[derive(Clone, Copy)]
pub struct Row {
    pub cut: Separator,
    pub has_words: bool,
    /// The length of the runs of marks, if they all have the same, as in `".Q..", "...Q"`.
    pub runs: Option<usize>,
}

/// A cell can be drawn with so many marks, as in `_Q_`. A longer run has a mark for each cell.
const WIDEST_CELL: usize = 3;
/// The mark of a cell that is filled with dashes.
const RULE: Mark = Mark::of('=');
/// Whether each ASCII character is a common mark.
const IS_COMMON: [bool; 128] = {
    let (mut is_common, mut marks) = ([false; 128], b".q_-*xo#".as_slice());
    while let [mark, rest @ ..] = marks {
        (is_common[*mark as usize], marks) = (true, rest);
    }
    is_common
};

/// Overwrites `marks` with the cells that some tokens draw.
pub fn cells(all: &[Token], marks: &mut Vec<Mark>) -> Option<Row> {
    marks.clear();
    if let Some(row) = plain(all, marks) {
        return Some(row);
    }
    marks.clear();
    // A huge list is not worth a closer look.
    if all.len() > 1000 && is_a_list(all) {
        return None;
    }
    let (tokens, has_words) = Some(drawing(all)).filter(|(tokens, _)| !is_a_list(tokens))?;
    if tokens.iter().filter(|token| is_border(token)).nth(2).is_some()
        && fenced(tokens, is_border, marks).is_some()
    {
        // As in `|---|---|`.
        let is_a_rule = marks.contains(&RULE) && marks.iter().all(|mark| [RULE, Mark::BLANK].contains(mark));
        return (!is_a_rule).then_some(Row { cut: Separator::Borders, has_words, runs: None });
    }
    marks.clear();
    // A comma before the opening bracket is left over from the row before.
    let listed = &tokens[tokens.iter().take(4).position(Token::is_opening).unwrap_or(0)..];
    if listed.windows(2).take(8).any(|pair| pair.iter().all(is_comma)) && !listed.iter().any(Token::is_number)
    {
        return fenced(listed, is_comma, marks).map(|()| Row {
            cut: Separator::Commas,
            has_words,
            runs: None,
        });
    }
    let (cut, runs) = unfenced(tokens, marks);
    // Of bare numbers, most must be the same, unless those inside the labels are only 0 and 1.
    let inner = marks.get(1..marks.len().saturating_sub(1)).unwrap_or_default();
    let is_common = |mark: &Mark| 2 * marks.iter().filter(|&other| other == mark).count() >= marks.len();
    let is_a_list = inner.iter().any(|mark| mark.number() > Some(1))
        && marks.iter().all(|mark| mark.number().is_some())
        && !marks.iter().take(4).any(is_common);
    // As in `row <---> 1 column`.
    let is_an_arrow = has_words && cut == Separator::Nothing && runs.is_none();
    (!marks.is_empty() && !is_a_list && !is_an_arrow).then_some(Row { cut, has_words, runs })
}

/// A row can have a label and a queen's number beside its 0s and 1s, but no more different numbers.
fn is_a_list(tokens: &[Token]) -> bool {
    // Runs of digits such as `0100` are cut up later.
    let numbers = tokens.iter().take(100).filter(|token| {
        token.is_number()
            && token.value > 1
            && (token.digits < 3 || token.each_digit().any(|digit| digit > 1))
    });
    numbers.fold(0u128, |seen, token| seen | 1 << (token.value % 128)).count_ones() > 2
}

/// The fast path, for common marks that all stand alone, or all in runs of one length: `. Q . .`,
/// `[0, 1, 0, 0]`, `.Q..`, `[".Q..", "...Q", ...]`.
fn plain(tokens: &[Token], marks: &mut Vec<Mark>) -> Option<Row> {
    let is_common = |token: &Token| match token.digits {
        0 => IS_COMMON[token.value.min(127) as usize],
        digits => (digits == 1) & (token.value <= 1),
    };
    // Without punctuation, the loops need no branch.
    if let Some(third) = tokens.get(2).filter(|&third| is_common(third) && is_common(&tokens[0]))
        && (third.gap != Gap::NONE || tokens.len() > WIDEST_CELL && !tokens[..3].iter().any(Token::is_number))
        && tokens[1..].iter().fold(true, |all, token| all & is_common(token) & (token.gap == third.gap))
    {
        marks.extend(tokens.iter().map(mark));
        let (cut, len) =
            if third.gap == Gap::NONE { (Separator::Nothing, tokens.len()) } else { (Separator::Spaces, 1) };
        return Some(Row { cut, has_words: false, runs: Some(len) });
    }
    let (mut runs, mut first_len, mut start, mut last) = (0, 0, 0, TokenKind::Border);
    let mut is_quoted = false;
    for token in tokens {
        if token.kind < TokenKind::Opening {
            // In `". Q . ."` the quotes delimit a row, and the spaces only its cells.
            if !is_common(token) || is_quoted && token.gap != Gap::NONE && last < TokenKind::Opening {
                return None;
            } else if token.gap != Gap::NONE || last >= TokenKind::Opening {
                first_len = if runs == 1 { marks.len() } else { first_len };
                if marks.len() - start != first_len {
                    return None;
                }
                (runs, start) = (runs + 1, marks.len());
            }
            marks.push(mark(token));
        } else if token.kind == TokenKind::Border
            || matches!(
                (last, token.kind),
                (TokenKind::Opening | TokenKind::Comma, TokenKind::Closing | TokenKind::Comma)
                    | (TokenKind::Quote, TokenKind::Quote)
            )
        {
            // These can stand for a blank square.
            return None;
        }
        last = token.kind;
        is_quoted ^= token.is_quote();
    }
    let len = marks.len() - start;
    let is_regular = match len {
        1 => runs > 2 && first_len == 1,
        _ => len > WIDEST_CELL && (runs == 1 || len == first_len) && marks[start].number().is_none(),
    };
    is_regular.then_some(Row {
        cut: if len == 1 { Separator::Spaces } else { Separator::Nothing },
        has_words: false,
        runs: Some(len),
    })
}

/// The longest part that has no word, and no sign that ends a label or a prompt. Also says whether
/// words were left out.
fn drawing(tokens: &[Token]) -> (&[Token], bool) {
    let is_drawn = |token: &Token| {
        !matches!(token.kind, TokenKind::Letter | TokenKind::Sign | TokenKind::Opening)
            && !token.is('?')
            && !token.is('/')
    };
    // Most rows have nothing to leave out.
    if tokens.iter().all(|token| is_drawn(token) || token.is('q')) {
        return (tokens, false);
    }
    let (mut longest, mut start, mut at, mut has_words) = (0..0, 0, 0, false);
    for part in words_and_others(tokens) {
        at += part.len();
        let is_a_comment = part[0].is('/') && tokens.get(at).is_some_and(|next| next.is('/'));
        if part[0].is_sign() || part[0].is('?') || is_a_comment || part.len() > 1 && !are_marks(part) {
            (start, has_words) = (at, has_words || tokens[start..at].iter().any(Token::is_letter));
        } else if at - start >= longest.len() {
            longest = start..at;
        }
    }
    // What stands before a bracketed row is a label too.
    let tokens = &tokens[longest];
    let close = tokens.iter().position(|token| token.is(']')).unwrap_or(0);
    let open = tokens[..close].iter().rposition(|token| token.is('[')).filter(|open| close - open > SMALLEST);
    (&tokens[open.unwrap_or(0)..], has_words)
}

/// Cuts at spaces, commas and brackets. Each run between them is one cell, or else a cell for each mark.
fn unfenced(tokens: &[Token], marks: &mut Vec<Mark>) -> (Separator, Option<usize>) {
    let mut is_quoted = false;
    let runs = tokens.chunk_by(move |token, next| {
        is_quoted ^= token.is_quote();
        let is_cut = next.gap != Gap::NONE
            || is_comma(token)
            || is_border(token)
            || token.is('/')
            || is_opening(next)
            || is_closing(token) && !is_punctuation(next);
        is_quoted || is_opening(token) && is_closing(next) || !is_cut
    });
    let is_a_blank =
        |pair: &[Token]| is_opening(&pair[0]) && is_closing(&pair[1]) || pair.iter().all(Token::is_quote);
    let runs = runs.filter(|run| drawn(run).next().is_some() || run.windows(2).any(is_a_blank));
    // `"Q..", "..Q", ".Q."` is a whole board.
    let is_spaced = runs.clone().nth(2).is_some() && !runs.clone().map(|run| drawn(run).count()).eq([3; 3]);
    // Where a cell has one mark, two marks are two cells without a space between them: `_ Q_ _`.
    let has_single_marks = runs.clone().filter(|run| drawn(run).count() == 1).nth(1).is_some();
    let (mut cut, mut len) = (Separator::Spaces, None);
    for (index, run) in runs.enumerate() {
        let before = marks.len();
        // As the 10 in `10 ..Q.......`.
        let is_a_label = index == 0 && (1..3).contains(&run[0].digits) && drawn(run).count() == 1;
        let lacks_a_space = has_single_marks
            && matches!(run, [one, other] if [one, other].iter().any(|token| mark(token).is_queen()) && [one, other].iter().any(|token| mark(token).is_empty() && !token.is_number()));
        match (is_a_label || is_spaced && is_narrow(run) && !lacks_a_space).then(|| cell(run)).flatten() {
            Some(cell) => marks.push(cell),
            None => drawn(run).for_each(|token| {
                marks.extend(token.each_digit().map(|digit| Mark::of_number(digit.into())));
                marks.extend(token.symbol().map(Mark::of));
            }),
        }
        cut = if marks.len() > before + 1 && !lacks_a_space { Separator::Nothing } else { cut };
        len = Some(marks.len() - before).filter(|&new| index == 0 || len == Some(new));
    }
    (cut, len)
}

/// Whether letters are marks, as in `xQxx`, `eeRe` or `True`.
fn are_marks(word: &[Token]) -> bool {
    let unlike = |letter: &Token| word.iter().filter(|other| other.value != letter.value).count();
    word.iter().all(|letter| matches!(letter.symbol(), Some('q' | 'x' | 'o')))
        || word.len() > 3 && (unlike(&word[0]) <= 1 || unlike(&word[1]) <= 1 || truth(word).is_some())
}

fn truth(word: &[Token]) -> Option<Mark> {
    is_among(word, &["true", "false", "none", "null"]).then(|| Mark::of_number(word[0].is('t').into()))
}

#[inline]
fn mark(token: &Token) -> Mark {
    if token.is_number() { Mark::of_number(token.value) } else { Mark(token.value) }
}

fn is_border(token: &Token) -> bool {
    token.kind == TokenKind::Border
}

fn is_comma(token: &Token) -> bool {
    token.kind == TokenKind::Comma
}

fn is_opening(token: &Token) -> bool {
    token.is_opening() || token.is('<')
}

fn is_closing(token: &Token) -> bool {
    token.is_closing() || token.is('>')
}

#[inline]
fn is_punctuation(token: &Token) -> bool {
    token.kind >= TokenKind::Opening || token.is('<') || token.is('>') || token.is('/')
}

fn drawn(tokens: &[Token]) -> impl Iterator<Item = &Token> {
    tokens.iter().filter(|token| !is_punctuation(token))
}

fn is_narrow(run: &[Token]) -> bool {
    let is_a_decimal =
        || run.array_windows().any(|[token, next]| token.digits == 1 && (next.is('.') || next.is('e')));
    drawn(run).map(|token| usize::from(token.digits.max(1))).sum::<usize>() <= WIDEST_CELL
        || words_and_others(run).any(|word| truth(word).is_some())
        || is_a_decimal() && run.iter().filter(|token| token.is('.')).count() <= 1
}

/// Adds a cell for each part between fences.
fn fenced(tokens: &[Token], is_fence: impl Fn(&Token) -> bool, marks: &mut Vec<Mark>) -> Option<()> {
    let mut start = 0;
    for part in tokens.split(&is_fence) {
        let end = start + part.len();
        // Cells with borders of their own: `|Q||.|`.
        let is_doubled = part.is_empty()
            && start > 0
            && tokens.get(end).is_some_and(|next| is_border(next) && next.gap == Gap::NONE);
        let is_dashes = part.len() > 1 && part.iter().all(|token| token.is('-') || token.is('─'));
        if !is_doubled {
            marks.push(if is_dashes { RULE } else { cell(part)? });
        }
        start = end + 1;
    }
    Some(())
}

/// The mark of one cell, such as `Q`, `(Q)`, `_Q_`, `Q3`, `**1**`, `0.0`, `-1`, `##` or `True`.
#[inline]
fn cell(tokens: &[Token]) -> Option<Mark> {
    match tokens {
        [] => Some(Mark::BLANK),
        [only] if !is_punctuation(only) => Some(mark(only)),
        _ => wide_cell(tokens),
    }
}

fn wide_cell(tokens: &[Token]) -> Option<Mark> {
    let start = tokens.iter().position(|token| !is_punctuation(token)).unwrap_or(tokens.len());
    let end = tokens.iter().rposition(|token| !is_punctuation(token)).map_or(start, |last| last + 1);
    let tokens = &tokens[start..end];
    match tokens {
        [] => return Some(Mark::BLANK),
        [only] => return Some(mark(only)),
        [minus, one] if minus.is('-') && mark(one) == Mark::of('1') => return Some(Mark::of('-')),
        _ if tokens[1..].iter().any(|token| token.gap != Gap::NONE)
            && !tokens.iter().any(|token| token.is('_')) =>
        {
            return None;
        }
        _ => {}
    }
    let (mut queens, mut numbers) = (
        tokens.iter().map(mark).filter(|mark| mark.is_queen()),
        tokens.iter().filter(|token| token.is_number()),
    );
    match (queens.next(), numbers.next()) {
        (Some(queen), _) => queens.next().is_none().then_some(queen),
        (_, Some(number)) => numbers.all(|rest| rest.value == 0).then(|| mark(number)),
        _ => truth(tokens).or_else(|| {
            let mut filled = tokens.iter().map(mark).filter(|mark| !mark.is_empty());
            let first = filled.next().unwrap_or(mark(&tokens[0]));
            filled.all(|other| other == first).then_some(first)
        }),
    }
}
