//! One colour's part of the tile buffer, and its tables of counts.

use super::columns::{ColumnCache, ColumnTable};
use super::device::PairMethod;
use super::layout::{TableView, Words};
use super::rows::{BaseTable, build_base_tables};
use crate::count::forms::{ColumnRun, ColumnSpec, Frame, LANES, MOST_WINDOWS, RowForms, Star, column_runs};
use crate::count::half_set::least_spread;
use crate::count::lines::Colour;
use crate::count::tile::Tile;
use std::ops::Range;
use std::sync::Arc;

/// The row sets of one colour, which all its tables share.
pub struct RowTable {
    pub sets: RowForms,
    /// For each of `sets.bases`.
    pub bases: Vec<BaseTable>,
    pub pair_method: PairMethod,
}

/// The table of counts for one run of first column sets. It replaces the previous run's on the device.
pub struct Table {
    pub rows: Arc<RowTable>,
    pub run: ColumnRun,
    pub frame: Frame,
    pub columns: Arc<ColumnTable>,
    /// The offset of `columns.words` in the tile buffer.
    pub column_offset: u32,
    /// For each layer, the offset in the tile buffer of its sets' maximum scaled variances.
    pub max_variances: Vec<u32>,
    /// The greatest scaled variance of any column set.
    max_variance: u32,
    /// The offset in the tables buffer.
    start: usize,
}

impl Table {
    /// Returns the table of each run, all at offset `start`, and appends what the kernels need to `words`.
    /// Returns `None` if the tile's row splits are too far apart for the kernels.
    pub fn build_all(
        tile: &Tile,
        colour: Colour,
        start: usize,
        pair_method: PairMethod,
        cache: &ColumnCache,
        words: &mut Words,
    ) -> Option<Vec<Table>> {
        let (runs, sets) = (column_runs(tile, colour, MOST_WINDOWS), RowForms::new(tile, colour));
        let max_window_count = runs.iter().map(|run| run.windows).max()?;
        let column_count = (!tile.first_columns[0].0.parity).width(tile.n) + max_window_count - 1;
        // The allowed squares of the extension are the same in every run.
        let frame = Frame::new(tile.masks.as_ref(), &sets, &runs[0]);
        let bases = build_base_tables(&sets, &frame, column_count, pair_method, words)?;
        let rows = Arc::new(RowTable { sets, bases, pair_method });

        let mut by_window_count: [Option<_>; MOST_WINDOWS] = Default::default();
        let build = |run: ColumnRun| {
            let (columns, column_offset) = by_window_count[run.windows - 1].get_or_insert_with(|| {
                let spec = ColumnSpec::new(tile, colour, run.windows);
                let columns = cache.get_or_build(spec);
                let offset = words.append(&columns.words.0);
                (columns, offset)
            });
            let variances = columns.sets.widest(&run);
            Table {
                frame: Frame::new(tile.masks.as_ref(), &rows.sets, &run),
                rows: Arc::clone(&rows),
                run,
                columns: Arc::clone(columns),
                column_offset: *column_offset,
                max_variances: variances.iter().map(|layer| words.append(layer)).collect(),
                max_variance: variances[0][0],
                start,
            }
        };
        Some(runs.into_iter().map(build).collect())
    }

    /// Where the counts are in the tables buffer.
    pub fn get_range(&self) -> Range<usize> {
        self.start..self.start + self.rows.sets.lanes * self.columns.sets.sets.len()
    }

    /// The distance between two groups of row sets.
    pub fn get_stride(&self) -> u32 {
        (LANES * self.columns.sets.sets.len()) as u32
    }

    /// The view for the tile's first column set number `first`, which must be in the run.
    pub fn get_view(&self, first: usize) -> TableView {
        let window = self.run.window_of[first - self.run.firsts.start];
        let column_sets = self.column_offset + self.columns.column_sets[window];
        TableView { column_sets, start: self.start as u32, stride: self.get_stride() }
    }

    /// The scaled variance that columns need to reach the variance bound with any of the prefix `groups`.
    /// Returns `None` if no column set has it.
    pub fn get_min_variance(&self, groups: &[Star]) -> Option<u32> {
        let bound = least_spread(self.run.base.len() + self.columns.sets.sets[0].len());
        let min_variance = bound.saturating_sub(groups.iter().map(|group| group.widest).max()?) as u32;
        (min_variance <= self.max_variance).then_some(min_variance)
    }
}
