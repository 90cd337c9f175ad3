//! Which counts a tile needs, and where each cell finds its two. The CPU and the GPU share this.
//!
//! Sliding all of a colour's queens along the board changes no attack. So each colour's rows, and
//! its columns, are slid until the base's first line is line 0. What comes out is a **form**, and
//! cells with the same forms share one count. For example, the even boards' splits
//!
//! ```text
//! line    0 1 2 3 4 5 6 7
//!         . s b . . s b .      b: a line of the base
//!         s b . . s b . .      s: a line of the star side
//! ```
//!
//! have one form, in which the star side starts one line before the base.

mod columns;
mod frame;
mod given;
mod rows;

#[cfg(not(target_family = "wasm"))]
pub use columns::ColumnSpec;
pub use columns::{ColumnForms, ColumnRun, Fork, Layer, MOST_WINDOWS, column_runs};
pub use frame::{Frame, SlidSquare};
pub use rows::{Base, LANES, Pass, RowForms, Star};

use super::half_set::HalfSet;
use super::tile::Sides;

/// How [`Sides`] lie once they are slid.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Slid {
    /// The line of the board that becomes line 0.
    origin: usize,
    /// Member `i` is on line `2 * i`.
    base: HalfSet,
    /// The star side's member `i` is on line `2 * (i - lead) + 1`.
    lead: usize,
}

impl Slid {
    /// Blocked squares stay where they are, so a board that has any moves only by the base's parity.
    fn new(Sides { base, star }: Sides, slides: bool) -> Slid {
        let gap = base.set.members().next().filter(|_| slides).unwrap_or(0);
        let origin = 2 * gap + base.parity as usize;
        let lead = (origin + 1 - star.parity as usize) / 2;
        Slid { origin, base: HalfSet(base.set.0 >> gap), lead }
    }
}
