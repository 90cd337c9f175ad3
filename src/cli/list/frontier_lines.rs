//! Shows on stderr which board a slow list is working on.
//!
//! A bar would mislead here, as nobody can tell how many more rows will be hard.

use crate::outcome::note;
use crate::pacing::{Pacing, Verbosity, percent};
use crate::reporter::duration;
use queens::Frontier;

/// A longer prefix is shown by its end alone.
const MOST_COLUMNS_SHOWN: usize = 200;

pub struct FrontierLines {
    pacing: Pacing,
    base: u32,
    columns: Vec<u32>,
}

impl FrontierLines {
    pub fn new(verbosity: Verbosity, one_based: bool) -> FrontierLines {
        FrontierLines { pacing: Pacing::new(verbosity), base: one_based.into(), columns: Vec::new() }
    }

    pub fn hear(&mut self, Frontier { columns, fraction, .. }: Frontier) {
        self.set_frontier(columns);
        if let Some(elapsed) = self.pacing.due() {
            let time = duration(elapsed.as_secs_f64());
            let state =
                if fraction > 0.0 { format!("{} of the search for", percent(fraction)) } else { "at".into() };
            self.pacing.write_line(format!("after {time}: {state} {}", self.boards()));
        }
    }

    pub fn set_frontier(&mut self, columns: &[u32]) {
        columns.clone_into(&mut self.columns);
    }

    /// Says what a stopped search has shown, so that its work is not lost.
    pub fn tell_where_it_stopped(&self) {
        if !self.columns.is_empty() {
            note(format_args!("the list is complete up to {}", self.boards()));
        }
    }

    fn boards(&self) -> String {
        let skipped = self.columns.len().saturating_sub(MOST_COLUMNS_SHOWN);
        let shown: String =
            self.columns[skipped..].iter().map(|column| format!(" {}", column + self.base)).collect();
        match (self.columns.len(), skipped) {
            (0, _) => "any solution".into(),
            (_, 0) => format!("the solutions that start with{shown}"),
            (rows, _) => format!("the solutions whose first {rows} rows end with{shown}"),
        }
    }
}
