//! Where boards are read from.

use crate::outcome::{Failure, Outcome, note};
use crate::watchdog::Watchdog;
use queens::Error;
use std::fs::File;
use std::io::{self, IsTerminal, Read};
use std::path::Path;

/// A file, or stdin for none or `-`.
pub fn open(path: Option<&Path>) -> Outcome<Box<dyn Read>> {
    let Some(path) = path.filter(|&path| path != Path::new("-")) else {
        if io::stdin().is_terminal() {
            note("type or paste boards, then press Ctrl-D");
        }
        return Ok(Box::new(io::stdin().lock()));
    };
    let file = File::open(path)
        .map_err(|cause| Failure::bad_input(format_args!("cannot read {}: {cause}", path.display())))?;
    Ok(Box::new(file))
}

/// Fails after a signal or a timeout. Ctrl-C also ends the program that writes the input, so what was read by then
/// may be truncated.
pub fn ensure_running(watchdog: &Watchdog) -> Outcome {
    if watchdog.stop().is_set() { Err(watchdog.explain(Error::Stopped)) } else { Ok(()) }
}
