//! Shares jobs out among threads, while the calling thread hears their results.

use crate::common::{Error, Result, Stop};
use std::cell::RefCell;
use std::sync::Mutex;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::Duration;

/// How long the calling thread waits at most to hear from the others.
const TICK: Duration = Duration::from_millis(100);

/// Where the work is done if there is only one worker.
#[derive(Clone)]
pub enum LoneWorker {
    /// The calling thread does it, and stops when this flag is set. It hears nothing during a job.
    IsCaller(Stop),
    /// So that the calling thread can report progress during long jobs.
    HasThread,
}

/// Each worker runs `work` with its number, a source of jobs, a sink for results, and a flag that
/// asks it to end.
///
/// On the calling thread, `hear` gets each result, and `None` whenever a tenth of a second passes
/// without one. An error from it or from a worker ends the work, but `hear` still gets whatever was
/// finished. The first error is returned, except that a failed check overrides any other.
pub fn share_out<Job, Output: Send>(
    (workers, lone): (usize, LoneWorker),
    jobs: impl Iterator<Item = Job> + Send,
    hear: impl FnMut(Option<Output>) -> Result<()>,
    work: impl Fn(usize, &dyn Fn() -> Option<Job>, &dyn Fn(Output), &Stop) -> Result<()> + Sync,
) -> Result<()> {
    match (workers.min(jobs.size_hint().1.unwrap_or(usize::MAX)), lone) {
        (1, LoneWorker::IsCaller(stop)) => {
            let (jobs, hear, outcome) = (RefCell::new(jobs), RefCell::new(hear), RefCell::new(Ok(())));
            let next = || jobs.borrow_mut().next().filter(|_| outcome.borrow().is_ok());
            let send = |output| {
                let heard = hear.borrow_mut()(Some(output));
                outcome.replace(outcome.replace(Ok(())).and(heard)).ok();
            };
            let worked = work(0, &next, &send, &stop);
            combine_outcomes(outcome.into_inner(), worked)
        }
        (0, _) => Ok(()),
        (workers, _) => on_threads(workers, jobs, hear, work),
    }
}

fn on_threads<Job, Output: Send>(
    workers: usize,
    jobs: impl Iterator<Item = Job> + Send,
    mut hear: impl FnMut(Option<Output>) -> Result<()>,
    work: impl Fn(usize, &dyn Fn() -> Option<Job>, &dyn Fn(Output), &Stop) -> Result<()> + Sync,
) -> Result<()> {
    let (jobs, stop) = (&Mutex::new(jobs), &Stop::new());
    // The receiver outlives every worker.
    let work = &|index: usize, results: &mpsc::Sender<_>| {
        work(index, &|| jobs.lock().ok()?.next(), &|output| drop(results.send(Ok(output))), stop)
    };
    std::thread::scope(|scope| {
        let (sender, results) = mpsc::channel();
        for index in 0..workers {
            let results = sender.clone();
            let run = move || work(index, &results).map_err(|error| results.send(Err(error)));
            if let Err(error) = std::thread::Builder::new().spawn_scoped(scope, run) {
                // The threads that did start can do all the jobs.
                if index == 0 {
                    return Err(Error::Thread(error));
                }
                break;
            }
        }
        drop(sender);
        let mut outcome = Ok(());
        loop {
            let heard = match results.recv_timeout(TICK) {
                Ok(result) => result.and_then(|done| hear(Some(done))),
                Err(RecvTimeoutError::Timeout) => hear(None),
                Err(RecvTimeoutError::Disconnected) => return outcome,
            };
            if heard.is_err() {
                stop.set();
            }
            outcome = combine_outcomes(outcome, heard);
        }
    })
}

/// A failed check must reach the caller, which records it, even if the work was already ending.
fn combine_outcomes(earlier: Result<()>, later: Result<()>) -> Result<()> {
    let is_failed_check = |outcome: &Result<()>| outcome.as_ref().is_err_and(Error::is_failed_check);
    if is_failed_check(&later) && !is_failed_check(&earlier) { later } else { earlier.and(later) }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn failed_check_overrides_an_earlier_stop() {
        for lone in [LoneWorker::IsCaller(Stop::new()), LoneWorker::HasThread] {
            let on_result = |_| Err(Error::Stopped);
            let outcome = share_out((1, lone), 0..1, on_result, |_, _, send, _| {
                send(());
                Err(Error::WrongSum { name: "GPU 0".into() })
            });
            assert!(matches!(outcome, Err(Error::WrongSum { .. })), "{outcome:?}");
        }
    }

    #[test]
    fn a_lone_worker_needs_no_thread_and_an_error_ends_the_work() {
        let caller = std::thread::current().id();
        for (workers, is_on_caller) in [(1, true), (2, false)] {
            let mut heard = 0;
            let hear = |thread: Option<_>| {
                heard += thread.into_iter().inspect(|&id| assert_eq!(id == caller, is_on_caller)).count();
                if heard < 3 { Ok(()) } else { Err(Error::NoGpu) }
            };
            let outcome =
                share_out((workers, LoneWorker::IsCaller(Stop::new())), 0.., hear, |_, next, send, stop| {
                    while next().is_some() && !stop.is_set() {
                        send(std::thread::current().id());
                    }
                    Ok(())
                });
            assert!(matches!(outcome, Err(Error::NoGpu)));
            assert!(heard == 3 || !is_on_caller);
        }
    }
}
