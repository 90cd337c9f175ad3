//! Fills one colour's table of counts.
//!
//! ```text
//! for each base:
//!     list its placements
//!     for each star:
//!         for each row of the hub that the star before did not have:
//!             grow the cores by that row, for every set of columns
//!         for each list of the last row:
//!             count the pairs of queens that finish its cores
//! ```
//!
//! Column sets that lead to no cell within the variance bound are left out.

use super::bases::BaseLister;
use super::cores::{Cores, Growth};
use super::counter::Counter;
use super::lanes::Lanes;
use super::pairs::{Pairs, Target};
use super::timing::BaseSample;
use crate::common::{Result, Stop, Stopwatch};
use crate::count::forms::{Base, ColumnForms, ColumnRun, Frame, LANES, RowForms, Star};
use crate::count::half_set::{HalfSet, least_spread};
use crate::count::tile::Tile;
use fearless_simd::prelude::*;

/// The last row's lists are counted once they have this many cores, while those are in the cache.
const BATCH: usize = 1024;
/// A base is joined in parts that each grow to about this many cores, as its counts simply add up.
/// Smaller parts stay in the cache, but have shorter lists.
const CORES_AT_ONCE: usize = 2_000_000;
const SHORTEST_PART: usize = 128;

pub struct TableFiller<S: Simd> {
    bases: BaseLister,
    /// For bases of each number of queens, how many placements make a part, going by the last one.
    part_lens: [usize; 17],
    parts: PartJoin<S>,
}

/// Joins a part of a base's placements with its stars.
struct PartJoin<S: Simd> {
    simd: S,
    /// The cores with no row of the hub, with one, and so on.
    grown: [Cores; 16],
    passes: Vec<Lanes<S>>,
    pairs: Pairs<S>,
}

/// What the bases of one table share.
pub struct Task<'a, C> {
    frame: Frame,
    base_columns: HalfSet,
    columns: &'a ColumnForms,
    /// For each row of the star side, [`Growth::squares`].
    squares: [[[u32; 2]; 32]; 32],
    /// See [`ColumnForms::widest`].
    widest: Vec<Vec<u32>>,
    /// The variance bound on rows and columns together.
    least_spread: usize,
    table: &'a mut [[C; LANES]],
    stop: &'a Stop,
}

impl<'a, C> Task<'a, C> {
    /// `table` has the counts of each column form and one idle form, for each [`LANES`] lanes.
    pub fn new(
        tile: &Tile,
        rows: &RowForms,
        (run, columns): (&ColumnRun, &'a ColumnForms),
        table: &'a mut [[C; LANES]],
        stop: &'a Stop,
    ) -> Self {
        let frame = Frame::new(tile.masks.as_ref(), rows, run);
        Task {
            squares: std::array::from_fn(|row| std::array::from_fn(|column| frame.star_square(row, column))),
            frame,
            base_columns: run.base,
            columns,
            widest: columns.widest(run),
            least_spread: least_spread(run.base.len() + columns.sets[0].len()),
            table,
            stop,
        }
    }

    fn can_have_hits(&self, star: &Star) -> bool {
        star.widest + self.widest[0][0] as usize >= self.least_spread
    }

    /// The growth from hubs of `size - 1` rows to `size`, for `stars` whose hubs agree that far.
    fn growth(&self, size: usize, stars: &[Star]) -> Growth<'_> {
        let widest_rows = stars.iter().map(|star| star.widest).fold(0, usize::max);
        Growth {
            layer: &self.columns.layers[size],
            widest: &self.widest[size],
            least_spread: self.least_spread.saturating_sub(widest_rows) as u32,
            squares: &self.squares[usize::from(stars[0].hub[size - 1])],
        }
    }
}

impl<S: Simd> TableFiller<S> {
    pub fn new(simd: S) -> Self {
        let parts = PartJoin { simd, grown: Default::default(), passes: Vec::new(), pairs: Pairs::new(simd) };
        TableFiller { bases: BaseLister::new(simd.level()), part_lens: [4 * SHORTEST_PART; _], parts }
    }

    /// Adds the hits of one base to the table. For a `sample`, it may leave out some or all.
    pub fn add_base<C: Counter>(
        &mut self,
        task: &mut Task<C>,
        base: &Base,
        mut sample: Option<&mut BaseSample>,
    ) -> Result<()> {
        if sample.as_mut().is_some_and(|sample| !sample.takes_next())
            || !base.stars.iter().any(|star| task.can_have_hits(star))
        {
            return Ok(());
        }
        let (start, queens) = (Stopwatch::start(), base.rows.len());
        let get_square = |row, column| task.frame.base_square(row, column);
        let placements = self.bases.list(get_square, base.rows, task.base_columns)?;
        let (all, mut done) = (placements.len(), 0);
        while done < all && (done == 0 || !sample.as_ref().is_some_and(|sample| sample.is_late())) {
            let (left, usual) = (all - done, self.part_lens[queens]);
            let len = left.div_ceil(left.div_ceil(usual));
            let cores = self.parts.add(task, &placements[done..done + len], &base.stars)?;
            self.part_lens[queens] =
                (CORES_AT_ONCE * len / cores.max(1)).clamp(SHORTEST_PART, 2 * usual).min(1 << 16);
            done += len;
        }
        if let Some(sample) = sample {
            sample.add(start, if done < all { done as f64 / all as f64 } else { 1.0 });
        }
        Ok(())
    }
}

impl<S: Simd> PartJoin<S> {
    /// Returns the most cores that were held at once.
    fn add<C: Counter>(
        &mut self,
        task: &mut Task<C>,
        placements: &[[u32; 2]],
        stars: &[Star],
    ) -> Result<usize> {
        self.grown[0].set(placements)?;
        let (mut hub_before, mut most): (&[u8], _) = (&[], 0);
        for (index, star) in stars.iter().enumerate() {
            task.stop.check()?;
            if !task.can_have_hits(star) {
                continue;
            }
            let shared = star.hub.iter().zip(hub_before).take_while(|(own, other)| own == other).count();
            for size in shared + 1..star.hub.len() {
                let served =
                    stars[index..].iter().take_while(|other| other.hub[..size] == star.hub[..size]).count();
                let (parents, cores) = self.grown.split_at_mut(size);
                cores[0].grow_all(
                    self.simd,
                    &parents[size - 1],
                    &task.growth(size, &stars[index..][..served]),
                )?;
            }
            self.finish(task, star)?;
            most = most.max(self.grown[..star.hub.len()].iter().map(Cores::len).sum());
            hub_before = &star.hub;
        }
        Ok(most)
    }

    /// Grows the last row of a star's hub, a few lists at a time, and counts their pairs.
    fn finish<C: Counter>(&mut self, task: &mut Task<C>, star: &Star) -> Result<()> {
        let (simd, size) = (self.simd, star.hub.len());
        self.passes.clear();
        simd.vectorize(
            #[inline(always)]
            || {
                for pass in &star.passes {
                    self.passes.push(Lanes::new(simd, pass, &task.frame));
                }
            },
        );
        let mut first = 0;
        while first < task.widest[size].len() {
            if let ([.., parents], [cores, ..]) = self.grown.split_at_mut(size) {
                cores.grow_some(
                    simd,
                    parents,
                    &task.growth(size, std::slice::from_ref(star)),
                    first,
                    BATCH,
                )?;
            }
            let mut target = Target { passes: &self.passes, columns: task.columns, table: task.table };
            self.pairs.count(&self.grown[size], first, &mut target)?;
            first += self.grown[size].lists();
        }
        Ok(())
    }
}
