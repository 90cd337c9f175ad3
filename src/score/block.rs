//! Scores a block of up to 64 answers in lanes, and holds them to their puzzles.

use super::answers::Answers;
use super::cells::{FREE, OTHER};
use super::judge::broken_rule;
use super::lanes::{
    ByRow, GridScratch, LANES, LARGEST_IN_LANES, LaneCounts, attacks_of_columns, attacks_of_grids, transpose,
};
use super::reward::compute_reward;
use super::rules::Rules;
use super::ruling::Ruling;
use super::scores::ScoreSlices;
use crate::board::ones;
use crate::common::Square;
use fearless_simd::{Level, Simd};

const NO_ROWS: ByRow = [[0; LANES]; LARGEST_IN_LANES];

/// Keeps each row of lanes within one cache line.
#[repr(align(64))]
struct Aligned<T>(T);

pub struct AnswerBlock<'a> {
    answers: BlockOfTable<'a>,
    rules: Rules<'a>,
    given: Option<BlockOfTable<'a>>,
    lines: Box<Aligned<[ByRow; 3]>>,
}

impl<'a> AnswerBlock<'a> {
    /// A table of given queens must have the answers' size.
    pub fn new(answers: Answers<'a>, rules: Rules<'a>, level: Level) -> Self {
        let given =
            if let Rules::Table(table) = rules { Some(BlockOfTable::new(table, level)) } else { None };
        AnswerBlock {
            answers: BlockOfTable::new(answers, level),
            rules,
            given,
            lines: Aligned([NO_ROWS; 3]).into(),
        }
    }

    /// Scores the answers from `first` on, and returns a bit for each that needs a closer look.
    pub fn score<S: Simd>(&mut self, simd: S, first: usize, scores: &mut ScoreSlices) -> u64 {
        let (table, len) = (self.answers.table, scores.rulings.len());
        let of_grids = self.answers.read(simd, first, len);
        let mut left_over = simd.vectorize(
            #[inline(always)]
            || {
                let counts = match of_grids {
                    Some(counts) => counts,
                    None => attacks_of_columns(simd, &self.answers.by_row.0[..table.n], &mut self.lines.0),
                };
                let entries = scores.rulings.iter_mut().zip(&mut *scores.pairs).zip(&mut *scores.reward);
                for (((ruling, pairs), reward), (&pair_count, &queen_count)) in
                    entries.zip(counts.pairs.iter().zip(&counts.queens))
                {
                    let is_partial = u32::from(queen_count) < table.n as u32;
                    let without_attack = if is_partial { Ruling::Partial } else { Ruling::Solution };
                    *ruling = if pair_count > 0 { Ruling::Attack } else { without_attack };
                    *pairs = pair_count as i32;
                    *reward = compute_reward(*ruling, queen_count.into(), *pairs, table.n as u32);
                }
                counts.irregular
            },
        );
        // An integer that is no column is off the board, but a float could also be unreadable.
        if !table.is_grids && table.cells.are_integers() {
            for lane in ones(std::mem::take(&mut left_over)).take_while(|&lane| lane < len) {
                (scores.rulings[lane], scores.reward[lane]) = (Ruling::OffBoard, 0.0);
            }
        }
        left_over
            | match self.rules {
                Rules::Plain => 0,
                Rules::Shared(puzzle) if puzzle.is_empty() && puzzle.n() == table.n => 0,
                Rules::Shared(_) | Rules::Boards(_) => self.hold_to_boards(first, scores),
                Rules::Table(_) => self.hold_to_given(simd, first, scores),
            }
    }

    fn hold_to_boards(&self, first: usize, scores: &mut ScoreSlices) -> u64 {
        let (n, mut left_over) = (self.answers.table.n, 0);
        for (lane, (ruling, reward)) in scores.rulings.iter_mut().zip(&mut *scores.reward).enumerate() {
            match self.rules.board(first + lane).filter(|puzzle| puzzle.n() == n) {
                None => left_over |= 1 << lane,
                Some(_) if *ruling >= Ruling::Attack && *reward == 0.0 => {}
                Some(_) if self.answers.has_crowded_row(lane) => left_over |= 1 << lane,
                Some(puzzle) => {
                    let queen = |row: u32| Square::new(row, self.answers.by_row.0[row as usize][lane].into());
                    let queens = (0..n as u32).map(queen).filter(|queen| queen.column < n as u32);
                    let violation = broken_rule(puzzle, queens, |square| queen(square.row) == square);
                    if violation != Ruling::Solution {
                        (*ruling, *reward) = (violation.max(*ruling), 0.0);
                    }
                }
            }
        }
        left_over
    }

    fn hold_to_given<S: Simd>(&mut self, simd: S, first: usize, scores: &mut ScoreSlices) -> u64 {
        let (n, Some(given)) = (self.answers.table.n, &mut self.given) else { return u64::MAX };
        let left_over = given.read(simd, first, scores.rulings.len()).map_or(0, |counts| counts.irregular);
        simd.vectorize(
            #[inline(always)]
            || {
                let (mut drops, mut irregular) = ([false; LANES], [false; LANES]);
                for (given, columns) in given.by_row.0[..n].iter().zip(self.answers.by_row.0.iter()) {
                    for lane in 0..LANES {
                        drops[lane] |= (given[lane] != FREE) & (given[lane] != columns[lane]);
                        // A grid's row with several queens may still have the given one.
                        irregular[lane] |=
                            (given[lane] != FREE) & ((given[lane] >= n as u8) | (columns[lane] == OTHER));
                    }
                }
                for ((ruling, reward), drops) in scores.rulings.iter_mut().zip(&mut *scores.reward).zip(drops)
                {
                    *ruling = if drops & (*ruling < Ruling::Dropped) { Ruling::Dropped } else { *ruling };
                    *reward = if drops { 0.0 } else { *reward };
                }
                (0..LANES).fold(left_over, |lanes, lane| lanes | u64::from(irregular[lane]) << lane)
            },
        )
    }
}

/// Up to 64 boards of a table, with a lane for each.
struct BlockOfTable<'a> {
    table: Answers<'a>,
    level: Level,
    /// Their numbers, and room to read past the end.
    bytes: Vec<u8>,
    by_row: Box<Aligned<ByRow>>,
    scratch: Option<Box<GridScratch>>,
}

impl<'a> BlockOfTable<'a> {
    fn new(table: Answers<'a>, level: Level) -> Self {
        let (bytes, scratch) = (vec![0; LANES * table.width() + 16], table.is_grids.then(GridScratch::new));
        BlockOfTable { table, level, bytes, by_row: Aligned(NO_ROWS).into(), scratch }
    }

    /// Whether the grid in `lane` has a row with several queens, whose columns `by_row` cannot hold.
    fn has_crowded_row(&self, lane: usize) -> bool {
        self.table.is_grids && self.by_row.0[..self.table.n].iter().any(|columns| columns[lane] == OTHER)
    }

    /// Fills `by_row` with `len` boards from `first` on. The attacks in grids are counted on the way.
    fn read<S: Simd>(&mut self, simd: S, first: usize, len: usize) -> Option<LaneCounts> {
        let (n, width) = (self.table.n, self.table.width());
        self.table.cells.narrow(self.level, first * width, &mut self.bytes[..len * width]);
        simd.vectorize(
            #[inline(always)]
            || match &mut self.scratch {
                Some(scratch) => Some(attacks_of_grids(simd, &self.bytes, n, &mut self.by_row.0, scratch)),
                None => {
                    transpose(simd, &self.bytes, n, &mut self.by_row.0, n);
                    None
                }
            },
        )
    }
}
