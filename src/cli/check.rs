//! `queens check`.

mod class;

use crate::arguments::{Machine, any_board_size};
use crate::constraints::Constraints;
use crate::outcome::{Failure, Outcome, note};
use crate::verdicts::Verdicts;
use crate::watchdog::Watchdog;
use crate::wording::{advised, plural};
use crate::{grade, input};
use queens::{Board, Error, Finding, Grading, MAX_N, Notation, Report, Scope};
use std::cell::RefCell;
use std::io::{self, BufWriter, Read, Write};
use std::path::{Path, PathBuf};

const EXAMPLES: &str = "\
Examples:
  echo 2 1 3 0 | queens check                  Who attacks whom
  queens check boards.txt --json               An object for each board
  queens check answer.txt --board puzzle.txt   Does it solve that puzzle?
  ./my_program | queens check --all            Is that every solution, once?
  ./local_search | queens check --last         Does it end in a solution?
  queens check --all --size 8 *.out --csv      A whole class, with a line for each file";

/// Check boards in almost any notation, or grade a program's whole output
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Arguments {
    /// The boards. Several files get a line each [default: stdin]
    #[arg(value_name = "FILE")]
    files: Vec<PathBuf>,
    /// Also require every solution, once, in any order. Only faults are reported
    #[arg(long)]
    all: bool,
    /// With --all, require one solution of each class of rotations and reflections
    #[arg(long, requires = "all")]
    unique: bool,
    /// Judge only the last board, as of a local search or a genetic algorithm
    #[arg(long, conflicts_with = "all")]
    last: bool,
    /// The size that the boards must have
    #[arg(long, value_name = "N", value_parser = any_board_size, allow_negative_numbers = true)]
    size: Option<usize>,
    /// Read only this notation, and pass over everything else
    #[arg(long, value_name = "NOTATION", ignore_case = true)]
    from: Option<Notation>,
    /// Number rows and columns from 1: in the report, and in boards that do not show their base
    #[arg(long)]
    one_based: bool,
    #[command(flatten)]
    constraints: Constraints,
    /// Print a JSON object on a line for each board, or with several files for each file
    #[arg(long)]
    json: bool,
    /// Print a table for a spreadsheet, with a row for each file
    #[arg(long, conflicts_with = "json")]
    csv: bool,
    /// Print no line for a solution
    #[arg(long)]
    quiet: bool,
    /// List the lines that are passed over, on stderr
    #[arg(long)]
    verbose: bool,
    #[command(flatten)]
    machine: Machine,
}

/// Lets the report out whenever the input has to be waited for.
struct Flushing<'a, R, W>(R, &'a RefCell<W>);

impl<R: Read, W: Write> Read for Flushing<'_, R, W> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        // If this fails, so does the next write, which reports it.
        self.1.borrow_mut().flush().ok();
        self.0.read(buffer)
    }
}

pub fn run(arguments: Arguments) -> Outcome {
    let reads_stdin = arguments.files.is_empty() || arguments.files.iter().any(|path| path == Path::new("-"));
    if arguments.constraints.reads_stdin() && reads_stdin {
        return Err(Failure::bad_input("the puzzle and the answers cannot both come from stdin"));
    }
    let watchdog = Watchdog::for_timeout_and_signals(None)?;
    let grading = arguments.grading()?.stop(&watchdog.stop());
    if arguments.files.len() < 2 && !arguments.csv {
        return one_file(&arguments, &grading, &watchdog);
    }
    let stdin = [PathBuf::from("-")];
    let paths = if arguments.files.is_empty() { &stdin } else { &arguments.files[..] };
    let mut table = class::Roster::new(paths, arguments.json, arguments.csv, arguments.one_based)
        .map_err(unfinished_report)?;
    for path in paths {
        let tell = |finding: Finding| {
            arguments.list_if_passed_over(finding, &format!("{}: ", class::name(path)));
            Ok(())
        };
        let report =
            input::open(Some(path)).and_then(|input| grading.run_with(input, |n| arguments.puzzle(n), tell));
        input::ensure_running(&watchdog)?;
        table.add(path, report).map_err(unfinished_report)?;
    }
    table.finish().map_err(unfinished_report)?
}

