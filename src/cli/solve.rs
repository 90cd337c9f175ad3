//! `queens solve`.

use crate::arguments::{Machine, Timeout};
use crate::board_arguments::BoardArguments;
use crate::gallery::Gallery;
use crate::input::ensure_running;
use crate::line_output::LineOutput;
use crate::outcome::{Failure, Outcome, note, print};
use crate::pacing::Verbosity;
use crate::reporter::Reporter;
use crate::watchdog::Watchdog;
use queens::{Format, Picture, Solve};
use std::io::{self, IsTerminal};

const LARGEST_DRAWN: usize = 24;

const EXAMPLES: &str = "\
Examples:
  queens solve 1000000000 > big.txt        By a formula, in constant memory
  queens solve 1000 --random               A random one; --seed repeats it
  queens solve 8 --queen 3,3 --block 0,1   Complete a board
  queens solve --board puzzle.txt          A grid, a list, a CSPLib file ...
  queens solve 6 --queen 0,0 --why         If there is no solution, prove it";

/// Print one solution, of any size, or complete a board
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Arguments {
    #[command(flatten)]
    puzzle: BoardArguments,
    /// Find a random solution, the same one on any machine
    #[arg(long, value_name = "S", allow_negative_numbers = true)]
    seed: Option<u64>,
    /// Pick a seed, and report it
    #[arg(long, conflicts_with = "seed")]
    random: bool,
    /// If there is no solution, print as JSON a few constraints that cause that, and a proof
    #[arg(long)]
    why: bool,
    /// How to write the solution [default: columns, or at a terminal a small board is drawn]
    #[arg(long, value_enum, ignore_case = true)]
    format: Option<Format>,
    #[command(flatten)]
    timeout: Timeout,
    #[command(flatten)]
    machine: Machine,
    #[command(flatten)]
    verbosity: Verbosity,
}

pub fn run(
    Arguments { puzzle, seed, random, why, format, timeout, machine, verbosity }: Arguments,
) -> Outcome {
    let watchdog = Watchdog::for_timeout_and_signals(timeout.timeout)?;
    let (board, stop) = (puzzle.board()?, watchdog.stop());
    ensure_running(&watchdog)?;
    format.map(|format| format.check_size(board.n())).transpose()?;
    let mut reporter = Reporter::new(verbosity);
    let mut solve =
        Solve::new(&board).options(machine.options()).stop_on(&stop).on_event(|event| reporter.hear(event));
    let picked = random
        .then(|| u64::from(fastrand::u32(..)))
        .inspect(|seed| note(format_args!("using --seed {seed}")));
    if let Some(seed) = seed.or(picked) {
        solve = solve.seed(seed);
    }
    let outcome = if why {
        solve.explain().map(|answer| answer.map_err(Some))
    } else {
        solve.run().map(|answer| answer.ok_or(None))
    };
    reporter.clear();
    let columns = match outcome.map_err(|error| watchdog.explain(error))? {
        Ok(columns) => columns,
        Err(None) => return Err(puzzle.no_solution(&board)),
        Err(Some(refutation)) => {
            print(refutation.to_json(puzzle.one_based))?;
            return Err(puzzle
                .contradiction(&board)
                .unwrap_or_else(|| Failure::answer_is_no(refutation.describe(puzzle.one_based.into()))));
        }
    };
    if format.is_none() && io::stdout().is_terminal() && (1..=LARGEST_DRAWN).contains(&board.n()) {
        let solved = board.filled(columns)?;
        let mut gallery = Gallery::new(io::stdout());
        gallery.add(&Picture::new(&solved).one_based(puzzle.one_based))?;
        return gallery.finish();
    }
    let format = format.unwrap_or(Format::Columns);
    format
        .write_until(&stop, columns, puzzle.one_based, LineOutput::new())
        .map_err(|error| watchdog.explain(error))
}
