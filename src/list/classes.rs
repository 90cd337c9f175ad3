//! A solution's **class**: itself, and its rotations and reflections.

use crate::board::{Solution, images};
use std::cmp::Ordering;

/// How many different boards the rotations and reflections of a solution are: 8, 4, 2 or 1. `None` unless
/// the `columns` have each number from 0 to n - 1 once.
///
/// ```
/// assert_eq!(queens::class_size(&[1, 3, 0, 2]), Some(2));
/// assert_eq!(queens::class_size(&[0, 2, 4, 1, 3]), Some(8));
/// assert_eq!(queens::class_size(&[1, 1]), None);
/// ```
pub fn class_size(columns: &[u32]) -> Option<u32> {
    let mut rows = vec![u32::MAX; columns.len()];
    for (row, &column) in (0..).zip(columns) {
        *rows.get_mut(column as usize)? = row;
    }
    (!rows.contains(&u32::MAX)).then(|| size(columns, &rows))
}

impl Solution {
    /// How many different solutions its rotations and reflections are: 8, 4, 2 or 1.
    pub fn class_size(&self) -> u32 {
        size(self.columns(), &self.rows())
    }
}

/// For a solution of any size.
pub fn is_least_of_its_class(columns: &[u32]) -> bool {
    let mut rows = vec![0; columns.len()];
    (0..).zip(columns).for_each(|(row, &column)| rows[column as usize] = row);
    comparisons(columns, &rows).all(Ordering::is_le)
}

fn size<T: Copy + Into<u32>>(columns: &[T], rows: &[T]) -> u32 {
    8 / comparisons(columns, rows).filter(|order| order.is_eq()).count() as u32
}

/// Compares a board with each of its eight images. `rows` has the row of each column's queen.
fn comparisons<'a, T: Copy + Into<u32>>(columns: &'a [T], rows: &'a [T]) -> impl Iterator<Item = Ordering> {
    images(columns, rows).map(|image| columns.iter().map(|&column| column.into()).cmp(image))
}
