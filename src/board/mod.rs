//! Boards, and what can be said of them without searching.

mod bits;
#[expect(clippy::module_inception, reason = "each public type is in the file of its name")]
mod board;
mod limits;
mod puzzle;
mod solution;
mod symmetry;

pub use bits::{Bits, ones};
pub use board::Board;
pub use limits::{MAX_BOARD, MAX_N, at_most, checked_size};
pub use puzzle::{Diagonals, Puzzle, RowMasks};
pub use solution::{Solution, images};
pub use symmetry::Symmetry;
