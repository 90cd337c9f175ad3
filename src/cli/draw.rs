//! `queens draw`.

use crate::arguments::any_board_size;
use crate::constraints::with_diagonals;
use crate::gallery::Gallery;
use crate::line_output::LineOutput;
use crate::outcome::{Outcome, note};
use crate::watchdog::Watchdog;
use crate::{input, output};
use queens::{Error, Notation, Picture, Reader, Sheet};
use std::path::PathBuf;

const EXAMPLES: &str = "\
Examples:
  echo 2 1 3 0 | queens draw                          At the terminal, with its attacks
  queens list 8 --unique | queens draw -o twelve.svg  A sheet of boards
  queens solve 5000 --random | queens draw -o big.svg";

/// Draw boards, at the terminal or as SVG
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Arguments {
    /// The boards, in any notation that `check` takes. In a grid, # blocks a square [default: stdin]
    file: Option<PathBuf>,
    /// Write SVG to this file, or with - to stdout
    #[arg(short, long, value_name = "FILE.svg", value_parser = |text: &str| output::path(text, &["svg"]))]
    output: Option<PathBuf>,
    /// A heading for the SVG
    #[arg(long, value_name = "TEXT", requires = "output")]
    title: Option<String>,
    /// The size of the boards, where they do not show it
    #[arg(long, value_name = "N", value_parser = any_board_size, allow_negative_numbers = true)]
    size: Option<usize>,
    /// Read only this notation, and pass over everything else
    #[arg(long, value_name = "NOTATION", ignore_case = true)]
    from: Option<Notation>,
    /// Show only the first D diagonals of a CSPLib file as blocked [default: all]
    #[arg(long, value_name = "D", allow_negative_numbers = true)]
    diagonals: Option<usize>,
    /// Number rows and columns from 1: on the edges, and in boards that do not show their base
    #[arg(long)]
    one_based: bool,
}

pub fn run(Arguments { file, output, title, size, from, diagonals, one_based }: Arguments) -> Outcome {
    let watchdog = Watchdog::for_timeout_and_signals(None)?;
    let mut reader =
        Reader::new(input::open(file.as_deref())?).size(size).one_based(one_based).notation(from);
    let mut entries = reader.by_ref().peekable();
    let (mut gallery, mut sheet) = (
        Gallery::new(LineOutput::new()),
        title.map_or_else(Sheet::new, |title| Sheet::new().heading(&title)),
    );
    let mut boards = 0;
    while let Some(entry) = entries.next() {
        input::ensure_running(&watchdog)?;
        let (_, board) = entry.inspect_err(|_| drop(gallery.finish()))?;
        let board = with_diagonals(board, diagonals)?;
        let picture = Picture::new(&board).one_based(one_based);
        boards += 1;
        match output {
            None => gallery.add(&picture)?,
            Some(_) if boards == 1 && entries.peek().is_none() => sheet.add(&picture, "")?,
            Some(_) => sheet.add(&picture, &boards.to_string())?,
        }
    }
    input::ensure_running(&watchdog)?;
    if let Some(line) = reader.possible_rule() {
        note(format_args!("line {line} is passed over, so any rule that it states is not drawn"));
    }
    match output {
        _ if boards == 0 => Err(Error::NoBoard(false).into()),
        None => gallery.finish(),
        Some(path) => output::write(&path, &sheet.svg()),
    }
}
