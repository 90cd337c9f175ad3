//! The request for a count.

use crate::board::{Board, checked_size};
use crate::common::{Error, Options, Result, Shard, Stop};
use crate::count::symmetric::count_fixed;
use crate::count::tile::WEIGHT_SCALE;
use crate::count::totals::{VerifiedTotal, empty_board_solutions, whole_solutions};
use crate::job::autosave::state_folder;
use crate::job::caller::Caller;
use crate::job::counting::Settings;
use crate::job::destination::{Destination, SAVE_INTERVAL};
use crate::job::event::Event;
use crate::job::held::Held;
use std::path::{Path, PathBuf};

/// Up to here, plain backtracking is done before a plan could be made.
const LARGEST_WITHOUT_PLAN: usize = 10;
/// From this size, verifying a total against the half-turn solutions takes under 1% of the count's time.
const MIN_VERIFIED_SIZE: usize = 18;

/// A request to count the solutions of one board.
///
/// ```
/// use queens::Count;
///
/// assert_eq!(Count::new(8)?.total()?, 92);
/// assert_eq!(Count::new(8)?.unique()?, 12);
///
/// let board = queens::Board::new(8)?.with_queens([(1, 1), (3, 0), (7, 5)])?;
/// assert_eq!(Count::of(&board).total()?, 3);
/// # Ok::<(), queens::Error>(())
/// ```
///
/// A long count can report its progress, be stopped, and resume:
///
/// ```
/// use queens::{Count, Error, Event, Stop};
///
/// let folder = tempfile::tempdir()?;
/// let stop = Stop::new();
/// let outcome = Count::new(24)?
///     .checkpoint(folder.path().join("24.checkpoint"))
///     .stop_on(&stop)
///     .on_event(|event| {
///         if let Event::Progress(progress) = event {
///             println!("{:.1}% done", 100.0 * progress.fraction);
///             stop.set();
///         }
///     })
///     .total();
/// assert!(matches!(outcome, Err(Error::Stopped)));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[must_use]
pub struct Count<'a> {
    board: Board,
    limit: Option<u128>,
    settings: Settings,
    caller: Caller<'a>,
}

impl<'a> Count<'a> {
    /// A count for `n` queens, up to [`MAX_N`](crate::MAX_N).
    pub fn new(n: usize) -> Result<Self> {
        Ok(Count::of(&Board::new(checked_size(n)?)?))
    }

    /// A count of the solutions that have the board's queens, and none on its blocked squares. Unless
    /// the board is empty, that rules out [`Count::unique`], shards and estimates.
    pub fn of(board: &Board) -> Self {
        Count { board: board.clone(), limit: None, settings: Settings::default(), caller: Caller::default() }
    }

    /// Sets the threads and the instruction set. If memory is short, fewer threads are used.
    pub fn options(mut self, options: Options) -> Self {
        self.settings.options = options;
        self
    }

    /// Ends at so many solutions, so that the result is the lesser of `limit` and the count. Shards
    /// and estimates have no limit.
    ///
    /// ```
    /// assert_eq!(queens::Count::new(30)?.limit(2).total()?, 2);
    /// assert_eq!(queens::Count::new(6)?.limit(100).total()?, 4);
    /// # Ok::<(), queens::Error>(())
    /// ```
    pub fn limit(self, limit: u128) -> Self {
        Count { limit: Some(limit), ..self }
    }

    /// Counts on the GPUs with these numbers, or with none given, on all of them. GPUs other than
    /// NVIDIA's need the crate's `gpu` feature.
    pub fn gpus(mut self, numbers: &[usize]) -> Self {
        self.settings.gpus = Some(numbers.to_vec());
        self
    }

    /// Saves to this file every few seconds, and resumes from what it holds.
    pub fn checkpoint(mut self, path: impl Into<PathBuf>) -> Self {
        self.settings.destination = Destination::File(path.into());
        self
    }

    /// Like [`Count::checkpoint`], with a file in `folder` that is created after five seconds or when the
    /// count is stopped, and is removed when the result is returned. If it cannot be written, the count goes on.
    pub fn autosave(mut self, folder: impl Into<PathBuf>) -> Self {
        self.settings.destination = Destination::Auto(Some(folder.into()), SAVE_INTERVAL);
        self
    }

    /// [`Count::autosave`] in the folder that the command uses, such as `~/.local/state/queens`.
    pub fn autosave_in_state_folder(mut self) -> Self {
        self.settings.destination = Destination::Auto(state_folder(), SAVE_INTERVAL);
        self
    }

    /// Follows the plan with this identity, which [`Merge::plan`](crate::Merge::plan) gives. That lets
    /// a new shard join those that an older version began. A count that resumes needs none, as its
    /// checkpoint names the plan, and an [estimate](Count::estimate) is always of the newest plan.
    pub fn plan(mut self, identity: u32) -> Self {
        self.settings.plan = Some(identity);
        self
    }

