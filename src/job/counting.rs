//! Runs a count of any board: finds its plan, resumes, counts the units that are left, and saves.

use super::caller::Caller;
use super::checkpoint::Header;
use super::costs::Costs;
use super::destination::Destination;
use super::event::Event;
use super::memory_needs;
use super::running_count::RunningCount;
use super::saver::Saver;
use crate::board::{Board, Puzzle};
use crate::common::{Options, Result, Shard};
use crate::count::by_search::WholeSearch;
use crate::count::cpu::Cpu;
use crate::count::plan::{Edition, Plan};
use crate::count::spot_check::SpotChecked;
use crate::count::work::{Terms, Work};
use crate::count::workers::{Backend, drive};
use crate::search;

/// How long a puzzle is searched in the hope that it needs no plan: about as long as making one takes.
fn milliseconds_without_plan(puzzle: &Puzzle) -> u64 {
    if puzzle.missing() > 32 { 100 } else { 4 }
}

/// How to count.
#[derive(Clone, Default)]
pub struct Settings {
    pub options: Options,
    pub gpus: Option<Vec<usize>>,
    pub destination: Destination,
    /// The identity of the only plan that will do.
    pub plan: Option<u32>,
}

/// The subtotal of a count or a shard, and the files that hold it, if it needed any.
pub type Counted = (u128, Option<Saver>);

impl Settings {
    pub fn count_empty(&self, n: usize, shard: Shard, caller: &mut Caller) -> Result<Counted> {
        memory_needs::ensure_one_thread(n)?;
        let make = |edition| Work::of_empty(n, edition);
        self.count_units((n, shard, None), make, n, None, caller)
    }

    /// For a board with given queens or blocked squares.
    pub fn count_puzzle(&self, board: &Board, caller: &mut Caller) -> Result<Counted> {
        let Some(puzzle) = Puzzle::if_memory_allows(board)? else { return Ok((0, None)) };
        let Some((squares, walker)) = search::start(&puzzle, &self.options, &caller.stop)? else {
            return Ok((0, None));
        };
        let mut whole = WholeSearch::new(walker);
        if let Some(done) = whole.go_on(milliseconds_without_plan(&puzzle), &caller.stop)?
            && !self.destination.is_a_record()
        {
            return Ok((done.subtotal, None));
        }
        let make = |edition| Work::of_puzzle(&puzzle, &squares, edition);
        let name = (puzzle.n, Shard::WHOLE, Some(squares.checksum()));
        self.count_units(name, make, squares.size(), Some(whole), caller)
    }

    /// What will count the tiles of a `plan` that has so many `queens` to place.
    pub fn backend(&self, plan: &Plan, queens: usize, caller: &mut Caller) -> Result<Box<dyn Backend>> {
        let options = memory_needs::fitted(&self.options, queens, caller)?;
        match &self.gpus {
            None => Ok(Box::new(Cpu::new(plan.n(), &options))),
            #[cfg(not(target_family = "wasm"))]
            Some(numbers) => {
                let gpu = crate::count::gpu::Gpu::open(plan, numbers, &options, &caller.stop)?;
                gpu.names().for_each(|name| caller.tell(Event::Gpu(name)));
                Ok(Box::new(gpu))
            }
            #[cfg(target_family = "wasm")]
            Some(_) => Err(crate::common::Error::BuiltWithoutGpu),
        }
    }

    /// `board` is the checksum of a puzzle, and `whole` the search that has been begun on it.
    fn count_units(
        &self,
        (n, shard, board): (usize, Shard, Option<u32>),
        make: impl Fn(Edition) -> Work,
        queens: usize,
        whole: Option<WholeSearch>,
        caller: &mut Caller,
    ) -> Result<Counted> {
        let with_header = |edition| {
            let work = make(edition);
            let header = Header { board, ..Header::new(n, work.identity(), work.units(), shard) };
            (work, header)
        };
        let (planned, opened) = self.destination.open(self.plan, with_header, caller)?;
        // A search is the same in every edition, so its queens play no part in the advice to start afresh.
        let tiled_queens = if matches!(planned.work, Work::Tiles(_)) { queens } else { 0 };
        let costs = (Costs::of_work(&planned.work), tiled_queens);
        let mut running = RunningCount::new(&self.destination, (&planned, opened), costs, caller)?;
        let outcome = match &planned.work {
            Work::Branches(branches) => {
                let mut whole = whole.expect("only a puzzle is counted by search");
                if self.gpus.is_some() {
                    caller.tell(Event::GpuTrouble(
                        "this board is counted by search, which runs on the CPU only",
                    ));
                }
                let thread_count = memory_needs::fitted(&self.options, 0, caller)?.threads.get();
                running.add_workers(std::iter::repeat_n(None, thread_count), self.options.instruction_set);
                let (workers, positions) =
                    ((thread_count, caller.lone_worker(queens)), running.positions_left());
                let all = match whole.go_on(0, &caller.stop)? {
                    None => whole.race(branches, workers, positions, |done| running.hear(done, caller)),
                    all => Ok(all),
                };
                all.map(|all| all.into_iter().for_each(|all| running.hear_of_all(all)))
            }
            Work::Tiles(terms) => {
                let backend = self.backend(&terms.plans()[0], queens, caller)?;
                self.count_tiles((terms, shard, queens), backend.as_ref(), &mut running, caller)
            }
        };
        running.close(outcome, caller).map(|(subtotal, saver)| (subtotal, Some(saver)))
    }

    /// Counts the positions that `running` lacks, with spot checks.
    fn count_tiles(
        &self,
        (terms, shard, queens): (&Terms, Shard, usize),
        backend: &dyn Backend,
        running: &mut RunningCount,
        caller: &mut Caller,
    ) -> Result<()> {
        let backend = SpotChecked::now_and_then(backend);
        let gpu_names = (0..backend.workers()).map(|index| backend.device_name(index));
        running.add_workers(gpu_names, self.options.instruction_set);
        let jobs = running.positions_left().map(|position| (position, terms.unit(shard.unit(position))));
        drive(&backend, caller.lone_worker(queens), jobs, |mut done| {
            if let Some(done) = &mut done {
                done.subtotal = terms.apply_sign(shard.unit(done.job), done.subtotal);
            }
            caller.tell_news_of(&backend);
            running.hear(done, caller)
        })
    }
}

#[cfg(test)]
mod tests;
