//! A grading's numbers in words.

use super::report::Report;
use super::scope::Scope;
use super::section::Section;
use crate::common::plural;

impl Section {
    /// A sentence for each of the [earliest repeats](crate::Grade::repeat_examples).
    pub fn repeats(&self, scope: Scope) -> impl Iterator<Item = String> {
        let likeness = if scope == Scope::Unique { ", or a rotation or reflection of it" } else { "" };
        let examples = self.grade.iter().flat_map(|grade| &grade.repeat_examples);
        examples.map(move |[first, repeat]| format!("line {repeat}: repeats line {first}{likeness}"))
    }

    /// A sentence, if there is a [`Section::wrong_count`].
    pub fn count_mismatch(&self) -> Option<String> {
        let boards = plural(self.boards, "board");
        let doubt = self
            .doubtful_count_line
            .map(|line| format!("; if the number on line {line} is no count, remove that line"));
        let doubt = doubt.unwrap_or_default();
        self.wrong_count
            .map(|count| format!("the closing count says {count}, but the list has {boards}{doubt}"))
    }

    /// What was found, in one line: `92 solutions for n = 8, none missing, none repeated`.
    pub fn summary(&self, scope: Scope) -> String {
        let (n, noun) = (self.n, if scope == Scope::Unique { "unique solution" } else { "solution" });
        let count = if self.wrong_count.is_some() { ", a wrong count" } else { "" };
        let grade = match &self.grade {
            None if self.boards == 0 => return format!("no board, as n = {n} has no solution{count}"),
            None => return format!("{} for n = {n}", boards(std::slice::from_ref(self))),
            Some(_) if self.passes() => {
                return format!("{} for n = {n}, none missing, none repeated", plural(self.boards, noun));
            }
            Some(grade) => grade,
        };
        let (found, missing) = match grade.missing {
            Some(0) if grade.distinct > 0 => (
                format!("{} with {}", plural(self.boards, "board"), plural(grade.distinct, noun)),
                "0".into(),
            ),
            Some(missing) => (
                format!("{} of {}", grade.distinct, plural(grade.distinct + missing, noun)),
                missing.to_string(),
            ),
            None => (plural(grade.distinct, noun), "many".into()),
        };
        format!(
            "{found} for n = {n}; {} invalid, {} repeated, {missing} missing{count}",
            grade.invalid, grade.repeats
        )
    }
}

impl Report {
    /// How many boards there are of each kind, in one line: `3 boards: 2 solutions, 0 partial, 1 with attacks`.
    pub fn tally(&self) -> String {
        boards(&self.sections)
    }
}

fn boards(sections: &[Section]) -> String {
    let sum = |field: fn(&Section) -> u64| sections.iter().map(field).sum::<u64>();
    let (all, invalid) = (sum(|section| section.boards), sum(|section| section.invalid));
    let (partial, with_attacks) = (sum(|section| section.partial), sum(|section| section.with_attacks));
    let wrong_size = sum(|section| section.wrong_size);
    let others = [
        (wrong_size, "of another size"),
        (invalid - partial - with_attacks - wrong_size, "against the puzzle's rules"),
    ];
    let others: String = others
        .iter()
        .filter(|(boards, _)| *boards > 0)
        .map(|(boards, kind)| format!(", {boards} {kind}"))
        .collect();
    format!(
        "{}: {}, {partial} partial, {with_attacks} with attacks{others}",
        plural(all, "board"),
        plural(all - invalid, "solution")
    )
}
