//! How many solutions a board has. Exact counts go as strings, as JavaScript's numbers end at 2^53.

use crate::host::Host;
use crate::position::Position;
use queens::{Board, Count, Estimator, List, Result};
use serde_json::{Value, json};

/// Up to so many missing queens, all solutions are listed within a moment, so no estimate is needed.
const MOST_MISSING_WITHOUT_ESTIMATE: usize = 12;
/// Up to this size, an exact count takes a few seconds at most.
const LARGEST_COUNTED_UNASKED: usize = 18;
/// A square's number comes from visiting every solution. This many are those of n = 16.
const MOST_VISITED: f64 = 2e7;
/// They make an estimate good to a few percent.
const SAMPLES: u64 = 30_000;

/// How many solutions remain, and how many of them go through each square, as far as that is cheap.
pub fn survey(position: &Position, host: &Host) -> Result<Value> {
    let board = position.board()?;
    if let Some(contradiction) = board.contradiction() {
        return Ok(json!({ "count": "0", "mistake": contradiction.describe(position.base) }));
    }
    let needs_estimate = board.n() - board.queens().len() > MOST_MISSING_WITHOUT_ESTIMATE;
    let expected = if needs_estimate { estimate(&board)? } else { None };
    if let Some(expected) = expected {
        let mut known = json!({ "estimate": expected });
        host.tell(&known);
        if board.n() <= LARGEST_COUNTED_UNASKED {
            known["count"] = count(&board, host)?;
            host.tell(&known);
        }
        if expected > MOST_VISITED {
            return Ok(known);
        }
    }
    let (mut through, mut found) = (vec![vec![0u64; board.n()]; board.n()], 0u64);
    for solution in List::of(&board).iter()? {
        through.iter_mut().zip(solution.columns()).for_each(|(row, &column)| row[usize::from(column)] += 1);
        found += 1;
        if let Some(expected) = expected.filter(|_| found.is_multiple_of(4096)) {
            host.progress(found as f64 / expected);
        }
    }
    Ok(json!({ "count": found.to_string(), "through": through }))
}

/// `None` if no sample reaches a solution.
pub fn estimate(board: &Board) -> Result<Option<f64>> {
    Ok(Estimator::of(board).samples(SAMPLES).seed(0).run()?.map(|estimate| estimate.solutions.value()))
}

pub fn count(board: &Board, host: &Host) -> Result<Value> {
    Ok(Count::of(board).on_event(host.listener()).total()?.to_string().into())
}

pub fn totals(n: usize, host: &Host) -> Result<Value> {
    let (solutions, classes) = Count::new(n)?.on_event(host.listener()).total_and_unique()?;
    Ok(json!({ "solutions": solutions.to_string(), "classes": classes.to_string() }))
}
