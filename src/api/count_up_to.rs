//! A count that ends at a limit, as when asking whether a puzzle has a second answer.

use super::list::List;
use crate::board::{Board, MAX_N, Puzzle};
use crate::common::{Options, Result, Stop};
use crate::estimate::rough_count;
use crate::search;
use crate::solve::solve;
use std::collections::HashSet;
use std::hash::{DefaultHasher, Hasher};
use std::ops::ControlFlow;

/// So many solutions are visited in a few milliseconds.
const FEW: u128 = 10_000;
/// A full count is at least about this many times faster than visiting every solution.
const SPEED_OF_A_COUNT: f64 = 100.0;
/// With this many free rows for each solution that is wanted, random ones are quicker than a search.
const FREE_ROWS_FOR_A_RANDOM_SOLUTION: usize = 100;
/// Each costs as much as the first, where a search finds further solutions almost for free.
const MOST_RANDOM_SOLUTIONS: usize = 20;

impl Board {
    /// The number of solutions or `limit`, whichever is less, found by visiting them one by one. With `unique`,
    /// it counts them up to rotation and reflection.
    ///
    /// It returns `None` at once where the limit is so high that a whole count is quicker.
    pub(super) fn count_up_to(
        &self,
        limit: u128,
        unique: bool,
        options: &Options,
        stop: &Stop,
    ) -> Result<Option<u128>> {
        if !unique && let Some(found) = self.count_by_solving(limit, options, stop)? {
            return Ok(Some(found));
        }
        let (mut found, mut whole_is_quicker) = (0, Ok(false));
        let mut visit = || {
            found += 1;
            if found == FEW && found < limit && self.n() <= MAX_N {
                whole_is_quicker = rough_count(self, stop).map(|all| limit as f64 * SPEED_OF_A_COUNT > all);
            }
            let goes_on = found < limit && matches!(whole_is_quicker, Ok(false));
            if goes_on { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
        };
        if unique {
            let classes = List::of(self).unique(true).limit(limit).options(options.clone()).stop_on(stop);
            let _ = classes.iter()?.try_for_each(|_| visit());
            stop.check()?;
        } else if limit > 0
            && let Some(puzzle) = Puzzle::if_memory_allows(self)?
            && let Some((_, mut walker)) = search::start(&puzzle, options, stop)?
        {
            walker.begin_with(&[]);
            walker.walk_for(u64::MAX, stop, |_| visit())?;
        }
        Ok((!whole_is_quicker?).then_some(found))
    }

    /// The answer, if the solver gives `wanted` different solutions or shows that there is none. On a large board
    /// its time grows with the free rows, and that of a complete search with their square.
    fn count_by_solving(&self, wanted: u128, options: &Options, stop: &Stop) -> Result<Option<u128>> {
        let missing = self.n().saturating_sub(self.queens().len());
        if wanted == 0
            || wanted > (missing / FREE_ROWS_FOR_A_RANDOM_SOLUTION).min(MOST_RANDOM_SOLUTIONS) as u128
        {
            return Ok(None);
        }
        // Solutions with different hashes are different. Equal hashes only leave the answer to the search.
        let mut hashes = HashSet::new();
        for seed in 0..wanted as u64 {
            let Some(columns) = solve(self, Some(seed), options, stop, |_| stop.check())? else {
                return Ok(Some(0));
            };
            let mut hasher = DefaultHasher::new();
            columns.for_each(|column| hasher.write_u32(column));
            if !hashes.insert(hasher.finish()) {
                return Ok(None);
            }
        }
        Ok(Some(wanted))
    }
}
