//! A search for one solution, from start to end.

use super::meter::Meter;
use crate::board::Board;
use crate::common::{Options, Result, Stop};
use crate::job::caller::Caller;
use crate::job::event::Event;
use crate::solve::{Columns, Refutation, solve, solve_or_explain};

/// A request for one solution that has a board's queens, and none on its blocked squares.
///
/// ```
/// use queens::{Board, Solve, Verdict};
///
/// let board = Board::new(1000)?.with_queens([(0, 500)])?;
/// let columns: Vec<u32> = Solve::new(&board).seed(7).run()?.expect("there is one").collect();
/// assert_eq!(columns[0], 500);
/// assert_eq!(Board::from_columns(&columns)?.check().verdict, Verdict::Solution);
///
/// assert!(Solve::new(&Board::new(4)?.with_queens([(0, 0)])?).run()?.is_none());
/// # Ok::<(), queens::Error>(())
/// ```
#[must_use]
pub struct Solve<'a> {
    board: &'a Board,
    seed: Option<u64>,
    options: Options,
    caller: Caller<'a>,
}

impl<'a> Solve<'a> {
    /// Without a seed, an empty board takes no time and no memory.
    pub fn new(board: &'a Board) -> Self {
        Solve { board, seed: None, options: Options::default(), caller: Caller::default() }
    }

    /// Asks for a random solution. A seed gives the same one on any machine and any threads.
    pub fn seed(self, seed: u64) -> Self {
        Solve { seed: Some(seed), ..self }
    }

    /// Sets the threads and the instruction set.
    pub fn options(self, options: Options) -> Self {
        Solve { options, ..self }
    }

    /// Ends with [`Error::Stopped`](crate::Error::Stopped) once `stop` is set.
    pub fn stop_on(mut self, stop: &Stop) -> Self {
        self.caller.stop = stop.clone();
        self
    }

    /// Tells `listener` how much of the search is done.
    pub fn on_event(mut self, listener: impl FnMut(Event) + 'a) -> Self {
        self.caller.listener = Some(Box::new(listener));
        self
    }

    /// `None` comes only from a complete search or a proof.
    pub fn run(self) -> Result<Option<Columns>> {
        self.options.instruction_set.level()?;
        let (stop, mut meter) = (self.caller.stop.clone(), Meter::new(1.0, self.caller));
        solve(self.board, self.seed, &self.options, &stop, |done| meter.reach(done))
    }

    /// The same solution as [`Solve::run`] gives, or else why there is none. Finding few constraints that
    /// already cause that can take some seconds more.
    ///
    /// ```
    /// use queens::{Board, Proof, Solve};
    ///
    /// let board = Board::new(6)?.with_queens([(0, 0)])?.with_blocked([(5, 3)])?;
    /// let why = Solve::new(&board).explain()?.expect_err("no solution has a queen in a corner");
    /// assert_eq!(why.cause, Board::new(6)?.with_queens([(0, 0)])?);
    /// assert!(matches!(why.proof, Proof::Weights(_) | Proof::Search { .. }));
    /// # Ok::<(), queens::Error>(())
    /// ```
    pub fn explain(self) -> Result<std::result::Result<Columns, Refutation>> {
        self.options.instruction_set.level()?;
        let (stop, mut meter) = (self.caller.stop.clone(), Meter::new(1.0, self.caller));
        solve_or_explain(self.board, self.seed, &self.options, &stop, |done| meter.reach(done))
    }
}
