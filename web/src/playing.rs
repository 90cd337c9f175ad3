//! Help for a player: a sentence, the squares that it is about, and any move that follows from it.

use crate::host::Host;
use crate::position::{Position, pairs};
use queens::{Difficulty, Error, Hint, Line, Puzzles, Result, Solve};
use serde_json::{Value, json};

pub fn hint(position: &Position) -> Result<Value> {
    let board = position.board()?;
    let (hint, along) = (board.hint()?, |line: &Line| pairs(line.squares(board.n())));
    let mut advice = match &hint {
        Hint::Mistake(_) | Hint::Solved => json!({}),
        Hint::DeadEnd(line) => json!({ "lit": along(line) }),
        Hint::Forced(forced) => {
            json!({ "lit": along(&forced.line), "cursor": pairs([forced.square]), "place": pairs([forced.square]) })
        }
        Hint::RuledOut { square, forced, dead_end } => json!({
            "lit": along(dead_end),
            "cursor": pairs([*square]),
            "ghosts": pairs(forced.iter().map(|next| next.square).chain([*square])),
            "block": pairs([*square]),
        }),
        Hint::Guess { line, squares } => {
            json!({ "lit": along(line), "cursor": pairs(squares.iter().copied()) })
        }
    };
    advice["text"] = hint.describe(position.base).into();
    Ok(advice)
}

/// The missing queens, or else a few queens and blocked squares that already leave no solution.
pub fn finish(position: &Position, host: &Host) -> Result<Value> {
    let board = position.board()?;
    Ok(match Solve::new(&board).on_event(host.listener()).explain()? {
        Ok(columns) => {
            let solved = board.filled(columns)?;
            let added = solved.queens().iter().copied().filter(|queen| !board.queens().contains(queen));
            json!({ "place": pairs(added) })
        }
        Err(refutation) => {
            let cause = refutation.cause.queens().iter().chain(refutation.cause.blocked()).copied();
            json!({ "cause": pairs(cause) })
        }
    })
}

/// The given queens of a puzzle with one answer.
pub fn puzzle(n: usize, difficulty: Difficulty, seed: u32) -> Result<Value> {
    match Puzzles::new(n)?.difficulty(difficulty).seed(seed.into()).make()? {
        (_, Some(shortfall)) => Err(Error::BadRequest(format!(
            "{difficulty}, with n = {n}: {shortfall}; try another level, or a larger board"
        ))),
        (puzzles, None) => Ok(json!(pairs(puzzles[0].board.queens().iter().copied()))),
    }
}
