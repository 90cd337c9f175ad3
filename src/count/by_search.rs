//! Counts a puzzle's solutions by search.
//!
//! Threads and checkpoints need [`Branches`], but those cut the search in a fixed way. If the puzzle's
//! real difficulty lies in other rows, each of 100,000 branches may have to refute the same thing. So
//! one search of the whole puzzle runs beside them, for a part of the time that they spend on
//! branches without solutions, and whichever ends first gives the count.

use super::branches::Branches;
use super::share_out::{LoneWorker, share_out};
use super::tile::WEIGHT_SCALE;
use super::workers::Done;
use crate::common::{Error, Result, Stop, Timing};
use crate::search::Walker;
use std::ops::ControlFlow;
use std::sync::Mutex;
use std::time::Duration;

/// The whole search gets one part in so many of the time that one thread spends on empty branches.
const EMPTY_TIME_FOR_A_TURN: u32 = 4;
/// What a branch is taken to cost where there is no clock.
const LEAST_BRANCH_TIME: Duration = Duration::from_micros(10);

/// A search of the whole puzzle, which can go on where it paused.
pub struct WholeSearch {
    walker: Walker,
    solutions: u128,
    time: Timing,
    /// Whether [`WholeSearch::race`] gives this search any time.
    pub is_racing: bool,
}

enum Finished {
    Branch(Done<u64>),
    Whole(Done<()>),
}

impl WholeSearch {
    pub fn new(mut walker: Walker) -> WholeSearch {
        walker.begin_with(&[]);
        WholeSearch { walker, solutions: 0, time: Timing::default(), is_racing: true }
    }

    /// Searches on for about so many `milliseconds`. Returns the result, once there is one.
    pub fn go_on(&mut self, milliseconds: u64, stop: &Stop) -> Result<Option<Done<()>>> {
        let (outcome, time) = Timing::measure(|| {
            self.walker.walk_for(milliseconds, stop, |_| {
                self.solutions += 1;
                ControlFlow::Continue(())
            })
        });
        outcome?;
        self.time += time;
        let done =
            Done { job: (), subtotal: WEIGHT_SCALE * self.solutions, time: self.time, worker_index: 0 };
        Ok(self.walker.is_done().then_some(done))
    }

    /// Counts the `units` of `branches`, as [`drive`](super::workers::drive) counts tiles. If this
    /// search ends first, it returns the subtotal of all units.
    pub fn race(
        self,
        branches: &Branches,
        workers: (usize, LoneWorker),
        units: impl Iterator<Item = u64> + Send,
        mut hear: impl FnMut(Option<Done<u64>>) -> Result<()>,
    ) -> Result<Option<Done<()>>> {
        let (cursor, whole, mut all) = (self.walker.cursor.cloned(), Mutex::new(self), None);
        let hear = |found| match found {
            Some(Finished::Whole(done)) => {
                all = Some(done);
                Err(Error::Stopped)
            }
            Some(Finished::Branch(done)) => hear(Some(done)),
            None => hear(None),
        };
        let outcome = share_out(workers, units, hear, |index, next, send, stop| {
            let mut whole = if index == 0 { whole.lock().ok().filter(|whole| whole.is_racing) } else { None };
            let (mut walker, mut turn) = (Walker::new(cursor.cloned()), Duration::ZERO);
            while let Some(job) = next() {
                walker.begin_with(&branches.places(job).collect::<Vec<_>>());
                let (solutions, time) = Timing::measure(|| walker.count_for(u64::MAX, stop));
                let solutions = solutions?.ok_or(Error::Stopped)?;
                let subtotal = WEIGHT_SCALE * solutions;
                send(Finished::Branch(Done { job, subtotal, time, worker_index: index }));

                let Some(whole) = whole.as_mut().filter(|_| solutions == 0) else { continue };
                turn += time.wall.max(LEAST_BRANCH_TIME) / EMPTY_TIME_FOR_A_TURN;
                let milliseconds = turn.as_millis() as u64;
                turn -= Duration::from_millis(milliseconds);
                if let Some(done) = whole.go_on(milliseconds, stop)? {
                    send(Finished::Whole(done));
                    break;
                }
            }
            Ok(())
        });
        if all.is_some() { Ok(all) } else { outcome.map(|()| None) }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::board::{Board, Puzzle};
    use crate::common::Options;

    #[test]
    fn either_side_of_the_race_gives_the_count() {
        let board = Board::new(10).unwrap().with_blocked([(0, 0)]).unwrap();
        let (puzzle, stop) = (Puzzle::new(&board).unwrap(), Stop::new());
        // Most of a fine cut's branches are empty, so the whole search overtakes them.
        for (nodes, threads, whole_wins) in [(0.0, 1, false), (0.0, 3, false), (3e9, 1, true)] {
            let (squares, walker) =
                crate::search::start(&puzzle, &Options::default(), &stop).unwrap().unwrap();
            let (branches, mut subtotal) = (Branches::new(&squares, nodes), 0);
            let hear = |done: Option<Done<u64>>| {
                subtotal += done.map_or(0, |done| done.subtotal);
                Ok(())
            };
            let workers = (threads, LoneWorker::IsCaller(stop.clone()));
            let all = WholeSearch::new(walker).race(&branches, workers, 0..branches.units(), hear).unwrap();
            assert!(all.is_some() || !whole_wins);
            // Of the 724 solutions, 64 have a queen in that corner.
            assert_eq!(all.map_or(subtotal, |all| all.subtotal), WEIGHT_SCALE * 660);
        }
    }
}
