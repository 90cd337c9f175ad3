//! A list of columns, or of pairs, in one phrase.
//!
//! What stands between two numbers is their **joint**. A list has one joint throughout, and pairs
//! have two in turn, whatever they are: `1 3 0 2`, `0,1 1,3`, `q(1,2) q(2,4)`, `{0: 1, 1: 3}`.

use super::context::{Context, Purpose};
use super::found::{BoardText, Fault, Found, SMALLEST};
use super::numbers::{FREE, Number, NumberKind, base_of_all_columns, count_up};
use super::phrase::{Ahead, Phrase};
use super::token::{Gap, Token, fingerprint, is_among, text, words, words_and_others};

/// Labels of squares where no queen may stand.
const FORBIDDING: &[&str] = &[
    "avoid*",
    "banned",
    "barred",
    "block*",
    "exclu*",
    "forbid*",
    "holes",
    "obstacle*",
    "prohibit*",
    "walls",
];
/// Labels that can only mean queens.
const PLACING: &[&str] = &[
    "answer*", "board", "col*", "given", "init*", "place*", "pos*", "q", "qs", "queen*", "result*", "row",
    "sol*", "start*",
];

pub fn list(ahead: &mut dyn Ahead, context: &Context, _: bool) -> Option<Found> {
    read(ahead, context, false).or_else(|| one_square(ahead, context))
}

pub fn pairs(ahead: &mut dyn Ahead, context: &Context, _: bool) -> Option<Found> {
    read(ahead, context, true)
}

fn read(ahead: &mut dyn Ahead, context: &Context, wants_pairs: bool) -> Option<Found> {
    let phrase = ahead.get(0)?;
    let (label, values) = match bare(&phrase.tokens) {
        Some((tokens, are_pairs)) if are_pairs == wants_pairs => {
            (0, Ok(tokens.iter().map(|token| token.value).collect()))
        }
        Some(_) => return None,
        None => {
            let run = Stretch::longest(phrase).filter(|run| (run.period > 1) == wants_pairs)?;
            let values = run.values(&phrase.tokens, context).transpose()?;
            let drops_item = context.purpose == Purpose::Puzzle && run.omits_list_item(phrase);
            (run.items[0].start as usize, if drops_item { Err(Fault::part_of_a_board()) } else { values })
        }
    };
    // Prolog ends a long list with `|...]`.
    let is_cut_short = phrase.is_cut && ahead.get(1).is_some_and(|rest| starts_with_dots(&rest.tokens));
    let values = if is_cut_short { Err(cut_short()) } else { values };
    Some(Found {
        label,
        ..Found::new(1, values.map(if wants_pairs { BoardText::Pairs } else { BoardText::Columns }))
    })
}

/// The fast path: three numbers or more with only spaces and commas between them, and only brackets
/// around them. Also says whether they are pairs.
fn bare(tokens: &[Token]) -> Option<(&[Token], bool)> {
    let start = tokens.iter().position(|token| !token.is_opening() && !token.is(','))?;
    let tokens = tokens.get(start..=tokens.iter().rposition(|token| !token.is_closing())?)?;
    let commas = tokens.get(1..3).map(|two| [two[0], two[1]].map(|token| token.gap.has(Gap::COMMA)))?;
    // Two at a time, so that each is compared with a fixed joint.
    let fits = |token: &Token, has_comma| {
        token.is_number() & (token.gap != Gap::NONE) & (token.gap.has(Gap::COMMA) == has_comma)
    };
    let (twos, rest) = tokens[1..].as_chunks();
    let is_regular = tokens[0].is_number()
        && rest.iter().all(|token| fits(token, commas[0]))
        && twos
            .iter()
            .fold(true, |all, [first, second]| all & fits(first, commas[0]) & fits(second, commas[1]));
    let are_pairs = commas[0] != commas[1];
    (is_regular && !(are_pairs && tokens.len() % 2 == 1)).then_some((tokens, are_pairs))
}

/// The boards for n = 0 and 1. `[]` far more often means no solution, and a lone number a count.
fn one_square(ahead: &mut dyn Ahead, context: &Context) -> Option<Found> {
    let phrase = ahead.get(0).filter(|phrase| !phrase.has_letters && phrase.tokens.len() < 8)?;
    if context.size() == Some(0)
        && phrase.tokens.array_windows().any(|[left, right]| left.is_opening() && right.is_closing())
    {
        return Some(Found::new(1, Ok(BoardText::Columns(Vec::new()))));
    }
    let &[Number { value: value @ (0 | 1), kind: NumberKind::Whole, .. }] = phrase.numbers() else {
        return None;
    };
    let is_bracketed = phrase.tokens.iter().any(Token::is_opening);
    let is_a_board = match context.size() {
        Some(1) => is_bracketed || context.likely_size.is_none() && context.given_size.is_some(),
        None => is_bracketed && context.likely_size.is_none() && ahead.get(1).is_none(),
        _ => false,
    };
    is_a_board.then(|| Found::new(1, Ok(BoardText::Columns(vec![value as u32]))))
}

