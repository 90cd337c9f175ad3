//! `queens list`.

mod frontier_lines;

use crate::arguments::{Machine, Timeout};
use crate::board_arguments::BoardArguments;
use crate::gallery::{self, Gallery};
use crate::input::ensure_running;
use crate::line_output::LineOutput;
use crate::outcome::Outcome;
use crate::pacing::Verbosity;
use crate::watchdog::Watchdog;
use frontier_lines::FrontierLines;
use queens::{Board, Error, Format, List, Picture};

const EXAMPLES: &str = "\
Examples:
  queens list 8 --unique --format board    The twelve different solutions, drawn
  queens list 55 --limit 1                 The first solution of a large board
  queens list 8 --queen 3,3 --queen 4,1    The ways to complete a board
  queens list 12 --format json > 12.jsonl  An array on each line";

/// Print the solutions in lexicographic order
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Arguments {
    #[command(flatten)]
    puzzle: BoardArguments,
    /// Print only the least of each solution's rotations and reflections
    #[arg(long)]
    unique: bool,
    /// Show how many solutions each one's rotations and reflections are
    #[arg(long, requires = "unique")]
    class_sizes: bool,
    /// Stop after this many solutions
    #[arg(long, value_name = "K", allow_negative_numbers = true)]
    limit: Option<u128>,
    /// How to write each solution
    #[arg(long, value_enum, default_value_t, ignore_case = true)]
    format: Format,
    #[command(flatten)]
    timeout: Timeout,
    #[command(flatten)]
    machine: Machine,
    #[command(flatten)]
    verbosity: Verbosity,
}

pub fn run(
    Arguments { puzzle, unique, class_sizes, limit, format, timeout, machine, verbosity }: Arguments,
) -> Outcome {
    let watchdog = Watchdog::for_timeout_and_signals(timeout.timeout)?;
    let (board, stop) = (puzzle.board()?, watchdog.stop());
    ensure_running(&watchdog)?;
    let list = List::of(&board).unique(unique).one_based(puzzle.one_based).limit(limit.unwrap_or(u128::MAX));
    let list = list.class_sizes(class_sizes).options(machine.options()).stop_on(&stop);
    let is_drawn = format == Format::Board
        && !class_sizes
        && (1..=Picture::LARGEST_AS_TEXT).contains(&board.n())
        && gallery::columns().is_some();
    let mut lines = FrontierLines::new(verbosity, puzzle.one_based);
    let outcome = match is_drawn {
        true => Ok(draw(&list, &board, puzzle.one_based, &mut lines)?),
        false => list.write_reporting(format, LineOutput::new(), |frontier| lines.hear(frontier)),
    };
    if matches!(outcome, Err(Error::Stopped)) || is_drawn && stop.is_set() {
        lines.tell_where_it_stopped();
        return Err(watchdog.explain(Error::Stopped));
    } else if outcome? == 0 && limit != Some(0) {
        return Err(puzzle.no_solution(&board));
    }
    Ok(())
}

fn draw(list: &List, board: &Board, one_based: bool, lines: &mut FrontierLines) -> Outcome<u128> {
    let (mut gallery, mut drawn) = (Gallery::new(LineOutput::new()), 0);
    for columns in list.columns()? {
        lines.set_frontier(&columns);
        let solved = board.filled(columns)?;
        gallery.add(&Picture::new(&solved).one_based(one_based))?;
        drawn += 1;
    }
    gallery.finish().map(|()| drawn)
}
