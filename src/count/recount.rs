//! The slow recount: a tile's subtotal by plain backtracking on each colour.
//!
//! It is the oracle and the auditor of the joins, so it shares nothing with them but the plan. It
//! works on the real board, and slides nothing.

use super::half_set::HalfSet;
use super::lines::{Colour, Parity};
use super::plan::Unit;
use super::tile::{Sides, Tile};
use super::workers::{Backend, Worker};
use crate::board::RowMasks;
use crate::common::{Result, Stop};

pub fn recount(tile: &Tile, stop: &Stop) -> Result<u128> {
    let mut subtotal = 0;
    for &(first, first_share) in &tile.first_columns {
        let choices = Colour::BOTH.map(|colour| {
            let sides = |second| tile.columns_of(colour, first, second);
            let base = sides(HalfSet(0)).base;
            let stars = tile.second_columns.iter().map(|&(second, _)| sides(second).star.set);
            [
                ColumnChoices::new([base.set], base.parity, tile.n),
                ColumnChoices::new(stars, !base.parity, tile.n),
            ]
        });
        for split in &tile.rows {
            let [whites, blacks] = [0, 1].map(|colour| {
                let mut search = ColourSearch::new(
                    tile,
                    tile.rows_of(Colour::BOTH[colour], split),
                    &choices[colour],
                    stop,
                );
                search.place(0, [0; 2], 0, 0);
                search.counts
            });
            stop.check()?;
            for ((white, black), &(_, share)) in whites.into_iter().zip(blacks).zip(&tile.second_columns) {
                let weight = split.share.and(first_share).and(share).weight();
                subtotal += u128::from(white) * u128::from(black) * u128::from(weight);
            }
        }
    }
    Ok(subtotal)
}

/// The sets of columns that one colour can have on its base, or on its star side.
struct ColumnChoices {
    len: usize,
    /// For each whole set, its place in the tile.
    index: Vec<usize>,
    /// For each part of a set, the columns that keep it a part of one, as they are on the board.
    extensions: Vec<u64>,
}

impl ColumnChoices {
    fn new(sets: impl IntoIterator<Item = HalfSet>, parity: Parity, n: usize) -> ColumnChoices {
        let width = parity.width(n);
        let on_board = |column: usize| 1 << (2 * column + parity as usize);
        let mut choices =
            ColumnChoices { len: 0, index: vec![0; 1 << width], extensions: vec![0; 1 << width] };
        for set in sets {
            choices.index[set.0 as usize] = choices.len;
            choices.len += 1;
            set.members()
                .for_each(|column| choices.extensions[set.without(column).0 as usize] |= on_board(column));
        }
        for part in (0..1usize << width).rev() {
            if choices.extensions[part] != 0 {
                for column in (0..width).filter(|column| part >> column & 1 == 1) {
                    choices.extensions[part ^ 1 << column] |= on_board(column);
                }
            }
        }
        choices
    }
}

struct ColourSearch<'a> {
    n: usize,
    masks: RowMasks,
    /// Each row with a queen, and whether that is on the base (0) or the star side (1).
    rows: Vec<(usize, usize)>,
    choices: &'a [ColumnChoices; 2],
    stop: &'a Stop,
    /// For each of the star side's column sets.
    counts: Vec<u64>,
}

impl<'a> ColourSearch<'a> {
    fn new(tile: &Tile, rows: Sides, choices: &'a [ColumnChoices; 2], stop: &'a Stop) -> Self {
        let n = tile.n;
        let mut rows: Vec<_> =
            rows.base.lines().map(|row| (row, 0)).chain(rows.star.lines().map(|row| (row, 1))).collect();
        // Central rows are the most attacked, so dead ends show soonest there.
        rows.sort_by_key(|&(row, _)| (2 * row + 1).abs_diff(n));
        ColourSearch {
            n,
            masks: tile.masks.unwrap_or([u32::MAX; _]),
            rows,
            choices,
            stop,
            counts: vec![0; choices[1].len],
        }
    }

    /// Fills the rows after the first so many that are `placed`.
    fn place(&mut self, placed: usize, columns: [usize; 2], sums: u64, differences: u64) {
        if placed == self.rows.len() {
            self.counts[self.choices[1].index[columns[1]]] += 1;
            return;
        }
        if placed == 4 && self.stop.is_set() {
            return;
        }
        // The row with the fewest free squares comes next. On a crowded colour that is far quicker.
        let wanted = [0, 1].map(|half| self.choices[half].extensions[columns[half]]);
        let (mut next, mut free, mut fewest) = (placed, 0, u32::MAX);
        for (index, &(row, half)) in self.rows.iter().enumerate().skip(placed) {
            let attacked = sums >> row | differences >> (self.n - 1 - row);
            let squares = wanted[half] & u64::from(self.masks[row]) & !attacked;
            if squares.count_ones() < fewest {
                (next, free, fewest) = (index, squares, squares.count_ones());
            }
        }
        self.rows.swap(placed, next);
        let (row, half) = self.rows[placed];
        while free != 0 {
            let queen = free.isolate_lowest_one();
            free ^= queen;
            let mut columns = columns;
            columns[half] |= 1 << (queen.trailing_zeros() / 2);
            self.place(placed + 1, columns, sums | queen << row, differences | queen << (self.n - 1 - row));
        }
        self.rows.swap(placed, next);
    }
}

/// Cuts a tile so finely that even one keeps many threads of the slow recount busy.
pub fn small_parts(tile: &Tile) -> impl Iterator<Item = Tile> {
    const ROWS_IN_A_PART: usize = 64;
    tile.rows.chunks(ROWS_IN_A_PART).flat_map(|rows| {
        (0..tile.first_columns.len()).map(|first| Tile { rows: rows.to_vec(), ..tile.strip(first) })
    })
}

/// The slow recount as a back end, on this many threads.
pub struct Recount(pub usize);

impl Backend for Recount {
    fn workers(&self) -> usize {
        self.0
    }

    fn worker<'a>(&'a self, _: usize, stop: &'a Stop) -> Result<Box<dyn Worker + 'a>> {
        Ok(Box::new(move |unit: &Unit| recount(&unit.tile(), stop)))
    }
}
