//! What a parser finds, before the size and the base are settled.

use crate::board::Board;
use crate::common::Error;

/// No smaller board has a solution worth printing, so among words fewer numbers are no board.
pub const SMALLEST: usize = 4;

pub struct Found {
    /// The phrase that names it: the first, unless that only labels the columns.
    pub first: usize,
    /// How many phrases it takes. It is at least one, so that reading always moves on.
    pub len: usize,
    /// How many tokens of the first phrase come before the board.
    pub label: usize,
    /// If it is a grid, its marks for a queen and for an empty square, and what separates them.
    pub marks: [char; 3],
    pub shape: Result<BoardText, Fault>,
}

pub enum BoardText {
    /// The column of each row's queen.
    Columns(Vec<u32>),
    /// Row and column in turn.
    Pairs(Vec<u32>),
    /// Rank and file in turn, from 1.
    Algebraic(Vec<u32>),
    /// Boards that show their size. Several can stand side by side.
    Boards(Vec<Board>),
}

/// Why some text is not a board.
pub struct Fault {
    pub reason: String,
    /// What would settle it, as in [`Error::Unclear`](crate::Error::Unclear).
    pub setting: Option<&'static str>,
    /// Whether the text could well be something else, such as statistics. Then it is passed over,
    /// unless the program prints its boards like that.
    pub is_doubtful: bool,
}

impl Found {
    pub fn new(len: usize, shape: Result<BoardText, Fault>) -> Found {
        Found { first: 0, len: len.max(1), label: 0, marks: ['\0'; 3], shape }
    }
}

impl Fault {
    pub fn new(reason: impl Into<String>) -> Fault {
        Fault { reason: reason.into(), setting: None, is_doubtful: false }
    }

    /// For text that no parser can read.
    pub fn part_of_a_board() -> Fault {
        Fault::new("this looks like part of a board, but cannot be read").settled_by("notation")
    }

    pub fn settled_by(self, setting: &'static str) -> Fault {
        Fault { setting: Some(setting), ..self }
    }

    pub fn doubtful(self, is_doubtful: bool) -> Fault {
        Fault { is_doubtful, ..self }
    }
}

/// Drops the error's line number, which the reader supplies.
impl From<Error> for Fault {
    fn from(error: Error) -> Fault {
        match error {
            Error::Unreadable { reason, .. } => Fault::new(reason),
            Error::Unclear { reason, setting, .. } => Fault::new(reason).settled_by(setting),
            error => Fault::new(error.to_string()),
        }
    }
}
