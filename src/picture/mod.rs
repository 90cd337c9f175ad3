//! Boards as pictures.

mod chequered;
mod figure;
mod heading;
mod labels;
mod markup;
mod page;
mod plain;
mod replay;
mod sheet;

pub use replay::Replay;
pub use sheet::Sheet;

use crate::board::Board;
use crate::check::Attack;
use crate::common::{Direction, Square};

/// A board with its attacks, ready to be drawn.
#[derive(Clone)]
pub struct Picture<'a> {
    board: &'a Board,
    attacks: Vec<Attack>,
    base: usize,
}

/// What a square shows. Later kinds cover earlier ones.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Look {
    Empty,
    /// Attacked, on a board that lacks queens.
    Unsafe,
    /// Between two queens.
    Crossed(Direction),
    Blocked,
    Queen,
    AttackedQueen,
}

impl<'a> Picture<'a> {
    /// The largest board that is drawn as text, square by square.
    pub const LARGEST_AS_TEXT: usize = 64;

    /// A picture of `board`, whose edges are numbered from 0.
    pub fn new(board: &'a Board) -> Self {
        Picture { board, attacks: board.check().attacks, base: 0 }
    }

    /// Numbers the edges from 1.
    pub fn one_based(self, one_based: bool) -> Self {
        Picture { base: one_based.into(), ..self }
    }

    fn label_width(&self) -> usize {
        (self.board.n() + self.base).saturating_sub(1).to_string().len()
    }

    /// Each square's look, row by row.
    fn looks(&self) -> Vec<Look> {
        let n = self.board.n();
        let mut looks = vec![Look::Empty; n * n];
        let mut show = |square: Square, look: Look| {
            let shown = &mut looks[square.row as usize * n + square.column as usize];
            *shown = look.max(*shown);
        };
        for &Attack { queens: [from, to], along } in &self.attacks {
            let steps = (to.row - from.row).max(to.column.abs_diff(from.column));
            let [down, right] = [to.row.cmp(&from.row), to.column.cmp(&from.column)].map(|sign| sign as i32);
            for step in 0..=steps as i32 {
                let square = Square::new(
                    from.row.wrapping_add_signed(step * down),
                    from.column.wrapping_add_signed(step * right),
                );
                show(
                    square,
                    if square == from || square == to { Look::AttackedQueen } else { Look::Crossed(along) },
                );
            }
        }
        self.board.all_blocked().for_each(|square| show(square, Look::Blocked));
        self.board.queens().iter().for_each(|&square| show(square, Look::Queen));
        looks
    }

    /// The same, and a board that lacks queens also shows where none can go.
    fn looks_with_unsafe_squares(&self) -> Vec<Look> {
        let (n, queens, mut looks) = (self.board.n(), self.board.queens(), self.looks());
        if queens.len() < n {
            let lines = |&queen| Direction::ALL.map(|along| along.squares(along.line(queen, n), n));
            for square in queens.iter().flat_map(lines).flatten() {
                let shown = &mut looks[square.row as usize * n + square.column as usize];
                *shown = Look::Unsafe.max(*shown);
            }
        }
        looks
    }
}
