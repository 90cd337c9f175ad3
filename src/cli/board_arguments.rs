//! The board that `solve`, `list`, `count` and `explain` are asked about.

use crate::arguments::any_board_size;
use crate::constraints::Constraints;
use crate::outcome::{Failure, Outcome};
use queens::{Board, Contradiction};

#[derive(clap::Args)]
#[group(skip)]
pub struct BoardArguments {
    /// The size of the board. --board can stand for it
    #[arg(value_parser = any_board_size, allow_negative_numbers = true, required_unless_present_any = ["board", "size"])]
    n: Option<usize>,
    /// The same as N, as `check` and `draw` call it
    #[arg(long, value_name = "N", value_parser = any_board_size, conflicts_with = "n", hide = true)]
    size: Option<usize>,
    #[command(flatten)]
    constraints: Constraints,
    /// Number rows and columns from 1
    #[arg(long)]
    pub one_based: bool,
}

impl BoardArguments {
    pub fn board(&self) -> Outcome<Board> {
        let n = self.n.or(self.size);
        let start = self
            .constraints
            .file(n, self.one_based)?
            .map_or_else(|| Board::new(n.unwrap_or_default()), Ok)?;
        self.constraints.added_to(start, self.one_based)
    }

    /// The answer "no", if the board shows it without a search.
    pub fn contradiction(&self, board: &Board) -> Option<Failure> {
        let base = self.one_based.into();
        let reason = match board.contradiction()? {
            Contradiction::Attack(pair) => format!("the given queens {}", pair.describe(base)),
            Contradiction::Blocked(queen) => {
                format!("the given queen {} is on a blocked square", queen.numbered_from(base))
            }
        };
        Some(Failure::answer_is_no(format_args!("there is no solution: {reason}")))
    }

    pub fn no_solution(&self, board: &Board) -> Failure {
        self.contradiction(board).unwrap_or_else(|| {
            let place =
                if board.is_empty() { format!("for n = {}", board.n()) } else { "on this board".into() };
            Failure::answer_is_no(format_args!("there is no solution {place}"))
        })
    }
}
