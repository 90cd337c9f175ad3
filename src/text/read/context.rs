//! What is known of the text as a whole, and how that turns numbers into boards.

use super::found::{Fault, SMALLEST};
use super::notation::Notation;
use super::numbers::{FREE, OUT_OF_RANGE, base_of_all_columns, count_up};
use crate::board::Board;
use crate::common::Square;
use crate::text::base::infer_base;

/// What the boards are read for, which decides how much may be left open.
#[derive(Clone, Copy, Default, PartialEq)]
pub enum Purpose {
    /// Only the queens matter.
    Answers,
    /// A board that lacks queens may go on to be completed.
    #[default]
    Any,
    Puzzle,
}

/// What lists have before their first column.
#[derive(Clone, Copy, Default, PartialEq)]
pub enum Lead {
    #[default]
    Nothing,
    /// Their own number, which is at least `next`, as from a spreadsheet. `len` includes it.
    Number { next: u32, len: usize },
    /// Always this, as from an array whose place 0 is unused.
    Unused(u32),
}

/// A board, and the number of its first column if it has numbers.
pub type Settled = Result<(Board, Option<u32>), Fault>;

#[derive(Clone, Default)]
pub struct Context {
    pub purpose: Purpose,
    pub one_based: bool,
    /// The size that the user gives.
    pub given_size: Option<usize>,
    /// From a line such as `n = 8`.
    pub stated_size: Option<usize>,
    /// That of the last board, or from a title such as `8 queens`.
    pub likely_size: Option<usize>,
    /// That of most boards at the start of the text.
    pub usual_size: Option<usize>,
    /// For each notation, the base of the boards that do not show theirs.
    pub bases: [Option<u32>; Notation::ALL.len()],
    /// Whether a board that shows another base is refused.
    pub has_one_base: bool,
    pub lead: Lead,
    /// That of most grids at the start of the text.
    pub grid_size: Option<usize>,
    /// That of the last board.
    pub last_notation: Option<Notation>,
}

impl Context {
    pub fn size(&self) -> Option<usize> {
        self.given_size.or(self.stated_size)
    }

    /// Whether other boards, or the user, speak for this size.
    pub fn expects(&self, n: usize) -> bool {
        [self.size(), self.likely_size, self.usual_size].contains(&Some(n))
    }

    /// Whether a list beside grids is far too long for them, and padded. That is a program's working array.
    pub fn is_a_working_array(&self, list: &[u32]) -> bool {
        let padding = self.grid_size.and_then(|n| list.get(n + 1..)).unwrap_or_default();
        !padding.is_empty() && padding.iter().all(|&item| item == 0 || item == FREE)
    }

    /// Takes the [`Lead`] off a list, and says whether it had one.
    pub fn drop_lead(&mut self, list: &mut Vec<u32>) -> bool {
        match &mut self.lead {
            Lead::Number { next, len } if list[0] == *next || list.len() == *len && list[0] > *next => {
                *next = list[0].saturating_add(1)
            }
            Lead::Unused(lead)
                if list[0] == *lead && self.given_size.or(self.stated_size) == Some(list.len() - 1) => {}
            _ => return false,
        }
        list.remove(0);
        true
    }

    /// The column of each row's queen. With a known size, they may be the first rows only.
    pub fn columns(&mut self, columns: &[u32], notation: Notation) -> Settled {
        let n = self.size().unwrap_or(0).max(columns.len());
        let (least, most) = extremes(columns.iter().copied().filter(|&column| column != FREE));
        let is_all_from_0 = || columns.len() == n && base_of_all_columns(columns) == Some(0);
        let base = match (least, most as usize) {
            (0, most) if self.one_based && most <= n && !is_all_from_0() => 1,
            (0, most) if most == n => {
                let reason = format!("this list of {} has both 0 and {n}", columns.len());
                return Err(Fault::new(reason).settled_by("one_based"));
            }
            _ => self.base(least, most, n, notation)?,
        };
        // The usual case, which knows its length and so is much quicker.
        if least >= base && !columns.contains(&FREE) {
            let queens =
                columns.iter().enumerate().map(|(row, column)| Square::new(row as u32, column - base));
            return Ok((Board::new(n)?.with_queens(queens)?, Some(base)));
        }
        let is_placed = |&(_, &column): &(u32, &u32)| column != FREE && column >= base;
        let queens =
            (0..).zip(columns).filter(is_placed).map(|(row, column)| Square::new(row, column - base));
        Ok((Board::new(n)?.with_queens(queens)?, Some(base)))
    }

