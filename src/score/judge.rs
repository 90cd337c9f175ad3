//! Scores one answer of any kind, by counting the queens on each line.

use super::reward::compute_reward;
use super::ruling::Ruling;
use super::scores::{ScoreEntry, Scores};
use crate::board::Board;
use crate::common::{Direction, Square};
use std::collections::HashSet;

/// A board that is larger than this, and has few queens, is not worth a counter for each line.
const LARGEST_ALWAYS_COUNTED: usize = 256;
/// With more blocked lines than this, a set is quicker than a scan for each queen.
const MOST_LINES_SCANNED: usize = 128;

/// Scores boards one by one, for answers that do not fit in one table. It reuses its memory.
///
/// ```
/// use queens::{Board, Judge, Ruling};
///
/// let (answer, puzzle) = (Board::from_columns(&[2, 1, 3, 0])?, Board::new(4)?);
/// assert_eq!(Judge::default().score(&answer, Some(&puzzle)), (Ruling::Attack, 1));
/// # Ok::<(), queens::Error>(())
/// ```
#[derive(Default)]
pub struct Judge {
    counters: Vec<u32>,
}

impl Judge {
    /// The ruling on `answer`, by itself or for a `puzzle`, and its number of attacking pairs.
    pub fn score(&mut self, answer: &Board, puzzle: Option<&Board>) -> (Ruling, i32) {
        let (ruling, attacking_pairs, _) = self.compute_entry(answer, puzzle);
        (ruling, attacking_pairs)
    }

    /// Appends the same to `scores`, with the answer's [reward](Scores::reward).
    pub fn score_into(&mut self, answer: &Board, puzzle: Option<&Board>, scores: &mut Scores) {
        scores.push_entry(self.compute_entry(answer, puzzle));
    }

    fn compute_entry(&mut self, answer: &Board, puzzle: Option<&Board>) -> ScoreEntry {
        let (n, queens) = (answer.n(), answer.queens());
        if !queens.is_sorted() {
            return self.compute_entry(&answer.clone().in_reading_order(), puzzle);
        }
        let has = |square: Square| queens.binary_search(&square).is_ok();
        let violation = match puzzle {
            Some(puzzle) if puzzle.n() != n => Ruling::WrongSize,
            _ if is_blocked(answer, queens.iter().copied(), has) => Ruling::Blocked,
            Some(puzzle) => broken_rule(puzzle, queens.iter().copied(), has),
            None => Ruling::Solution,
        };
        self.score_queens(queens, n, violation)
    }

    /// Scores `queens`, which are in reading order. `violation` is their worst fault other than attacks and
    /// missing queens, or [`Ruling::Solution`] for none.
    pub(super) fn score_queens(&mut self, queens: &[Square], n: usize, violation: Ruling) -> ScoreEntry {
        let pairs = self.attacking_pairs(queens, n);
        let ruling = match pairs {
            0 if queens.len() < n => Ruling::Partial,
            0 => Ruling::Solution,
            _ => Ruling::Attack,
        };
        let reward = match violation {
            Ruling::Solution => compute_reward(ruling, queens.len().min(n) as u32, pairs, n as u32),
            _ => 0.0,
        };
        (ruling.max(violation), pairs, reward)
    }

    /// The `queens` must be in reading order. Two on one square count as one pair.
    fn attacking_pairs(&mut self, queens: &[Square], n: usize) -> i32 {
        let pairs_among = |queens: usize| queens as u64 * (queens as u64 - 1) / 2;
        let mut pairs = 0;
        if n <= LARGEST_ALWAYS_COUNTED.max(8 * queens.len()) {
            self.counters.clear();
            self.counters.resize(8 * n, 0);
            for &queen in queens {
                let mut count = |along: Direction| {
                    let earlier = &mut self.counters[2 * n * along as usize + along.line(queen, n)];
                    *earlier += 1;
                    u64::from(*earlier - 1)
                };
                pairs += count(Direction::Row)
                    + count(Direction::Column)
                    + count(Direction::Rising)
                    + count(Direction::Falling);
            }
        } else {
            for along in Direction::ALL {
                self.counters.clear();
                self.counters.extend(queens.iter().map(|&queen| along.line(queen, n) as u32));
                self.counters.sort_unstable();
                pairs +=
                    self.counters.chunk_by(PartialEq::eq).map(|line| pairs_among(line.len())).sum::<u64>();
            }
        }
        let on_one_square: u64 = queens.chunk_by(PartialEq::eq).map(|square| pairs_among(square.len())).sum();
        (pairs - 3 * on_one_square).try_into().unwrap_or(i32::MAX)
    }
}

/// [`Ruling::Blocked`] or [`Ruling::Dropped`], or [`Ruling::Solution`] if the answer keeps the puzzle's rules.
/// The answer is given twice: as its `queens`, and as a test for whether it `has` one on a square.
#[inline]
pub fn broken_rule(
    puzzle: &Board,
    queens: impl Iterator<Item = Square>,
    has: impl Fn(Square) -> bool,
) -> Ruling {
    if is_blocked(puzzle, queens, &has) {
        Ruling::Blocked
    } else if puzzle.queens().iter().all(|&given| has(given)) {
        Ruling::Solution
    } else {
        Ruling::Dropped
    }
}

#[inline]
fn is_blocked(
    puzzle: &Board,
    mut queens: impl Iterator<Item = Square>,
    has: impl Fn(Square) -> bool,
) -> bool {
    let (lines, n) = (puzzle.blocked_lines(), puzzle.n());
    if puzzle.blocked().iter().any(|&square| has(square)) {
        true
    } else if lines.len() <= MOST_LINES_SCANNED {
        !lines.is_empty()
            && queens.any(|queen| lines.iter().any(|&(along, line)| along.line(queen, n) == line))
    } else {
        let lines: HashSet<_> = lines.iter().collect();
        queens.any(|queen| Direction::ALL.iter().any(|&along| lines.contains(&(along, along.line(queen, n)))))
    }
}
