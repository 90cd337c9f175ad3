//! The caller of some long work, who hears its news and can stop it.

use super::event::Event;
use crate::common::{HAS_CLOCK_AND_THREADS, Result, Stop};
use crate::count::share_out::LoneWorker;
use crate::count::spot_check::SpotChecked;
use crate::count::workers::Backend;
use std::path::Path;

/// With up to so many queens to place, a unit takes a fraction of a second.
const MOST_QUEENS_IN_SHORT_UNITS: usize = 20;

type Listener<'a> = Box<dyn FnMut(Event) + 'a>;

#[derive(Default)]
pub struct Caller<'a> {
    pub listener: Option<Listener<'a>>,
    pub stop: Stop,
}

impl Caller<'_> {
    pub fn tell(&mut self, event: Event) {
        if let Some(listener) = &mut self.listener {
            listener(event);
        }
    }

    /// A lone worker gets a thread only if a listener would otherwise wait long for progress.
    pub fn lone_worker(&self, queens: usize) -> LoneWorker {
        if HAS_CLOCK_AND_THREADS && self.listener.is_some() && queens > MOST_QUEENS_IN_SHORT_UNITS {
            LoneWorker::HasThread
        } else {
            LoneWorker::IsCaller(self.stop.clone())
        }
    }

    /// Reports the `outcome` of marking suspect records in the checkpoint at `path`.
    pub fn report_failure_mark(&mut self, path: &Path, outcome: Result<()>) {
        match outcome {
            Ok(()) => self.tell(Event::FailureRecorded(path)),
            Err(error) => self.tell(Event::CannotRecordFailure(path, &error)),
        }
    }

    pub fn tell_news_of(&mut self, backend: &SpotChecked) {
        backend.take_warnings().iter().for_each(|warning| self.tell(Event::GpuTrouble(warning)));
        if let cells @ 1.. = backend.take_checked_cells() {
            self.tell(Event::SpotChecked(cells));
        }
    }
}
