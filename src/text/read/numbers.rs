//! The numbers among a phrase's tokens, with their signs and decimal points.

use super::token::{Gap, Token, is_among, text, words_and_others};

/// The column of a row with no queen.
pub const FREE: u32 = u32::MAX;
/// Stands for any other number that no board has room for.
pub const OUT_OF_RANGE: u32 = u32::MAX - 1;

#[derive(Clone, Copy)]
pub struct Number {
    pub value: i64,
    pub kind: NumberKind,
    /// Its first token, and the one after its last.
    pub start: u32,
    pub end: u32,
}

#[derive(Clone, Copy, PartialEq)]
pub enum NumberKind {
    Whole,
    /// A whole number with a point or an exponent, such as `3.0`.
    Decimal,
    /// A word, a mark or an empty cell that stands for a row with no queen.
    Free,
    /// Part of a name, such as the 8 of `x8`.
    Name,
    /// A fraction, a date, a time or a version.
    Other,
}

impl Number {
    /// Whether it can be an item of a list.
    pub fn is_item(&self) -> bool {
        matches!(self.kind, NumberKind::Whole | NumberKind::Decimal | NumberKind::Free)
    }

    /// Its value as a row or a column.
    pub fn line(&self) -> u32 {
        if self.value == -1 { FREE } else { self.value.try_into().unwrap_or(OUT_OF_RANGE).min(OUT_OF_RANGE) }
    }
}

pub fn numbers(tokens: &[Token], has_letters: bool) -> Vec<Number> {
    let digits = tokens.iter().filter(|token| token.is_number()).count();
    let last_digit = tokens.iter().rposition(Token::is_number).unwrap_or(0);
    let (mut found, mut at) = (Vec::<Number>::with_capacity(digits), 0);
    while at < tokens.len() {
        let (before, rest) = tokens.split_at(at);
        let follows = |test: fn(&Token) -> bool| rest[0].gap == Gap::NONE && before.last().is_some_and(test);
        let (len, kind, value) = if rest[0].is_number() {
            let is_linked = follows(is_link) && found.last().is_some_and(|last| last.end as usize + 1 == at);
            let in_a_sentence = has_letters && digits < 12 && !follows(Token::is_opening);
            let (len, kind, value) = unsigned(if is_linked { &rest[..1] } else { rest }, in_a_sentence);
            // A prompt without a space runs into the first number of a list: `queens1 3 0 2`.
            let follows_a_prompt = || {
                words_and_others(before).next_back().is_some_and(|word| word.len() > 3)
                    && rest.get(1).is_some_and(Token::is_number)
            };
            let is_name = follows(|last| last.is('#') || last.value < 0x2e80 && last.is_letter())
                && !follows_a_prompt();
            (len, if is_name { NumberKind::Name } else { kind }, value)
        } else if rest[0].is('-')
            && is_glued_number(rest, 1)
            && !follows(|last| last.is_number() || last.is_letter() || last.is('-') || last.is(':'))
        {
            let (len, kind, value) = unsigned(&rest[1..], false);
            (len + 1, kind, -value)
        } else if rest[0].is(',') {
            if !found.is_empty()
                && at < last_digit
                && (rest[0].gap.has(Gap::COMMA) || follows(|last| last.is(',')))
            {
                found.push(Number { value: -1, kind: NumberKind::Free, start: at as u32, end: at as u32 });
            }
            at += 1;
            continue;
        } else {
            let word = words_and_others(rest).next().unwrap_or_default();
            let is_free = matches!(word[0].symbol(), Some('n' | '_' | '?'))
                && !(word[0].is('?')
                    && before.last().is_some_and(|last| last.is_letter() || last.is_closing()))
                && is_among(word, &["_", "?", "none", "null", "nil"])
                && !follows(|last| last.is_letter() || last.is_number() || last.is('_') || last.is('?'))
                && rest
                    .get(word.len())
                    .is_none_or(|next| next.gap != Gap::NONE || next.is(',') || next.is_closing());
            if !is_free {
                at += word.len();
                continue;
            }
            (word.len(), NumberKind::Free, -1)
        };
        found.push(Number { value, kind, start: at as u32, end: (at + len) as u32 });
        at += len;
    }
    found
}

fn is_link(token: &Token) -> bool {
    token.gap == Gap::NONE && matches!(token.symbol(), Some('.' | ':' | '/' | '-'))
}

fn is_glued_number(tokens: &[Token], at: usize) -> bool {
    tokens.get(at).is_some_and(|token| token.is_number() && token.gap == Gap::NONE)
}

/// How many tokens the number at the start has, its kind, and its value.
fn unsigned(tokens: &[Token], may_group_thousands: bool) -> (usize, NumberKind, i64) {
    let end_of_digits = |from: usize| (from..).find(|&at| !is_glued_number(tokens, at)).unwrap_or(from);
    let is =
        |at: usize, symbol| tokens.get(at).is_some_and(|token| token.is(symbol) && token.gap == Gap::NONE);
    let is_group = |token: &&Token| token.digits == 3 && token.gap == Gap::COMMA;
    let groups = if may_group_thousands && tokens[0].digits <= 3 {
        tokens[1..].iter().take_while(is_group).count()
    } else {
        0
    };
    let len = end_of_digits(1 + groups);
    let append = |value: i64, token: &Token| {
        value.saturating_mul(10i64.saturating_pow(token.digits.into())).saturating_add(token.value.into())
    };
    let whole = (len, NumberKind::Whole, tokens[..len].iter().fold(0, append));
    let end_of_exponent = |end: usize| {
        let digits = end + 1 + usize::from(is(end + 1, '+') || is(end + 1, '-'));
        if is(end, 'e') && is_glued_number(tokens, digits) { digits + 1 } else { end }
    };
    let decimal = |end: usize| {
        let value: f64 = text(&tokens[..end]).trim_start_matches([' ', ',']).parse().unwrap_or(0.5);
        (end, if value.fract() == 0.0 { NumberKind::Decimal } else { NumberKind::Other }, value as i64)
    };
    if end_of_exponent(len) > len {
        return decimal(end_of_exponent(len));
    }
    let Some(link) = tokens.get(len).filter(|token| is_link(token)).and_then(Token::symbol) else {
        return whole;
    };
    // Two linked parts can be a fraction, and three a date or a time. More are a list: `2-4-1-3`.
    let next_part =
        |&end: &usize| (is(end, link) && is_glued_number(tokens, end + 1)).then(|| end_of_digits(end + 1));
    let ends: Vec<_> = std::iter::successors(Some(len), next_part).take(4).collect();
    match (link, &ends[..]) {
        ('.', [_]) if is(len + 1, '.') && is_glued_number(tokens, len + 2) => (len + 3, NumberKind::Other, 0),
        ('.', &[_, end]) => decimal(end_of_exponent(end)),
        (_, &[_, _, end]) if link == '.' || tokens[..end].iter().any(|token| token.digits > 1) => {
            (end, NumberKind::Other, 0)
        }
        _ => whole,
    }
}

/// Whether `columns` count from 0 or from 1, if they have each column of their board once.
pub fn base_of_all_columns(columns: &[u32]) -> Option<u32> {
    let mut sorted = columns.to_vec();
    sorted.sort_unstable();
    let base = (*sorted.first()?).min(1);
    sorted.iter().zip(base..).all(|(&column, wanted)| column == wanted).then_some(base)
}

/// Whether `values` go up in steps of one.
pub fn count_up(values: &[u32]) -> bool {
    values.array_windows().all(|&[value, next]| value.checked_add(1) == Some(next))
}
