//! Audits merged checkpoints, by counting some of their pieces again.

use super::caller::Caller;
use super::checkpoint::{CheckpointFile, Header};
use super::costs::Costs;
use super::event::Event;
use super::memory_needs;
use super::merge::{Merge, MergedRecord};
use super::pace::Pace;
use crate::common::{Error, Options, Result, Stop};
use crate::count::branches::Branches;
use crate::count::by_search::WholeSearch;
use crate::count::cpu::Cpu;
use crate::count::plan::Unit;
use crate::count::recount::{Recount, small_parts};
use crate::count::spot_check::SpotChecked;
use crate::count::work::{Terms, Work};
use crate::count::workers::{Backend, drive};
use crate::search;

/// A piece can be a single unit, so threads work on several at once: this many for each thread.
const PIECES_AT_ONCE: usize = 8;

impl Merge {
    /// Counts so many random `pieces` again, which catches a forgery or a faulty machine. It also
    /// holds random cells of each to plain backtracking, which catches a fault in this program, and
    /// tells `listener` [how many](Event::SpotChecked). All that takes up to three times as long as
    /// counting the pieces. Returns how many there were, if all are right.
    ///
    /// A wrong piece is marked in its file, with the others from the same run, so that no later count or
    /// merge uses them.
    pub fn recheck(
        &self,
        pieces: usize,
        options: &Options,
        stop: &Stop,
        listener: impl FnMut(Event),
    ) -> Result<usize> {
        let caller = Caller { listener: Some(Box::new(listener)), stop: stop.clone() };
        self.run_recheck(pieces, options, caller, |recheck, terms| {
            let queen_count = self.puzzle.as_ref().map_or(self.n(), |puzzle| puzzle.missing());
            let options = memory_needs::fitted(options, queen_count, &mut recheck.caller)?;
            recheck.recount_with_spot_checks(terms, &Cpu::new(self.n(), &options))
        })
    }

    /// Like [`Merge::recheck`], but counts every cell of the pieces by plain backtracking, which shares
    /// no code with the fast count. It takes up to thousands of times as long.
    pub fn recheck_slowly(
        &self,
        pieces: usize,
        options: &Options,
        stop: &Stop,
        listener: impl FnMut(Event),
    ) -> Result<usize> {
        let caller = Caller { listener: Some(Box::new(listener)), stop: stop.clone() };
        self.run_recheck(pieces, options, caller, |recheck, terms| {
            let split = |unit: Unit| small_parts(&unit.tile()).map(Unit::Cells).collect();
            recheck.recount_tiles(terms, (&Recount(options.threads.get()), 1), split, |_| {})
        })
    }

    /// A count by search has only one method, so `recount_tiles` is not called for it.
    fn run_recheck<'a>(
        &'a self,
        record_count: usize,
        options: &Options,
        caller: Caller<'a>,
        recount_tiles: impl FnOnce(&mut Recheck<'a>, &'a Terms) -> Result<()>,
    ) -> Result<usize> {
        if record_count == 0 {
            return Ok(0);
        }
        let Some(planned) = &self.planned else {
            let reason = "a recheck of a count with given queens or blocked squares needs its board";
            return Err(Error::BadRequest(reason.into()));
        };
        let records = fastrand::choose_multiple(&self.records, record_count.min(self.records.len()));
        let costs = Costs::of_work(&planned.work);
        let get_cost = |merged: &&MergedRecord| costs.of(merged.shard, merged.record.piece.positions.clone());
        let pace = Pace::new(records.iter().map(get_cost).sum(), 0.0);
        let mut recheck = Recheck { merge: self, records, costs, pace, caller };
        match &planned.work {
            Work::Tiles(terms) => recount_tiles(&mut recheck, terms),
            Work::Branches(branches) => recheck.recount_branches(branches, options),
        }?;
        Ok(recheck.records.len())
    }

    fn compare(&self, merged: &MergedRecord, recounted: u128, caller: &mut Caller) -> Result<()> {
        let (positions, recorded) = (&merged.record.piece.positions, merged.record.piece.subtotal);
        if recounted == recorded {
            return Ok(());
        }
        let path = self.paths[merged.file_index].clone();
        let opened = CheckpointFile::open(&path, Header { shard: merged.shard, ..self.header });
        caller.report_failure_mark(
            &path,
            opened.and_then(|(mut file, _)| file.mark_failed([merged.record.source])),
        );
        Err(Error::WrongPiece { path, start: positions.start, end: positions.end, recorded, recounted })
    }
}

