//! The command's exit statuses, and how it prints results and notes.

use crate::wording::advised;
use queens::Error;
use std::fmt::Display;
use std::io::{self, Write};
use std::path::Path;

pub type Outcome<T = ()> = Result<T, Failure>;

/// An end other than "done", with its reason. An empty reason is not printed.
pub struct Failure {
    status: u8,
    reason: String,
}

impl Failure {
    pub fn answer_is_no(reason: impl Display) -> Failure {
        Failure { status: 1, reason: reason.to_string() }
    }

    pub fn bad_input(reason: impl Display) -> Failure {
        Failure { status: 2, reason: reason.to_string() }
    }

    pub fn unfinished(reason: impl Display) -> Failure {
        Failure { status: 3, reason: reason.to_string() }
    }

    pub fn reason(&self) -> &str {
        &self.reason
    }

    /// Says why, and returns the exit status.
    pub fn report(self) -> u8 {
        if !self.reason.is_empty() {
            note(self.reason);
        }
        self.status
    }

    /// Ends the process now, whatever its other threads are doing.
    pub fn exit(self) -> ! {
        std::process::exit(self.report().into())
    }
}

impl From<Error> for Failure {
    fn from(error: Error) -> Failure {
        match error {
            // The program after the pipe, such as `head`, has all that it wants.
            Error::Output(cause) if cause.kind() == io::ErrorKind::BrokenPipe => {
                Failure { status: 0, reason: String::new() }
            }
            Error::Disagreement { .. } => Failure::answer_is_no(error),
            error if error.is_failed_check() => Failure::answer_is_no(error),
            Error::Stopped => Failure::unfinished(error),
            error => Failure::bad_input(advised(&error)),
        }
    }
}

/// Writes a line of results.
pub fn print(line: impl Display) -> Outcome {
    Ok(writeln!(io::stdout(), "{line}").map_err(Error::Output)?)
}

/// Writes the one result of long work. Here even a closed pipe is a failure, and its message repeats
/// the result so that it is not lost.
pub fn deliver(result: impl Display, saved_to: Option<&Path>) -> Outcome {
    let write = || {
        writeln!(io::stdout(), "{result}")?;
        // A network disk may report that it is full only at a sync, and the checkpoint is deleted next.
        if saved_to.is_some()
            && let Ok(stdout) = same_file::Handle::stdout()
            && stdout.as_file().metadata().is_ok_and(|about| about.is_file())
        {
            stdout.as_file().sync_data()?;
        }
        Ok(())
    };
    write().map_err(|cause| {
        if let Some(path) = saved_to {
            note(format_args!("{} is kept, so the same command need not count again", path.display()));
        }
        Failure::bad_input(format_args!("{}; the result is {result}", Error::Output(cause)))
    })
}

/// Writes a line to stderr. A failure is ignored, as there is nowhere else to report it.
pub fn note(line: impl Display) {
    writeln!(io::stderr(), "queens: {line}").ok();
}
