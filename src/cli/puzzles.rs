//! `queens puzzle`.

use crate::arguments::{Machine, Timeout, size_up_to};
use crate::gallery::drawing;
use crate::line_output::LineOutput;
use crate::outcome::{Failure, Outcome, note};
use crate::pacing::Verbosity;
use crate::reporter::Reporter;
use crate::watchdog::Watchdog;
use crate::wording::plural;
use queens::{Board, Difficulty, Error, MAX_PUZZLE, Picture, Puzzles, RatedPuzzle, Shortfall, Square};
use std::cell::RefCell;
use std::io::{self, IsTerminal, Write};

const PUZZLES_PER_WRITE: usize = 256;

const EXAMPLES: &str = "\
Examples:
  queens puzzle 8                                        One to solve
  queens puzzle 10 --difficulty hard --blocks            With blocked squares in place of some queens
  queens puzzle 20 --count 100000 --format json          A data set, with answers
  queens puzzle 8 --count 12 --seed 1 | queens draw -o sheet.svg
  queens puzzle 8 --count 12 --seed 1 --answers | queens draw -o answers.svg";

/// Make puzzles that have exactly one answer, and no given queen to spare
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Arguments {
    /// The size of the board
    #[arg(value_parser = |text: &str| size_up_to(text, MAX_PUZZLE), allow_negative_numbers = true)]
    n: usize,
    /// Make this many. No two are rotations or reflections of each other
    #[arg(long, value_name = "K", default_value_t = 1, allow_negative_numbers = true)]
    count: u64,
    /// Make the same puzzles as any other run with this seed [default: a random one, which is reported]
    #[arg(long, value_name = "S", allow_negative_numbers = true)]
    seed: Option<u64>,
    /// Give exactly this many queens
    #[arg(long, value_name = "G", allow_negative_numbers = true)]
    given: Option<usize>,
    /// Let --given be more queens than the puzzle needs
    #[arg(long, requires = "given")]
    spare_queens: bool,
    /// Block squares in place of some queens
    #[arg(long)]
    blocks: bool,
    /// Make only puzzles that take this much guessing
    #[arg(long, value_name = "LEVEL", value_enum, ignore_case = true)]
    difficulty: Option<Difficulty>,
    /// How to write each puzzle
    #[arg(long, value_enum, default_value_t, ignore_case = true)]
    format: PuzzleFormat,
    /// Show each puzzle solved
    #[arg(long)]
    answers: bool,
    /// Number rows and columns from 1
    #[arg(long)]
    one_based: bool,
    #[command(flatten)]
    timeout: Timeout,
    #[command(flatten)]
    machine: Machine,
    #[command(flatten)]
    verbosity: Verbosity,
}

#[derive(Clone, Copy, Default, PartialEq, clap::ValueEnum)]
enum PuzzleFormat {
    /// Drawn under a title that gives the difficulty. `queens draw` reads it
    #[default]
    Board,
    /// A bare grid of `.`, `Q` and `#`, with a blank line between puzzles. `queens draw` reads it
    Grid,
    /// An object on each line, with the answer and the difficulty
    Json,
}

