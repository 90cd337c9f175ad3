//! Python's collections as the column of each row's queen.
//!
//! Anything can be iterated, but a dict gives its keys, a set has no order, and bytes give numbers
//! that nobody meant. So the kind of collection matters.

use crate::errors::raise;
use crate::values::{Any, ensure_ordered, is_list_or_tuple, row_of_key, whole};
use pyo3::exceptions::{PyTypeError, PyValueError};
use pyo3::prelude::*;
use pyo3::types::PyMapping;
use queens::{Board, Square};

pub const ROWS_BETWEEN_SIGNALS: usize = 1 << 16;

pub type WidePair = (i64, i64);

/// The queens of a sequence of columns, or of a mapping from row to column.
pub struct Columns {
    /// The size is that of the collection, unless it is known.
    pub board: Board,
    pub off_board: Vec<WidePair>,
}

impl Columns {
    pub fn new(columns: Any, size: Option<usize>) -> PyResult<Columns> {
        let (mut queens, mut off_board, mut rows) = (Vec::new(), Vec::new(), 0);
        let mut add = |row: i64, column: Any| {
            rows += 1;
            if rows % ROWS_BETWEEN_SIGNALS == 0 {
                column.py().check_signals()?;
            }
            // None and -1 mark a free row.
            let column = if column.is_none() { -1 } else { whole(column, "a column")? };
            match (u32::try_from(row), u32::try_from(column)) {
                _ if column == -1 => {}
                (Ok(row), Ok(column)) => {
                    queens.try_reserve(1).map_err(|_| raise(queens::Error::OutOfMemory(16 * rows as u64)))?;
                    queens.push(Square::new(row, column));
                }
                _ => off_board.push((row, column)),
            }
            PyResult::Ok(())
        };
        let is_plain = is_list_or_tuple(columns);
        if !is_plain && let Ok(mapping) = columns.cast::<PyMapping>() {
            for row in columns.try_iter()? {
                let row = row?;
                add(row_of_key(&row)?, &mapping.get_item(row)?)?;
            }
        } else {
            ensure_ordered(columns, "a board")?;
            // A DataFrame would give the names of its columns.
            if !is_plain
                && columns.getattr_opt("ndim")?.is_some_and(|dimensions| dimensions.ne(1).unwrap_or(true))
            {
                return Err(PyTypeError::new_err(format!(
                    "an array of columns has one dimension; {FROM_A_GRID}"
                )));
            }
            (0..).zip(columns.try_iter()?).try_for_each(|(row, column)| add(row, &column?))?;
            if queens.len() == rows && is_a_flat_grid(queens.iter().map(|queen| queen.column.into())) {
                return Err(PyValueError::new_err(format!(
                    "these could be columns or a flattened grid; {FROM_A_GRID}"
                )));
            }
        }
        let n = size.unwrap_or(rows);
        let outside = queens.extract_if(.., |queen| queen.row.max(queen.column) as usize >= n);
        off_board.extend(outside.map(|queen| (i64::from(queen.row), i64::from(queen.column))));
        off_board.sort_unstable();
        Ok(Columns {
            board: Board::new(n).and_then(|board| board.with_queens(queens)).map_err(raise)?,
            off_board,
        })
    }
}

const FROM_A_GRID: &str = "for a grid of 0 and 1, use Board(len(grid), queens=numpy.argwhere(grid))";

/// Whether the `cells` are n times n zeros and ones, of which n are ones. Below n = 4 they are taken for columns.
pub fn is_a_flat_grid(cells: impl ExactSizeIterator<Item = f64> + Clone) -> bool {
    let n = cells.len().isqrt();
    n >= 4
        && n * n == cells.len()
        && cells.clone().all(|cell| cell == 0.0 || cell == 1.0)
        && cells.sum::<f64>() == n as f64
}
