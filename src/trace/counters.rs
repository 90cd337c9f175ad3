//! The totals of a search.

/// What the steps of a [`Trace`](crate::Trace) add up to.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Counters {
    /// Squares that were tried.
    pub tried: usize,
    /// Queens that were put down, with the last queen of each full board.
    pub placed: usize,
    /// Queens that were taken back.
    pub taken_back: usize,
    /// Different solutions.
    pub solutions: usize,
}
