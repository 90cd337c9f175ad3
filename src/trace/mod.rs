//! The textbook methods, step by step: two searches, and min-conflicts.

mod action;
mod counters;
mod method;
mod min_conflicts;
mod recorder;
mod repair;
mod start;

pub use action::Action;
pub use counters::Counters;
pub use method::Method;
pub use min_conflicts::MinConflicts;
pub use repair::Repair;

use crate::board::Board;
use crate::common::{Result, Square};
use recorder::Recorder;
use start::Start;

/// The first steps of a search.
///
/// ```
/// use queens::{Board, Method, Trace};
///
/// let trace = Trace::new(&Board::new(4)?, Method::Backtracking)?;
/// assert_eq!((trace.counters().tried, trace.counters().solutions), (60, 2));
/// assert!(!trace.is_cut());
/// # Ok::<(), queens::Error>(())
/// ```
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Trace {
    /// Up to [`Trace::MOST_STEPS`].
    pub steps: Vec<(Square, Action)>,
    /// The steps of the whole search. For backtracking, it is unknown above [`Trace::MOST_COUNTED`].
    pub total_steps: Option<f64>,
    method: Method,
}

impl Trace {
    /// Where a trace is cut. It holds all of backtracking up to n = 9, and of brute force up to 4.
    pub const MOST_STEPS: usize = recorder::MOST_STEPS;
    /// Backtracking's steps are counted by taking them, up to this many.
    pub const MOST_COUNTED: usize = 20_000_000;

    /// For a board up to [`MAX_N`](crate::MAX_N) that lacks some queens, and has no [`Board::contradiction`].
    pub fn new(board: &Board, method: Method) -> Result<Trace> {
        let Start { n, queens, is_blocked } = Start::new(board)?;
        let open = is_blocked.iter().filter(|&&is_blocked| !is_blocked).count() - queens.len();
        let (missing, limit) = (
            board.n() - queens.len(),
            if method == Method::Backtracking { Trace::MOST_COUNTED } else { Trace::MOST_STEPS },
        );
        let mut search = Recorder::new(n, is_blocked, queens, limit);
        let total_steps = match method {
            Method::Backtracking => search.backtrack(0).is_continue().then_some(search.taken as f64),
            Method::BruteForce => {
                let _ = search.brute_force();
                Some(brute_force_steps(open, missing))
            }
        };
        Ok(Trace { steps: search.steps, total_steps, method })
    }

    /// Whether the search goes on after the last step here.
    pub fn is_cut(&self) -> bool {
        self.total_steps != Some(self.steps.len() as f64)
    }

    /// The counters after the last step here.
    pub fn counters(&self) -> Counters {
        let count = |action| self.steps.iter().filter(|step| step.1 == action).count();
        let (returns, solutions) = (count(Action::TakeBack), count(Action::Solution));
        let (tried, calls) = (self.steps.len() - returns, count(Action::Place));
        // A board's last queen is put down and taken back in one step. Brute force does that on every square.
        let last_queens = if self.method == Method::BruteForce { tried - calls } else { solutions };
        Counters { tried, placed: calls + last_queens, taken_back: returns + last_queens, solutions }
    }
}

/// Brute force takes a step for each way to put down all `missing` queens in turn on so many `squares`.
/// Each way to put down fewer takes two: one to place the last of them, and one to take it back.
pub(crate) fn brute_force_steps(squares: usize, missing: usize) -> f64 {
    let orders =
        |queens: usize| (0..queens).map(|placed| squares.saturating_sub(placed) as f64).product::<f64>();
    orders(missing) + 2.0 * (1..missing).map(orders).sum::<f64>()
}
