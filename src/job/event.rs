//! What long work tells its caller.

use super::progress::Progress;
use crate::common::Error;
use std::num::NonZeroUsize;
use std::path::Path;

/// News from a count or a merge. It always comes on the calling thread.
#[derive(Debug)]
#[non_exhaustive]
pub enum Event<'a> {
    /// Comes about ten times a second, or on one thread and a small board, after each unit of work.
    Progress(Progress),
    /// This GPU has passed its self-test, and takes part.
    Gpu(&'a str),
    /// The CPU does work that was meant for a GPU, or a GPU is not used through CUDA, for this reason.
    GpuTrouble(&'a str),
    /// A checkpoint already held this fraction of the work.
    Resumed(&'a Path, f64),
    /// So many lines of a checkpoint fail their checksums, and work is missing from it.
    Damaged(&'a Path, usize),
    /// This number of a checkpoint's records are not used, as a failed check has put them in doubt. It
    /// is reported until their units have been counted again.
    Suspect(&'a Path, usize),
    /// A check has failed, and the records that it puts in doubt have been marked in this checkpoint.
    FailureRecorded(&'a Path),
    /// A check has failed, but this checkpoint could not be marked, so it must not be used again.
    CannotRecordFailure(&'a Path, &'a Error),
    /// The count has begun to save itself here.
    Autosaving(&'a Path),
    /// The count cannot save itself. It goes on, and keeps trying.
    CannotAutosave(&'a Error),
    /// An automatic checkpoint cannot be used, so the count does without the work in it.
    CannotResume(&'a Error),
    /// Memory suffices for only this many of the threads.
    FewerThreads(NonZeroUsize),
    /// This checkpoint follows an old plan. The rest of its count will take longer than a whole new one.
    QuickerAfresh(&'a Path),
    /// So many more random cells have been held to plain backtracking, and were right.
    SpotChecked(u64),
}

impl Event<'_> {
    /// What to tell the user, if this is trouble.
    pub fn warning(&self) -> Option<String> {
        match self {
            Event::Damaged(path, lines) => {
                Some(format!("{}: passing over {lines} damaged line(s)", path.display()))
            }
            Event::Suspect(path, record_count) => Some(format!(
                "{}: {record_count} record(s) are suspect after a failed check, and must be counted again",
                path.display()
            )),
            Event::FailureRecorded(path) => Some(format!(
                "{}: marked the suspect records; resuming the count, preferably on another machine, replaces them",
                path.display()
            )),
            Event::CannotRecordFailure(path, error) => Some(format!(
                "do not use {} again, as its suspect records could not be marked: {error}",
                path.display()
            )),
            Event::GpuTrouble(warning) => Some((*warning).to_owned()),
            Event::CannotAutosave(error) => Some(format!("counting on without saving: {error}")),
            Event::CannotResume(error) => Some(format!("not resuming: {error}")),
            Event::QuickerAfresh(path) => Some(format!(
                "{} follows the plan of version 0.1.0, and finishing its count will take longer than a \
                 whole new one: it is quicker to move the count's files away and start afresh",
                path.display()
            )),
            _ => None,
        }
    }
}
