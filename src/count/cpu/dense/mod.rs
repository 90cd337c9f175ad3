//! The dense join, for small boards. It tests each placement of one quarter against each of the
//! other, many at a time. That work grows fast with the board, but it has no short lists to pay for,
//! as the star join has.

mod block;
mod class;
mod classes;
mod contract;
mod counters;
mod join;
mod layout;
mod octet;
mod once;
mod placements;
mod quarter;
mod tally;

use crate::common::{Result, Stop};
use crate::count::plan::families::{FamilyTile, widths};
use classes::ClassCache;
use contract::{Contraction, MOST_COUNT};
use fearless_simd::Simd;
use join::DenseJoin;
use layout::Layout;
use placements::{Lister, Stock};

/// What all threads of a count share.
pub struct Shared {
    stock: Stock,
    classes: ClassCache,
}

impl Shared {
    pub fn new(n: usize) -> Shared {
        Shared { stock: Stock::new(n), classes: ClassCache::default() }
    }
}

/// One thread's dense join.
pub struct Dense<'a, S: Simd> {
    simd: S,
    classes: &'a ClassCache,
    lister: Lister<'a>,
    join: DenseJoin<S>,
    contraction: Contraction<S>,
    /// White's, then black's.
    tables: [Vec<u16>; 2],
}

impl<'a, S: Simd> Dense<'a, S> {
    pub fn new(simd: S, shared: &'a Shared) -> Self {
        Dense {
            simd,
            classes: &shared.classes,
            lister: Lister::new(&shared.stock),
            join: DenseJoin::new(simd),
            contraction: Contraction::new(simd),
            tables: Default::default(),
        }
    }

    /// `None` if a quarter has too many queens or too few for this join, or a count is too large.
    pub fn subtotal(&mut self, tile: &FamilyTile, stop: &Stop) -> Result<Option<u128>> {
        let white = tile.rows[1].sets[0].len();
        if ![white, widths(tile.n)[1] - white].iter().all(|queens| (1..=octet::MOST_QUEENS).contains(queens))
        {
            return Ok(None);
        }
        let layout = Layout::new(tile);
        let largest = [0, 1].map(|colour| self.fill_tables(&layout, colour, stop));
        // A join that was stopped has left its tables half full.
        stop.check()?;
        let tables = self.tables.each_ref().map(Vec::as_slice);
        let is_exact = largest.iter().all(|&count| count <= MOST_COUNT);
        Ok(is_exact.then(|| self.contraction.subtotal(tile, &layout, tables)))
    }

    /// Returns the largest count.
    fn fill_tables(&mut self, layout: &Layout, colour: usize, stop: &Stop) -> u16 {
        let tables = &mut self.tables[colour];
        if tables.len() < layout.counts(colour) {
            // Freed first, so that the old and the new are never both held.
            *tables = Vec::new();
            *tables = vec![0; layout.counts(colour)];
        }
        let mut largest = 0;
        for join in layout.joins(colour).take_while(|_| !stop.is_set()) {
            let costs = join::costs(join.quarters[1].queens());
            let classes = self.classes.get(self.simd, &mut self.lister, &join.quarters, costs);
            largest = largest.max(self.join.run(&join, &classes, &mut self.lister, stop, tables));
        }
        largest
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::common::InstructionSet;
    use crate::common::simd::dispatch;
    use crate::count::half_set::HalfSet;
    use crate::count::plan::{Edition, Plan, Unit};
    use crate::count::recount::recount;

    /// Joins the cells that have these sets of white's odd and even rows, and odd and even columns.
    /// The board has masks, so nothing slides. Returns the slow recount, and the subtotal of each vector width.
    fn join(n: usize, lines: [&[u32]; 4]) -> (u128, Vec<Option<u128>>) {
        let (plan, stop, shared) = (Plan::new(8, Edition::First), Stop::new(), Shared::new(n));
        let Unit::Families(any) = plan.unit(0) else { panic!("the first edition has only families") };
        let families = lines.map(|sets| {
            let mut family = any.rows[0].clone();
            (family.sets, family.rank) = (sets.iter().copied().map(HalfSet).collect(), 0);
            family
        });
        let (rows, columns) = ([&families[0], &families[1]], [&families[2..3], &families[3..]]);
        let tile = FamilyTile { n, rows, columns, masks: Some(&[u32::MAX >> (32 - n); 32]) };
        let subtotal = |set: InstructionSet| dispatch!(set.level().unwrap(), simd => Dense::new(simd, &shared).subtotal(&tile, &stop).unwrap());
        (recount(&tile.tile(), &stop).unwrap(), InstructionSet::available().map(subtotal).collect())
    }

    #[test]
    fn counts_that_outgrow_a_byte_are_right_where_nothing_slides() {
        let sets = &[0x1555, 0x2aaa, 0x3a13, 0x312b][..];
        let (expected, found) = join(28, [sets; 4]);
        assert!(expected > 0 && found.iter().all(|&found| found == Some(expected)), "{expected} {found:?}");
    }

    #[test]
    fn a_count_that_is_too_large_to_multiply_gives_no_subtotal() {
        // White has 40,931 placements here.
        let (_, found) = join(32, [&[0xf0a3], &[0xd127], &[0x948f], &[0xf065]]);
        assert!(found.iter().all(Option::is_none), "{found:?}");
    }
}
