//! Solutions to page through, and to save.

use crate::counting::estimate;
use crate::host::Host;
use queens::{Board, Format, List, Picture, Result, Sheet};
use serde::Deserialize;
use serde_json::{Value, json};

/// A saved file is built in the browser's memory.
const MOST_BYTES: usize = 250_000_000;

/// Some neighbours in the list of all solutions, or of the least of each class.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Stretch {
    n: usize,
    unique: bool,
    skip: u64,
    take: u64,
    at_once: usize,
}

impl Stretch {
    /// Tells the page of them as they are found, `at_once` at a time.
    pub fn solutions(self, host: &Host) -> Result<Value> {
        let Stretch { n, unique, skip, take, at_once } = self;
        let mut entries = Vec::new();
        for (index, solution) in
            (0u64..).zip(List::new(n)?.unique(unique).limit((skip + take).into()).iter()?)
        {
            if index.is_multiple_of(4096) || index >= skip {
                host.progress(index as f64 / (skip + take) as f64);
            }
            if index >= skip {
                entries.push(json!({ "columns": solution.columns(), "classSize": solution.class_size() }));
            }
            if entries.len() == at_once {
                host.tell(&std::mem::take(&mut entries).into());
            }
        }
        host.tell(&entries.into());
        Ok(Value::Null)
    }
}

#[derive(Deserialize)]
#[serde(remote = "Format", rename_all = "lowercase")]
enum FormatName {
    Pairs,
    Columns,
    Board,
    Json,
    Leetcode,
    Algebraic,
    Fen,
}

/// The list as `queens list` prints it.
#[derive(Deserialize)]
pub struct Text {
    n: usize,
    unique: bool,
    base: u32,
    #[serde(with = "FormatName")]
    format: Format,
}

impl Text {
    /// Writes all solutions, or a round number of them if they are too many, and says which.
    pub fn write(self, host: &Host) -> Result<Value> {
        let list = List::new(self.n)?.unique(self.unique).one_based(self.base == 1);
        let mut first = Vec::new();
        list.clone().limit(1).write(self.format, &mut first)?;
        let fitting = MOST_BYTES / first.len().max(1);
        let limit = fitting - fitting % 10usize.pow(fitting.ilog10());
        let all = estimate(&Board::new(self.n)?)?.unwrap_or(0.0) / if self.unique { 8.0 } else { 1.0 };
        host.expect_bytes(first.len() as f64 * all.min(limit as f64));
        let written = list.limit(limit as u128).write(self.format, host)? as usize;
        Ok(json!({ "written": written, "isCut": written == limit }))
    }
}

/// A sheet as `queens draw` makes it.
#[derive(Deserialize)]
pub struct Drawing {
    heading: String,
    base: u32,
    /// The caption and the columns of each.
    boards: Vec<(String, Vec<u32>)>,
}

impl Drawing {
    pub fn svg(self) -> Result<Value> {
        let mut sheet = Sheet::new().heading(&self.heading);
        for (caption, columns) in &self.boards {
            sheet.add(&Picture::new(&Board::from_columns(columns)?).one_based(self.base == 1), caption)?;
        }
        Ok(sheet.svg().into())
    }
}
