//! What a grading meets on its way through a text.

use crate::board::Board;
use crate::check::Check;
use crate::common::Error;

/// What [`Grading::run_with`](crate::Grading::run_with) tells its caller, as soon as it is known.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub enum Finding<'a> {
    /// A board has been judged.
    #[non_exhaustive]
    Board {
        /// The line on which it starts.
        line: u64,
        /// The board as it was read.
        board: &'a Board,
        /// What it is as an answer to its puzzle, or by itself if it has the wrong size.
        check: &'a Check,
        /// The size that it should have.
        n: usize,
        /// The number that the text gives to the first column, if it numbers them.
        base: Option<u32>,
    },
    /// A line has been passed over.
    PassedOver {
        /// Its number, from 1.
        line: u64,
        /// Its start.
        text: &'a str,
    },
    /// A line may be a board, but cannot be read; or the text has no board.
    Unreadable(&'a Error),
}
