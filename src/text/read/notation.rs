//! The ways to write a board.

use crate::common::Error;
use std::fmt;
use std::str::FromStr;

/// A way to write a board that the [`Reader`](crate::Reader) knows. Each example is the first
/// solution for n = 4.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
#[non_exhaustive]
pub enum Notation {
    /// A mark for each square: `.Q..`, `0 1 0 0`
    #[cfg_attr(feature = "cli", value(aliases = ["board", "leetcode"]))]
    Grid,
    /// The column of each row's queen: `1 3 0 2`, `[2, 4, 1, 3]`
    #[cfg_attr(feature = "cli", value(aliases = ["columns", "json"]))]
    List,
    /// The same with nothing between the columns: `2413`
    Digits,
    /// Row and column of each queen: `0,1 1,3 2,0 3,2`
    Pairs,
    /// Chess squares, with a1 at the bottom left: `b4 d3 a2 c1`
    Algebraic,
    /// The piece placement of FEN: `1Q2/3Q/Q3/2Q1`
    Fen,
    /// A SAT solver's model, with a variable for each square: `v -1 2 -3 -4 ...`
    Dimacs,
    /// The named values of a puzzle: `init = [[0, 1], [1, 3], [2, 0], [3, 2]]`
    Named,
}

impl Notation {
    /// Every notation.
    pub const ALL: &[Notation] = {
        use Notation::*;
        &[Grid, List, Digits, Pairs, Algebraic, Fen, Dimacs, Named]
    };

    /// Its name, in lower case.
    pub fn name(self) -> &'static str {
        ["grid", "list", "digits", "pairs", "algebraic", "fen", "dimacs", "named"][self as usize]
    }
}

impl fmt::Display for Notation {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(self.name())
    }
}

impl FromStr for Notation {
    type Err = Error;

    fn from_str(name: &str) -> Result<Notation, Error> {
        Notation::ALL.iter().copied().find(|notation| notation.name().eq_ignore_ascii_case(name)).ok_or_else(
            || {
                let names: Vec<_> = Notation::ALL.iter().map(|notation| notation.name()).collect();
                Error::BadRequest(format!("notation must be one of {}, not {name:?}", names.join(", ")))
            },
        )
    }
}
