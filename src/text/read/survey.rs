//! Chooses how to read a text, from its start: a program prints all its boards in the same way.
//!
//! Each parser is tried on the start alone, and the one that explains the most lines is the **main**
//! one. Whether the boards are solutions plays no part.

use super::context::{Context, Lead, extremes};
use super::found::{BoardText, Found, SMALLEST};
use super::notation::Notation;
use super::numbers::{FREE, base_of_all_columns, count_up};
use super::phrase::{Ahead, Phrase};
use super::{chess, dimacs, grid, list, named, stacked};
use crate::text::base::infer_base;
use std::cmp::Reverse;

#[derive(Clone, Copy)]
pub struct Parser {
    pub notation: Notation,
    /// Reads a board at the first phrase. The flag says whether this is the main parser.
    pub read: fn(&mut dyn Ahead, &Context, bool) -> Option<Found>,
}

/// Of two that explain as much, the earlier wins.
const PARSERS: [Parser; 11] = [
    Parser { notation: Notation::Grid, read: grid::grid },
    Parser { notation: Notation::Named, read: named::values },
    Parser { notation: Notation::Dimacs, read: dimacs::model },
    Parser { notation: Notation::Fen, read: chess::fen },
    Parser { notation: Notation::Algebraic, read: chess::algebraic },
    Parser { notation: Notation::Pairs, read: list::pairs },
    Parser { notation: Notation::List, read: list::list },
    Parser { notation: Notation::Algebraic, read: stacked::algebraic },
    Parser { notation: Notation::Pairs, read: stacked::pairs },
    Parser { notation: Notation::Digits, read: list::digits },
    Parser { notation: Notation::List, read: stacked::numbers },
];

pub struct Turn {
    pub parser: Parser,
    pub is_main: bool,
    /// It has found no board in a long run of lines up to this one, and need not search them again.
    pub idle_until: u64,
}

#[derive(Default)]
pub struct Survey {
    /// The parsers in the order in which they are tried.
    pub order: Vec<Turn>,
    /// The [`look`]s of the main parser's boards.
    pub looks: Vec<u64>,
    /// The main parser, if it takes one phrase at a time. It is worth trying before all others.
    pub quick: Option<Parser>,
}

/// What a program's boards of one kind have in common: the marks of a grid, or else the words around
/// the numbers.
pub fn look(found: &Found, phrase: &Phrase) -> u64 {
    match found.marks {
        ['\0', '\0', '\0'] => phrase.wording(),
        marks => marks.iter().fold(0, |look, &mark| look << 21 | u64::from(mark)),
    }
}

impl Survey {
    /// Also tells the `context` the usual size and base, and what lists start with.
    pub fn of(start: &[Box<Phrase>], only: Option<Notation>, context: &mut Context) -> Survey {
        // A line that a stricter notation explains, such as a row `0 1 0 0`, is not also a list.
        let (mut is_taken, mut results) = (vec![false; start.len()], Vec::new());
        for parser in PARSERS.into_iter().filter(|parser| only.is_none_or(|only| only == parser.notation)) {
            let (mut boards, mut at) = (Vec::new(), 0);
            while at < start.len() {
                let found = if is_taken[at] { None } else { (parser.read)(&mut &start[at..], context, true) };
                let len = found.as_ref().map_or(1, |found| found.len);
                // Stray pairs and short lists are common in a log, so only larger boards count.
                let is_large = |found: &Found| {
                    found.shape.as_ref().is_ok_and(|shape| size_and_base(shape, None).0 >= SMALLEST)
                };
                if found.as_ref().is_some_and(|found| is_large(found) || parser.notation == Notation::Named) {
                    is_taken[at..at + len].fill(true);
                }
                boards.extend(found.filter(is_large).map(|found| (look(&found, &start[at]), found)));
                at += len;
            }
            let shapes = || boards.iter().filter_map(|(_, found)| found.shape.as_ref().ok());
            let votes = shapes().filter_map(|shape| size_and_base(shape, context.given_size).1);
            context.bases[parser.notation as usize] =
                context.bases[parser.notation as usize].or(commonest(votes));
            if parser.notation == Notation::Grid {
                context.grid_size = commonest(shapes().map(|shape| size_and_base(shape, None).0));
            } else if parser.notation == Notation::List && context.lead == Lead::Nothing {
                let lists: Vec<_> = shapes()
                    .filter_map(
                        |shape| if let BoardText::Columns(list) = shape { Some(&list[..]) } else { None },
                    )
                    .collect();
                context.lead = lead(&lists, context.given_size);
                if context.lead != Lead::Nothing {
                    context.bases[parser.notation as usize] = None;
                }
            }
            let score: usize = boards.iter().map(|(_, found)| found.len).sum();
            results.push((score, parser, boards));
        }
        results.sort_by_key(|&(score, ..)| Reverse(score));
        let mut survey = Survey::default();
        for (rank, (score, parser, boards)) in results.into_iter().enumerate() {
            let is_main = rank == 0 && score > 0 || only.is_some();
            survey.order.push(Turn { parser, is_main, idle_until: 0 });
            if rank == 0 && parser.notation != Notation::Named {
                let sizes = boards
                    .iter()
                    .filter_map(|(_, found)| Some(size_and_base(found.shape.as_ref().ok()?, None).0));
                context.usual_size = commonest(sizes).map(|n| {
                    n - usize::from(context.lead != Lead::Nothing && parser.notation == Notation::List)
                });
                survey.looks = boards.iter().map(|&(look, _)| look).collect();
                survey.looks.dedup();
                let is_quick =
                    parser.notation != Notation::Grid && boards.iter().all(|(_, found)| found.len == 1);
                survey.quick = (is_quick && score > 0).then_some(parser);
            }
        }
        // These read lines that lists and pairs could be found in.
        survey.order.sort_by_key(|Turn { parser, .. }| {
            !matches!(parser.notation, Notation::Grid | Notation::Named | Notation::Dimacs)
        });
        survey
    }

