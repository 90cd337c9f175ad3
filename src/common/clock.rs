//! The clock. Plain WebAssembly has none, so there time stands still.

use std::time::Duration;

/// Whether time passes, and threads can be started.
pub const HAS_CLOCK_AND_THREADS: bool = !cfg!(all(target_family = "wasm", target_os = "unknown"));

/// Measures the time since it was started.
#[derive(Clone, Copy, Debug)]
pub struct Stopwatch(Option<std::time::Instant>);

impl Stopwatch {
    pub fn start() -> Stopwatch {
        Stopwatch(HAS_CLOCK_AND_THREADS.then(std::time::Instant::now))
    }

    pub fn elapsed(self) -> Duration {
        self.0.map(|start| start.elapsed()).unwrap_or_default()
    }
}

/// The wall-clock time of some work, and the CPU time that its thread used.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Timing {
    pub wall: Duration,
    pub cpu: Duration,
}

impl Timing {
    /// Runs `work` on the calling thread, and times it.
    pub fn measure<T>(work: impl FnOnce() -> T) -> (T, Timing) {
        let (watch, cpu_start) = (Stopwatch::start(), read_thread_cpu_time());
        let output = work();
        (output, Timing { cpu: read_thread_cpu_time() - cpu_start, wall: watch.elapsed() })
    }

    /// The fraction of the wall-clock time in which the thread ran.
    pub fn utilization(self) -> f64 {
        if self.wall.is_zero() { 1.0 } else { self.cpu.div_duration_f64(self.wall) }
    }
}

impl std::ops::AddAssign for Timing {
    fn add_assign(&mut self, other: Timing) {
        self.wall += other.wall;
        self.cpu += other.cpu;
    }
}

fn read_thread_cpu_time() -> Duration {
    cfg_select! {
        any(unix, windows) => cpu_time::ThreadTime::now().as_duration(),
        _ => Duration::ZERO,
    }
}
