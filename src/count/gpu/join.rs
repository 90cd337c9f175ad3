//! The host's part in the prefix join of one tile.
//!
//! ```text
//! for each first column set:
//!     for each colour that needs a new table:
//!         list the placements on its bases, and have the device extend them, a batch at a time
//!     have the device sum the products of the two tables
//! ```

use super::batch::{BasePart, Batch};
use super::columns::ColumnCache;
use super::device::{Command, Kernel, PairMethod};
use super::layout::{AuditArguments, ProductArguments, Split, Words};
use super::submitter::{JoinError, JoinResult, Submitter};
use super::tables::Table;
use super::{Gpu, OpenDevice};
use crate::common::{Result, Stop};
use crate::count::cpu::BaseLister;
use crate::count::lines::{ByColour, Colour};
use crate::count::tile::{RowSplit, Tile};
use std::collections::HashMap;

/// The digits of a sum of products hold this many terms without overflow.
const MAX_SPLITS: usize = 1 << 14;
/// Batch sizes are in work: base placements times prefix groups.
const INITIAL_BATCH_WORK: usize = 1 << 12;
const MAX_BATCH_WORK: usize = 1 << 21;

pub struct GpuJoin<'a> {
    submitter: Submitter<'a>,
    column_cache: &'a ColumnCache,
    stop: &'a Stop,
    base_lister: BaseLister,
    /// For each colour's number of queens, the work that would about half fill the pool.
    batch_work: HashMap<usize, usize>,
}

impl<'a> GpuJoin<'a> {
    pub fn new(gpu: &'a Gpu, device: &'a OpenDevice, stop: &'a Stop) -> Result<Self> {
        Ok(GpuJoin {
            submitter: Submitter::new(device)?,
            column_cache: &gpu.column_cache,
            stop,
            base_lister: BaseLister::new(gpu.simd_level),
            batch_work: HashMap::new(),
        })
    }

