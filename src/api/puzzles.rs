//! Makes puzzles, from the first random attempt to the proof that there are no more.

use super::list::List;
use super::meter::Meter;
use super::shortfall::Shortfall;
use crate::board::at_most;
use crate::common::{Error, Options, Result, Stop, Threads, memory};
use crate::deduce::{Difficulty, MAX_PUZZLE};
use crate::generate::{Candidate, LARGEST_SWEPT, RatedPuzzle, Recipe, Sweep, attempt};
use crate::job::caller::Caller;
use crate::job::event::Event;
use std::collections::HashSet;

/// About 10 ms, in the units of `Guesser::work`.
const WORK_FOR_A_JOB: u64 = 1 << 20;
/// After so many vain attempts in a row, a small board is swept. Without blocked squares that is cheap.
const ATTEMPTS_BEFORE_SWEEP: u64 = 32;
const ATTEMPTS_BEFORE_SWEEP_WITH_BLOCKS: u64 = 2000;
/// A run of vain attempts ends the search once it has taken this much work, which is a few seconds, and
/// `PATIENCE` times the work of an average puzzle so far.
const WORK_BEFORE_GIVING_UP: u64 = 1 << 29;
const PATIENCE: u64 = 30;
/// A sweep's puzzles are shuffled among so many answers, so that neighbours seldom share one.
const ANSWERS_AT_ONCE: usize = 256;
const ANSWERS_AT_ONCE_WITH_BLOCKS: usize = 8;

/// A request for puzzles that have exactly one answer, and no given queen or blocked square to spare.
///
/// No two are the same up to rotation and reflection. A seed gives the same puzzles on any machine and any
/// threads, and a larger count only adds more at the end.
///
/// ```
/// use queens::{Count, Difficulty, Puzzles, Shortfall};
///
/// let (puzzles, _) = Puzzles::new(12)?.count(5).seed(1).difficulty(Difficulty::Hard).make()?;
/// for puzzle in &puzzles {
///     assert_eq!(Count::of(&puzzle.board).total()?, 1);
///     assert_eq!(puzzle.rating.difficulty(), Difficulty::Hard);
/// }
///
/// let (all, shortfall) = Puzzles::new(10)?.count(10_000).make()?;
/// assert_eq!((all.len(), shortfall), (4611, Some(Shortfall::NoMoreExist { made: 4611 })));
/// # Ok::<(), queens::Error>(())
/// ```
#[must_use]
pub struct Puzzles<'a> {
    recipe: Recipe,
    count: u64,
    keeps_trying: bool,
    options: Options,
    caller: Caller<'a>,
}

impl<'a> Puzzles<'a> {
    /// One puzzle of size `n`, up to [`MAX_PUZZLE`](crate::MAX_PUZZLE), from seed 0.
    pub fn new(n: usize) -> Result<Self> {
        let recipe = Recipe { n: at_most(n, MAX_PUZZLE)?, ..Recipe::default() };
        Ok(Puzzles {
            recipe,
            count: 1,
            keeps_trying: false,
            options: Options::default(),
            caller: Caller::default(),
        })
    }

    /// Makes this many.
    pub fn count(self, count: u64) -> Self {
        Puzzles { count, ..self }
    }

    /// Chooses which puzzles are made. One seed gives unrelated puzzles for each combination of the other options.
    pub fn seed(mut self, seed: u64) -> Self {
        self.recipe.seed = seed;
        self
    }

    /// Gives exactly this many queens in each.
    pub fn given(mut self, queens: usize) -> Self {
        self.recipe.given = Some(queens);
        self
    }

    /// Lets some of the [given](Puzzles::given) queens be spare, so that a puzzle can have more than it needs.
    pub fn spare_queens(mut self, are_allowed: bool) -> Self {
        self.recipe.allows_spare_queens = are_allowed;
        self
    }

    /// Blocks squares in place of some queens: up to a third of them, or all but the [given](Puzzles::given) ones.
    pub fn blocks(mut self, has_blocks: bool) -> Self {
        self.recipe.has_blocks = has_blocks;
        self
    }

    /// Makes only puzzles of this level.
    pub fn difficulty(mut self, difficulty: Difficulty) -> Self {
        self.recipe.difficulty = Some(difficulty);
        self
    }

    /// Never ends with [`Shortfall::GaveUp`], but tries until it is [stopped](Puzzles::stop_on).
    pub fn keep_trying(self, keeps_trying: bool) -> Self {
        Puzzles { keeps_trying, ..self }
    }