/// A digit for each row, as in `2413`. A count such as `14200` looks the same, so this is a board
/// only if the other boards are written so, or it has each of their columns once.
pub fn digits(ahead: &mut dyn Ahead, context: &Context, is_main: bool) -> Option<Found> {
    let phrase = ahead.get(0)?;
    let number =
        phrase.numbers().iter().rfind(|number| number.kind == NumberKind::Whole && number.value >= 100)?;
    let (label, tokens) = (number.start as usize, &phrase.tokens[number.start as usize..number.end as usize]);
    let columns: Vec<_> =
        tokens.iter().flat_map(|token| token.each_digit()).take(12).map(u32::from).collect();
    let (len, is_whole_board) = (columns.len(), base_of_all_columns(&columns).is_some());
    let is_a_board = match context.size().or(context.usual_size) {
        _ if tokens.iter().any(|token| token.gap.has(Gap::COMMA)) || phrase.numbers().len() > 2 => false,
        Some(n) if is_main && !phrase.has_letters => len.abs_diff(n) <= 1,
        None if is_main && !phrase.has_letters => {
            len >= SMALLEST && columns.iter().all(|&column| column as usize <= len)
        }
        _ => is_whole_board && len >= SMALLEST && (is_main || context.expects(len)),
    };
    is_a_board.then(|| Found { label, ..Found::new(1, Ok(BoardText::Columns(columns))) })
}

/// The longest stretch of a phrase's numbers whose joints repeat.
pub struct Stretch {
    pub items: Vec<Number>,
    /// 1 for a list, 2 for pairs, and 3 for pairs that each follow their queen's number.
    pub period: usize,
    /// How many other numbers come before it, and after it.
    others: [usize; 2],
}

impl Stretch {
    pub fn longest(phrase: &Phrase) -> Option<Stretch> {
        if phrase.numbers().len() < 3 {
            return None;
        }
        let mut items: Vec<_> = phrase.numbers().iter().copied().filter(Number::is_item).collect();
        let joints: Vec<_> =
            items.array_windows().map(|&[left, right]| joint(&phrase.tokens, left, right)).collect();
        let (mut best, mut best_period) = (0..0, 0);
        for period in 1..=3 {
            let mut start = 0;
            for (index, joint) in joints.iter().enumerate() {
                if index >= start + period && *joint != joints[index - period] {
                    start = index + 1 - period;
                }
                // What is left over at the start is the board's number.
                let len = (index + 2 - start) / period * period;
                let stretch = index + 2 - len..index + 2;
                let is_plausible = match period {
                    1 => len >= 3,
                    2 => len >= 4 && joints[index] != joints[index - 1],
                    _ => {
                        len >= 12
                            && joints[index] != joints[index - 2]
                            && items[index - 1].value - 1 == items[index - 4].value
                    }
                };
                if is_plausible && (len > best.len() || len == best.len() && period == best_period) {
                    (best, best_period) = (stretch, period);
                }
            }
        }
        let others = [best.start, items.len() - best.end];
        items.truncate(best.end);
        items.drain(..best.start);
        (best_period > 0).then_some(Stretch { items, period: best_period, others })
    }

    /// Whether the square brackets around it hold other numbers too, as in `[[0], [2, 3], [4, 1]]`.
    fn omits_list_item(&self, phrase: &Phrase) -> bool {
        let start = phrase.tokens.iter().position(|token| token.is('[')).unwrap_or(0);
        let span = start..phrase.tokens.iter().rposition(|token| token.is(']')).unwrap_or(0);
        let is_inside = |number: &&Number| span.contains(&(number.start as usize));
        let inside =
            phrase.numbers().iter().filter(is_inside).filter(|number| number.kind != NumberKind::Name);
        is_inside(&&self.items[0]) && inside.count() > self.items.len()
    }

