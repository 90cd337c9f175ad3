//! The dense join's loops. Each lane belongs to one group, so a lane's hits can be counted
//! without being looked at.
//!
//! ```text
//! sort the first quarter's placements into classes, as octets
//! for each block of the second quarter's groups, one to a lane:
//!     for each class:
//!         sieve the block: keep what avoids the diagonals that the class shares
//!         for each octet of the class:
//!             test it against the survivors, a step at a time, in bit-sliced counters
//!             add each placement's counters to those of its group
//! ```

use super::block::Segments;
use super::class::Class;
use super::classes::{Classes, JoinCosts};
use super::counters::{LaneCounters, NarrowCounters, WideCounters};
use super::layout::{QuarterPair, ROW_ALIGNMENT};
use super::octet::{Rows, with_queens};
use super::placements::Lister;
use super::tally::{Shortcut, tally};
use crate::common::Stop;
use crate::common::simd::{CacheLine, prefetch};
use fearless_simd::prelude::*;
use std::cmp::Reverse;
use std::ops::Range;

/// In cycles, for a join whose second quarter has `queens`.
pub fn costs(queens: usize) -> JoinCosts {
    // A block takes as many steps as its fullest lane has survivors. This fits that to their mean.
    let steps = |survivors: f32| 1.45 * survivors + 2.2 * survivors.sqrt();
    JoinCosts {
        member_step: queens.max(4) as f32 / 14.0,
        class_step: 18.0,
        steps,
        sieved_placement: 9.0,
        class: 500.0,
    }
}

pub struct DenseJoin<S: Simd> {
    sides: BothQuarters<S>,
    narrow: Vec<NarrowCounters<S>>,
    wide: Vec<WideCounters<S>>,
}

struct BothQuarters<S: Simd> {
    simd: S,
    by_class: Vec<Class>,
    segments: Segments<S>,
}

impl<S: Simd> DenseJoin<S> {
    pub fn new(simd: S) -> Self {
        DenseJoin {
            sides: BothQuarters { simd, by_class: Vec::new(), segments: Segments::new() },
            narrow: Vec::new(),
            wide: Vec::new(),
        }
    }

    /// Writes the join's counts into `tables`, and returns the largest. They stick at `u16::MAX`.
    pub fn run(
        &mut self,
        join: &QuarterPair,
        classes: &Classes,
        lister: &mut Lister,
        stop: &Stop,
        tables: &mut [u16],
    ) -> u16 {
        let sides = &mut self.sides;
        sides.fill(join, classes, lister);
        // The fullest blocks come first. Bytes are tried until the first of them overflows.
        let mut largest = 0;
        let segments = sides.segments.all.len();
        for first in (0..segments).step_by(Segments::<S>::PER_BLOCK).take_while(|_| !stop.is_set()) {
            let block = first..segments.min(first + Segments::<S>::PER_BLOCK);
            if largest < NarrowCounters::<S>::MOST {
                largest =
                    largest.max(sides.join_block(join, classes, block.clone(), &mut self.narrow, tables));
            }
            if largest >= NarrowCounters::<S>::MOST {
                largest = largest.max(sides.join_block(join, classes, block, &mut self.wide, tables));
            }
        }
        largest
    }
}

impl<S: Simd> BothQuarters<S> {
    fn fill(&mut self, join: &QuarterPair, classes: &Classes, lister: &mut Lister) {
        let BothQuarters { simd, by_class, segments } = self;
        let (simd, [classed, sieved]) = (*simd, &join.quarters);
        by_class.resize_with(classes.sieves.len(), Class::default);
        by_class.iter_mut().for_each(Class::clear);
        lister.for_each(simd, classed, |row_set, list| {
            simd.vectorize(
                #[inline(always)]
                || {
                    let (centre, class_of_pattern) = (classes.centre, &classes.class_of_pattern[..]);
                    for group in 0..list.groups() {
                        let label = (row_set * list.groups() + group) as u32;
                        for [sums, differences, _] in list.group(group).iter() {
                            let class = class_of_pattern[centre.pattern(sums, differences) as usize];
                            by_class[usize::from(class)].push(sums, differences, label);
                        }
                    }
                },
            );
        });
        simd.vectorize(
            #[inline(always)]
            || {
                for class in by_class {
                    class.slice(simd);
                }
            },
        );
        segments.clear();
        lister.for_each(simd, sieved, |row_set, list| {
            simd.vectorize(
                #[inline(always)]
                || segments.add(simd, row_set, list, classes.centre),
            );
        });
        // A block takes as many steps as its fullest lane, so like goes with like.
        segments.all.sort_by_key(|segment| Reverse(segment.longest_group));
    }

