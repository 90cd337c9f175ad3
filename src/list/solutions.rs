//! Solutions, one at a time.

use super::completions::Completions;
use super::{Finder, Jobs, Wanted};
use crate::board::{Board, MAX_N, Puzzle, Solution, checked_size};
use crate::common::{Error, Options, Result, Stop};
use crate::search;

/// The search by rows gives the most solutions a second. But the larger the board, the longer it is stuck
/// below first rows that have none. So it is used up to one size for short lists, and another for long ones.
const LARGEST_BY_ROWS: [usize; 2] = [22, 26];
const LONGEST_SHORT_LIST: u128 = 1000;
/// Up to this size, it is done in a few milliseconds, whether or not there are solutions.
const LARGEST_WITHOUT_PROOFS: usize = 14;

/// Which search lists a board.
pub enum Source {
    /// From the top row down, on vectors of boards.
    ByRows(Wanted),
    /// By the tightest row or column. `None` if a proof shows that there is no solution.
    ByLines(Option<Box<Completions>>),
}

impl Source {
    /// For work that takes every solution, which it cannot on an empty board beyond [`MAX_N`].
    pub fn new(board: &Board, unique: bool, options: &Options, stop: &Stop) -> Result<Source> {
        if board.is_empty() {
            checked_size(board.n())?;
        }
        Source::of_first(u128::MAX, board, unique, options, stop)
    }

    /// For work that takes at most `limit` solutions.
    pub fn of_first(
        limit: u128,
        board: &Board,
        unique: bool,
        options: &Options,
        stop: &Stop,
    ) -> Result<Source> {
        let (n, level) = (board.n(), options.instruction_set.level()?);
        let is_small = n <= LARGEST_BY_ROWS[usize::from(limit > LONGEST_SHORT_LIST)];
        if board.is_empty() && is_small {
            return Ok(Source::ByRows(Wanted { n, unique, masks: [u32::MAX; MAX_N], level }));
        } else if unique && !board.is_empty() {
            return Err(Error::NeedsEmptyBoard("symmetry classes"));
        }
        let Some(puzzle) = Puzzle::if_memory_allows(board)? else { return Ok(Source::ByLines(None)) };
        // Dead ends show too late from the top down, unless most squares are free.
        let is_loose = |masks: &[u32; MAX_N]| {
            is_small && 3 * masks.iter().map(|mask| mask.count_ones()).sum::<u32>() as usize >= 2 * n * n
        };
        Ok(match puzzle.row_masks().filter(is_loose) {
            Some(_) if n > LARGEST_WITHOUT_PROOFS && search::start(&puzzle, options, stop)?.is_none() => {
                Source::ByLines(None)
            }
            Some(masks) => Source::ByRows(Wanted { n, unique, masks, level }),
            None => Source::ByLines(Completions::new(puzzle, unique, limit, options, stop)?.map(Box::new)),
        })
    }
}

/// The lazy iterator of [`List::iter`](crate::List::iter).
pub struct Solutions {
    by_rows: Option<(Jobs, Finder)>,
    by_lines: Option<Box<Completions>>,
    found: std::vec::IntoIter<Solution>,
    left: u128,
    stop: Stop,
}

impl Solutions {
    pub(crate) fn new(source: Source, limit: u128, stop: &Stop) -> Solutions {
        let (by_rows, by_lines) = match source {
            Source::ByRows(wanted) => (Some((wanted.jobs(), Finder::new(wanted))), None),
            Source::ByLines(completions) => (None, completions),
        };
        Solutions { by_rows, by_lines, found: Vec::new().into_iter(), left: limit, stop: stop.clone() }
    }

    pub(crate) fn next_columns(&mut self) -> Option<Vec<u32>> {
        if self.by_rows.is_some() {
            return self
                .next()
                .map(|solution| solution.columns().iter().map(|&column| column.into()).collect());
        }
        self.left = self.left.checked_sub(1)?;
        self.by_lines.as_mut().filter(|_| !self.stop.is_set())?.next(&mut |_| {}).ok()?
    }
}

impl Iterator for Solutions {
    type Item = Solution;

    #[inline]
    fn next(&mut self) -> Option<Solution> {
        let Some((jobs, finder)) = &mut self.by_rows else {
            let columns = self.next_columns()?;
            let column = |row| columns.get(row).map_or(0, |&column| column as u8);
            return Some(Solution { n: columns.len() as u8, columns: std::array::from_fn(column) });
        };
        self.left = self.left.checked_sub(1)?;
        while self.found.as_slice().is_empty() {
            self.stop.check().ok()?;
            self.found = Vec::from(finder.find(&jobs.next()?)).into_iter();
        }
        self.found.next()
    }
}
