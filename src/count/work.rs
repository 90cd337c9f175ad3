//! All the units of one count, whatever its board.
//!
//! Checkpoints record unit numbers, so the choice of a method may not depend on tuning.

use super::branches::{self, Branches};
use super::plan::{Edition, Plan, Unit};
use crate::board::{MAX_N, Puzzle, RowMasks};
use crate::common::Square;
use crate::search::Squares;

/// Below this, some colour can have too few queens for a join.
const SMALLEST_SPLIT: usize = 14;
/// Below this many nodes, a search is done before a plan could be made.
const FEWEST_NODES_TO_SPLIT: f64 = 3e6;
/// Each blocked square that is subtracted costs about a fifth of a count without symmetry.
const MOST_SUBTRACTED: usize = 3;

pub enum Work {
    Tiles(Terms),
    Branches(Branches),
}

/// Counts by the colour split, of which all but the first are subtracted. Their units follow each other.
pub struct Terms(Vec<Plan>);

impl Work {
    pub fn of_empty(n: usize, edition: Edition) -> Work {
        Work::Tiles(Terms(vec![Plan::new(n, edition)]))
    }

    pub fn of_puzzle(puzzle: &Puzzle, squares: &Squares, edition: Edition) -> Work {
        let nodes = branches::nodes(squares);
        let masks =
            puzzle.row_masks().filter(|_| puzzle.n >= SMALLEST_SPLIT && nodes >= FEWEST_NODES_TO_SPLIT);
        // From n = 15 to 32, a search takes about as long over a node as the colour split over a cell.
        match masks.map(|masks| Terms::of_puzzle(puzzle, masks, edition)) {
            Some(terms) if terms.cells() < nodes => Work::Tiles(terms),
            _ => Work::Branches(Branches::new(squares, nodes)),
        }
    }

    pub fn units(&self) -> u64 {
        match self {
            Work::Tiles(terms) => terms.0.iter().map(Plan::units).sum(),
            Work::Branches(branches) => branches.units(),
        }
    }

    /// Changes if any unit does.
    pub fn identity(&self) -> u32 {
        match self {
            Work::Tiles(terms) => {
                terms.0.iter().fold(0, |identity: u32, plan| identity.rotate_left(1) ^ plan.identity())
            }
            Work::Branches(branches) => branches.identity(),
        }
    }
}

impl Terms {
    /// Blocked squares spoil the symmetry. With few of them, it is cheaper to count the empty board,
    /// less the solutions that use the first, less those that use the second but not the first ...
    fn of_puzzle(puzzle: &Puzzle, masks: RowMasks, edition: Edition) -> Terms {
        let n = puzzle.n;
        if !puzzle.queens.is_empty() || puzzle.has_blocked_lines || puzzle.blocked.len() > MOST_SUBTRACTED {
            return Terms(vec![Plan::of_squares(n, masks, edition)]);
        }
        let using = |(index, &queen): (usize, &Square)| {
            let mut masks = [0; MAX_N];
            for square in
                (0..n as u32).flat_map(|row| (0..n as u32).map(move |column| Square::new(row, column)))
            {
                if square == queen || !square.attacks(queen) && !puzzle.blocked[..index].contains(&square) {
                    masks[square.row as usize] |= 1 << square.column;
                }
            }
            Plan::of_squares(n, masks, edition)
        };
        Terms(
            [Plan::new(n, edition)].into_iter().chain(puzzle.blocked.iter().enumerate().map(using)).collect(),
        )
    }

    pub fn plans(&self) -> &[Plan] {
        &self.0
    }

    fn cells(&self) -> f64 {
        self.0.iter().map(Plan::cells).sum()
    }

    /// Negates the `subtotal` of a unit that is subtracted, in two's complement.
    pub fn apply_sign(&self, unit: u64, subtotal: u128) -> u128 {
        if unit < self.0[0].units() { subtotal } else { subtotal.wrapping_neg() }
    }

    pub fn unit(&self, mut unit: u64) -> Unit<'_> {
        let mut term = 0;
        while let Some(later) = unit.checked_sub(self.0[term].units()) {
            (unit, term) = (later, term + 1);
        }
        self.0[term].unit(unit)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::board::Board;
    use crate::common::{Options, Stop};
    use crate::count::cpu::Cpu;
    use crate::count::tile::WEIGHT_SCALE;
    use crate::count::workers::Backend;
    use crate::{Count, Solve};

    /// Left to itself, a count takes the split on such boards only when that takes minutes.
    #[test]
    fn the_split_of_a_large_board_equals_the_search() {
        let (mut random, stop) = (fastrand::Rng::with_seed(1), Stop::new());
        for n in [23, 26, 31, 32] {
            let empty = Board::new(n).unwrap();
            let solution = Solve::new(&empty).seed(1).run().unwrap().unwrap();
            let board = empty.with_queens(random.choose_multiple((0..).zip(solution), n - 15)).unwrap();
            let (plan, cpu) = (
                Plan::of_squares(n, Puzzle::new(&board).unwrap().row_masks().unwrap(), Edition::CURRENT),
                Cpu::new(n, &Options::default()),
            );
            let mut worker = cpu.worker(0, &stop).unwrap();
            let subtotal: u128 =
                (0..plan.units()).map(|unit| worker.subtotal(&plan.unit(unit)).unwrap()).sum();
            assert_eq!(subtotal, WEIGHT_SCALE * Count::of(&board).total().unwrap(), "n = {n}");
        }
    }
}
