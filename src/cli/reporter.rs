//! Shows the news of long work on stderr.

use crate::outcome::{Failure, note};
use crate::pacing::{Pacing, Verbosity, percent};
use crate::watchdog::{PATIENCE, Watchdog};
use indicatif::{ProgressBar, ProgressStyle};
use queens::{Event, Progress};
use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::time::Instant;

const BAR_STEPS: f64 = 10_000.0;

pub struct Reporter {
    pacing: Pacing,
    bar: Option<ProgressBar>,
    /// Only a count has one.
    pub watchdog: Option<Watchdog>,
    /// When its stop flag was first seen to be set.
    stopped_at: Option<Instant>,
    /// The file that the work is known to be in.
    pub saved_to: Option<PathBuf>,
    pub fewer_threads: Option<NonZeroUsize>,
    pub gpus: Vec<String>,
    pub spot_checked_cells: u64,
}

impl Reporter {
    pub fn new(verbosity: Verbosity) -> Reporter {
        Reporter {
            pacing: Pacing::new(verbosity),
            bar: None,
            watchdog: None,
            stopped_at: None,
            saved_to: None,
            fewer_threads: None,
            gpus: Vec::new(),
            spot_checked_cells: 0,
        }
    }

    pub fn hear(&mut self, event: Event) {
        if let Some(warning) = event.warning() {
            self.clear();
            note(warning);
        }
        let news = match event {
            Event::Progress(progress) => {
                self.take_over_from_watchdog();
                return self.show(progress);
            }
            Event::Gpu(name) => {
                self.gpus.push(name.to_owned());
                format!("counting on {name}")
            }
            Event::Resumed(path, fraction) => {
                self.saved_to = Some(path.to_owned());
                format!("resuming from {}, which holds {} of the work", path.display(), percent(fraction))
            }
            Event::Autosaving(path) => {
                self.saved_to = Some(path.to_owned());
                format!("saving to {}; if this count is stopped, the same command resumes it", path.display())
            }
            Event::CannotAutosave(_) => return self.saved_to = None,
            Event::SpotChecked(cells) => return self.spot_checked_cells += cells,
            Event::FewerThreads(threads) => {
                self.fewer_threads = Some(threads);
                format!("counting on {threads} thread(s), as there is too little memory for more")
            }
            _ => return,
        };
        if !self.pacing.verbosity.quiet {
            self.clear();
            note(news);
        }
    }

    /// What to say after a signal or a timeout.
    pub fn stopped(&self) -> Failure {
        let timeout = self.watchdog.as_ref().and_then(Watchdog::passed_timeout);
        let why = timeout.map_or(String::new(), |time| format!(" at the timeout of {time:?}"));
        Failure::unfinished(match &self.saved_to {
            Some(path) => {
                format!("stopped{why} and saved to {}; the same command resumes the count", path.display())
            }
            None => format!("stopped{why} before the end"),
        })
    }

    /// Once a count reports progress it has work to save, and only its reports show when it has:
    /// a stopped count saves before it reports, and then only waits for its threads.
    fn take_over_from_watchdog(&mut self) {
        let Some(watchdog) = &self.watchdog else { return };
        watchdog.pause(true);
        if watchdog.stop().is_set() && self.stopped_at.get_or_insert_with(Instant::now).elapsed() > PATIENCE {
            self.clear();
            self.stopped().exit();
        }
    }

    /// Takes the bar off the screen, so that something else can be written.
    pub fn clear(&mut self) {
        if let Some(bar) = self.bar.take() {
            bar.finish_and_clear();
        }
    }

    fn show(&mut self, Progress { fraction, remaining, .. }: Progress) {
        let Some(elapsed) = self.pacing.due() else { return };
        let left = remaining.map_or(String::new(), |remaining| {
            format!(", about {} left", duration(remaining.as_secs_f64().max(1.0)))
        });
        let text = format!("{} after {}{left}", percent(fraction), duration(elapsed.as_secs_f64()));
        if self.pacing.verbosity.progress {
            self.pacing.write_line(text);
        } else {
            let style =
                || ProgressStyle::with_template("{wide_bar} {msg:44}").expect("the template is valid");
            let bar = self.bar.get_or_insert_with(|| ProgressBar::new(BAR_STEPS as u64).with_style(style()));
            bar.set_position((fraction * BAR_STEPS) as u64);
            bar.set_message(text);
        }
    }
}

impl Drop for Reporter {
    fn drop(&mut self) {
        self.clear();
    }
}

/// Two or three digits of the largest fitting unit.
pub fn duration(seconds: f64) -> String {
    let units =
        [("years", 365.25 * 86_400.0), ("days", 86_400.0), ("hours", 3_600.0), ("min", 60.0), ("s", 1.0)];
    let (unit, size) = units
        .into_iter()
        .find(|&(_, size)| seconds >= 2.0 * size || size == 1.0 && seconds >= 0.1)
        .unwrap_or(("ms", 1e-3));
    let amount = seconds / size;
    format!("{amount:.*} {unit}", usize::from(amount < 20.0))
}
