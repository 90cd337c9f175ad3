//! The ways to fill a board's first rows, in order, by plain backtracking.

use crate::board::{MAX_N, RowMasks};

/// The squares of the next row that the queens so far attack, by direction.
#[derive(Clone, Copy, Default)]
pub struct Attacks {
    pub columns: u32,
    pub rising: u32,
    pub falling: u32,
}

impl Attacks {
    /// The columns beyond a board's edge count as taken.
    fn of_empty_board(n: usize) -> Attacks {
        Attacks { columns: u32::MAX.unbounded_shl(n as u32), ..Attacks::default() }
    }

    pub fn free(self) -> u32 {
        !(self.columns | self.rising | self.falling)
    }

    fn after(self, queen: u32) -> Attacks {
        Attacks {
            columns: self.columns | queen,
            rising: (self.rising | queen) << 1,
            falling: (self.falling | queen) >> 1,
        }
    }
}

#[derive(Clone, Copy)]
pub struct Prefix {
    pub columns: [u8; MAX_N],
    pub attacks: Attacks,
}

pub struct Prefixes {
    rows: usize,
    masks: RowMasks,
    columns: [u8; MAX_N],
    /// For each row begun: the attacks on it, and its squares not yet tried.
    stack: Vec<(Attacks, u32)>,
}

impl Prefixes {
    /// The prefixes of so many `rows`.
    pub fn new(n: usize, rows: usize, masks: RowMasks) -> Prefixes {
        let empty = Attacks::of_empty_board(n);
        Prefixes { rows, masks, columns: [0; MAX_N], stack: vec![(empty, empty.free() & masks[0])] }
    }
}

impl Iterator for Prefixes {
    type Item = Prefix;

    fn next(&mut self) -> Option<Prefix> {
        if self.rows == 0 {
            return self.stack.pop().map(|(attacks, _)| Prefix { columns: self.columns, attacks });
        }
        loop {
            let row = self.stack.len().checked_sub(1)?;
            let (attacks, untried) = &mut self.stack[row];
            if *untried == 0 {
                self.stack.pop();
                continue;
            }
            let queen = untried.isolate_lowest_one();
            *untried ^= queen;
            self.columns[row] = queen.trailing_zeros() as u8;
            let attacks = attacks.after(queen);
            if row + 1 == self.rows {
                return Some(Prefix { columns: self.columns, attacks });
            }
            self.stack.push((attacks, attacks.free() & self.masks[row + 1]));
        }
    }
}
