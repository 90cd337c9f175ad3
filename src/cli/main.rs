//! The `queens` command: the only code that prints, prompts or exits.

mod arguments;
mod board_arguments;
mod check;
mod classroom;
mod constraints;
mod count;
mod draw;
mod estimate;
mod explain;
mod gallery;
mod grade;
mod input;
mod line_output;
mod list;
mod manuals;
mod merge;
mod outcome;
mod output;
mod pacing;
mod puzzles;
mod reporter;
mod resume_commands;
mod solve;
mod verdicts;
mod watchdog;
mod wording;

use clap::{CommandFactory, Parser, Subcommand};
use outcome::Failure;
use std::process::ExitCode;

const EXAMPLES: &str = "\
Examples:
  queens                          Ask for n, then print every solution and their number
  queens 8                        The same, without asking
  queens count 20                 Just the number
  queens list 8 --unique --format board
  queens solve 1000 --queen 0,7   One solution that has this queen
  queens puzzle 8                 A puzzle that has exactly one answer
  ./my_program | queens check --all
  queens explain 4 -o replay.html Watch the recursion, step by step
  queens count 28 --estimate      Roughly how many, and how long the exact count would take

Exit status: 0 done, 1 the answer is no, 2 bad input or an I/O error, 3 unfinished.";

/// Counts, lists, finds, checks and draws the ways to place n queens on an n by n board so that none attacks another
#[derive(Parser)]
#[command(name = "queens", version, after_help = EXAMPLES)]
struct Cli {
    #[command(flatten)]
    classroom: classroom::Arguments,
    #[command(subcommand)]
    command: Option<Command>,
}

#[derive(Subcommand)]
enum Command {
    Count(count::Arguments),
    List(list::Arguments),
    Solve(solve::Arguments),
    Puzzle(puzzles::Arguments),
    Check(check::Arguments),
    Draw(draw::Arguments),
    Explain(explain::Arguments),
    Merge(merge::Arguments),
    /// Print a shell's completion script
    Completions {
        shell: clap_complete::Shell,
    },
    /// Print the man page
    Man,
}

fn main() -> ExitCode {
    let outcome = Cli::try_parse().or_else(arguments::explain).and_then(|cli| match cli.command {
        None => classroom::run(cli.classroom),
        Some(_) if cli.classroom != classroom::Arguments::default() => Err(Failure::bad_input(
            "n and the options go after the command, as in `queens count 8 --threads 2`",
        )),
        Some(Command::Count(arguments)) => count::run(arguments),
        Some(Command::List(arguments)) => list::run(arguments),
        Some(Command::Solve(arguments)) => solve::run(arguments),
        Some(Command::Puzzle(arguments)) => puzzles::run(arguments),
        Some(Command::Check(arguments)) => check::run(arguments),
        Some(Command::Draw(arguments)) => draw::run(arguments),
        Some(Command::Explain(arguments)) => explain::run(arguments),
        Some(Command::Merge(arguments)) => merge::run(arguments),
        Some(Command::Completions { shell }) => manuals::completions(shell, Cli::command()),
        Some(Command::Man) => manuals::man(Cli::command()),
    });
    outcome.map_or_else(Failure::report, |()| 0).into()
}
