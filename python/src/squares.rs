//! Squares as (row, column) pairs.

use crate::errors::raise;
use crate::values::{Any, ensure_ordered, is_text, row_of_key, whole};
use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use pyo3::types::PyMapping;
use queens::Square;

pub type Pair = (u32, u32);

pub fn pair(square: Square) -> Pair {
    (square.row, square.column)
}

pub fn with_constraints(
    board: queens::Board,
    queens: Option<Any>,
    blocked: Option<Any>,
) -> PyResult<queens::Board> {
    board.with_queens(squares(queens)?).map_err(raise)?.with_blocked(squares(blocked)?).map_err(raise)
}

/// Pairs, or a mapping from row to column.
fn squares(pairs: Option<Any>) -> PyResult<Vec<Square>> {
    let square = |pair: PyResult<Bound<PyAny>>| {
        let pair = pair?;
        pair.py().check_signals()?;
        ensure_ordered(&pair, "a square")?;
        if pair.len().ok() != Some(2) {
            return Err(PyTypeError::new_err(format!("a square is a pair (row, column), not {pair:?}")));
        }
        Ok(Square::new(whole(&pair.get_item(0)?, "a row")?, whole(&pair.get_item(1)?, "a column")?))
    };
    let Some(pairs) = pairs else { return Ok(Vec::new()) };
    match pairs.cast::<PyMapping>() {
        Ok(mapping) => (mapping.keys()?.iter())
            .map(|key| {
                key.py().check_signals()?;
                Ok(Square::new(row_of_key(&key)?, whole(&mapping.get_item(&key)?, "a column")?))
            })
            .collect(),
        Err(_) if is_text(pairs) => Err(PyTypeError::new_err("squares are (row, column) pairs, not text")),
        Err(_) => pairs.try_iter()?.map(square).collect(),
    }
}