pub fn run(arguments: Arguments) -> Outcome {
    let Arguments { n, count, given, spare_queens, format, answers, one_based, timeout, .. } = arguments;
    let watchdog = Watchdog::for_timeout_and_signals(timeout.timeout)?;
    let seed = arguments.seed.unwrap_or_else(|| {
        let seed = fastrand::u32(..);
        note(format_args!("using --seed {seed}"));
        seed.into()
    });
    let reporter = RefCell::new(Reporter::new(arguments.verbosity));
    let mut puzzles = Puzzles::new(n)?
        .count(count)
        .seed(seed)
        .blocks(arguments.blocks)
        .spare_queens(spare_queens)
        .keep_trying(timeout.timeout.is_some())
        .options(arguments.machine.options())
        .stop_on(&watchdog.stop())
        .on_event(|event| reporter.borrow_mut().hear(event));
    if let Some(given) = given {
        puzzles = puzzles.given(given);
    }
    if let Some(difficulty) = arguments.difficulty {
        puzzles = puzzles.difficulty(difficulty);
    }
    let mut stdout = LineOutput::new();
    let mut writer =
        PuzzleWriter { output: Vec::new(), format, shows_answers: answers, one_based, written: 0 };
    let outcome = puzzles.for_each_batch(|batch| {
        if io::stdout().is_terminal() {
            reporter.borrow_mut().clear();
        }
        // Each write holds whole puzzles, so that none is cut if the process is ended.
        batch.chunks(PUZZLES_PER_WRITE).try_for_each(|puzzles| {
            writer.output.clear();
            puzzles.iter().try_for_each(|puzzle| writer.add(puzzle))?;
            stdout.write_all(&writer.output).map_err(Error::Output)
        })
    });
    reporter.borrow_mut().clear();

    if matches!(outcome, Err(Error::Stopped)) {
        note(format_args!("made {} of {}", writer.written, plural(count, "puzzle")));
    }
    let Some(shortfall) = outcome.map_err(|error| watchdog.explain(error))? else { return Ok(()) };
    // Whoever asks for that many queens probably wants an easy puzzle, and not a minimal one.
    let wants_many =
        writer.written == 0 && !spare_queens && given.is_some_and(|given| 2 * given >= n && n > 3);
    let advice =
        if wants_many { "; --spare-queens allows more given queens than a puzzle needs" } else { "" };
    Err(match shortfall {
        Shortfall::NoMoreExist { .. } => Failure::answer_is_no(format_args!("{shortfall}{advice}")),
        Shortfall::GaveUp { .. } => {
            Failure::unfinished(format_args!("{shortfall}; --timeout S keeps trying for S seconds{advice}"))
        }
    })
}

struct PuzzleWriter<W> {
    output: W,
    format: PuzzleFormat,
    shows_answers: bool,
    one_based: bool,
    written: u64,
}

impl<W: Write> PuzzleWriter<W> {
    fn add(&mut self, puzzle: &RatedPuzzle) -> queens::Result<()> {
        self.written += 1;
        let solved =
            self.shows_answers.then(|| puzzle.board.filled(puzzle.answer.iter().copied())).transpose()?;
        match self.format {
            PuzzleFormat::Json => self.json(puzzle),
            _ => self.board(puzzle, solved.as_ref().unwrap_or(&puzzle.board)),
        }
        .map_err(Error::Output)
    }

    fn board(&mut self, puzzle: &RatedPuzzle, board: &Board) -> io::Result<()> {
        if self.written > 1 {
            writeln!(self.output)?;
        }
        if self.format == PuzzleFormat::Board {
            let title = if self.shows_answers { "Answer" } else { "Puzzle" };
            writeln!(self.output, "{title} {} ({})", self.written, puzzle.rating.difficulty())?;
            // A board that is too large to draw gets a bare grid.
            if let Some((lines, _)) = drawing(&Picture::new(board).one_based(self.one_based), 0) {
                return lines.iter().try_for_each(|line| writeln!(self.output, "{line}"));
            }
        }
        let n = board.n();
        let mut grid = (". ".repeat(n.saturating_sub(1)) + ".\n").repeat(n).into_bytes();
        for (squares, mark) in [(board.queens(), b'Q'), (board.blocked(), b'#')] {
            squares
                .iter()
                .for_each(|square| grid[2 * (square.row as usize * n + square.column as usize)] = mark);
        }
        self.output.write_all(&grid)
    }

    /// Field by field, as building a `serde_json::Value` takes longer than making a small puzzle.
    fn json(&mut self, RatedPuzzle { board, answer, rating, .. }: &RatedPuzzle) -> io::Result<()> {
        let (base, output) = (u32::from(self.one_based), &mut self.output);
        let pairs = |squares: &[Square]| -> Vec<_> {
            squares
                .iter()
                .map(|square| square.numbered_from(base))
                .map(|square| [square.row, square.column])
                .collect()
        };
        let stated_base = if self.one_based { r#""base":1,"# } else { "" };
        write!(output, r#"{{"n":{},{stated_base}"queens":"#, board.n())?;
        serde_json::to_writer(&mut *output, &pairs(board.queens()))?;
        output.write_all(br#","blocked":"#)?;
        serde_json::to_writer(&mut *output, &pairs(board.blocked()))?;
        output.write_all(br#","answer":"#)?;
        serde_json::to_writer(&mut *output, &answer.iter().map(|column| column + base).collect::<Vec<_>>())?;
        writeln!(output, r#","difficulty":"{}","guesses":{}}}"#, rating.difficulty(), rating.guesses)
    }
}
