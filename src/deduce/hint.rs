//! The next step in solving a puzzle, with its reason.

use super::clues::Clues;
use super::forced_move::ForcedMove;
use super::free_squares::{FreeSquares, NextStep};
use super::line::Line;
use super::mask::{MAX_PUZZLE, Mask, with_mask};
use crate::board::{Board, at_most};
use crate::check::Contradiction;
use crate::common::{Result, Square};
use std::fmt;

/// A sentence names no more squares to try than this.
const MOST_NAMED: usize = 3;

/// The result of [`Board::hint`]: the first of these that holds. It prints as a sentence.
///
/// A square is free if it is not blocked and no queen attacks it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Hint {
    /// The queens on the board already break a rule.
    Mistake(Contradiction),
    /// Every row has its queen.
    Solved,
    /// This line has neither a queen nor a free square, so the board cannot be completed.
    DeadEnd(Line),
    /// A line has only one free square.
    Forced(ForcedMove),
    /// A queen on a free square would lead to a dead end, so that square can be blocked.
    RuledOut {
        /// Of all such squares, the one whose dead end comes soonest.
        square: Square,
        /// The moves that a queen there would force, in order.
        forced: Vec<ForcedMove>,
        /// The line that would then have no free square.
        dead_end: Line,
    },
    /// Forced moves rule out no square, so one has to be guessed.
    Guess {
        /// The line with the fewest free squares.
        line: Line,
        /// Those squares.
        squares: Vec<Square>,
    },
}

impl Board {
    /// The next step towards completing the board, and why. It takes boards up to
    /// [`MAX_PUZZLE`](crate::MAX_PUZZLE). It reasons from the board alone, and never looks at an answer.
    ///
    /// ```
    /// use queens::{Board, Hint};
    ///
    /// let mut board = Board::new(4)?.with_queens([(0, 1)])?;
    /// assert_eq!(board.hint()?.to_string(), "1,3 is the only free square of row 1");
    /// while let Hint::Forced(next) = board.hint()? {
    ///     board = board.with_queens([next.square])?;
    /// }
    /// assert_eq!(board.hint()?, Hint::Solved);
    /// # Ok::<(), queens::Error>(())
    /// ```
    pub fn hint(&self) -> Result<Hint> {
        let n = at_most(self.n(), MAX_PUZZLE)?;
        Ok(match self.contradiction() {
            Some(contradiction) => Hint::Mistake(contradiction),
            None => with_mask!(n, M => hint(&Clues::<M>::of(self).free_squares())),
        })
    }
}

fn hint<M: Mask>(free: &FreeSquares<M>) -> Hint {
    match free.outlook() {
        NextStep::Solved => Hint::Solved,
        NextStep::DeadEnd(line) => Hint::DeadEnd(line),
        NextStep::Forced(line, square) => Hint::Forced(ForcedMove { square, line }),
        NextStep::Stuck => {
            let refuted = free.all().filter_map(|square| Some((square, refutation(*free, square)?)));
            if let Some((square, (forced, dead_end))) = refuted.min_by_key(|(_, (forced, _))| forced.len()) {
                return Hint::RuledOut { square, forced, dead_end };
            }
            let line = free.tightest();
            Hint::Guess {
                line,
                squares: free.on(line).members().map(|crossing| line.square(crossing)).collect(),
            }
        }
    }
}

/// The moves that a queen on `square` forces, if they lead to a dead end.
fn refutation<M: Mask>(mut free: FreeSquares<M>, square: Square) -> Option<(Vec<ForcedMove>, Line)> {
    let mut forced = Vec::new();
    free.place(square);
    loop {
        match free.outlook() {
            NextStep::Forced(line, square) => {
                forced.push(ForcedMove { square, line });
                free.place(square);
            }
            NextStep::DeadEnd(line) => return Some((forced, line)),
            NextStep::Solved | NextStep::Stuck => return None,
        }
    }
}

impl Hint {
    /// The sentence that it prints as, with rows and columns that count from `base`.
    pub fn describe(&self, base: u32) -> String {
        let joined = |squares: &mut dyn Iterator<Item = Square>, between| {
            squares.map(|square| square.numbered_from(base).to_string()).collect::<Vec<_>>().join(between)
        };
        match self {
            Hint::Mistake(contradiction) => contradiction.describe(base),
            Hint::Solved => "the board is solved".into(),
            Hint::DeadEnd(line) => format!("{} has no free square left", line.numbered_from(base)),
            Hint::Forced(ForcedMove { square, line }) => {
                ForcedMove { square: square.numbered_from(base), line: line.numbered_from(base) }.to_string()
            }
            Hint::RuledOut { square, forced, dead_end } => {
                let moves = joined(&mut forced.iter().map(|next| next.square), " then ");
                format!(
                    "block {}: a queen there would {}leave {} with no free square",
                    square.numbered_from(base),
                    if forced.is_empty() { moves } else { format!("force {moves}, and so ") },
                    dead_end.numbered_from(base)
                )
            }
            Hint::Guess { line, squares } if squares.len() > MOST_NAMED => {
                format!(
                    "no move is forced: try one of the {} free squares of {}",
                    squares.len(),
                    line.numbered_from(base)
                )
            }
            Hint::Guess { line, squares } => format!(
                "no move is forced: in {}, try {}",
                line.numbered_from(base),
                joined(&mut squares.iter().copied(), " or ")
            ),
        }
    }
}

impl fmt::Display for Hint {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(&self.describe(0))
    }
}
