//! `queens explain`.

use crate::board_arguments::BoardArguments;
use crate::outcome::{Outcome, print};
use crate::output;
use crate::wording::plural;
use queens::{MinConflicts, Replay, Trace};
use std::path::PathBuf;

const EXAMPLES: &str = "\
Examples:
  queens explain 4 -o replay.html
  queens explain 6 --queen 0,1 --block 2,2 -o replay.html";

/// Write a web page that replays backtracking, brute force and min-conflicts, step by step
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Arguments {
    #[command(flatten)]
    puzzle: BoardArguments,
    /// Write the page to this file, or with - to stdout
    #[arg(short, long, value_name = "FILE.html", value_parser = |text: &str| output::path(text, &["html", "htm"]))]
    output: PathBuf,
    /// The page's heading
    #[arg(long, value_name = "TEXT")]
    title: Option<String>,
    /// Choose another run of min-conflicts
    #[arg(long, value_name = "S", default_value_t = 0, allow_negative_numbers = true)]
    seed: u64,
}

pub fn run(Arguments { puzzle, output, title, seed }: Arguments) -> Outcome {
    let board = puzzle.board()?;
    puzzle.contradiction(&board).map_or(Ok(()), Err)?;
    let replay = Replay::seeded(&board, seed)?;
    let title = title.unwrap_or_else(|| format!("{}, step by step", plural(board.n() as u64, "queen")));
    output::write(&output, &replay.html(&title, puzzle.one_based)?)?;
    if output::is_stdout(&output) {
        return Ok(());
    }
    print(format_args!(
        "backtracking: {}\nbrute force: {}\nmin-conflicts: {}",
        summary(&replay.backtracking),
        summary(&replay.brute_force),
        repair_summary(&replay.min_conflicts)
    ))
}

fn summary(trace: &Trace) -> String {
    let counters = trace.counters();
    format!(
        "{}{}, {} tried, {} placed, {} taken back, {}",
        if trace.is_cut() { "cut after " } else { "" },
        plural(trace.steps.len() as u64, "step"),
        plural(counters.tried as u64, "square"),
        plural(counters.placed as u64, "queen"),
        counters.taken_back,
        plural(counters.solutions as u64, "solution"),
    )
}

fn repair_summary(run: &MinConflicts) -> String {
    format!(
        "{}, {}, {}, {}",
        plural(run.steps.len() as u64, "step"),
        plural(run.moves() as u64, "move"),
        plural(run.restarts() as u64, "restart"),
        if run.is_solved() { "1 solution" } else { "given up" },
    )
}
