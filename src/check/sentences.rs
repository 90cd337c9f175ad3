//! A board's faults in words. Rows and columns count from a `base`, which is 0 or 1.

use super::{Attack, Check, Contradiction, Verdict};
use crate::board::Board;
use crate::common::{Square, plural};

/// Of each kind of fault on one board.
const MOST_NAMED: usize = 10;

impl Attack {
    /// A sentence, in which rows and columns count from `base`.
    pub fn describe(self, base: u32) -> String {
        let [first, second] = self.queens.map(|queen| queen.numbered_from(base));
        if first == second {
            format!("two queens stand on {first}")
        } else {
            format!("{first} and {second} attack each other along a {}", self.along)
        }
    }
}

impl Contradiction {
    /// A sentence, in which rows and columns count from `base`.
    pub fn describe(self, base: u32) -> String {
        match self {
            Contradiction::Attack(attack) => attack.describe(base),
            Contradiction::Blocked(queen) => {
                format!("the queen on {} stands on a blocked square", queen.numbered_from(base))
            }
        }
    }
}

impl Check {
    /// The verdict on `board`, which should have size `n`, in one line: `partial: 5 of 8 queens`.
    pub fn summary(&self, board: &Board, n: usize) -> String {
        let (verdict, queens) = (self.verdict, |squares: &[Square]| plural(squares.len() as u64, "queen"));
        let summary = match verdict {
            Verdict::Partial => format!("{verdict}: {} of {} queens", board.queens().len(), board.n()),
            Verdict::Dropped => format!("{verdict}: {} of the puzzle", queens(&self.dropped)),
            Verdict::Blocked => format!("{verdict}: {} where none may stand", queens(&self.blocked)),
            Verdict::Attack => format!("{verdict}: {}", plural(self.attacking_pairs, "attacking pair")),
            Verdict::Solution | Verdict::WrongSize => verdict.to_string(),
        };
        if board.n() == n {
            summary
        } else {
            format!("{summary}, but for n = {} where n = {n} is wanted", board.n())
        }
    }

    /// A sentence for each of the first ten faults of each kind, in which rows and columns count from `base`.
    pub fn faults(&self, base: u32) -> impl Iterator<Item = String> {
        let attacks = self.attacks.iter().map(move |attack| attack.describe(base));
        let blocked = self
            .blocked
            .iter()
            .map(move |queen| format!("{} is a blocked square", queen.numbered_from(base)));
        let dropped = self
            .dropped
            .iter()
            .map(move |queen| format!("the given queen {} is gone", queen.numbered_from(base)));
        first_few(self.attacking_pairs, attacks)
            .chain(first_few(self.blocked.len() as u64, blocked))
            .chain(first_few(self.dropped.len() as u64, dropped))
    }
}

/// Names the first few of `all` the faults of one kind.
fn first_few(all: u64, faults: impl Iterator<Item = String>) -> impl Iterator<Item = String> {
    let rest = (all > MOST_NAMED as u64).then(|| format!("and {} more", all - MOST_NAMED as u64));
    faults.take(MOST_NAMED).chain(rest)
}
