//! What is left to do on a board: its free rows, columns and squares.

use super::{Bits, Board, MAX_N};
use crate::common::{Direction, Result, Square, memory};

/// A board whose queens are peaceful and stand on no blocked square.
#[derive(Clone, Debug)]
pub struct Puzzle {
    pub n: usize,
    /// By row.
    pub queens: Vec<Square>,
    taken_columns: Bits,
    /// The diagonals that are blocked, or have a queen.
    pub closed: Diagonals,
    /// In order.
    pub blocked: Vec<Square>,
    pub has_blocked_lines: bool,
}

/// For each row of a board up to [`MAX_N`], the columns where its queen may stand.
pub type RowMasks = [u32; MAX_N];

/// A set of diagonals.
#[derive(Clone, Debug)]
pub struct Diagonals {
    n: usize,
    pub rising: Bits,
    pub falling: Bits,
}

impl Diagonals {
    pub fn new(n: usize) -> Diagonals {
        Diagonals { n, rising: Bits::new(2 * n), falling: Bits::new(2 * n) }
    }

    /// Whether either diagonal through `square` is in the set.
    #[inline]
    pub fn cross(&self, square: Square) -> bool {
        let [rising, falling] = self.through(square);
        self.rising.has(rising) | self.falling.has(falling)
    }

    /// [`Diagonals::cross`] for `square` in the lowest bit, and for the squares below it in the others.
    #[inline]
    pub fn cross_from(&self, square: Square) -> u64 {
        let [rising, falling] = self.through(square);
        self.rising.word_from(rising) | self.falling.word_from(falling)
    }

    /// Adds both diagonals through `square`, or takes both out.
    #[inline]
    pub fn flip(&mut self, square: Square) {
        let [rising, falling] = self.through(square);
        self.rising.flip(rising);
        self.falling.flip(falling);
    }

    #[inline]
    pub fn prefetch(&self, square: Square) {
        let [rising, falling] = self.through(square);
        self.rising.prefetch(rising);
        self.falling.prefetch(falling);
    }

    #[inline]
    fn through(&self, square: Square) -> [usize; 2] {
        [Direction::Rising, Direction::Falling].map(|direction| direction.line(square, self.n))
    }
}

impl Puzzle {
    /// The memory that [`Puzzle::new`] takes: a bit for each column and diagonal, and a copy of the board.
    pub fn bytes(board: &Board) -> u64 {
        board.n() as u64 * 5 / 8 + (size_of_val(board.queens()) + size_of_val(board.blocked())) as u64
    }

    /// [`Puzzle::new`] for a board that may be huge.
    pub fn if_memory_allows(board: &Board) -> Result<Option<Puzzle>> {
        memory::ensure(Puzzle::bytes(board)).map(|()| Puzzle::new(board))
    }

    /// `None` if the board contradicts itself. A queen that is given twice counts once.
    pub fn new(board: &Board) -> Option<Puzzle> {
        let n = board.n();
        let Board { queens, blocked, .. } = board.without_repeats();
        let (mut taken_columns, mut closed) = (Bits::new(n), Diagonals::new(n));
        for &(direction, line) in board.blocked_lines() {
            match direction {
                Direction::Rising => closed.rising.insert(line),
                Direction::Falling => closed.falling.insert(line),
                Direction::Row | Direction::Column => return None,
            };
        }
        for &queen in &queens {
            if closed.cross(queen)
                || !taken_columns.insert(queen.column as usize)
                || blocked.binary_search(&queen).is_ok()
            {
                return None;
            }
            closed.flip(queen);
        }
        let has_blocked_lines = !board.blocked_lines().is_empty();
        queens.is_sorted_by(|upper, lower| upper.row < lower.row).then_some(Puzzle {
            n,
            queens,
            taken_columns,
            closed,
            blocked,
            has_blocked_lines,
        })
    }

    /// The same with more `queens`, which must be peaceful and stand on free squares.
    pub fn with_queens(&self, queens: impl Iterator<Item = Square>) -> Puzzle {
        let mut puzzle = self.clone();
        for queen in queens {
            puzzle.taken_columns.insert(queen.column as usize);
            puzzle.closed.flip(queen);
            puzzle.queens.push(queen);
        }
        puzzle.queens.sort();
        puzzle
    }

    pub fn is_empty(&self) -> bool {
        self.queens.is_empty() && self.blocked.is_empty() && !self.has_blocked_lines
    }

    /// How many queens are missing.
    pub fn missing(&self) -> usize {
        self.n - self.queens.len()
    }

    pub fn free_rows(&self) -> impl Iterator<Item = u32> + Clone {
        self.free_rows_from(0)
    }

    /// The free rows, without the first `index` of them.
    pub fn free_rows_from(&self, index: usize) -> impl Iterator<Item = u32> + Clone {
        let first = self.free_row(index);
        let mut queens = self.queens[first as usize - index..].iter().peekable();
        (first..self.n as u32).filter(move |&row| queens.next_if(|queen| queen.row == row).is_none())
    }

    /// The free row with this `index`, without a table of them.
    pub fn free_row(&self, index: usize) -> u32 {
        let (mut low, mut high) = (0, self.queens.len());
        while low < high {
            let middle = (low + high) / 2;
            if self.queens[middle].row as usize - middle <= index { low = middle + 1 } else { high = middle }
        }
        (index + low) as u32
    }

    pub fn free_columns(&self) -> impl Iterator<Item = u32> + Clone {
        (0..self.n as u32).filter(|&column| !self.taken_columns.has(column as usize))
    }

    #[inline]
    pub fn is_blocked(&self, square: Square) -> bool {
        self.blocked.binary_search(&square).is_ok()
    }

    /// Whether a queen may stand on a square of a free row and a free column.
    #[inline]
    pub fn is_free(&self, square: Square) -> bool {
        !self.closed.cross(square) && !self.is_blocked(square)
    }

    pub fn row_masks(&self) -> Option<RowMasks> {
        let mut masks = (self.n <= MAX_N).then_some([0; MAX_N])?;
        let squares =
            self.free_rows().flat_map(|row| self.free_columns().map(move |column| Square::new(row, column)));
        for square in squares.filter(|&square| self.is_free(square)).chain(self.queens.iter().copied()) {
            masks[square.row as usize] |= 1 << square.column;
        }
        Some(masks)
    }

    /// Turns the columns of the free rows into those of all rows.
    pub fn complete(&self, mut columns: Vec<u32>) -> Vec<u32> {
        let mut end = columns.len();
        columns.resize(self.n, 0);
        for (above, queen) in self.queens.iter().enumerate().rev() {
            let row = queen.row as usize;
            columns.copy_within(row - above..end, row + 1);
            (columns[row], end) = (queen.column, row - above);
        }
        columns
    }
}
