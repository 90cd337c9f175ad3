//! The library's errors as Python's.

use pyo3::exceptions::{PyMemoryError, PyOSError, PyRuntimeError, PyValueError};
use pyo3::prelude::*;
use queens::Error;

pub fn raise(error: Error) -> PyErr {
    let message = advised(&error);
    match error {
        Error::OutOfMemory(_) => PyMemoryError::new_err(message),
        Error::File { cause, .. } => std::io::Error::new(cause.kind(), message).into(),
        Error::Thread(_) => PyOSError::new_err(message),
        Error::Stopped | Error::NoGpu | Error::Gpu { .. } | Error::BuiltWithoutGpu => {
            PyRuntimeError::new_err(message)
        }
        error if error.is_failed_check() => PyRuntimeError::new_err(message),
        _ => PyValueError::new_err(message),
    }
}

/// An error's message, with the argument that would settle it.
pub fn advised(error: &Error) -> String {
    let advice = match error {
        Error::Unclear { setting: "size", .. } | Error::NoBoard(true) => "size= says what n is",
        Error::Unclear { setting: "one_based", .. } => {
            "one_based=True reads 0 as a free row, and size= gives a larger board"
        }
        Error::Unclear { setting: "notation", .. } => "notation= reads one notation and passes over the rest",
        Error::Unclear { setting: "read_puzzle", .. } => "parse_puzzle reads such a text as one puzzle",
        _ => return error.to_string(),
    };
    format!("{error}; {advice}")
}
