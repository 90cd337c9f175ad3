//! A proof that a board has no solution, with the part of the board that it needs.

use super::proof::Proof;
use crate::board::Board;
use crate::check::Contradiction;
use crate::common::{Direction, Square, plural};

/// Why a board has no solution, from [`Solve::explain`](crate::Solve::explain).
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Refutation {
    /// Some of the board's queens, blocked squares and blocked lines, which already leave no solution.
    pub cause: Board,
    /// It is about the `cause`, and so holds for the whole board.
    pub proof: Proof,
}

impl Refutation {
    /// A sentence, in which rows and columns count from `base`.
    pub fn describe(&self, base: u32) -> String {
        let Refutation { cause, proof } = self;
        let parts = [
            (cause.queens().len(), "given queen"),
            (cause.blocked().len(), "blocked square"),
            (cause.blocked_lines().len(), "blocked line"),
        ];
        let parts: Vec<_> = parts
            .into_iter()
            .filter(|&(count, _)| count > 0)
            .map(|(count, noun)| plural(count as u64, noun))
            .collect();
        let cause = if parts.is_empty() {
            "on an empty board".into()
        } else {
            format!("with just {}", parts.join(" and "))
        };
        let reason = match proof {
            Proof::EmptyLine(direction, line) => {
                format!("{direction} {} has no free square", line + base as usize)
            }
            Proof::Weights(_) => "weights show that the missing queens have too few lines".into(),
            Proof::Moments => "the open diagonals lie too far from the centre".into(),
            Proof::Matching => "not even rooks would fit on the free squares".into(),
            Proof::Search { nodes } => format!("a complete search of {} finds none", plural(*nodes, "node")),
            Proof::Contradiction(contradiction) => contradiction.describe(base),
        };
        format!("there is no solution: {cause}, {reason}")
    }

    /// One line of JSON, as `queens solve --why` prints it.
    pub fn to_json(&self, one_based: bool) -> String {
        let base = usize::from(one_based);
        let list = |items: &mut dyn Iterator<Item = String>| items.collect::<Vec<_>>().join(",");
        let squares =
            |squares: &[Square]| {
                list(&mut squares.iter().map(|square| {
                    format!("[{},{}]", square.row as usize + base, square.column as usize + base)
                }))
            };
        // A diagonal's number is still that of its formula, from the shifted rows and columns.
        let name = |direction, line: usize| match direction {
            Direction::Row => format!(r#""row {}""#, line + base),
            Direction::Column => format!(r#""column {}""#, line + base),
            Direction::Rising => format!(r#""rising {}""#, line + 2 * base),
            Direction::Falling => format!(r#""falling {line}""#),
        };
        let proof = match &self.proof {
            Proof::Contradiction(Contradiction::Attack(_)) => r#""attack""#.into(),
            Proof::Contradiction(Contradiction::Blocked(_)) => r#""blocked-queen""#.into(),
            Proof::EmptyLine(direction, line) => {
                format!(r#""empty-line","line":{}"#, name(*direction, *line))
            }
            Proof::Weights(weights) => {
                let mut pairs = weights
                    .iter()
                    .map(|&(direction, line, weight)| format!("{}:{weight}", name(direction, line)));
                format!(r#""weights","weights":{{{}}}"#, list(&mut pairs))
            }
            Proof::Moments => r#""moments""#.into(),
            Proof::Matching => r#""matching""#.into(),
            Proof::Search { nodes } => format!(r#""search","nodes":{nodes}"#),
        };
        format!(
            r#"{{"n":{},"base":{base},"queens":[{}],"blocked":[{}],"blocked_lines":[{}],"proof":{proof}}}"#,
            self.cause.n(),
            squares(self.cause.queens()),
            squares(self.cause.blocked()),
            list(&mut self.cause.blocked_lines().iter().map(|&(direction, line)| name(direction, line))),
        )
    }
}
