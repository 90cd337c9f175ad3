//! What a back end must do, and the loop that hands it units.

use super::plan::Unit;
use super::share_out::{LoneWorker, share_out};
use crate::common::{Result, Stop, Stopwatch, Timing};
use std::time::{Duration, Instant};

/// A worker counts for this many times as long as it spends on [`Worker::confirm`].
const WORK_FOR_A_CHECK: u32 = 10;

/// Something that can count units: the CPU, some GPUs, or the slow recount.
pub trait Backend: Sync {
    /// How many threads it takes to keep it busy.
    fn workers(&self) -> usize;

    /// Warnings that the user has not had yet.
    fn take_warnings(&self) -> Vec<String> {
        Vec::new()
    }

    /// The model of the GPU that a worker counts on, for checkpoint records. `None` is the CPU.
    fn device_name(&self, _worker_index: usize) -> Option<String> {
        None
    }

    /// The state of one of those threads. Once `stop` is set, it soon gives `Error::Stopped`.
    fn worker<'a>(&'a self, index: usize, stop: &'a Stop) -> Result<Box<dyn Worker + 'a>>;
}

pub trait Worker {
    fn subtotal(&mut self, unit: &Unit) -> Result<u128>;

    /// The wall-clock seconds that a unit takes. The answer need only be right on average, so a worker may
    /// time a random part of the unit, and scale that up. It should then be done at about the `deadline`.
    fn time(&mut self, unit: &Unit, _deadline: Instant) -> Result<f64> {
        let start = Instant::now();
        self.subtotal(unit).map(|_| start.elapsed().as_secs_f64())
    }

    /// Spot-checks the `last` unit. Subtotals are held back until a check after them has passed.
    fn confirm(&mut self, _last: &Unit) -> Result<()> {
        Ok(())
    }
}

impl<F: FnMut(&Unit) -> Result<u128>> Worker for F {
    fn subtotal(&mut self, unit: &Unit) -> Result<u128> {
        self(unit)
    }
}

/// A unit that has been counted.
pub struct Done<Job> {
    pub job: Job,
    pub subtotal: u128,
    pub time: Timing,
    pub worker_index: usize,
}

/// Counts the unit of each job. `hear` gets the results as in [`share_out`].
pub fn drive<'a, Job: Send>(
    backend: &dyn Backend,
    lone: LoneWorker,
    jobs: impl Iterator<Item = (Job, Unit<'a>)> + Send,
    hear: impl FnMut(Option<Done<Job>>) -> Result<()>,
) -> Result<()> {
    share_out((backend.workers(), lone), jobs, hear, |index, next, send, stop| {
        let (mut worker, watch) = (backend.worker(index, stop)?, Stopwatch::start());
        let (mut unconfirmed, mut check_is_due) = (Vec::new(), Duration::ZERO);
        let mut upcoming = next();
        while let Some((job, unit)) = upcoming {
            stop.check()?;
            let (subtotal, time) = Timing::measure(|| worker.subtotal(&unit));
            let end = watch.elapsed();
            unconfirmed.push(Done { job, subtotal: subtotal?, time, worker_index: index });
            upcoming = next();
            if end >= check_is_due || upcoming.is_none() {
                worker.confirm(&unit)?;
                check_is_due = end + (watch.elapsed() - end) * WORK_FOR_A_CHECK;
                unconfirmed.drain(..).for_each(send);
            }
        }
        Ok(())
    })
}
