//! The diagonals and the allowed squares of one colour, after sliding.

use super::columns::ColumnRun;
use super::rows::{ROW_LEAD, RowForms};
use crate::board::RowMasks;
use crate::count::half_set::HalfSet;

/// A blocked square lies on every diagonal, so that no other queen goes with one there.
const BLOCKED: [u32; 2] = [u32::MAX; 2];

/// The two diagonals through a square, as bit numbers. Both rise by one with each row.
///
/// They wrap round at 32. A colour has at most 32 diagonals each way, so two queens that fit on
/// the board together never get the same number by accident.
#[derive(Clone, Copy)]
pub struct SlidSquare {
    pub sum: usize,
    pub difference: usize,
}

impl SlidSquare {
    /// A square of the star side.
    #[inline(always)]
    pub fn new(row: usize, column: usize) -> SlidSquare {
        SlidSquare { sum: (row + column) % 32, difference: row.wrapping_sub(column) % 32 }
    }

    #[inline(always)]
    pub fn bits(self) -> [u32; 2] {
        [1 << self.sum, 1 << self.difference]
    }
}

/// What the bases and stars of one table have in common.
pub struct Frame {
    /// How far the star side's columns start before the base's.
    column_lead: usize,
    /// For each row of a base, the columns that a queen may have.
    base_columns: [HalfSet; 16],
    /// The same for the star side.
    pub star_columns: [HalfSet; 32],
}

impl Frame {
    pub fn new(masks: Option<&RowMasks>, rows: &RowForms, run: &ColumnRun) -> Frame {
        // `first` is the board's column for member 0, which a slid star side can have before the edge.
        let allowed = |row: Option<usize>, first: usize| match masks {
            None => HalfSet(u32::MAX),
            Some(masks) => {
                let mask = row.and_then(|row| masks.get(row)).map_or(0, |mask| mask >> first);
                (0..16).filter(|member| mask >> (2 * member) & 1 == 1).collect()
            }
        };
        Frame {
            column_lead: run.lead,
            base_columns: std::array::from_fn(|row| allowed(Some(rows.origin + 2 * row), run.origin % 2)),
            star_columns: std::array::from_fn(|row| {
                allowed((rows.origin + 2 * row + 1).checked_sub(2 * ROW_LEAD), 1 - run.origin % 2)
            }),
        }
    }

    /// The diagonals of a square of the base, a bit for each.
    pub fn base_square(&self, row: usize, column: usize) -> [u32; 2] {
        // In the star side's numbers, the base's squares lie half a step before its own, both ways.
        let square = SlidSquare::new(row + ROW_LEAD, column + self.column_lead);
        let square = SlidSquare { sum: (square.sum + 31) % 32, ..square };
        if self.base_columns[row].contains(column) { square.bits() } else { BLOCKED }
    }

    /// The same for the star side.
    pub fn star_square(&self, row: usize, column: usize) -> [u32; 2] {
        if self.star_columns[row].contains(column) { SlidSquare::new(row, column).bits() } else { BLOCKED }
    }
}