    /// Its numbers, or `None` if it is part of a sentence.
    fn values(&self, tokens: &[Token], context: &Context) -> Result<Option<Vec<u32>>, Fault> {
        let (first, last) = (self.items[0], self.items[self.items.len() - 1]);
        let (label, trailer) = (&tokens[..first.start as usize], &tokens[last.end as usize..]);
        let is_kept = |&(index, _): &(usize, _)| self.period < 3 || index % 3 > 0;
        let mut values: Vec<_> =
            self.items.iter().enumerate().filter(is_kept).map(|(_, item)| item.line()).collect();
        let between =
            |index: usize| &tokens[self.items[index].end as usize..self.items[index + 1].start as usize];
        let has_wordy_joints = (0..2).any(|index| between(index).iter().any(Token::is_letter));
        let is_bracketed = label.last().is_some_and(Token::is_opening);
        let queens = self.items.len() / self.period;
        let fits = values.iter().all(|&value| value as usize <= queens);
        let is_a_sentence = if has_wordy_joints {
            // The second is a table's heading, `row 1, row 2, row 3, row 4`.
            queens < SMALLEST && !context.expects(queens) || count_up(&values)
        } else if words(label).chain(words(trailer)).next().is_some() {
            let is_labelled = self.period > 1 && label.iter().any(Token::is_sign);
            !is_bracketed
                && !is_labelled
                && !fits
                && (queens < SMALLEST || values.is_sorted_by(|left, right| left < right))
        } else {
            false
        };
        if is_a_sentence || !is_bracketed && values.iter().all(|&value| value == FREE) {
            return Ok(None);
        } else if starts_with_dots(trailer) {
            return Err(cut_short());
        }
        // Each word can name one number. One more can number the board, if it stands apart: the 0 of
        // `0,2 1,0 2,3 3` does not. Before a sign there can be two, as in `1/92:`.
        let apart = [
            usize::from(!tokens[first.start as usize].gap.has(Gap::COMMA))
                + usize::from(label.iter().any(Token::is_sign)),
            usize::from(trailer.iter().any(|token| token.is_closing() || token.is_sign() || token.is('>'))),
        ];
        if (0..2).any(|side| self.others[side] > names([label, trailer][side]) + apart[side]) {
            return Err(Fault::part_of_a_board());
        }
        known_label(label, self.period > 1 && context.size().map_or(!fits, |n| queens < n))?;
        if self.period > 1
            && has_column_first(
                &tokens[..self.items[self.period - 2].start as usize],
                between(self.period - 2),
            )
        {
            values.as_chunks_mut().0.iter_mut().for_each(|[left, right]| std::mem::swap(left, right));
        }
        Ok(Some(values))
    }
}

/// The same for joints that differ only in their spaces, or in the numbers of names such as `x3`.
pub fn joint(tokens: &[Token], left: Number, right: Number) -> u64 {
    let between = &tokens[left.end as usize..right.start as usize];
    let has_comma = tokens[right.start as usize].gap.has(Gap::COMMA)
        || between.iter().any(|token| token.is(',') || token.gap.has(Gap::COMMA))
        || right.start == right.end;
    fingerprint(between.iter().filter(|token| !token.is_number() && !token.is(','))) ^ u64::from(has_comma)
}

/// As in `column 1, row 0` and `x=1, y=0`.
pub fn has_column_first(label: &[Token], joint: &[Token]) -> bool {
    let ends_in = |tokens, names| {
        words_and_others(tokens).rfind(|part| part[0].is_letter()).is_some_and(|word| is_among(word, names))
    };
    ends_in(label, &["col*", "x"]) && ends_in(joint, &["row", "y"])
}

/// How many words there are that could name a number. `t=3` and `3 s` have one each, and `x 4` none.
pub fn names(tokens: &[Token]) -> usize {
    let parts = || words_and_others(tokens);
    let is_a_name = |(part, next): &(&[Token], Option<&[Token]>)| {
        part[0].is_letter()
            && (part.len() > 1
                || part[0].is('s')
                || part[0].value > 0x2e80
                || next.is_some_and(|next| next[0].is_sign() || next[0].is('(')))
    };
    parts().zip(parts().skip(1).map(Some).chain([None])).filter(is_a_name).count()
}

/// Refuses a label that may mean blocked squares. On a board that lacks queens, any unknown name may.
pub fn known_label(label: &[Token], lacks_queens: bool) -> Result<(), Fault> {
    let sign = words_and_others(label).position(|part| part[0].is_sign() || is_among(part, &["be"]));
    let parts = || words_and_others(label).filter(|part| part[0].is_letter());
    let is_unknown = lacks_queens && sign.is_some() && !parts().any(|word| is_among(word, PLACING));
    let unknown = parts().rfind(|word| is_unknown && !is_among(word, &["be"]));
    let Some(name) = parts().find(|word| is_among(word, FORBIDDING)).or(unknown) else { return Ok(()) };
    let name = text(&name[..name.len().min(40)]);
    let name = name.trim_start_matches([' ', ',']);
    Err(Fault::new(format!("cannot tell what `{name}` means here; the names are `queens` and `blocked`")))
}

fn starts_with_dots(tokens: &[Token]) -> bool {
    matches!(tokens, [first, second, ..] if first.is('.') && second.is('.'))
        || tokens.first().is_some_and(|first| first.is('…'))
}

fn cut_short() -> Fault {
    Fault::new("this is only part of a board, as the list was cut short")
}
