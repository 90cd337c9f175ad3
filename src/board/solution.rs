//! One way to place the queens.

use super::MAX_N;
use std::fmt;

/// A queen in each row, none attacking another. Solutions of one size order lexicographically.
///
/// ```
/// let first = queens::List::new(4)?.iter()?.next().unwrap();
/// // . Q . .
/// // . . . Q
/// // Q . . .
/// // . . Q .
/// assert_eq!(first.columns(), [1, 3, 0, 2]);
/// # Ok::<(), queens::Error>(())
/// ```
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Solution {
    pub(crate) n: u8,
    /// Zero from `n` on.
    pub(crate) columns: [u8; MAX_N],
}

impl Solution {
    /// The column of each row's queen, from the top left and from 0.
    #[inline]
    pub fn columns(&self) -> &[u8] {
        &self.columns[..self.n.into()]
    }

    /// Whether no rotation or reflection of this solution comes before it.
    pub fn is_least_of_its_class(&self) -> bool {
        images(self.columns(), &self.rows())
            .all(|image| self.columns().iter().map(|&column| u32::from(column)).le(image))
    }

    /// The first of this solution's rotations and reflections.
    pub fn least_of_its_class(&self) -> Solution {
        let (mut least, rows) = (*self, self.rows());
        let columns = images(self.columns(), &rows).min_by(|left, right| left.clone().cmp(right.clone()));
        least
            .columns
            .iter_mut()
            .zip(columns.into_iter().flatten())
            .for_each(|(slot, column)| *slot = column as u8);
        least
    }

    /// The row of each column's queen.
    pub(crate) fn rows(&self) -> [u8; MAX_N] {
        let mut rows = [0; MAX_N];
        self.columns().iter().zip(0..).for_each(|(&column, row)| rows[usize::from(column)] = row);
        rows
    }
}

/// The columns of each of a solution's eight rotations and reflections. `rows` has the row of each column's queen.
#[inline]
pub fn images<'a, T: Copy + Into<u32>>(
    columns: &'a [T],
    rows: &'a [T],
) -> impl Iterator<Item = impl Iterator<Item = u32> + Clone> {
    let n = columns.len() as u32;
    (0..8).map(move |symmetry| {
        let lines = [columns, rows][symmetry / 4];
        let flip = move |line: u32, bit: usize| if symmetry & bit == 0 { line } else { n - 1 - line };
        (0..n).map(move |row| flip(lines[flip(row, 1) as usize].into(), 2))
    })
}

impl fmt::Debug for Solution {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.debug_tuple("Solution").field(&self.columns()).finish()
    }
}
