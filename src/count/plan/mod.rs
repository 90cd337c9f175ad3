//! The plan of a count: independent units of work, numbered the same way on every machine.
//!
//! Checkpoints record unit numbers, so nothing here may depend on tuning or on the back end.
//!
//! A **level** is the cells in which the colours have given numbers of queens, and its **crowd** is
//! the larger of those. No symmetry leads from one crowd to another, so each level is cut into units
//! by itself: into [`families`] for the dense join, or into [`stars`] for the star join.

pub mod families;
mod possible;
mod stars;

use super::half_set::{least_spread, spread};
use super::tile::Tile;
use crate::board::RowMasks;
use families::{FamilyPlan, FamilyTile};
use stars::StarLevel;
use std::ops::Range;

/// Which levels are cut which way.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Edition {
    /// Families throughout, as in the checkpoints of version 0.1.0.
    First,
    /// Stars, except where lists of cores would be too short to pay.
    Second,
}

impl Edition {
    /// The edition of every new count.
    pub const CURRENT: Edition = Edition::Second;

    /// The least crowd that is cut into stars. Below it the dense join was measured to be faster.
    fn least_star_crowd(self, n: usize, masks: Option<&RowMasks>) -> usize {
        let free_rows = masks.map(|masks| masks[..n].iter().filter(|mask| mask.count_ones() > 1).count());
        match (self, n, free_rows) {
            (Edition::First, ..) => n + 1,
            (_, 19, None) => 14,
            (_, 18.., None | Some(23..)) => 0,
            // The dense join takes at most eight queens on a quarter.
            _ => 17,
        }
    }
}

/// Every cell that a count of one board needs, cut into units. Those of the families come first.
#[derive(Debug)]
pub struct Plan {
    n: usize,
    families: FamilyPlan,
    stars: Vec<StarLevel>,
}

/// Some cells to count. Those of a plan are spelt out only when a thread takes them up.
#[derive(Clone, Debug)]
pub enum Unit<'a> {
    Families(FamilyTile<'a>),
    Stars(&'a StarLevel, u64),
    /// Any other cells, such as a part of a unit.
    Cells(Tile),
}

impl Unit<'_> {
    pub fn tile(&self) -> Tile {
        match self {
            Unit::Families(families) => families.tile(),
            Unit::Stars(level, unit) => level.tile(*unit),
            Unit::Cells(tile) => tile.clone(),
        }
    }
}

/// Neighbouring units of about one size.
pub struct Run {
    pub units: Range<u64>,
    pub crowd: usize,
    /// The cells of all of them, roughly, with those that take longer counting for more.
    pub size: f64,
}

impl Plan {
    /// The plan for an empty board of at most 32 squares a side.
    pub fn new(n: usize, edition: Edition) -> Plan {
        Plan::of_board(n, None, edition.least_star_crowd(n, None))
    }

    /// The plan for the solutions that keep to some squares.
    pub fn of_squares(n: usize, masks: RowMasks, edition: Edition) -> Plan {
        Plan::of_board(n, Some(masks), edition.least_star_crowd(n, Some(&masks)))
    }

    /// Cuts the levels from `least_star_crowd` on into stars.
    pub(super) fn of_board(n: usize, masks: Option<RowMasks>, least_star_crowd: usize) -> Plan {
        // White has as many queens on even lines as on odd ones, or on an odd board one more.
        let whites = (n % 2..=n).step_by(2).filter(|&white| can_hold(n, white) && can_hold(n, n - white));
        let (stars, families): (Vec<_>, Vec<_>) =
            whites.partition(|&white| white.max(n - white) >= least_star_crowd);
        Plan { n, families: FamilyPlan::new(n, masks, &families), stars: StarLevel::all(n, masks, &stars) }
    }

    pub fn n(&self) -> usize {
        self.n
    }

    pub fn units(&self) -> u64 {
        self.families.units() + self.stars.iter().map(StarLevel::units).sum::<u64>()
    }

    /// The number of cells, roughly.
    pub fn cells(&self) -> f64 {
        self.families.cells() + self.stars.iter().map(StarLevel::cells).sum::<f64>()
    }

    /// A unit below [`Plan::units`].
    pub fn unit(&self, number: u64) -> Unit<'_> {
        let Some(mut number) = number.checked_sub(self.families.units()) else {
            return Unit::Families(self.families.tile(number));
        };
        let mut level = 0;
        while let Some(later) = number.checked_sub(self.stars[level].units()) {
            (number, level) = (later, level + 1);
        }
        Unit::Stars(&self.stars[level], number)
    }

    /// All units, in order.
    pub fn runs(&self) -> impl Iterator<Item = Run> {
        let mut first = self.families.units();
        self.families.runs().chain(self.stars.iter().flat_map(move |level| {
            first += level.units();
            level.runs(first - level.units())
        }))
    }

    /// Changes if any unit's cells or weights do.
    pub fn identity(&self) -> u32 {
        let mut hasher = crc32fast::Hasher::new();
        let mut add = |numbers: &[usize]| {
            numbers.iter().for_each(|&number| hasher.update(&(number as u32).to_le_bytes()))
        };
        add(&[self.n]);
        self.families.identify(&mut add);
        self.stars.iter().for_each(|level| level.identify(&mut add));
        hasher.finalize()
    }
}

/// Whether one colour can have so many queens, by the variance bound on the outermost lines.
fn can_hold(n: usize, queens: usize) -> bool {
    2 * spread((0..queens / 2).chain(n - queens.div_ceil(2)..n)) >= least_spread(queens)
}

#[cfg(test)]
mod tests;
