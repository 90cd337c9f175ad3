//! The numbers of solutions that a text states, each with the size that it is for.

use super::remark::Claim;
use std::collections::{HashMap, VecDeque};

/// Only so many of the latest are kept.
const MOST: usize = 256;

#[derive(Clone, Copy)]
struct StatedCount {
    value: i64,
    claim: Claim,
    line: u64,
    /// From [`Phrase::wording`](super::phrase::Phrase::wording).
    wording: u64,
    /// The size, if that has been stated since the last board.
    n: Option<usize>,
    /// Whether no board of its size comes after it.
    is_closing: bool,
}

#[derive(Default)]
pub struct Counts {
    /// Those since the last board.
    recent: VecDeque<StatedCount>,
    older: VecDeque<StatedCount>,
    /// For a wording and a size, between how many boards it has stood. One that recurs is a title.
    recurrences: HashMap<(u64, usize), u32>,
    last_size: Option<usize>,
    /// A size that has been stated since the last board.
    pub new_size: Option<usize>,
}

impl Counts {
    pub fn add(&mut self, value: i64, claim: Claim, line: u64, wording: u64) {
        push(
            &mut self.recent,
            StatedCount { value, claim, line, wording, n: self.new_size, is_closing: true },
        );
    }

    /// The last line that states this `value`, if only its place says that it is a count.
    pub fn line_if_guessed(&self, value: i64) -> Option<u64> {
        let mut stating = self.older.iter().chain(&self.recent).filter(|count| count.value == value);
        let is_guessed = stating.clone().all(|count| matches!(count.claim, Claim::Labelled | Claim::Unnamed));
        stating.next_back().filter(|_| is_guessed).map(|count| count.line)
    }

    pub fn has_titles(&self) -> bool {
        !self.recurrences.is_empty()
    }

    /// Whether lines with this wording stand between the boards of the current size.
    pub fn is_a_title(&self, wording: u64) -> bool {
        self.last_size.and_then(|n| self.recurrences.get(&(wording, n))).is_some_and(|&times| times > 1)
    }

    /// Notes a board of size `n`.
    #[inline]
    pub fn board(&mut self, n: usize) {
        if !self.recent.is_empty() {
            self.settle(n);
        }
        (self.last_size, self.new_size) = (Some(n), None);
    }

    fn settle(&mut self, n: usize) {
        let mut last_wording = None;
        for count in self.recent.drain(..) {
            let size = count.n.or(self.last_size).unwrap_or(n);
            if self.recurrences.len() < MOST && last_wording.replace(count.wording) != Some(count.wording) {
                *self.recurrences.entry((count.wording, size)).or_default() += 1;
            }
            // A number above a board can also be n, or the board's own number.
            let is_opening = self.last_size != Some(n) && count.value > 1 && count.value != n as i64;
            if size != n
                || count.claim != Claim::Unnamed
                    && (!matches!(count.claim, Claim::Bare | Claim::Labelled) || is_opening)
            {
                push(&mut self.older, StatedCount { n: Some(size), is_closing: size != n, ..count });
            }
        }
    }

    /// What the text states for its `boards` of size `n`: the numbers that are surest to be their total,
    /// and those that may be the number of their classes.
    pub fn stated(&self, n: Option<usize>, boards: u64) -> [Vec<i64>; 2] {
        let n = n.or(self.last_size);
        let is_a_title = |count: &StatedCount, is_recent: bool| {
            let times = self.recurrences.get(&(count.wording, n.unwrap_or(0))).copied().unwrap_or(0);
            count.claim != Claim::Bare && times + u32::from(is_recent) > 1
        };
        // A number in unknown words may be a statistic. After the boards it is still taken for the count,
        // as a wrong count must not pass. Before them, a far larger number is rather a setting.
        let is_plausible = |count: &StatedCount| {
            let is_a_size = Some(count.value) == n.map(|n| n as i64) || boards == 0 && count.value <= 4;
            let could_be_the_count =
                if boards == 0 { n > Some(3) } else { count.is_closing || count.value <= 4 * boards as i64 };
            !matches!(count.claim, Claim::Labelled | Claim::Unnamed) || !is_a_size && could_be_the_count
        };
        let all = self
            .older
            .iter()
            .map(|count| (count, false))
            .chain(self.recent.iter().map(|count| (count, true)));
        let is_for_n =
            |count: &StatedCount| count.n.or(self.last_size).is_none_or(|size| n.is_none_or(|n| n == size));
        let all = all
            .filter(|&(count, is_recent)| {
                is_for_n(count) && !is_a_title(count, is_recent) && is_plausible(count)
            })
            .map(|(count, _)| count);
        let rank = |count: &StatedCount| (count.claim, !count.is_closing);
        let surest = all.clone().filter(|count| count.claim != Claim::Classes).map(rank).min();
        let values = |is_wanted: &dyn Fn(&StatedCount) -> bool| {
            all.clone().rev().filter(|count| is_wanted(count)).map(|count| count.value).collect()
        };
        [values(&|count| Some(rank(count)) == surest), values(&|count| count.claim == Claim::Classes)]
    }
}

fn push(counts: &mut VecDeque<StatedCount>, count: StatedCount) {
    if counts.len() == MOST {
        counts.pop_front();
    }
    counts.push_back(count);
}
