//! Makes a timeout or a signal act within a second, whatever the command is doing.
//!
//! The library's work ends when its flag is set. But the command can also be waiting for its input,
//! or for the reader of its output. So if it is still there soon afterwards, it is ended from outside.

use crate::outcome::{Failure, Outcome};
use queens::{Error, Stop};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Barrier};
use std::time::{Duration, Instant};

/// How long stopped work has to end by itself.
pub const PATIENCE: Duration = Duration::from_millis(400);
const TICK: Duration = Duration::from_millis(50);

/// Its clones are the same watchdog.
#[derive(Clone)]
pub struct Watchdog {
    flag: Arc<AtomicBool>,
    is_paused: Arc<AtomicBool>,
    start: Instant,
    timeout: Option<Duration>,
}

impl Watchdog {
    /// Sets the stop flag at `timeout`, or on a signal.
    pub fn for_timeout_and_signals(timeout: Option<Duration>) -> Outcome<Watchdog> {
        let watchdog = Watchdog::new(timeout);
        for signal in stopping_signals() {
            let registered = signal_hook::flag::register(signal, Arc::clone(&watchdog.flag));
            registered.map_err(|cause| Failure::bad_input(format_args!("cannot catch signals: {cause}")))?;
        }
        watchdog.watching()
    }

    /// The flag for the library.
    pub fn stop(&self) -> Stop {
        Arc::clone(&self.flag).into()
    }

    /// A save can take long on a slow disk, and must not be cut off.
    pub fn pause(&self, is_paused: bool) {
        self.is_paused.store(is_paused, Ordering::Relaxed);
    }

    /// The timeout, if it has passed.
    pub fn passed_timeout(&self) -> Option<Duration> {
        self.timeout.filter(|&time| self.start.elapsed() >= time)
    }

    /// Names the timeout if that is what stopped the work.
    pub fn explain(&self, error: Error) -> Failure {
        match (error, self.passed_timeout()) {
            (Error::Stopped, Some(time)) => {
                Failure::unfinished(format_args!("unfinished after the timeout of {time:?}"))
            }
            (error, _) => error.into(),
        }
    }

    fn new(timeout: Option<Duration>) -> Watchdog {
        Watchdog { flag: Arc::default(), is_paused: Arc::default(), start: Instant::now(), timeout }
    }

    fn watching(self) -> Outcome<Watchdog> {
        let (watchdog, started) = (self.clone(), Arc::new(Barrier::new(2)));
        let watch = {
            let started = Arc::clone(&started);
            move || {
                started.wait();
                watchdog.watch();
            }
        };
        std::thread::Builder::new().spawn(watch).map_err(Error::Thread)?;
        // A thread takes address space as it starts, which the work must not take to be free.
        started.wait();
        Ok(self)
    }

    fn watch(self) {
        let stop = self.stop();
        while !stop.is_set() && self.passed_timeout().is_none() {
            let left = self.timeout.map_or(TICK, |time| time.saturating_sub(self.start.elapsed()));
            std::thread::sleep(left.min(TICK));
        }
        stop.set();
        let mut since = Instant::now();
        while since.elapsed() < PATIENCE {
            std::thread::sleep(TICK);
            if self.is_paused.load(Ordering::Relaxed) {
                since = Instant::now();
            }
        }
        self.explain(Error::Stopped).exit();
    }
}

fn stopping_signals() -> Vec<std::ffi::c_int> {
    use signal_hook::consts::signal;
    let signals = [signal::SIGINT, signal::SIGTERM].into_iter();
    // Batch systems announce their limits with the last four.
    #[cfg(unix)]
    let signals = signals.chain(
        [signal::SIGHUP, signal::SIGQUIT, signal::SIGUSR1, signal::SIGUSR2, signal::SIGALRM, signal::SIGXCPU]
            .into_iter()
            .filter(|&signal| !is_ignored(signal)),
    );
    signals.collect()
}

/// Whether the parent process has set `signal` to be ignored, as `nohup` does for SIGHUP.
#[cfg(unix)]
fn is_ignored(signal: std::ffi::c_int) -> bool {
    // SAFETY: all zeros is a valid `sigaction`, and with no new action the call only writes to it.
    // No safe interface tells how a signal is handled.
    unsafe {
        let mut action: libc::sigaction = std::mem::zeroed();
        libc::sigaction(signal, std::ptr::null(), &mut action) == 0 && action.sa_sigaction == libc::SIG_IGN
    }
}
