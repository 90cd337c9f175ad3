//! Reads a puzzle file, in which every line counts.
//!
//! The [`Reader`](super::read::Reader) is made for programs' output, and skips what it does not know. In a
//! puzzle that could be a constraint, and the answer would be to another question. So here only comments
//! and a title may be skipped, and a board may have no label that could change its meaning.

mod json;
mod notation;
mod plain;

use crate::board::Board;
use crate::common::Result;
use plain::plain_text;
use std::io::Read;

impl Board {
    /// Reads a puzzle: one board in any notation that the [`Reader`](crate::Reader) takes, named values as in
    /// CSPLib's files, or JSON. Apart from comments and a title, it refuses whatever it does not understand.
    ///
    /// `size` and `one_based` settle what the text leaves open.
    ///
    /// ```
    /// use queens::{Board, Count};
    ///
    /// let board = Board::read_puzzle("n = 8\nblocked = [[1, 1], [2, 3]]".as_bytes(), None, false)?;
    /// assert_eq!(Count::of(&board).total()?, 68);
    /// assert!(Board::read_puzzle("n = 8\nforbidden = [[1, 1]]".as_bytes(), None, false).is_err());
    /// # Ok::<(), queens::Error>(())
    /// ```
    pub fn read_puzzle(input: impl Read, size: Option<usize>, one_based: bool) -> Result<Board> {
        let text = plain_text(input)?;
        match json::find_document(&text) {
            Some(document) => json::read_document(&text, document, size, one_based),
            None => notation::read_notation(&text, size, one_based),
        }
    }
}
