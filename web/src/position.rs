//! Boards and squares as the page has them.

use queens::{Board, Result, Square};
use serde::Deserialize;

#[derive(Deserialize)]
pub struct Position {
    n: usize,
    /// The number of the first row and column in sentences. Squares always count from 0.
    pub base: u32,
    given: Vec<(u32, u32)>,
    queens: Vec<(u32, u32)>,
    blocked: Vec<(u32, u32)>,
}

impl Position {
    pub fn board(&self) -> Result<Board> {
        let queens = self.given.iter().chain(&self.queens).copied();
        Board::new(self.n)?.with_queens(queens)?.with_blocked(self.blocked.iter().copied())
    }
}

pub fn pairs(squares: impl IntoIterator<Item = Square>) -> Vec<[u32; 2]> {
    squares.into_iter().map(|square| [square.row, square.column]).collect()
}
