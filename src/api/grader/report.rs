//! The result of grading a text.

use super::scope::Scope;
use super::section::Section;
use crate::common::Error;
use crate::text::read::Notation;

/// The result of [`Grading::run`](crate::Grading::run).
#[derive(Debug, Default)]
#[non_exhaustive]
pub struct Report {
    /// What was required.
    pub scope: Scope,
    /// One for each size, from the smallest up.
    pub sections: Vec<Section>,
    /// The notations of the boards, each with the number of its first column if it has numbers.
    pub notations: Vec<(Notation, Option<u32>)>,
    /// Whether lists start with a number that is no column: their own, or that of an unused place.
    pub skips_first_number: bool,
    /// How many lines with words or numbers were passed over.
    pub passed_over: u64,
    /// How many lines may be boards or a count, but cannot be read. A text with no board counts as one.
    pub unreadable: u64,
    /// The first of those, each with its text and the reason.
    pub unreadable_examples: Vec<Error>,
}

impl Report {
    /// The most [`Report::unreadable_examples`].
    pub const MOST_UNREADABLE: usize = 10;

    /// Whether every section passes, and nothing that may be a board was left unread.
    pub fn passes(&self) -> bool {
        self.unreadable == 0 && self.sections.iter().all(Section::passes)
    }

    /// `pass`, `fail`, or `unreadable` if some line is, or if there is no board.
    pub fn grade(&self) -> &'static str {
        match self.unreadable {
            0 if self.passes() => "pass",
            0 => "fail",
            _ => "unreadable",
        }
    }

    /// How many boards were judged.
    pub fn boards(&self) -> u64 {
        self.sections.iter().map(|section| section.boards).sum()
    }

    /// How the text was read, in one line: `list from 1, n = 8, stated count 92, 2 lines passed over`.
    pub fn reading(&self) -> String {
        let notations = self.notations.iter().map(|&(notation, base)| match base {
            Some(base) if notation == Notation::List && self.skips_first_number => {
                format!("list from {base} without its first number")
            }
            Some(base) => format!("{notation} from {base}"),
            None => notation.to_string(),
        });
        let sizes = self.sections.iter().map(|section| section.n.to_string());
        let counts = self.sections.iter().filter_map(|section| Some(section.stated_count?.to_string()));
        let lines = if self.passed_over == 1 { "line" } else { "lines" };
        [
            listed("", notations, "no board"),
            listed("n = ", sizes, "no n"),
            listed("stated count ", counts, "no stated count"),
            format!("{} {lines} passed over", self.passed_over),
        ]
        .join(", ")
    }
}

fn listed(heading: &str, items: impl Iterator<Item = String>, if_none: &str) -> String {
    const MOST_LISTED: usize = 8;
    match &items.collect::<Vec<_>>()[..] {
        [] => if_none.into(),
        items if items.len() <= MOST_LISTED => format!("{heading}{}", items.join(" and ")),
        items => format!("{heading}{} and {} more", items[0], items.len() - 1),
    }
}
