//! Scores a stretch of a table: in lanes where it can, and otherwise one answer at a time.

use super::answers::Answers;
use super::block::AnswerBlock;
use super::judge::{Judge, broken_rule};
use super::lanes::{LANES, LARGEST_IN_LANES};
use super::rules::Rules;
use super::ruling::Ruling;
use super::scores::{ScoreEntry, ScoreSlices};
use crate::board::ones;
use crate::common::simd::dispatch;
use crate::common::{Error, Result, Square};
use fearless_simd::Level;

/// Fills `scores` for the answers from `first` on.
pub fn score_stretch(
    (answers, rules): (Answers, Rules),
    level: Level,
    first: usize,
    scores: ScoreSlices,
) -> Result<()> {
    let mut slow =
        OneByOne { answers, rules, judge: Judge::default(), queens: Vec::new(), given: Vec::new() };
    // For a handful of answers, setting up the lanes would take longer.
    let fits_lanes = scores.rulings.len() >= 8
        && (1..=LARGEST_IN_LANES).contains(&answers.n)
        && !matches!(rules, Rules::Table(table) if table.n != answers.n);
    let mut fast = fits_lanes.then(|| AnswerBlock::new(answers, rules, level));
    for (block, mut scores) in scores.into_chunks(LANES).enumerate() {
        let first = first + block * LANES;
        let left_over = match &mut fast {
            Some(fast) => dispatch!(level, simd => fast.score(simd, first, &mut scores)),
            None => u64::MAX,
        };
        for lane in ones(left_over & u64::MAX >> (LANES - scores.rulings.len())) {
            (scores.rulings[lane], scores.pairs[lane], scores.reward[lane]) = slow.score(first + lane)?;
        }
    }
    Ok(())
}

struct OneByOne<'a> {
    answers: Answers<'a>,
    rules: Rules<'a>,
    judge: Judge,
    queens: Vec<Square>,
    given: Vec<Square>,
}

impl OneByOne<'_> {
    fn score(&mut self, index: usize) -> Result<ScoreEntry> {
        if let Rules::Table(table) = self.rules
            && table.read(index, table.n, &mut self.given) != Ruling::Solution
        {
            return Err(Error::BadRequest(format!("puzzle {index} must be {}", table.form())));
        }
        // A list of columns can be shorter than its puzzle, or padded with free rows.
        let size = self.rules.size(index).unwrap_or(self.answers.n);
        let n = if self.answers.is_grids { self.answers.n } else { size };
        let fault = self.answers.read(index, n, &mut self.queens);
        if fault == Ruling::Unreadable {
            return Ok((fault, 0, 0.0));
        }
        let queens = &self.queens;
        let has = |square: Square| queens.binary_search(&square).is_ok();
        let violation = match self.rules.board(index) {
            _ if n != size => Ruling::WrongSize,
            Some(puzzle) => broken_rule(puzzle, queens.iter().copied(), has),
            None if self.given.iter().all(|&given| has(given)) => Ruling::Solution,
            None => Ruling::Dropped,
        };
        Ok(self.judge.score_queens(queens, n, violation.max(fault)))
    }
}
