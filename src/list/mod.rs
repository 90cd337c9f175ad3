//! The listing engine: every solution, in lexicographic order.

mod classes;
mod completions;
mod frontier;
mod last_rows;
mod ordered;
mod prefixes;
mod solutions;

pub use classes::class_size;
pub use frontier::Frontier;
pub use ordered::for_each_in_order;
pub use solutions::{Solutions, Source};

use crate::board::{RowMasks, Solution};
use crate::common::simd::dispatch;
use fearless_simd::Level;
use last_rows::{LastRows, MOST_PREFIXES, MOST_ROWS};
use prefixes::{Prefix, Prefixes};

/// Which solutions are wanted, and how to search.
#[derive(Clone, Copy, Debug)]
pub struct Wanted {
    pub n: usize,
    pub unique: bool,
    pub masks: RowMasks,
    pub level: Level,
}

impl Wanted {
    /// The rows left to the vector search. The first never is, so that it can be limited.
    fn searched_rows(self) -> usize {
        self.n.saturating_sub(1).min(MOST_ROWS)
    }

    /// The number of rows that a job's prefixes fill.
    pub fn prefix_len(self) -> usize {
        self.n - self.searched_rows()
    }

    /// The search, in parts of a few milliseconds and a few thousand solutions.
    pub fn jobs(self) -> Jobs {
        // The least of a class never starts in the right half.
        let mut masks = self.masks;
        masks[0] &= if self.unique { (1 << self.n.div_ceil(2)) - 1 } else { u32::MAX };
        // The larger the board, the fewer ways there are to go on from a prefix.
        let len = if self.n <= 12 { 2 } else { (8 << ((self.n - 12) / 2)).min(MOST_PREFIXES) };
        Jobs { prefixes: Prefixes::new(self.n, self.prefix_len(), masks), len }
    }
}

pub struct Jobs {
    prefixes: Prefixes,
    len: usize,
}

impl Iterator for Jobs {
    type Item = Vec<Prefix>;

    fn next(&mut self) -> Option<Vec<Prefix>> {
        Some(self.prefixes.by_ref().take(self.len).collect::<Vec<_>>()).filter(|job| !job.is_empty())
    }
}

/// One thread's state.
pub struct Finder {
    wanted: Wanted,
    search: LastRows,
    solutions: Vec<Solution>,
}

impl Finder {
    pub fn new(wanted: Wanted) -> Finder {
        Finder { wanted, search: LastRows::default(), solutions: Vec::new() }
    }

    pub fn find(&mut self, job: &[Prefix]) -> &[Solution] {
        let Wanted { n, unique, ref masks, level } = self.wanted;
        self.solutions.clear();
        match self.wanted.searched_rows() {
            0 => self
                .solutions
                .extend(job.iter().map(|prefix| Solution { n: n as u8, columns: prefix.columns })),
            rows => {
                dispatch!(level, simd => self.search.complete(simd, &masks[..n], rows, job, &mut self.solutions))
            }
        }
        if unique {
            self.solutions.retain(Solution::is_least_of_its_class);
        }
        &self.solutions
    }
}