    /// Rows and columns in turn.
    pub fn pairs(&mut self, numbers: &mut [u32]) -> Settled {
        let (mut least, mut most) = extremes(numbers.iter().copied());
        let queens = numbers.len() / 2;
        if (least, most as usize) == (0, queens)
            && queens >= SMALLEST
            && self.size().is_none_or(|n| n == queens)
        {
            count_both_alike(numbers);
            (least, most) = extremes(numbers.iter().copied());
        }
        let n = self.size_for(queens, most.saturating_add(u32::from(least == 0)), None)?;
        let base = self.base(least, most, n, Notation::Pairs)?;
        let queens = numbers.as_chunks().0.iter().map(|[row, column]| Square::new(row - base, column - base));
        Ok((Board::new(n)?.with_queens(queens)?, Some(base)))
    }

    /// Ranks and files in turn.
    pub fn algebraic(&mut self, numbers: &[u32]) -> Settled {
        let (least, most) = extremes(numbers.iter().copied());
        let n = self.size_for(numbers.len() / 2, most, Some(8))?;
        if least == 0 || most as usize > n {
            let reason = format!("a square is off the {n} by {n} board, whose ranks go from 1 to {n}");
            return Err(Fault::new(reason).settled_by("size"));
        }
        let board = Board::new(n)?;
        let queens = numbers.as_chunks().0.iter().map(|[rank, file]| Square::new(n as u32 - rank, file - 1));
        Ok((board.with_queens(queens)?.in_reading_order(), None))
    }

    /// The size of a board with so many `queens`, which needs so many `lines` at least.
    fn size_for(&self, queens: usize, lines: u32, usual: Option<usize>) -> Result<usize, Fault> {
        let fits = |n: &usize| lines as usize <= *n;
        // A few pairs are a whole board only if nothing speaks for a larger one.
        let full = Some(queens).filter(|&n| n >= SMALLEST || self.likely_size.is_none());
        let mut sizes = [self.size(), full, self.likely_size, usual].into_iter().flatten();
        sizes.find(fits).or(self.size()).ok_or_else(|| {
            Fault::new("these queens do not fill a board, so its size is not clear").settled_by("size")
        })
    }

    /// Whether the numbers from `least` to `most` count from 0 or from 1.
    fn base(&mut self, least: u32, most: u32, n: usize, notation: Notation) -> Result<u32, Fault> {
        if u64::from(most) + u64::from(least == 0) > n as u64 {
            return Err(if most >= OUT_OF_RANGE {
                Fault::new(format!("a negative or huge number is off the {n} by {n} board"))
            } else {
                Fault::new(format!("{most} is off the {n} by {n} board")).settled_by("size")
            });
        }
        let usual = &mut self.bases[notation as usize];
        match (infer_base(least, most, n), *usual) {
            (Some(base), Some(usual)) if self.has_one_base && base != usual => {
                Err(Fault::new(format!("this board counts from {base}, but the others count from {usual}")))
            }
            (Some(base), _) => Ok(*usual.insert(base)),
            (None, _) => Ok(if self.one_based { 1 } else { usual.unwrap_or(0) }),
        }
    }
}

pub fn extremes(numbers: impl Iterator<Item = u32>) -> (u32, u32) {
    numbers.fold((u32::MAX, 0), |(least, most), number| (least.min(number), most.max(number)))
}

/// Many programs number the queens from 1 but their columns from 0, or the other way round. If one
/// side of the pairs only counts up, this gives it the base of the other.
fn count_both_alike(numbers: &mut [u32]) {
    let side = |side: usize| numbers[side..].iter().step_by(2).copied().collect::<Vec<_>>();
    if let Some(side) = (0..2).find(|&index| numbers[index] <= 1 && count_up(&side(index))) {
        let (old, new) = (numbers[side], 1 - numbers[side]);
        numbers[side..].iter_mut().step_by(2).for_each(|number| *number = *number + new - old);
    }
}