    pub fn device(&self) -> &'a OpenDevice {
        self.submitter.device
    }

    /// Returns the subtotal of the cells of each first column set with each second column set.
    /// The tile must [have prefix groups](Tile::has_stars).
    pub fn compute_subtotals(&mut self, tile: &Tile) -> JoinResult<Vec<u128>> {
        debug_assert!(tile.has_stars());
        let mut words = Words(vec![0]);
        let Some((tables, table_len)) = self.build_tables(tile, &mut words) else {
            return self.compute_by_halves(tile);
        };
        let make_split = |(index, split): (usize, &RowSplit)| Split {
            white_row_set: tables.white[0].rows.sets.lane_of_split[index],
            black_row_set: tables.black[0].rows.sets.lane_of_split[index],
            orbit_size: split.share.copies.into(),
            tie_count: split.share.ties.into(),
        };
        let splits = words.append(&tile.rows.iter().enumerate().map(make_split).collect::<Vec<_>>());
        let tie_counts: Vec<u32> = tile.second_columns.iter().map(|(_, factor)| factor.ties.into()).collect();
        let (set_count, tie_counts) = (tie_counts.len(), words.append(&tie_counts));
        let sum_count = tile.first_columns.len() * set_count;
        self.submitter.start_tile(words, table_len, sum_count);

        for (first, (_, factor)) in tile.first_columns.iter().enumerate() {
            let [white, black] = Colour::BOTH.map(|colour| {
                &tables[colour][tables[colour].partition_point(|table| table.run.firsts.end <= first)]
            });
            for table in [white, black].into_iter().filter(|table| table.run.firsts.start == first) {
                self.fill_table(table)?;
            }
            let arguments = ProductArguments {
                sequence_numbers: self.submitter.sequence_numbers,
                sums: (first * set_count) as u32,
                splits,
                split_count: tile.rows.len() as u32,
                tie_counts,
                first_tie_count: factor.ties.into(),
                white: white.get_view(first),
                black: black.get_view(first),
            };
            self.submitter
                .push(Command::Launch(Kernel::SumProducts { arguments, set_count: set_count as u32 }));
        }
        let mut sums = self.submitter.finish_tile(sum_count)?;
        for (sums, (_, first)) in sums.chunks_mut(set_count).zip(&tile.first_columns) {
            for (sum, (_, second)) in sums.iter_mut().zip(&tile.second_columns) {
                *sum *= u128::from(first.and(*second).copies);
            }
        }
        Ok(sums)
    }

    /// Returns each colour's tables and the words that they take, or `None` if the tile is too large.
    fn build_tables(&self, tile: &Tile, words: &mut Words) -> Option<(ByColour<Vec<Table>>, usize)> {
        let config = self.device().api.config();
        let method = tile.masks.map_or(config.pair_method, |_| PairMethod::AluWithBlockedSquares);
        let mut build =
            |colour, start| Table::build_all(tile, colour, start, method, self.column_cache, words);
        let get_end = |tables: &[Table]| tables.iter().map(|table| table.get_range().end).max();
        let white = build(Colour::White, 0)?;
        let black = build(Colour::Black, get_end(&white)?)?;
        let table_len = get_end(&black)?;
        let fits = tile.rows.len() <= MAX_SPLITS && table_len <= config.max_table_len;
        fits.then_some((ByColour { white, black }, table_len))
    }

    fn compute_by_halves(&mut self, tile: &Tile) -> JoinResult<Vec<u128>> {
        if tile.rows.len() == 1 {
            return Err(JoinError::Retryable(
                "the tables of one row split exceed the device's memory".to_owned(),
            ));
        }
        let (upper, lower) = tile.rows.split_at(tile.rows.len() / 2);
        let mut compute = |rows: &[_]| self.compute_subtotals(&Tile { rows: rows.to_vec(), ..tile.clone() });
        Ok(compute(upper)?.into_iter().zip(compute(lower)?).map(|(upper, lower)| upper + lower).collect())
    }

    /// How many partial placements a batch will yield is unknown beforehand. So each batch is sized by
    /// the one before, and one that overflows the pool is retried in smaller parts.
    fn fill_table(&mut self, table: &Table) -> JoinResult<()> {
        let (bases, pool_len) = (&table.rows.sets.bases, self.device().api.config().pool_len);
        let get_work = |part: &BasePart| part.placements.len() * bases[part.base].stars.len();
        let queen_count = table.run.base.len() + table.columns.sets.sets[0].len();
        let max_work = self.batch_work.entry(queen_count).or_insert(INITIAL_BATCH_WORK);
        let mut unlisted =
            (0..bases.len()).filter(|&base| table.get_min_variance(&bases[base].stars).is_some());
        let (mut parts, mut queued_work) = (Vec::new(), 0);
        let range = table.get_range();
        self.submitter.push(Command::ClearTable(range.clone()));
        loop {
            self.stop.check()?;
            if queued_work < *max_work
                && let Some(base) = unlisted.next()
            {
                let diagonals = table.rows.bases[base].diagonals;
                let get_square = |row, column| diagonals.convert(table.frame.base_square(row, column));
                let placements = self.base_lister.list(get_square, bases[base].rows, table.run.base)?;
                let part = BasePart { base, placements: placements.to_vec() };
                queued_work += get_work(&part);
                parts.extend((!placements.is_empty()).then_some(part));
                continue;
            }
            if parts.is_empty() {
                break;
            }
            let (part_count, work) = select_parts(&mut parts, *max_work, get_work);
            *max_work = match Batch::new(table, &parts[..part_count]).submit(&mut self.submitter)? {
                Some(pool_used) => {
                    parts.drain(..part_count);
                    queued_work -= work;
                    let half_full_work = (work as u64 * pool_len as u64 / (2 * pool_used as u64)) as usize;
                    half_full_work.clamp(1, MAX_BATCH_WORK.min(2 * *max_work))
                }
                None if part_count > 1 || parts[0].placements.len() > 1 => work.div_ceil(3),
                None => {
                    let reason =
                        format!("the lists of one base placement exceed the pool of {pool_len} segments");
                    return Err(JoinError::Retryable(reason));
                }
            };
        }
        let sequence_numbers = self.submitter.sequence_numbers;
        let arguments = AuditArguments { sequence_numbers, start: range.start as u32, end: range.end as u32 };
        self.submitter.push(Command::Launch(Kernel::Audit(arguments)));
        Ok(())
    }
}

/// Returns how many of the first `parts` make a batch of at most `max_work`, and their work.
/// Splitting a base shortens its lists, so that is done only if it exceeds `max_work` alone.
fn select_parts(
    parts: &mut Vec<BasePart>,
    max_work: usize,
    get_work: impl Fn(&BasePart) -> usize,
) -> (usize, usize) {
    let len = parts[0].placements.len();
    let first_len = len.div_ceil(get_work(&parts[0]).div_ceil(max_work));
    if first_len < len {
        let rest = BasePart { base: parts[0].base, placements: parts[0].placements.split_off(first_len) };
        parts.insert(1, rest);
    }
    let (mut count, mut work) = (1, get_work(&parts[0]));
    while let Some(next) = parts.get(count).map(&get_work).filter(|next| work + next <= max_work) {
        (count, work) = (count + 1, work + next);
    }
    (count, work)
}