    /// Whether the main parser's board cannot be a row of a grid, its labels, or a named value.
    pub fn is_beyond_doubt(&self, notation: Notation, found: &Found, phrase: &Phrase) -> bool {
        let has_usual_words = || found.label == 0 || self.looks.contains(&phrase.wording());
        match &found.shape {
            Ok(BoardText::Columns(list)) => {
                let different = list
                    .iter()
                    .take(8)
                    .filter(|column| (2..64).contains(*column))
                    .fold(0u64, |seen, column| seen | 1 << column);
                different.count_ones() > 2 && !count_up(list) && has_usual_words()
            }
            Ok(BoardText::Pairs(pairs)) => pairs.len() >= 2 * SMALLEST && has_usual_words(),
            shape => shape.is_ok() && matches!(notation, Notation::Fen | Notation::Algebraic),
        }
    }
}

/// Whether a phrase has each column of a board once, and cannot be labels or a numbered list.
pub fn is_plainly_a_board(phrase: &Phrase) -> bool {
    let read = |parser: fn(&mut dyn Ahead, &Context, bool) -> Option<Found>| {
        parser(&mut std::slice::from_ref(phrase), &Context::default(), true)?.shape.ok()
    };
    match read(list::list).or_else(|| read(list::pairs)) {
        Some(BoardText::Columns(list)) => {
            list.len() >= SMALLEST
                && base_of_all_columns(&list).is_some()
                && !count_up(&list)
                && (list[0] > 0 || list.len() == SMALLEST)
        }
        Some(shape) => matches!(size_and_base(&shape, None), (SMALLEST.., Some(_))),
        None => false,
    }
}

/// The size of a board if it is full, and the base that it shows.
fn size_and_base(shape: &BoardText, size: Option<usize>) -> (usize, Option<u32>) {
    let (n, numbers) = match shape {
        BoardText::Columns(numbers) => (numbers.len(), &numbers[..]),
        BoardText::Pairs(numbers) => (numbers.len() / 2, &numbers[..]),
        BoardText::Algebraic(numbers) => (numbers.len() / 2, &[][..]),
        BoardText::Boards(boards) => (boards[0].n(), &[][..]),
    };
    let (least, most) = extremes(numbers.iter().copied().filter(|&number| number != FREE));
    let lines = size.unwrap_or(n);
    (n, infer_base(least, most, lines).filter(|&base| u64::from(most) + 1 - u64::from(base) <= lines as u64))
}

/// Lists are numbered if the first two count up from 0 or 1, and then have each column once. Taken
/// whole, one of the two has a column twice.
fn lead(lists: &[&[u32]], size: Option<usize>) -> Lead {
    // Labels may stand above the columns.
    let lists = &lists[usize::from(
        matches!(lists, [first, second, ..] if count_up(first) && first.len() < second.len()),
    )..];
    let Some(&[first, ref columns @ ..]) = lists.first().copied() else { return Lead::Nothing };
    let len = columns.len() + 1;
    if columns.len() < SMALLEST || size == Some(len) {
        return Lead::Nothing;
    }
    let numbered = lists
        .iter()
        .zip(first.min(1)..)
        .take_while(|(list, number)| list.len() == len && list[0] == *number)
        .count();
    let base = base_of_all_columns(columns);
    if numbered > len || numbered > 1 && base.is_some() && base_of_all_columns(&lists[1][1..]) == base {
        Lead::Number { next: first, len }
    } else if size == Some(len - 1)
        && [0, 1, FREE, len as u32 - 1].contains(&first)
        && lists.iter().all(|list| list[0] == first)
    {
        Lead::Unused(first)
    } else {
        Lead::Nothing
    }
}

/// The first of those that occur most often.
fn commonest<T: Copy + PartialEq>(values: impl Iterator<Item = T>) -> Option<T> {
    let mut counts: Vec<(T, usize)> = Vec::new();
    for value in values {
        match counts.iter_mut().find(|(known, _)| *known == value) {
            Some((_, count)) => *count += 1,
            None => counts.push((value, 1)),
        }
    }
    counts.into_iter().min_by_key(|&(_, count)| Reverse(count)).map(|(value, _)| value)
}
