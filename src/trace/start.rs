//! The board that a replay starts from.

use crate::board::{Board, checked_size};
use crate::common::{Error, Result, Square};

pub struct Start {
    pub n: u32,
    /// In reading order, each once.
    pub queens: Vec<Square>,
    /// For each square, row by row.
    pub is_blocked: Vec<bool>,
}

impl Start {
    /// Fails unless there is something to replay.
    pub fn new(board: &Board) -> Result<Start> {
        let n = checked_size(board.n())? as u32;
        let queens = board.without_repeats().queens().to_vec();
        if n == 0 {
            return Err(Error::BadRequest("nothing to replay: the board for n = 0 has no squares".into()));
        } else if board.contradiction().is_some() {
            return Err(Error::Contradictory);
        } else if queens.len() >= board.n() {
            return Err(Error::NothingToTrace);
        }
        let is_blocked =
            (0..n * n).map(|index| board.is_blocked(Square::new(index / n, index % n))).collect();
        Ok(Start { n, queens, is_blocked })
    }
}
