//! Carries progress and warnings from the library's thread to Python's.

use crate::values::Any;
use pyo3::exceptions::{PyRuntimeWarning, PyTypeError};
use pyo3::prelude::*;
use queens::Event;
use std::ffi::CString;
use std::sync::{Mutex, MutexGuard, PoisonError};

pub struct News {
    progress: Option<Py<PyAny>>,
    /// The fraction that is done, and the warnings that Python has not been given yet.
    latest: Mutex<(f64, Vec<String>)>,
}

impl News {
    pub fn new(progress: Option<Any>) -> PyResult<News> {
        if progress.is_some_and(|progress| !progress.is_callable()) {
            return Err(PyTypeError::new_err("progress must be a function of one number"));
        }
        Ok(News { progress: progress.map(|progress| progress.clone().unbind()), latest: Mutex::default() })
    }

    pub fn hear(&self, event: Event) {
        match event {
            Event::Progress(progress) => self.latest().0 = progress.fraction,
            event => self.latest().1.extend(event.warning()),
        }
    }

    pub fn report(&self, py: Python) -> PyResult<()> {
        self.emit_warnings(py)?;
        let fraction = self.latest().0;
        self.progress.iter().try_for_each(|progress| progress.call1(py, (fraction,)).map(drop))
    }

    pub fn emit_warnings(&self, py: Python) -> PyResult<()> {
        let warnings = std::mem::take(&mut self.latest().1);
        warnings.into_iter().try_for_each(|warning| warn(py, warning))
    }

    pub fn report_end(&self, py: Python) -> PyResult<()> {
        self.latest().0 = 1.0;
        self.report(py)
    }

    fn latest(&self) -> MutexGuard<'_, (f64, Vec<String>)> {
        self.latest.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

pub fn warn(py: Python, warning: String) -> PyResult<()> {
    PyErr::warn(py, &py.get_type::<PyRuntimeWarning>(), &CString::new(warning)?, 1)
}
