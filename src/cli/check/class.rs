//! `queens check` on several files: a line, an object or a row for each.

use crate::grade;
use crate::outcome::{Failure, Outcome, note};
use crate::wording::{advised, plural};
use queens::{Report, Section};
use serde_json::{Value, json};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

/// The fields of an object, and the columns of the CSV.
const FIELDS: [&str; 14] = [
    "file",
    "grade",
    "n",
    "boards",
    "distinct",
    "invalid",
    "repeats",
    "missing",
    "stated_count",
    "unreadable",
    "diagnosis",
    "cause",
    "summary",
    "read_as",
];
/// Longer names do not push the other lines' grades to the right.
const WIDEST_NAME: usize = 40;

pub struct Roster {
    json: bool,
    csv: bool,
    one_based: bool,
    name_width: usize,
    /// How many files pass, fail, and are unreadable.
    counts: [u64; 3],
}

impl Roster {
    pub fn new(paths: &[PathBuf], json: bool, csv: bool, one_based: bool) -> io::Result<Roster> {
        if csv {
            write_row(FIELDS.map(String::from))?;
        }
        let name_width =
            paths.iter().map(|path| name(path).chars().count()).max().unwrap_or(0).min(WIDEST_NAME);
        Ok(Roster { json, csv, one_based, name_width, counts: [0; 3] })
    }

    pub fn add(&mut self, path: &Path, report: Outcome<Report>) -> io::Result<()> {
        let mut row = Value::Object(FIELDS.iter().map(|&field| (field.into(), Value::Null)).collect());
        let known = match report {
            Ok(report) => self.fields(&report),
            Err(failure) => json!({ "grade": "unreadable", "summary": failure.reason() }),
        };
        known.as_object().into_iter().flatten().for_each(|(field, value)| row[field] = value.clone());
        row["file"] = path.to_string_lossy().into();
        self.counts[["pass", "fail"].iter().position(|&grade| row["grade"] == grade).unwrap_or(2)] += 1;
        let text = |field: &str| row[field].as_str().unwrap_or_default();
        if self.json {
            writeln!(io::stdout(), "{row}")
        } else if self.csv {
            write_row(FIELDS.map(|field| {
                if row[field].is_number() { row[field].to_string() } else { as_text(text(field)) }
            }))
        } else {
            let cause =
                if text("cause").is_empty() { String::new() } else { format!("{}. Found ", text("cause")) };
            let (name, width) = (name(path), self.name_width);
            writeln!(io::stdout(), "{name:width$}  {:4}  {cause}{}", text("grade"), text("summary"))
        }
    }

    /// Of several sizes, the numbers are those of the first that fails, or else of the last.
    fn fields(&self, report: &Report) -> Value {
        let none = Section::default();
        let shown = report.sections.iter().find(|section| !section.passes()).or(report.sections.last());
        let (section, grade) = (shown.unwrap_or(&none), shown.and_then(|section| section.grade.as_ref()));
        let summaries = report.sections.iter().map(|section| section.summary(report.scope));
        json!({
            "grade": report.grade(),
            "n": shown.map(|section| section.n),
            "boards": section.boards,
            "distinct": grade.map(|grade| grade.distinct),
            "invalid": section.invalid,
            "repeats": grade.map(|grade| grade.repeats),
            "missing": grade.and_then(|grade| grade.missing),
            "stated_count": section.stated_count,
            "unreadable": report.unreadable,
            "diagnosis": section.diagnosis.map(|diagnosis| diagnosis.name()),
            "cause": grade::cause(section, self.one_based),
            "summary": report.unreadable_examples.iter().take(1).map(advised).chain(summaries).collect::<Vec<_>>().join("; "),
            "read_as": report.reading(),
        })
    }

    pub fn finish(self) -> io::Result<Outcome> {
        let [passed, failed, unreadable] = self.counts;
        let files = plural(passed + failed + unreadable, "file");
        let totals = format!("{files}: {passed} pass, {failed} fail, {unreadable} unreadable");
        if self.json || self.csv {
            note(totals)
        } else {
            writeln!(io::stdout(), "{totals}")?
        }
        Ok(match (failed, unreadable) {
            (0, 0) => Ok(()),
            (_, 0) => Err(Failure::answer_is_no("")),
            _ => Err(Failure::bad_input("")),
        })
    }
}

/// A file's name on one line, with nothing in it that acts on a terminal.
pub fn name(path: &Path) -> String {
    path.to_string_lossy().replace(char::is_control, "?")
}

/// A spreadsheet runs a cell such as `=1+1`, and turns `007` and `1-2` into a number and a date. After
/// an apostrophe, they stay text.
fn as_text(cell: &str) -> String {
    let is_a_formula = cell.starts_with(['=', '+', '-', '@']) || cell.starts_with(char::is_whitespace);
    let is_a_value =
        !cell.is_empty() && cell.chars().all(|symbol| !symbol.is_alphabetic() || "eE".contains(symbol));
    let is_a_truth = ["true", "false"].iter().any(|truth| cell.eq_ignore_ascii_case(truth));
    if is_a_formula || is_a_value || is_a_truth { format!("'{cell}") } else { cell.into() }
}

/// Every text is quoted, as some spreadsheets also split at semicolons.
fn write_row(cells: [String; FIELDS.len()]) -> io::Result<()> {
    let mut writer =
        csv::WriterBuilder::new().quote_style(csv::QuoteStyle::NonNumeric).from_writer(Vec::new());
    writer.write_record(cells)?;
    io::stdout().write_all(&writer.into_inner().map_err(|error| error.into_error())?)
}