    /// Saves and ends with [`Error::Stopped`] once `stop` is set.
    pub fn stop_on(mut self, stop: &Stop) -> Self {
        self.caller.stop = stop.clone();
        self
    }

    /// Tells `listener` of progress and other news.
    pub fn on_event(mut self, listener: impl FnMut(Event) + 'a) -> Self {
        self.caller.listener = Some(Box::new(listener));
        self
    }

    /// The number of solutions.
    pub fn total(self) -> Result<u128> {
        self.held_total().map(Held::release)
    }

    /// The number of solutions up to rotation and reflection.
    pub fn unique(self) -> Result<u128> {
        self.held_unique().map(Held::release)
    }

    /// [`Count::total`] and [`Count::unique`], in the time of one. This has no [limit](Count::limit).
    ///
    /// ```
    /// assert_eq!(queens::Count::new(8)?.total_and_unique()?, (92, 12));
    /// # Ok::<(), queens::Error>(())
    /// ```
    pub fn total_and_unique(self) -> Result<(u128, u128)> {
        let (total, held) = Count { limit: None, ..self }.finish(true)?;
        Ok((total, held.release()))
    }

    /// [`Count::total`], with the automatic checkpoint kept until the number has been delivered.
    pub fn held_total(self) -> Result<Held> {
        Ok(self.finish(false)?.1)
    }

    /// The same for [`Count::unique`].
    pub fn held_unique(self) -> Result<Held> {
        Ok(self.finish(true)?.1)
    }

    /// Counts one shard into `checkpoint`, for a [`Merge`](crate::Merge). Returns its subtotal in
    /// twelfths of a solution, as symmetry can share a solution out between shards.
    pub fn shard(self, shard: Shard, checkpoint: impl AsRef<Path>) -> Result<u128> {
        let n = self.empty_size("shards")?;
        let Count { settings, mut caller, .. } = self.checkpoint(checkpoint.as_ref());
        Ok(settings.count_empty(n, shard, &mut caller)?.0)
    }

    /// Samples the count for about this much `time`. WebAssembly has no clock, and so lacks this.
    #[cfg(not(all(target_family = "wasm", target_os = "unknown")))]
    pub fn estimate(mut self, time: std::time::Duration) -> Result<crate::job::estimate::Estimate> {
        crate::job::estimate::estimate(self.empty_size("estimates")?, &self.settings, time, &mut self.caller)
    }

    fn empty_size(&self, wanted: &'static str) -> Result<usize> {
        if self.board.is_empty() { checked_size(self.board.n()) } else { Err(Error::NeedsEmptyBoard(wanted)) }
    }

    /// Returns the total, unless a limit is set, and the result.
    fn finish(mut self, unique: bool) -> Result<(u128, Held)> {
        let (n, Settings { options, gpus, destination, .. }) = (self.board.n(), &self.settings);
        options.instruction_set.level()?;
        if let Some(limit) = self.limit
            && let Some(found) = self.board.count_up_to(limit, unique, options, &self.caller.stop)?
        {
            return Ok((found, Held::unsaved(found)));
        } else if unique {
            self.empty_size("symmetry classes")?;
        }
        let (subtotal, mut saver) = if !self.board.is_empty() {
            self.settings.count_puzzle(&self.board, &mut self.caller)?
        } else if n <= LARGEST_WITHOUT_PLAN && gpus.is_none() && !destination.is_a_record() {
            (WEIGHT_SCALE * count_fixed(n, 4, &self.caller.stop)?, None)
        } else {
            self.settings.count_empty(checked_size(n)?, Shard::WHOLE, &mut self.caller)?
        };
        let is_saved = saver.as_ref().is_some_and(|saver| saver.path().is_some());
        let (total, count) = self.verify_subtotal(subtotal, unique, is_saved).inspect_err(|error| {
            // Any record may be the wrong one.
            if let Some(saver) = saver.as_mut().filter(|_| error.is_failed_check()) {
                saver.record_failure(|_| true, &mut self.caller);
            }
        })?;
        let count = count.min(self.limit.unwrap_or(u128::MAX));
        Ok((total, saver.map_or(Held::unsaved(count), |saver| saver.finish(count))))
    }

    /// Returns the total, and the count that was asked for. A subtotal that `is_saved` may come from a
    /// file, so it is verified at any size.
    fn verify_subtotal(&self, subtotal: u128, unique: bool, is_saved: bool) -> Result<(u128, u128)> {
        let (n, stop) = (self.board.n(), &self.caller.stop);
        if !self.board.is_empty() {
            return whole_solutions(subtotal).map(|total| (total, total));
        }
        let total = empty_board_solutions(n, subtotal)?;
        if !unique && !is_saved && n < MIN_VERIFIED_SIZE {
            return Ok((total, total));
        }
        let verified = VerifiedTotal::with_stop(n, total, &self.settings.options, stop)?;
        Ok((total, if unique { verified.count_classes(stop)? } else { total }))
    }
}

#[cfg(test)]
mod tests;
