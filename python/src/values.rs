//! Python's numbers and collections, read strictly.

use pyo3::exceptions::{PyOverflowError, PyTypeError, PyValueError};
use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;
use pyo3::types::{PyBool, PyByteArray, PyBytes, PyList, PyMapping, PyString, PyTuple, PyType};
use std::str::FromStr;

pub type Any<'a, 'py> = &'a Bound<'py, PyAny>;

/// A number that is out of range is a `ValueError` here, and not an `OverflowError`.
pub fn whole<'a, 'py, T: FromPyObject<'a, 'py, Error = PyErr>>(
    number: Any<'a, 'py>,
    name: &str,
) -> PyResult<T> {
    let not_whole = || PyTypeError::new_err(format!("{name} must be a whole number, not {number:?}"));
    // True is 1 to Python, but it comes from a grid or a mask and not from counting.
    if number.is_instance_of::<PyBool>() {
        return Err(not_whole());
    }
    number.extract().map_err(|error: PyErr| match error.is_instance_of::<PyOverflowError>(number.py()) {
        true => PyValueError::new_err(format!("{name} is negative or too large: {number}")),
        false => not_whole(),
    })
}

/// A mapping's key. JSON writes every key as text.
pub fn row_of_key<'a, 'py, T: FromStr + FromPyObject<'a, 'py, Error = PyErr>>(
    key: Any<'a, 'py>,
) -> PyResult<T> {
    let written = key.cast::<PyString>().ok().and_then(|text| text.to_str().ok()?.parse().ok());
    written.map_or_else(|| whole(key, "a row"), Ok)
}

/// Asking this first saves time, as the abstract classes take far longer to ask.
pub fn is_list_or_tuple(value: Any) -> bool {
    value.is_instance_of::<PyList>() || value.is_instance_of::<PyTuple>()
}

/// Refuses what would be iterated in some way that its owner did not mean.
pub fn ensure_ordered(items: Any, name: &str) -> PyResult<()> {
    static SET: PyOnceLock<Py<PyType>> = PyOnceLock::new();
    if is_list_or_tuple(items) {
        return Ok(());
    }
    let is_set = items.is_instance(SET.import(items.py(), "collections.abc", "Set")?)?;
    if is_set || is_text(items) || items.cast::<PyMapping>().is_ok() {
        let hint = if is_text(items) { "; parse() reads text" } else { "" };
        let kind = items.get_type().name()?;
        return Err(PyTypeError::new_err(format!("{name} must be numbers in order, not {kind}{hint}")));
    }
    Ok(())
}

pub fn is_text(value: Any) -> bool {
    value.is_instance_of::<PyString>()
        || value.is_instance_of::<PyBytes>()
        || value.is_instance_of::<PyByteArray>()
}
