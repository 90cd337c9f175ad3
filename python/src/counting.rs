//! `count`.

use crate::arguments::{Deadline, options, puzzle};
use crate::news::News;
#[cfg(unix)]
use crate::signals::{SignalGuard, is_signal_pending};
use crate::values::{Any, whole};
use crate::waiting::{is_quick, wait};
use pyo3::exceptions::{PyTypeError, PyValueError};
use pyo3::prelude::*;
use queens::{Count, Stop};
use std::path::PathBuf;

/// The number of solutions.
///
/// `n` is a size, a Board, or a list of columns with None for free rows. `queens` and `blocked` are
/// (row, column) pairs, from 0 at the top left. `unique` counts up to rotation and reflection, and `limit`
/// ends the count at that many. After `timeout` seconds it raises TimeoutError.
///
/// A count saves to the file `checkpoint` and resumes from it; without one, it saves to the user's state
/// directory, and gives a RuntimeWarning if it cannot. A timeout, Ctrl-C, SIGTERM and SIGHUP save first.
/// `progress` is called with the fraction that is done, ten times a second and at the end.
/// `gpu` is True to count on all GPUs, or a list of their numbers.
#[pyfunction]
#[pyo3(
    signature = (
        n, unique=false, queens=None, blocked=None, threads=None, checkpoint=None, progress=None, limit=None,
        timeout=None, gpu=None
    ),
    text_signature = "(n, unique=False, queens=(), blocked=(), threads=None, checkpoint=None, progress=None, \
                      limit=None, timeout=None, gpu=False)"
)]
#[expect(clippy::too_many_arguments, reason = "they are Python's keywords")]
pub fn count(
    n: Any,
    unique: bool,
    queens: Option<Any>,
    blocked: Option<Any>,
    threads: Option<Any>,
    checkpoint: Option<PathBuf>,
    progress: Option<Any>,
    limit: Option<Any>,
    timeout: Option<f64>,
    gpu: Option<Any>,
) -> PyResult<u128> {
    let (py, board, options, stop) = (n.py(), puzzle(n, queens, blocked)?, options(threads)?, Stop::new());
    let (news, deadline) = (News::new(progress)?, Deadline::after(timeout)?);
    let stop_on_signal = || {
        #[cfg(unix)]
        if is_signal_pending() {
            stop.set();
        }
    };
    let tick = |py: Python| {
        stop_on_signal();
        news.report(py).and_then(|()| deadline.check("the count is unfinished"))
    };
    let limit: Option<u128> = limit.map(|limit| whole(limit, "limit")).transpose()?;
    if limit.is_some() && checkpoint.is_some() {
        return Err(PyValueError::new_err("a count with a limit takes no checkpoint"));
    }
    let gpus = gpu.map(parse_gpu_numbers).transpose()?.flatten();
    if limit.is_some() && gpus.is_some() {
        return Err(PyValueError::new_err("a count with a limit takes no gpu"));
    }
    let largest_quick = match limit {
        Some(..=100) => 20,
        Some(_) => 12,
        None if board.is_empty() => 16,
        None => 14,
    };
    let is_quick = gpus.is_none() && is_quick(&board, largest_quick);
    let work = || {
        #[cfg(unix)]
        let _guard = (!is_quick).then(SignalGuard::new);
        // `tick` needs the GIL, which another thread may hold for long.
        let mut count = Count::of(&board).options(options).stop_on(&stop).on_event(|event| {
            stop_on_signal();
            news.hear(event);
        });
        if let Some(limit) = limit {
            count = count.limit(limit);
        }
        if let Some(numbers) = &gpus {
            count = count.gpus(numbers);
        }
        if let Some(path) = checkpoint {
            count = count.checkpoint(path);
        } else if !is_quick {
            count = count.autosave_in_state_folder();
        }
        if unique { count.held_unique() } else { count.held_total() }
    };
    // The count's own exception takes precedence over a warning that a filter turns into one.
    let held = wait(py, is_quick, &stop, work, tick).inspect_err(|_| drop(news.emit_warnings(py)))?;
    // Releasing the count deletes its automatic checkpoint, so whatever can still raise comes first.
    news.report_end(py)?;
    py.check_signals()?;
    Ok(held.release())
}

/// Returns `None` for the CPU alone, and no numbers for all GPUs.
fn parse_gpu_numbers(gpu: Any) -> PyResult<Option<Vec<usize>>> {
    if let Ok(uses_all) = gpu.extract::<bool>() {
        return Ok(uses_all.then(Vec::new));
    }
    let wrong_type =
        |_| PyTypeError::new_err(format!("gpu is {gpu:?}, expected a bool or a list of GPU numbers"));
    let numbers = gpu.try_iter().map_err(wrong_type)?.map(|number| whole(&number?, "a GPU number"));
    let numbers = numbers.collect::<PyResult<Vec<usize>>>()?;
    Ok((!numbers.is_empty()).then_some(numbers))
}
