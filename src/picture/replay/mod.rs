//! The page that replays the textbook methods. It only shows the steps that it is given.

use super::markup::escaped;
use super::page;
use crate::board::Board;
use crate::common::{Result, Square};
use crate::trace::{Action, Method, MinConflicts, Repair, Trace, brute_force_steps};

/// The sizes that are set side by side at the foot of the page.
const COMPARED: std::ops::RangeInclusive<usize> = 4..=10;

/// One web page that steps through the search of a board, and needs no other file and no network.
///
/// ```
/// let replay = queens::Replay::new(&queens::Board::new(4)?)?;
/// assert!(replay.html("Four queens", false)?.contains("<h1>Four queens</h1>"));
/// # Ok::<(), queens::Error>(())
/// ```
pub struct Replay {
    board: Board,
    /// The steps of backtracking.
    pub backtracking: Trace,
    /// The steps of brute force.
    pub brute_force: Trace,
    /// The steps of min-conflicts.
    pub min_conflicts: MinConflicts,
}

impl Replay {
    /// Runs all three methods, on a board that [`Trace::new`] takes.
    pub fn new(board: &Board) -> Result<Replay> {
        Replay::seeded(board, 0)
    }

    /// The same, with the run of min-conflicts that this `seed` gives.
    pub fn seeded(board: &Board, seed: u64) -> Result<Replay> {
        Ok(Replay {
            board: board.clone(),
            backtracking: Trace::new(board, Method::Backtracking)?,
            brute_force: Trace::new(board, Method::BruteForce)?,
            min_conflicts: MinConflicts::new(board, seed)?,
        })
    }

    /// The text of the page.
    pub fn html(&self, title: &str, one_based: bool) -> Result<String> {
        let page = page::assembled(include_str!("page.html"), "", &[include_str!("main.js")]);
        // The user's title goes in last, so that no part of it is taken for a placeholder.
        Ok(page.replace("{{data}}", &self.json(one_based)?).replace("{{title}}", &escaped(title)))
    }

    /// The steps, for the scripts of this version's pages. `data.js` gives the types.
    #[doc(hidden)]
    pub fn json(&self, one_based: bool) -> Result<String> {
        let n = self.board.n() as u32;
        let as_json = |squares: Vec<Square>| {
            format!("{:?}", squares.iter().map(|square| [square.row, square.column]).collect::<Vec<_>>())
        };
        let all = (0..n * n).map(|index| Square::new(index / n, index % n));
        let given = as_json(all.clone().filter(|square| self.board.queens().contains(square)).collect());
        let blocked = as_json(all.filter(|&square| self.board.is_blocked(square)).collect());
        let total = |steps: Option<f64>| steps.map_or("null".into(), |steps| format!("{steps:e}"));
        let traces = [&self.backtracking, &self.brute_force].map(|trace| {
            let steps: String = trace.steps.iter().flat_map(encoded_step).collect();
            format!(r#"{{"steps":"{steps}","total":{}}}"#, total(trace.total_steps))
        });
        let compared = COMPARED.map(|n| {
            let backtracking = Trace::new(&Board::new(n)?, Method::Backtracking)?.total_steps;
            Ok(format!("[{n},{},{}]", total(backtracking), total(Some(brute_force_steps(n * n, n)))))
        });
        Ok(format!(
            r#"{{"n":{n},"base":{},"given":{given},"blocked":{blocked},"mostCounted":{},"compared":[{}],"traces":[{}],"repairs":"{}"}}"#,
            u8::from(one_based),
            Trace::MOST_COUNTED,
            compared.collect::<Result<Vec<_>>>()?.join(","),
            traces.join(","),
            self.min_conflicts.steps.iter().flat_map(encoded_repair).collect::<String>(),
        ))
    }
}

fn encoded_step(&(square, action): &(Square, Action)) -> impl Iterator<Item = char> {
    match action {
        Action::Place => encoded('P', square, [0; 2]),
        Action::TakeBack => encoded('T', square, [0; 2]),
        Action::Attack(queens) => encoded('A', square, queens),
        Action::Blocked => encoded('B', square, [0; 2]),
        Action::Solution => encoded('S', square, [0; 2]),
        Action::Repeat => encoded('R', square, [0; 2]),
    }
}

fn encoded_repair(&repair: &Repair) -> impl Iterator<Item = char> {
    let nowhere = Square::new(0, 0);
    let (letter, square) = match repair {
        Repair::Put(square) => ('P', square),
        Repair::Pick(square) => ('C', square),
        Repair::Move(square) => ('M', square),
        Repair::Restart => ('R', nowhere),
        Repair::Solved => ('S', nowhere),
        Repair::GiveUp => ('G', nowhere),
    };
    encoded(letter, square, [0; 2])
}

/// Five characters a step: a `letter`, then its row, its column and two attackers in base 36.
fn encoded(letter: char, square: Square, [first, second]: [usize; 2]) -> impl Iterator<Item = char> {
    let numbers = [square.row, square.column, first as u32, second as u32];
    std::iter::once(letter).chain(numbers.into_iter().filter_map(|number| char::from_digit(number, 36)))
}
