//! The textbook local search: start with a queen in every row, and repair the attacks.

use super::repair::Repair;
use super::start::Start;
use crate::board::Board;
use crate::common::{Random, Result, Square};

/// A start is abandoned after this many moves for each queen. By then it nearly always goes in circles.
const MOVES_FOR_A_QUEEN: usize = 10;
const MOST_STARTS: usize = 20;

/// One run of min-conflicts. It finds at most one solution,
/// and cannot show that there is none.
///
/// ```
/// use queens::{Board, MinConflicts, Repair};
///
/// assert_eq!(MinConflicts::new(&Board::new(8)?, 1)?.steps.last(), Some(&Repair::Solved));
/// assert_eq!(MinConflicts::new(&Board::new(3)?, 1)?.steps.last(), Some(&Repair::GiveUp));
/// # Ok::<(), queens::Error>(())
/// ```
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct MinConflicts {
    /// All of them. Given queens never move.
    pub steps: Vec<Repair>,
}

impl MinConflicts {
    /// For the same boards as [`Trace::new`](crate::Trace::new). A `seed` gives the same run on any machine.
    pub fn new(board: &Board, seed: u64) -> Result<MinConflicts> {
        let Start { n, queens: given, is_blocked } = Start::new(board)?;
        let open_squares = |row| {
            (0..n)
                .filter(|column| !is_blocked[(row * n + column) as usize])
                .map(|column| Square::new(row, column))
                .collect()
        };
        let rows =
            (0..n).filter(|&row| given.iter().all(|queen| queen.row != row)).map(open_squares).collect();
        let mut run = Run { given, rows, random: Random::new(seed), steps: Vec::new() };
        let ending = run.go();
        run.steps.push(ending);
        Ok(MinConflicts { steps: run.steps })
    }

    /// How many times a queen was picked and moved.
    pub fn moves(&self) -> usize {
        self.steps.iter().filter(|step| matches!(step, Repair::Move(_))).count()
    }

    /// How many times it started again.
    pub fn restarts(&self) -> usize {
        self.steps.iter().filter(|&&step| step == Repair::Restart).count()
    }

    /// Whether it ends with a solution.
    pub fn is_solved(&self) -> bool {
        self.steps.last() == Some(&Repair::Solved)
    }
}

struct Run {
    given: Vec<Square>,
    /// For each row without a given queen, its squares that are not blocked.
    rows: Vec<Vec<Square>>,
    random: Random,
    steps: Vec<Repair>,
}

impl Run {
    /// Notes every step but the last, which it returns.
    fn go(&mut self) -> Repair {
        if self.rows.iter().any(Vec::is_empty) {
            return Repair::GiveUp;
        }
        for start in 0..MOST_STARTS {
            self.steps.extend((start > 0).then_some(Repair::Restart));
            let mut queens: Vec<_> =
                self.rows.iter().map(|squares| any_of(squares, &mut self.random)).collect();
            self.steps.extend(queens.iter().copied().map(Repair::Put));
            if self.repair(&mut queens) {
                return Repair::Solved;
            }
        }
        Repair::GiveUp
    }

    /// Returns whether the `queens` have become a solution.
    fn repair(&mut self, queens: &mut [Square]) -> bool {
        let mut moves_left = MOVES_FOR_A_QUEEN * queens.len();
        loop {
            let attackers = |square: Square| {
                let others = self.given.iter().chain(&*queens).filter(|queen| queen.row != square.row);
                others.filter(|queen| queen.attacks(square)).count()
            };
            let attacked: Vec<_> = (0..queens.len()).filter(|&index| attackers(queens[index]) > 0).collect();
            let best_squares = |index: usize| -> Vec<_> {
                let squares = self.rows[index].iter().copied();
                let fewest = squares.clone().map(attackers).min();
                squares.filter(|&square| Some(attackers(square)) == fewest).collect()
            };
            let none_can_move = attacked.iter().all(|&index| best_squares(index) == [queens[index]]);
            if none_can_move || moves_left == 0 {
                return attacked.is_empty();
            }
            let picked = any_of(&attacked, &mut self.random);
            let best = best_squares(picked);
            self.steps.push(Repair::Pick(queens[picked]));
            queens[picked] = any_of(&best, &mut self.random);
            self.steps.push(Repair::Move(queens[picked]));
            moves_left -= 1;
        }
    }
}

fn any_of<T: Copy>(items: &[T], random: &mut Random) -> T {
    items[random.below(items.len())]
}
