//! `queens` and `queens N`: every solution, then their number.

use crate::arguments::{Machine, board_size};
use crate::line_output::LineOutput;
use crate::outcome::{Failure, Outcome, note, print};
use crate::watchdog::Watchdog;
use queens::{Format, List};
use std::io::{self, BufRead, IsTerminal, Read, Write};

/// The next size has 2,680 solutions.
const LARGEST_FOR_A_SCREEN: usize = 10;
const LONGEST_ANSWER: u64 = 1024;

#[derive(clap::Args, Default, PartialEq)]
#[group(skip)]
pub struct Arguments {
    /// The number of queens, from 0 to 32. Without it, it is asked for
    #[arg(value_parser = size_or_command, allow_negative_numbers = true)]
    n: Option<usize>,
    /// Number rows and columns from 1
    #[arg(long)]
    one_based: bool,
    #[command(flatten)]
    machine: Machine,
}

fn size_or_command(text: &str) -> Result<usize, String> {
    let hint = if text.starts_with(char::is_alphabetic) { ", or a command; see --help" } else { "" };
    board_size(text).map_err(|reason| reason + hint)
}

pub fn run(arguments: Arguments) -> Outcome {
    let n = arguments.n.map_or_else(ask_for_n, Ok)?;
    if n > LARGEST_FOR_A_SCREEN && io::stdin().is_terminal() && io::stdout().is_terminal() {
        let question = format!(
            "That is thousands of lines or more; `queens count {n}` prints just their number.\nPrint them all? [y/N] "
        );
        if !ask(&question)?
            .is_some_and(|answer| ["y", "yes"].contains(&answer.trim().to_lowercase().as_str()))
        {
            return Err(Failure::unfinished("nothing printed"));
        }
    }
    let list = List::new(n)?.one_based(arguments.one_based).options(arguments.machine.options());
    let watchdog = Watchdog::for_timeout_and_signals(None)?;
    let solutions = list.stop_on(&watchdog.stop()).write(Format::Pairs, LineOutput::new())?;
    if solutions == 0 && io::stderr().is_terminal() {
        note(format_args!("there is no solution for n = {n}"));
    }
    print(solutions)
}

fn ask_for_n() -> Outcome<usize> {
    loop {
        let answer = ask("Enter the number of queens n: ")?
            .ok_or_else(|| Failure::bad_input("no n was given: the input is empty"))?;
        match board_size(&answer) {
            Ok(n) => return Ok(n),
            Err(reason) if io::stdin().is_terminal() => note(reason),
            Err(reason) => {
                return Err(Failure::bad_input(format_args!(
                    "cannot use {:?}: {reason}",
                    answer.trim().chars().take(40).collect::<String>()
                )));
            }
        }
    }
}

/// The line that answers `question`, unless the input has ended.
fn ask(question: &str) -> Outcome<Option<String>> {
    // The answer counts even if nobody could see the question.
    write!(io::stderr(), "{question}").ok();
    let mut answer = Vec::new();
    let read = io::stdin().lock().take(LONGEST_ANSWER).read_until(b'\n', &mut answer);
    read.map_err(|cause| Failure::bad_input(format_args!("cannot read the input: {cause}")))?;
    // Nothing has echoed the end of a line that was not typed.
    if io::stderr().is_terminal() && (answer.is_empty() || !io::stdin().is_terminal()) {
        writeln!(io::stderr()).ok();
    }
    Ok((!answer.is_empty()).then(|| String::from_utf8_lossy(&answer).into_owned()))
}
