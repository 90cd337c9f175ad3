//! The star join.
//!
//! A colour's count is the number of peaceful placements on its two quarters. Testing each placement
//! of one quarter against each of the other wastes nearly all the tests, and finding the peaceful
//! ones by search spends time on each of them. This join does neither. It finds the placements
//! that are two queens short, once for many cells, and then only counts the ways to add those two.
//!
//! [`join`] fills a table of counts for each colour, and [`products`] multiplies them.

mod bases;
mod cores;
mod counter;
mod join;
mod lanes;
mod pairs;
mod products;
mod slices;
mod tables;
mod timing;

#[cfg(not(target_family = "wasm"))]
pub use bases::BaseLister;

use crate::common::{Result, Stop};
use crate::count::tile::Tile;
use fearless_simd::Simd;
use join::TableFiller;
use std::time::Instant;
use tables::Tables;

/// Above this, many tiles have a count that outgrows 16 bits.
const LARGEST_WITH_SHORT_COUNTS: usize = 30;

/// One thread's star join, with the memory that it keeps from tile to tile.
pub struct StarJoin<S: Simd> {
    join: TableFiller<S>,
    short: Tables<S, u16>,
    long: Tables<S, u32>,
}

impl<S: Simd> StarJoin<S> {
    pub fn new(simd: S) -> Self {
        StarJoin { join: TableFiller::new(simd), short: Tables::new(simd), long: Tables::new(simd) }
    }

    /// `None` unless the tile [has stars](Tile::has_stars).
    pub fn subtotal(&mut self, tile: &Tile, stop: &Stop) -> Result<Option<u128>> {
        if !tile.has_stars() {
            return Ok(None);
        }
        if tile.n <= LARGEST_WITH_SHORT_COUNTS
            && let Some(subtotal) = self.short.subtotal(tile, &mut self.join, stop)?
        {
            return Ok(Some(subtotal));
        }
        self.long.subtotal(tile, &mut self.join, stop)
    }

    /// The seconds that a tile takes, going by a sample that is soon done once it is past the `deadline`.
    pub fn time(&mut self, tile: &Tile, deadline: Instant, stop: &Stop) -> Result<f64> {
        // A base takes about twice as long on each larger board.
        let bases = 2 << 30usize.saturating_sub(tile.n);
        if !tile.has_stars() {
            Ok(0.0)
        } else if tile.n <= LARGEST_WITH_SHORT_COUNTS {
            self.short.time(tile, &mut self.join, bases, deadline, stop)
        } else {
            self.long.time(tile, &mut self.join, bases, deadline, stop)
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::common::InstructionSet;
    use crate::common::simd::dispatch;
    use crate::count::plan::{Edition, Plan};
    use crate::count::recount::recount;
    use crate::count::testing::{levels, wide_part};

    #[test]
    fn a_count_that_outgrows_16_bits_is_noticed_and_made_in_32() {
        let (plan, stop) = (Plan::new(32, Edition::CURRENT), Stop::new());
        let (_, units) = levels(&plan).into_iter().find(|&(crowd, _)| crowd == 18).unwrap();
        let mut random = fastrand::Rng::with_seed(1);
        let StarJoin { join, short, .. } = &mut StarJoin::new(fearless_simd::Fallback::new());
        let parts = std::iter::repeat_with(|| wide_part(&plan, &units, [1, 1, 4], &mut random));
        let tile = parts.take(100).find(|part| short.subtotal(part, join, &stop).unwrap().is_none()).unwrap();
        let expected = recount(&tile, &stop).unwrap();
        assert!(expected > 0);
        for set in InstructionSet::available() {
            dispatch!(set.level().unwrap(), simd => {
                let StarJoin { join, short, long } = &mut StarJoin::new(simd);
                assert_eq!(short.subtotal(&tile, join, &stop).unwrap(), None, "{set}");
                assert_eq!(long.subtotal(&tile, join, &stop).unwrap(), Some(expected), "{set}");
            });
        }
    }
}
