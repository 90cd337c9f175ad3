//! Grades the host's file, and draws the boards that tell most about it.

use crate::host::Host;
use queens::{
    Board, Diagnosis, Error, Finding, Grading, MAX_N, Picture, Report, Result, Scope, Section, Sheet, Verdict,
};
use serde::Deserialize;
use serde_json::{Value, json};

/// Of right boards, of repeats, and of missing solutions.
const MOST_SHOWN: usize = 3;
/// Of the sizes in one text. Those that fail come first.
const MOST_SECTIONS: usize = 40;
/// A right board is kept to be drawn only up to this size.
const LARGEST_KEPT: usize = 100_000;

#[derive(Deserialize)]
#[serde(remote = "Scope", rename_all = "lowercase")]
enum ScopeName {
    Each,
    Last,
    All,
    Unique,
}

#[derive(Deserialize)]
pub struct Settings {
    #[serde(with = "ScopeName")]
    scope: Scope,
    size: Option<usize>,
    notation: Option<String>,
    base: u32,
}

impl Settings {
    pub fn grade(self, host: &Host) -> Result<Value> {
        let (scope, one_based) = (self.scope, self.base == 1);
        let notation = self.notation.as_deref().map(str::parse).transpose()?;
        let grading = Grading::new(scope).size(self.size).notation(notation).one_based(one_based);
        let mut right = Vec::new();
        let keep_the_first_right_boards = |finding: Finding| {
            if let Finding::Board { line, board, check, n, .. } = finding
                && right.len() < MOST_SHOWN
                && (check.verdict, board.n()) == (Verdict::Solution, n)
                && n <= LARGEST_KEPT
            {
                right.push((line, board.clone()));
            }
            Ok(())
        };
        let report = match grading.run_with(host, Board::new, keep_the_first_right_boards) {
            Ok(report) => report,
            Err(error) => {
                return Ok(json!({ "grade": "unreadable", "notes": [advised(&error)], "sections": [] }));
            }
        };
        let mut sections: Vec<_> = report.sections.iter().collect();
        sections.sort_by_key(|section| section.passes());
        let shown = sections.iter().take(MOST_SECTIONS);
        let shown: Result<Vec<_>> =
            shown.map(|section| described(section, scope, one_based, &right)).collect();
        Ok(
            json!({ "grade": report.grade(), "reading": report.reading(), "notes": notes(&report), "sections": shown? }),
        )
    }
}

fn notes(report: &Report) -> Vec<String> {
    let unreadable = report.unreadable_examples.iter().map(advised);
    let more_lines = rest(report.unreadable, report.unreadable_examples.len(), "unreadable");
    unreadable
        .chain(more_lines)
        .chain(rest(report.sections.len() as u64, MOST_SECTIONS, "of other sizes"))
        .collect()
}

fn described(section: &Section, scope: Scope, one_based: bool, right: &[(u64, Board)]) -> Result<Value> {
    let base = section.first_number(one_based);
    let figure = |board: &Board, caption: String, text: &str, faults: Vec<String>| {
        let mut sheet = Sheet::new();
        sheet.add(&Picture::new(board).one_based(base == 1), "")?;
        Ok(json!({ "svg": sheet.svg(), "caption": caption, "text": text, "faults": faults }))
    };
    let invalid = section.examples.iter().map(|example| {
        let caption = format!("line {}: {}", example.line, example.check.summary(&example.board, section.n));
        figure(&example.board, caption, &example.text, example.check.faults(base).collect())
    });
    // Where no board was printed, all are missing, and examples would say nothing.
    let missing =
        section.grade.iter().filter(|_| section.boards > 0).flat_map(|grade| &grade.missing_examples);
    let missing = missing.zip(&section.missing_as_written).take(MOST_SHOWN);
    let missing =
        missing.map(|(&solution, text)| figure(&solution.into(), "missing".into(), text, Vec::new()));
    let right = right.iter().filter(|(_, board)| section.passes() && board.n() == section.n);
    let right = right.map(|(line, board)| figure(board, format!("line {line}: solution"), "", Vec::new()));
    let advice = match section.diagnosis {
        Some(Diagnosis::Steps) => "; to judge only that one, require “a solution at the end”",
        Some(Diagnosis::OnlyClasses) => "; to ask for those, require “one of each class”",
        _ => "",
    };
    Ok(json!({
        "summary": section.summary(scope),
        "cause": section.diagnosis.map(|diagnosis| diagnosis.describe(base) + advice),
        "notes": section.repeats(scope).take(MOST_SHOWN).chain(section.count_mismatch()).collect::<Vec<_>>(),
        "figures": invalid.chain(missing).chain(right).collect::<Result<Vec<_>>>()?,
    }))
}

fn rest(all: u64, shown: usize, kind: &str) -> Option<String> {
    (all > shown as u64).then(|| format!("and {} more {kind}", all - shown as u64))
}

/// An error's message, with the setting that would settle it.
fn advised(error: &Error) -> String {
    let advice = match error {
        Error::Unclear { setting: "size", .. } | Error::NoBoard(true) => "enter n above",
        Error::NoBoard(false) => "if the program ran and found no solution, enter n above",
        Error::TooLarge { limit: MAX_N, .. } => "for a larger n, require “only right boards”",
        Error::Unclear { setting: "one_based", .. } => "number from 1, or enter n above",
        Error::Unclear { setting: "notation", .. } => "choose a notation above",
        _ => return error.to_string(),
    };
    format!("{error}; {advice}")
}