    /// Returns the largest count.
    #[inline(never)]
    fn join_block<C: LaneCounters<S>>(
        &mut self,
        join: &QuarterPair,
        classes: &Classes,
        block: Range<usize>,
        by_group: &mut Vec<C>,
        tables: &mut [u16],
    ) -> u16 {
        let (simd, [classed, sieved]) = (self.simd, &join.quarters);
        simd.vectorize(
            #[inline(always)]
            || {
                by_group.clear();
                by_group.resize(classed.groups(), C::zero(simd));
                let (mut rows, mut shortcut) = (Rows::new(simd), Shortcut::new());
                for (first, segment) in
                    (0..).step_by(Rows::<S>::SHARING_LANES).zip(&self.segments.all[block.clone()])
                {
                    rows.set(
                        first..first + Rows::<S>::SHARING_LANES,
                        sieved,
                        sieved.row_sets[segment.row_set],
                    );
                }
                for (class, &sieve) in
                    self.by_class.iter().zip(&classes.sieves).filter(|(class, _)| !class.is_empty())
                {
                    with_queens!(sieved.queens(), [1 2 3 4 5 6 7 8], {
                        let steps = self.segments.sieve::<QUEENS>(simd, block.clone(), sieve);
                        tally(simd, class.octets(), &rows, steps, by_group, &mut shortcut);
                    });
                }
                self.write_out(join, block, by_group, tables)
            },
        )
    }

    /// Returns the largest count.
    #[inline(always)]
    fn write_out<C: LaneCounters<S>>(
        &self,
        join: &QuarterPair,
        block: Range<usize>,
        by_group: &[C],
        tables: &mut [u16],
    ) -> u16 {
        // For each run of lanes: its first lane, and its place in the tables.
        let mut runs = Vec::with_capacity(4);
        for (first_lane, segment) in (0..).step_by(Rows::<S>::SHARING_LANES).zip(&self.segments.all[block]) {
            let starts = segment.column_sets.clone().step_by(ROW_ALIGNMENT);
            let places = starts.map(|column_set| join.offset(1, segment.row_set, column_set));
            runs.extend((first_lane..).step_by(ROW_ALIGNMENT).zip(places));
        }
        let (mut largest, mut lines) = (S::u16s::splat(self.simd, 0), [CacheLine::default(); 2]);
        let counts: &mut [u16] = bytemuck::cast_slice_mut(&mut lines);
        for (row_set, by_column_set) in by_group.chunks(join.quarters[0].column_sets.len()).enumerate() {
            for (column_set, counters) in by_column_set.iter().enumerate() {
                let (low, high) = counters.widened();
                largest = largest.max(low.max(high));
                low.store_slice(&mut counts[..S::u16s::LEN]);
                high.store_slice(&mut counts[S::u16s::LEN..S::u8s::LEN]);
                let start = join.offset(0, row_set, column_set);
                let ahead = join
                    .offset(0, row_set, (column_set + 12).min(by_column_set.len() - 1))
                    .wrapping_sub(start);
                let row = &mut tables[start..];
                for &(lane, place) in &runs {
                    prefetch(row, ahead.wrapping_add(place));
                    row[place..][..ROW_ALIGNMENT].copy_from_slice(&counts[lane..][..ROW_ALIGNMENT]);
                }
            }
        }
        largest.reduce_max()
    }
}