impl Arguments {
    fn grading(&self) -> Outcome<Grading> {
        let scope = match self {
            Arguments { unique: true, .. } => Scope::Unique,
            Arguments { all: true, .. } => Scope::All,
            Arguments { last: true, .. } => Scope::Last,
            _ => Scope::Each,
        };
        let grading =
            Grading::new(scope).notation(self.from).one_based(self.one_based).options(self.machine.options());
        Ok(match (self.constraints.file(self.size, self.one_based)?, self.size) {
            (Some(start), _) => grading.puzzle(self.constrained(start)?),
            (None, Some(n)) => grading.puzzle(self.puzzle(n)?),
            (None, None) => grading,
        })
    }

    fn puzzle(&self, n: usize) -> Outcome<Board> {
        self.constrained(Board::new(n)?)
    }

    fn constrained(&self, start: Board) -> Outcome<Board> {
        match start.n() {
            n if self.all && n > MAX_N => {
                Err(Failure::bad_input(format_args!("--all takes n up to {MAX_N}, not {n}")))
            }
            _ => self.constraints.added_to(start, self.one_based),
        }
    }

    fn list_if_passed_over(&self, finding: Finding, file: &str) {
        if let Finding::PassedOver { line, text } = finding
            && self.verbose
        {
            note(format_args!("{file}line {line} is passed over: {text}"));
        }
    }
}

fn one_file(arguments: &Arguments, grading: &Grading, watchdog: &Watchdog) -> Outcome {
    let Arguments { json, quiet, one_based, all, .. } = *arguments;
    let output = RefCell::new(BufWriter::with_capacity(1 << 16, io::stdout().lock()));
    let input = Flushing(input::open(arguments.files.first().map(PathBuf::as_path))?, &output);
    let mut verdicts = Verdicts::new(json, quiet, one_based);
    let tell = |finding: Finding| match finding {
        // Under --all, the diagnosis comes before any example.
        Finding::Board { line, board, check, n, base, .. } if json || !all => {
            verdicts.board(&mut *output.borrow_mut(), line, board, check, n, base).map_err(unfinished_report)
        }
        _ => {
            arguments.list_if_passed_over(finding, "");
            Ok(())
        }
    };
    let report = grading.run_with(input, |n| arguments.puzzle(n), tell)?;
    input::ensure_running(watchdog)?;
    let output = &mut *output.borrow_mut();
    let written = match (json, all) {
        (true, true) => {
            grade::objects(&report, one_based).iter().try_for_each(|object| writeln!(output, "{object}"))
        }
        (true, false) => Ok(()),
        (false, _) => grade::write(output, &report, one_based, quiet || arguments.verbose),
    };
    written.and_then(|()| output.flush()).map_err(unfinished_report)?;
    ending(&report)
}

fn ending(report: &Report) -> Outcome {
    let Some((last, earlier)) = report.unreadable_examples.split_last() else {
        return if report.passes() { Ok(()) } else { Err(Failure::answer_is_no("")) };
    };
    earlier.iter().for_each(|error| note(advised(error)));
    match report.unreadable - report.unreadable_examples.len() as u64 {
        0 => Err(Failure::bad_input(advised(last))),
        more => Err(Failure::bad_input(format_args!(
            "{}; and {}",
            advised(last),
            plural(more, "more unreadable line")
        ))),
    }
}

/// Status 0 says that every board is a solution, so a closed pipe must not end this command with it.
fn unfinished_report(cause: io::Error) -> Failure {
    if cause.kind() == io::ErrorKind::BrokenPipe {
        Failure::unfinished("")
    } else {
        Error::Output(cause).into()
    }
}
