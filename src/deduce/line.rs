//! A row or a column.

use crate::common::{Direction, Square};
use std::fmt;

/// A row or a column: a line that must get a queen.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Line {
    /// The row with this number.
    Row(u32),
    /// The column with this number.
    Column(u32),
}

impl Line {
    /// Its squares on a board of size `n`, from the top or the left.
    pub fn squares(self, n: usize) -> impl Iterator<Item = Square> {
        match self {
            Line::Row(row) => Direction::Row.squares(row as usize, n),
            Line::Column(column) => Direction::Column.squares(column as usize, n),
        }
    }

    /// What it is called where rows and columns count from `base`.
    pub(super) fn numbered_from(self, base: u32) -> Line {
        match self {
            Line::Row(row) => Line::Row(row + base),
            Line::Column(column) => Line::Column(column + base),
        }
    }

    /// Where it meets the column or row with the number `crossing`.
    #[inline(always)]
    pub(crate) fn square(self, crossing: u32) -> Square {
        match self {
            Line::Row(row) => Square::new(row, crossing),
            Line::Column(column) => Square::new(crossing, column),
        }
    }
}

impl fmt::Display for Line {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Line::Row(row) => write!(formatter, "row {row}"),
            Line::Column(column) => write!(formatter, "column {column}"),
        }
    }
}