/// A recheck of some `records` that is in progress.
struct Recheck<'a> {
    merge: &'a Merge,
    records: Vec<&'a MergedRecord>,
    costs: Costs,
    pace: Pace,
    caller: Caller<'a>,
}

impl<'a> Recheck<'a> {
    fn recount_with_spot_checks(&mut self, terms: &'a Terms, backend: &dyn Backend) -> Result<()> {
        let backend = SpotChecked::always(backend);
        let counter = (&backend as _, PIECES_AT_ONCE * backend.workers());
        self.recount_tiles(terms, counter, |unit| vec![unit], |caller| caller.tell_news_of(&backend))
    }

    /// Gives `backend` `batch_len` records at a time, with each unit `split` into jobs.
    fn recount_tiles(
        &mut self,
        terms: &'a Terms,
        (backend, batch_len): (&dyn Backend, usize),
        split: impl Fn(Unit<'a>) -> Vec<Unit<'a>> + Sync,
        emit_events: impl Fn(&mut Caller),
    ) -> Result<()> {
        let Recheck { merge, records, costs, pace, caller } = self;
        let (costs, split) = (&*costs, &split);
        for batch in records.chunks(batch_len) {
            let jobs = batch.iter().enumerate().flat_map(|(index, &merged)| {
                merged.record.piece.positions.clone().flat_map(move |position| {
                    let unit = merged.shard.unit(position);
                    let parts = split(terms.unit(unit));
                    let cost = costs.of(merged.shard, position..position + 1) / parts.len() as f64;
                    parts.into_iter().map(move |part| ((index, unit, cost), part))
                })
            });
            let mut subtotals = vec![0u128; batch.len()];
            drive(backend, caller.lone_worker(merge.n()), jobs, |done| {
                if let Some(done) = done {
                    let (index, unit, cost) = done.job;
                    subtotals[index] = subtotals[index].wrapping_add(terms.apply_sign(unit, done.subtotal));
                    pace.add(cost);
                }
                emit_events(caller);
                pace.report(caller)
            })?;
            batch
                .iter()
                .zip(subtotals)
                .try_for_each(|(merged, recounted)| merge.compare(merged, recounted, caller))?;
        }
        Ok(())
    }

    fn recount_branches(&mut self, branches: &Branches, options: &Options) -> Result<()> {
        let Recheck { merge, records, pace, caller, .. } = self;
        let puzzle = merge.puzzle.as_ref().expect("only a puzzle is counted by search");
        for merged in records {
            let (positions, mut recounted) = (merged.record.piece.positions.clone(), 0);
            if let Some((_, walker)) = search::start(puzzle, options, &caller.stop)? {
                let mut whole = WholeSearch::new(walker);
                whole.is_racing = positions.end - positions.start == branches.units();
                let workers = (options.threads.get(), caller.lone_worker(puzzle.missing()));
                let units = positions.map(|position| merged.shard.unit(position));
                let whole = whole.race(branches, workers, units, |done| {
                    if let Some(done) = done {
                        recounted += done.subtotal;
                        pace.add(1.0);
                    }
                    pace.report(caller)
                })?;
                recounted = whole.map_or(recounted, |whole| whole.subtotal);
            }
            merge.compare(merged, recounted, caller)?;
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Count;
    use crate::common::Shard;
    use crate::count::spot_check::tests::Faulty;

    /// The same faulty program has counted the file, so counting again finds nothing wrong.
    #[test]
    fn a_recheck_catches_a_fault_in_the_join() {
        let (file, stop) = (tempfile::NamedTempFile::new().unwrap(), Stop::new());
        Count::new(15).unwrap().shard(Shard::WHOLE, &file).unwrap();
        let (mut merge, faulty) = (Merge::read(&[&file], |_| {}).unwrap(), Faulty::new(15, |_| true));
        let mut worker = faulty.worker(0, &stop).unwrap();
        let Work::Tiles(terms) = &merge.planned.as_ref().unwrap().work else { panic!("the board is empty") };
        for piece in merge.records.iter_mut().map(|merged| &mut merged.record.piece) {
            piece.subtotal =
                piece.positions.clone().map(|unit| worker.subtotal(&terms.unit(unit)).unwrap()).sum();
        }
        // How many cells one recheck takes depends on the clock, but a hundred take enough.
        let error = (0..100).find_map(|_| {
            let outcome =
                merge.run_recheck(usize::MAX, &Options::default(), Caller::default(), |recheck, terms| {
                    recheck.recount_with_spot_checks(terms, &faulty)
                });
            outcome.err()
        });
        assert!(matches!(error, Some(Error::WrongCells { .. })), "{error:?}");
    }
}
