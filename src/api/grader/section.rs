//! The result for the boards of one size.

use super::diagnosis::Diagnosis;
use super::example::Example;
use super::grade::Grade;
use crate::common::Error;

/// The part of a [`Report`](crate::Report) for one n. Most programs print only one.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Section {
    /// The size.
    pub n: usize,
    /// How many boards were judged. One that is shown in two ways counts once.
    pub boards: u64,
    /// How many of them are no solutions.
    pub invalid: u64,
    /// How many of those only lack queens.
    pub partial: u64,
    /// How many of those have queens that attack each other.
    pub with_attacks: u64,
    /// How many of those have another size, and none of these two faults.
    pub wrong_size: u64,
    /// The first few of them, unless they are huge.
    pub examples: Vec<Example>,
    /// The number that the text gives to the first row and column, if it numbers them.
    pub base: Option<u32>,
    /// The number of solutions that the text states.
    pub stated_count: Option<i64>,
    /// That number, if every solution is required and it is not the number of boards.
    pub wrong_count: Option<i64>,
    /// The line of a wrong count, if its words are unknown, so that it may be some other number.
    pub(super) doubtful_count_line: Option<u64>,
    /// The repeats and the missing solutions, if every solution is required.
    pub grade: Option<Grade>,
    /// The [`Grade::missing_examples`] in the program's own notation and base.
    pub missing_as_written: Vec<String>,
    /// The likely cause of a failure, if the evidence is clear.
    pub diagnosis: Option<Diagnosis>,
}

impl Section {
    /// The most [`Section::examples`].
    pub const MOST_EXAMPLES: usize = 3;

    /// The number of the first row and column in words about these boards: 1 if the text or the user counts from 1.
    pub fn first_number(&self, one_based: bool) -> u32 {
        self.base.unwrap_or(0).max(one_based.into())
    }

    /// Whether its boards are all that is required.
    pub fn passes(&self) -> bool {
        self.invalid == 0 && self.wrong_count.is_none() && self.grade.as_ref().is_none_or(Grade::passes)
    }

    /// A number in unknown words that is far from the number of boards may well be a statistic. If
    /// nothing else is wrong, this withdraws it, and returns the reason why there is no verdict.
    pub(super) fn take_unclear_count(&mut self) -> Option<Error> {
        let (line, count, boards) = (self.doubtful_count_line?, self.wrong_count?, self.boards as i64);
        if (boards / 2..=2 * boards).contains(&count) || !self.grade.as_ref()?.passes() {
            return None;
        }
        (self.stated_count, self.wrong_count, self.doubtful_count_line) = (None, None, None);
        let reason =
            format!("cannot tell whether {count} is a wrong count; if it is no count, remove that line");
        Some(Error::Unreadable { line, reason })
    }
}
