//! Puzzles of named values among other boards. This finds their lines, and `parameters` reads them.

use super::context::Context;
use super::found::{BoardText, Fault, Found};
use super::notation::Notation;
use super::object::read_object;
use super::phrase::{Ahead, Phrase};
use super::remark::stated_size;
use super::token::{is_among, text, words_and_others};
use crate::text::parameters::{self, is_puzzle_name};

/// No more lines of other text are looked past for the rest of a puzzle.
const MOST_BETWEEN: usize = 100;

/// The name that a phrase gives to a list of constraints, or to its length.
fn name(phrase: &Phrase) -> Option<String> {
    // Only the start is searched, as a list can be very long.
    let start = &phrase.tokens[..phrase.tokens.len().min(300 * usize::from(phrase.has_letters))];
    let parts = words_and_others(start).filter(|part| !part[0].is_quote());
    let triples = parts.clone().zip(parts.clone().skip(1)).zip(parts.skip(2));
    let mut values = triples.filter(|((_, sign), _)| sign[0].is_sign() || is_among(sign, &["be"]));
    values.find_map(|((name, _), value)| {
        // Programs print statistics such as `blocked: 12`.
        let name = (value[0].is_opening() || is_among(name, &["num*"])).then(|| text(name))?;
        Some(name.trim_start_matches([' ', ',']).to_owned()).filter(|name| is_puzzle_name(name))
    })
}

/// Reads on from one named value to the last of its puzzle. n can stand anywhere among them.
pub fn values(ahead: &mut dyn Ahead, context: &Context, _: bool) -> Option<Found> {
    if let Some(found) = read_object(ahead, context) {
        return Some(found);
    }
    name(ahead.get(0)?)?;
    let (mut size, mut names, mut lines) = (context.stated_size, Vec::new(), Vec::new());
    let (mut len, mut at, mut is_followed) = (0, 0, false);
    while let Some(phrase) = ahead.get(at).filter(|_| at < len + MOST_BETWEEN && !is_followed) {
        at += 1;
        match (name(phrase), stated_size(&phrase.tokens)) {
            (Some(name), _) if names.contains(&name) => break,
            (None, Some(_)) if size.is_some() => break,
            (None, None) => {
                is_followed = phrase.numbers().len() > 1 || !phrase.has_letters && phrase.tokens.len() > 3
            }
            (name, stated) => {
                lines.extend(name.is_some().then(|| (phrase.line, text(&phrase.tokens))));
                names.extend(name);
                (size, len) = (stated.or(size), at);
            }
        }
    }
    let lines = lines.iter().map(|(line, text)| (*line, text.as_str()));
    let shape = match parameters::read(lines, size.or(context.given_size), context.one_based) {
        Ok(board)
            if board.queens().is_empty()
                && (is_followed || context.last_notation.is_some_and(|last| last != Notation::Named)) =>
        {
            Err(Fault::new(format!("`{}` may belong to the board beside it", names[0]))
                .settled_by("read_puzzle"))
        }
        Ok(board) => Ok(BoardText::Boards(vec![board])),
        Err(error) => Err(error.into()),
    };
    Some(Found::new(len, shape))
}
