//! One square of a board.

use std::fmt;

/// A square, numbered from 0 at the top left. It is written `row,column`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Square {
    /// From the top.
    pub row: u32,
    /// From the left.
    pub column: u32,
}

impl Square {
    /// The square in this row and column.
    pub const fn new(row: u32, column: u32) -> Square {
        Square { row, column }
    }

    /// What it is called where rows and columns count from `base`.
    pub const fn numbered_from(self, base: u32) -> Square {
        Square { row: self.row + base, column: self.column + base }
    }

    /// Whether the two share a row, a column or a diagonal.
    #[inline]
    pub fn attacks(self, other: Square) -> bool {
        let (down, across) = (self.row.abs_diff(other.row), self.column.abs_diff(other.column));
        down == 0 || across == 0 || down == across
    }
}

impl From<(u32, u32)> for Square {
    fn from((row, column): (u32, u32)) -> Square {
        Square { row, column }
    }
}

impl fmt::Display for Square {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "{},{}", self.row, self.column)
    }
}
