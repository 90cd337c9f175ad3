//! When progress is shown: not in the first second, and as lines ever more rarely.

use crate::outcome::note;
use std::io::{self, IsTerminal};
use std::time::{Duration, Instant};

const SILENT_AT_FIRST: Duration = Duration::from_secs(1);
const LONGEST_BETWEEN_LINES: Duration = Duration::from_secs(600);

#[derive(Clone, Copy, clap::Args)]
pub struct Verbosity {
    /// Report progress in occasional plain lines, for logs [default: only at a terminal]
    #[arg(long)]
    pub progress: bool,
    /// Report no progress
    #[arg(long, conflicts_with = "progress")]
    pub quiet: bool,
}

pub struct Pacing {
    pub verbosity: Verbosity,
    start: Instant,
    next_line: Duration,
}

impl Pacing {
    pub fn new(verbosity: Verbosity) -> Pacing {
        Pacing { verbosity, start: Instant::now(), next_line: SILENT_AT_FIRST }
    }

    /// The time since the start, if progress is to be shown now.
    pub fn due(&self) -> Option<Duration> {
        let (Verbosity { progress, quiet }, elapsed) = (self.verbosity, self.start.elapsed());
        (elapsed >= self.next_line && (progress || !quiet && io::stderr().is_terminal())).then_some(elapsed)
    }

    /// Writes a line of progress, and puts off the next.
    pub fn write_line(&mut self, text: String) {
        note(text);
        let elapsed = self.start.elapsed();
        self.next_line = elapsed + elapsed.min(LONGEST_BETWEEN_LINES);
    }
}

/// Rounded down, so that 100% means done.
pub fn percent(fraction: f64) -> String {
    format!("{:.2}%", (fraction * 1e4 + 1e-6).floor() / 100.0)
}
