//! What a count would come to, and how long it would take, from samples.

use super::caller::Caller;
use super::costs::Costs;
use super::counting::Settings;
use super::interval::{Interval, Samples};
use super::memory_needs;
use super::pace::Pace;
use crate::board::Board;
use crate::common::{Result, Timing};
use crate::count::plan::{Edition, Plan};
use crate::count::share_out::share_out;
use crate::count::workers::Backend;
use crate::estimate::Budget;
use std::time::{Duration, Instant};

/// Random boards tell the count far better than units do, so they need little of the time.
const SHARE_FOR_THE_NUMBER: f64 = 0.1;
/// Units are taken at this spacing, which leaves no part of the plan unsampled for long.
const GOLDEN_RATIO: f64 = 0.618_033_988_749_895;

/// The result of [`Count::estimate`](crate::Count::estimate).
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Estimate {
    /// The number of solutions.
    pub solutions: Interval,
    /// The wall-clock time that all threads together would spend on the exact count, under the current load.
    pub thread_seconds: Interval,
    /// The CPU time of the exact count. It excludes waiting for a core or for a GPU.
    pub core_seconds: Interval,
    /// How many threads would share that.
    pub threads: usize,
    /// The units that were timed.
    pub sampled_units: u64,
    /// The units of the whole count.
    pub units: u64,
}

pub fn estimate(n: usize, settings: &Settings, time: Duration, caller: &mut Caller) -> Result<Estimate> {
    memory_needs::ensure_one_thread(n)?;
    let plan = &Plan::new(n, Edition::CURRENT);
    let backend = settings.backend(plan, n, caller)?;
    let start = Instant::now();
    let mut pace = Pace::new(time.as_secs_f64(), 0.0);
    let mut last = start;
    let mut report = |caller: &mut Caller| {
        pace.add(std::mem::replace(&mut last, Instant::now()).elapsed().as_secs_f64());
        pace.report(caller)
    };

    let stop = caller.stop.clone();
    let budget = (Budget::Time(time.mul_f64(SHARE_FOR_THE_NUMBER)), fastrand::u64(..));
    let number =
        crate::estimate::estimate(&Board::new(n)?, budget, &settings.options, &stop, |_| report(caller))?;
    let [mean, low, high] = number.map_or([0.0, 0.0, f64::INFINITY], |number| {
        [number.solutions, number.low, number.high].map(|bound| bound.value())
    });

    let samples = sample_times(plan, backend.as_ref(), start + time, caller, report)?;
    let thread_seconds = samples.wall.interval();
    // A GPU's workers and the CPU's differ in utilization, and the faster ones give more samples.
    let core_seconds = match settings.gpus {
        Some(_) => thread_seconds.scaled(samples.spent.utilization()),
        None => samples.cpu.interval(),
    };
    Ok(Estimate {
        solutions: Interval { mean, low, high },
        thread_seconds,
        core_seconds,
        threads: backend.workers(),
        sampled_units: samples.wall.count as u64,
        units: plan.units(),
    })
}

/// Projections of the whole count's seconds, one from each sampled unit.
#[derive(Default)]
struct TimeSamples {
    wall: Samples,
    cpu: Samples,
    /// The time that sampling took, summed over the workers.
    spent: Timing,
}

/// A unit's probability is proportional to its modelled cost. Those in progress at the `deadline` are
/// waited for, or the slowest would be missed.
fn sample_times(
    plan: &Plan,
    backend: &dyn Backend,
    deadline: Instant,
    caller: &mut Caller,
    mut report: impl FnMut(&mut Caller) -> Result<()>,
) -> Result<TimeSamples> {
    let costs = Costs::new(std::slice::from_ref(plan));
    let fractions =
        std::iter::successors(Some(fastrand::f64()), |fraction| Some((fraction + GOLDEN_RATIO).fract()));
    let draws = fractions.map_while(|fraction| costs.unit_at(fraction)).take(plan.units() as usize);
    let jobs = draws.enumerate().take_while(|&(index, _)| index == 0 || Instant::now() < deadline);
    let (mut samples, workers) = (TimeSamples::default(), (backend.workers(), caller.lone_worker(plan.n())));
    let on_result = |sample: Option<(f64, Timing)>| {
        if let Some((seconds, spent)) = sample {
            samples.wall.add(seconds);
            samples.cpu.add(seconds * spent.utilization());
            samples.spent += spent;
        }
        report(caller)
    };
    share_out(workers, jobs, on_result, |index, next, send, stop| {
        let mut worker = backend.worker(index, stop)?;
        while let Some((_, (unit, cost))) = next() {
            let (seconds, spent) = Timing::measure(|| worker.time(&plan.unit(unit), deadline));
            send((seconds? / cost * costs.total, spent));
        }
        Ok(())
    })?;
    Ok(samples)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::common::Stop;
    use crate::count::plan::Unit;
    use crate::count::share_out::LoneWorker;
    use crate::count::workers::{Worker, drive};

    const SLEEP: Duration = Duration::from_millis(100);

    /// A worker that is descheduled for all of each unit.
    struct SleepingBackend;

    impl Backend for SleepingBackend {
        fn workers(&self) -> usize {
            1
        }

        fn worker<'a>(&'a self, _: usize, _: &'a Stop) -> Result<Box<dyn Worker + 'a>> {
            Ok(Box::new(|_: &Unit| {
                std::thread::sleep(SLEEP);
                Ok(0)
            }))
        }
    }

    #[test]
    fn cpu_time_of_estimates_and_units_excludes_waiting() {
        let (plan, mut caller) = (Plan::new(12, Edition::CURRENT), Caller::default());
        let samples = sample_times(&plan, &SleepingBackend, Instant::now(), &mut caller, |_| Ok(())).unwrap();
        assert!(samples.cpu.interval().mean < samples.wall.interval().mean / 2.0);
        assert!(samples.spent.wall >= SLEEP && samples.spent.utilization() < 0.5);

        let (mut time, jobs) = (Timing::default(), std::iter::once(((), plan.unit(0))));
        let outcome = drive(&SleepingBackend, LoneWorker::HasThread, jobs, |done| {
            time += done.map(|done| done.time).unwrap_or_default();
            Ok(())
        });
        assert!(outcome.is_ok() && time.wall >= SLEEP && time.cpu < SLEEP / 2, "{time:?}");
    }
}