    /// Sets the threads and the instruction set.
    pub fn options(self, options: Options) -> Self {
        Puzzles { options, ..self }
    }

    /// Ends with [`Error::Stopped`] once `stop` is set.
    pub fn stop_on(mut self, stop: &Stop) -> Self {
        self.caller.stop = stop.clone();
        self
    }

    /// Tells `listener` of progress.
    pub fn on_event(mut self, listener: impl FnMut(Event) + 'a) -> Self {
        self.caller.listener = Some(Box::new(listener));
        self
    }

    /// The puzzles, and if they are too few, the reason.
    pub fn make(self) -> Result<(Vec<RatedPuzzle>, Option<Shortfall>)> {
        let mut all = Vec::new();
        self.add_to(&mut all).map(|shortfall| (all, shortfall))
    }

    /// Adds the puzzles to `all`, where those that were made in time stay after a stop.
    pub fn add_to(self, all: &mut Vec<RatedPuzzle>) -> Result<Option<Shortfall>> {
        self.for_each_batch(|batch| {
            // The list itself is the smaller part: each puzzle also owns its squares and its answer.
            if all.len() + batch.len() > all.capacity() {
                let bytes =
                    |puzzle: &RatedPuzzle| 12 * puzzle.answer.len() + 8 * puzzle.board.blocked().len();
                memory::ensure(all.len() as u64 * batch.first().map_or(0, bytes) as u64)?;
            }
            memory::reserve(all, batch.len()).map(|()| all.extend(batch))
        })
    }

    /// Hands `take` the puzzles as they are made, and keeps only about 30 bytes of each.
    pub fn for_each_batch(
        self,
        take: impl FnMut(Vec<RatedPuzzle>) -> Result<()>,
    ) -> Result<Option<Shortfall>> {
        let Puzzles { recipe, count, keeps_trying, options, caller } = self;
        options.instruction_set.level()?;
        match recipe.given {
            Some(given) if given > recipe.n => {
                let n = recipe.n;
                return Err(Error::BadRequest(format!(
                    "a board of size {n} cannot have {given} given queens"
                )));
            }
            None if recipe.allows_spare_queens => {
                return Err(Error::BadRequest("spare queens need a fixed number of given queens".into()));
            }
            _ => {}
        }
        let (stop, meter) = (caller.stop.clone(), Meter::new(count as f64, caller));
        let mut maker =
            Maker { recipe, count, options, stop, meter, take, seen: HashSet::new(), threads: None };
        let mut effort = Effort::default();
        if recipe.n <= LARGEST_SWEPT {
            let most =
                if recipe.has_blocks { ATTEMPTS_BEFORE_SWEEP_WITH_BLOCKS } else { ATTEMPTS_BEFORE_SWEEP };
            maker.attempt_until(&mut effort, |effort, _| effort.vain_attempts >= most)?;
            if maker.missing() > 0 && maker.sweep()? {
                return Ok(Some(Shortfall::NoMoreExist { made: maker.made() }));
            }
        }
        maker.attempt_until(&mut effort, |effort, made| !keeps_trying && effort.is_hopeless(made))?;
        Ok((maker.missing() > 0)
            .then(|| Shortfall::GaveUp { made: maker.made(), attempts: effort.vain_attempts }))
    }
}

/// What the attempts have cost: all of them, and those since the last new puzzle.
#[derive(Default)]
struct Effort {
    attempts: u64,
    work: u64,
    vain_attempts: u64,
    vain_work: u64,
}

impl Effort {
    fn add(&mut self, work: u64, is_vain: bool) {
        self.attempts += 1;
        self.work += work;
        (self.vain_attempts, self.vain_work) =
            if is_vain { (self.vain_attempts + 1, self.vain_work + work) } else { (0, 0) };
    }

    fn is_hopeless(&self, made: u64) -> bool {
        let for_a_puzzle = (self.work - self.vain_work) / made.max(1);
        self.vain_attempts >= PATIENCE && self.vain_work >= WORK_BEFORE_GIVING_UP.max(PATIENCE * for_a_puzzle)
    }
}

struct Maker<'a, Take> {
    recipe: Recipe,
    count: u64,
    options: Options,
    stop: Stop,
    meter: Meter<'a>,
    take: Take,
    /// The fingerprints of the puzzles so far.
    seen: HashSet<u128>,
    /// Started only once there is enough work to share.
    threads: Option<Threads>,
}

