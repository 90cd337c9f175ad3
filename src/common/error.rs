//! Everything that can go wrong.

use super::direction::Direction;
use super::instruction_set::InstructionSet;
use super::shard::Shard;
use super::square::Square;
use std::io;
use std::path::PathBuf;

/// A result whose error is [`Error`].
pub type Result<T> = std::result::Result<T, Error>;

/// Why a call failed. Each message is one line that names the cause.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The board is too large for what was asked.
    #[error("n = {n} is too large: the limit is {limit}")]
    TooLarge {
        /// The board's size.
        n: usize,
        /// The largest that would do.
        limit: usize,
    },
    /// A square is not on its board.
    #[error("{square} is off the {n} by {n} board")]
    OffBoard {
        /// The square.
        square: Square,
        /// The board's size.
        n: usize,
    },
    /// A line is not on its board.
    #[error("the {n} by {n} board has no {direction} {line}")]
    NoSuchLine {
        /// The kind of line.
        direction: Direction,
        /// Its number.
        line: usize,
        /// The board's size.
        n: usize,
    },
    /// A puzzle has too many free rows for a complete search.
    #[error("{rows} free rows are too many to count or list: the limit is {limit}")]
    TooManyFreeRows {
        /// How many it has.
        rows: usize,
        /// The most that would do.
        limit: usize,
    },
    /// A format that shows every square was asked of a huge board.
    #[error("n = {n} is too large for a format that shows every square: the limit is {limit}")]
    GridTooLarge {
        /// The board's size.
        n: usize,
        /// The largest that would do.
        limit: usize,
    },
    /// Something works on empty boards only.
    #[error("{0} need an empty board, with no given queens and nothing blocked")]
    NeedsEmptyBoard(
        /// What was asked for.
        &'static str,
    ),
    /// A request has settings that are impossible, alone or together.
    #[error("{0}")]
    BadRequest(
        /// Which setting, and why.
        String,
    ),
    /// A sheet can take no more boards.
    #[error("too many boards for one sheet: the limit for boards of this size is {0}")]
    SheetIsFull(
        /// How many it has.
        usize,
    ),
    /// A search was to be traced on a board that has all its queens.
    #[error("nothing to replay: the board is already complete")]
    NothingToTrace,
    /// A search was to be traced on a board that has a [`Board::contradiction`](crate::Board::contradiction).
    #[error("nothing to replay: a given queen is attacked or blocked, so there is no solution")]
    Contradictory,
    /// The text of boards could not be read.
    #[error("cannot read the input: {0}")]
    Input(io::Error),
    /// Some text looks like a board, but is faulty.
    #[error("line {line}: {reason}")]
    Unreadable {
        /// Where, from 1.
        line: u64,
        /// What is wrong.
        reason: String,
    },
    /// Some text looks like a board, but needs a setting to be read.
    #[error("line {line}: {reason}{}", if text.is_empty() { String::new() } else { format!(": `{text}`") })]
    Unclear {
        /// Where, from 1.
        line: u64,
        /// The start of that line, or nothing if the cause is the whole text.
        text: String,
        /// What is unclear.
        reason: String,
        /// What would settle it: the [`Reader`](crate::Reader)'s `"size"`, `"one_based"` or `"notation"`,
        /// or `"read_puzzle"` in place of a reader.
        setting: &'static str,
    },
    /// Some text holds no board.
    #[error("found no board{}", if *.0 { ", only a number" } else { "" })]
    NoBoard(
        /// Whether it holds a number on a line of its own, which could be a count or a board of one square.
        bool,
    ),
    /// The work needs more memory than there is.
    #[error("not enough memory: that would take {}", amount(*.0))]
    OutOfMemory(
        /// The bytes that it needs.
        u64,
    ),
    /// The processor lacks the instructions that were asked for.
    #[error("this processor does not have the {0} instructions")]
    MissingInstructions(InstructionSet),
    /// The system would not start a thread.
    #[error("cannot start a thread: {0}")]
    Thread(io::Error),
    /// The solutions could not be written.
    #[error("cannot write the output: {0}")]
    Output(io::Error),
    /// A shard is not `I/K` within the limits.
    #[error("a shard is I/K, with I from 1 to K and K at most {}", Shard::MOST)]
    BadShard,
    /// A checkpoint could not be opened, read or written.
    #[error("cannot use {}: {cause}", path.display())]
    File {
        /// The checkpoint.
        path: PathBuf,
        /// What the system said.
        cause: io::Error,
    },
    /// The system has no folder for this user's automatic checkpoints.
    #[error("there is no home folder to save the count in")]
    NoStateFolder,
    /// A file is not a checkpoint that can be used here. It is left as it was.
    #[error("{} {reason}", path.display())]
    Refused {
        /// The file.
        path: PathBuf,
        /// What it is instead.
        reason: String,
    },
    /// Checkpoints give different subtotals for the same work.
    #[error("these files disagree about shard {shard}: {}", names(paths))]
    Disagreement {
        /// The shard that they record.
        shard: Shard,
        /// The files with a record of that work.
        paths: Vec<PathBuf>,
    },
    /// A count was asked to follow a plan that this version does not have for its board.
    #[error("this version has no plan {plan:08x} for n = {n}")]
    UnknownPlan {
        /// The board's size.
        n: usize,
        /// The identity that was asked for.
        plan: u32,
    },
    /// Two methods counted the same random cells differently. A cell is the smallest part of a count.
    #[error(
        "a spot check failed: {cells} random cells come to {found} in the count, but to {expected} by another \
         method, so this machine or this program is faulty"
    )]
    WrongCells {
        /// How many cells were compared.
        cells: u64,
        /// Their subtotal in the count.
        found: u128,
        /// Their subtotal in the check.
        expected: u128,
    },
    /// A recheck does not confirm a checkpoint.
    #[error(
        "{} records {} for piece {start} {end}, but counting it again gives {}",
        path.display(), recorded.cast_signed(), recounted.cast_signed()
    )]
    WrongPiece {
        /// The checkpoint.
        path: PathBuf,
        /// The piece's first position in its shard.
        start: u64,
        /// The position after its last.
        end: u64,
        /// The subtotal in the file.
        recorded: u128,
        /// The right subtotal.
        recounted: u128,
    },
    /// A count's subtotals, which are in twelfths of a solution, do not add up to a whole number.
    #[error("the subtotals add up to {}/12, which is no whole number, so one of them is wrong", .0.cast_signed())]
    NotWhole(u128),
    /// The total of an empty board contradicts the board's symmetries. It must be even from n = 2, and
    /// congruent modulo 8 to the number of solutions that a half turn maps to themselves.
    #[error(
        "the subtotals add up to an impossible total, so one of them is wrong: it is {actual} modulo {modulus}, \
         but the board's symmetries require {expected}"
    )]
    ImpossibleTotal {
        /// 2 or 8.
        modulus: u8,
        /// The total's remainder.
        actual: u8,
        /// The required remainder.
        expected: u8,
    },
    /// Every checkpoint that a merge was given is empty.
    #[error("none of the files holds any work")]
    NothingToMerge,
    /// wgpu was asked for, but the crate was built without its `gpu` feature; or a GPU was, in WebAssembly.
    #[error("this build has no support for Vulkan or Metal: build it with `--features gpu`")]
    BuiltWithoutGpu,
    /// No GPU, or no driver for one, was found.
    #[error(
        "no GPU found: an NVIDIA GPU needs its driver (libcuda) and must not be hidden by CUDA_VISIBLE_DEVICES; \
         any other needs Vulkan or Metal, and a build with `--features gpu`"
    )]
    NoGpu,
    /// A graphics card was asked for by a number that none has.
    #[error("there is no GPU {number}; this machine has {known}")]
    UnknownGpu {
        /// The number that was asked for.
        number: usize,
        /// The cards that there are.
        known: String,
    },
    /// A graphics card cannot do the work, or has stopped doing it.
    #[error("{name} failed: {reason}")]
    Gpu {
        /// Which card.
        name: String,
        /// What is wrong.
        reason: String,
    },
    /// A graphics card and the CPU counted the same cells differently.
    #[error("{name} gave a sum that the CPU does not confirm, so it may be faulty")]
    WrongSum {
        /// Which card.
        name: String,
    },
    /// The work's [`Stop`](crate::Stop) was set.
    #[error("stopped before the end")]
    Stopped,
}

impl Error {
    /// Whether a check has found a wrong result: a spot check, a recheck, or a check of the total.
    pub fn is_failed_check(&self) -> bool {
        matches!(
            self,
            Error::WrongCells { .. }
                | Error::WrongSum { .. }
                | Error::WrongPiece { .. }
                | Error::NotWhole(_)
                | Error::ImpossibleTotal { .. }
        )
    }
}

fn amount(bytes: u64) -> String {
    match bytes {
        ..1_000_000_000 => format!("{} MB", bytes.div_ceil(1_000_000)),
        _ => format!("{:.1} GB", bytes as f64 / 1e9),
    }
}

fn names(paths: &[PathBuf]) -> String {
    paths.iter().map(|path| path.display().to_string()).collect::<Vec<_>>().join(", ")
}
