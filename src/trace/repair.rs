//! One step of min-conflicts.

use crate::common::Square;

/// A step of [`MinConflicts`](crate::MinConflicts).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Repair {
    /// A row gets its queen, on this random square.
    Put(Square),
    /// This queen is attacked, and is picked at random to be moved.
    Pick(Square),
    /// It goes to this square, which has the fewest attackers of its row. That may be where it was.
    Move(Square),
    /// No attacked queen can move, or too many moves have not helped. So all queens but the given ones are taken off.
    Restart,
    /// No queen is attacked. This is the last step.
    Solved,
    /// Too many starts have failed, or a row has only blocked squares. This is the last step.
    GiveUp,
}