impl<Take: FnMut(Vec<RatedPuzzle>) -> Result<()>> Maker<'_, Take> {
    fn made(&self) -> u64 {
        self.seen.len() as u64
    }

    fn missing(&self) -> u64 {
        self.count - self.made()
    }

    /// Attempts are numbered, and their results are taken in that order. So how many are made at once, and on
    /// how many threads, changes nothing.
    fn attempt_until(&mut self, effort: &mut Effort, is_over: impl Fn(&Effort, u64) -> bool) -> Result<()> {
        while self.missing() > 0 && !is_over(effort, self.made()) {
            let for_a_job = (WORK_FOR_A_JOB * effort.attempts / effort.work.max(1)).max(1);
            let likely_needed = self.missing().saturating_mul(effort.attempts + 1) / (self.made() + 1);
            let wanted = likely_needed.min(8 * effort.attempts + 1);
            let jobs = wanted.div_ceil(for_a_job).clamp(1, 4 * self.options.threads.get() as u64);
            let (recipe, stop, first, len) =
                (self.recipe, self.stop.clone(), effort.attempts, wanted.min(for_a_job));
            let starts = (0..jobs).map(|job| first + job * len).collect();
            let results = self.map(starts, |start| -> Vec<_> {
                (start..start + len).map(|number| attempt(&recipe, number, &stop)).collect()
            });
            let mut batch = Vec::new();
            for result in results.into_iter().flatten() {
                // After a stop, the puzzles that were finished in time are still handed over.
                let Ok((candidate, work)) = result else {
                    return self.hand_over(batch).and(result.map(drop));
                };
                let is_new =
                    candidate.map_or(Ok(false), |candidate| self.keep_if_new(candidate, &mut batch))?;
                effort.add(work, !is_new);
                if self.missing() == 0 || is_over(effort, self.made()) {
                    break;
                }
            }
            self.hand_over(batch)?;
        }
        Ok(())
    }

    /// Goes through every puzzle, and returns whether it came to their end.
    fn sweep(&mut self) -> Result<bool> {
        let solutions = List::new(self.recipe.n)?.options(self.options.clone()).iter()?;
        let sweep = Sweep::new(&self.recipe, solutions, self.options.instruction_set.level()?);
        let at_once = if self.recipe.has_blocks { ANSWERS_AT_ONCE_WITH_BLOCKS } else { ANSWERS_AT_ONCE };
        let (stop, mut random) = (self.stop.clone(), self.recipe.random(1 << 63));
        for start in (0..sweep.answers.len()).step_by(at_once) {
            let indices = (start..sweep.answers.len().min(start + at_once)).collect();
            let found: Result<Option<Vec<_>>> =
                self.map(indices, |index| sweep.puzzles(index, &stop)).into_iter().collect();
            let Some(found) = found? else { return Ok(false) };
            let (mut candidates, mut batch): (Vec<_>, _) =
                (found.into_iter().flatten().collect(), Vec::new());
            random.shuffle(&mut candidates);
            for candidate in candidates {
                if self.missing() > 0 {
                    self.keep_if_new(candidate, &mut batch)?;
                }
            }
            self.hand_over(batch)?;
            if self.missing() == 0 {
                return Ok(false);
            }
        }
        Ok(true)
    }

    fn map<Job: Send, Done: Send>(
        &mut self,
        jobs: Vec<Job>,
        work: impl Fn(Job) -> Done + Send + Sync,
    ) -> Vec<Done> {
        if jobs.len() <= 1 {
            return jobs.into_iter().map(work).collect();
        }
        self.threads.get_or_insert_with(|| Threads::new(self.options.threads.get())).map(jobs, work)
    }

    fn keep_if_new(&mut self, candidate: Candidate, batch: &mut Vec<RatedPuzzle>) -> Result<bool> {
        if self.seen.len() == self.seen.capacity() {
            memory::ensure(3 * size_of::<u128>() as u64 * self.made())?;
        }
        let is_new = self.seen.insert(candidate.fingerprint);
        batch.extend(is_new.then_some(candidate.puzzle));
        Ok(is_new)
    }

    fn hand_over(&mut self, batch: Vec<RatedPuzzle>) -> Result<()> {
        if !batch.is_empty() {
            (self.take)(batch)?;
        }
        if self.missing() > 0 { self.meter.reach(self.made() as f64) } else { Ok(()) }
    }
}
