//! The state of a count under way: what is left to do, and what the rest has come to.

use super::caller::Caller;
use super::checkpoint::piece_sums::Piece;
use super::costs::Costs;
use super::destination::{Destination, Opened};
use super::editions::{Planned, is_quicker_afresh};
use super::event::Event;
use super::pace::Pace;
use super::saver::Saver;
use crate::common::{InstructionSet, Result, Shard};
use crate::count::workers::Done;
use std::ops::Range;

pub struct RunningCount {
    shard: Shard,
    positions: u64,
    costs: Costs,
    saver: Saver,
    pace: Pace,
    gaps: Vec<Range<u64>>,
    subtotal: u128,
}

impl RunningCount {
    /// Resumes from what the `opened` files hold. The count has so many `queens` to place.
    pub fn new<Work>(
        destination: &Destination,
        (&Planned { header, edition, .. }, opened): (&Planned<Work>, Opened),
        (costs, queens): (Costs, usize),
        caller: &mut Caller,
    ) -> Result<RunningCount> {
        let (saver, known) = Saver::new(destination, header, opened, caller)?;
        let (shard, all) = (header.shard, costs.of(header.shard, 0..header.positions()));
        let done_before = known.iter().map(|piece| costs.of(shard, piece.positions.clone())).sum();
        if let Some(path) = saver.path().filter(|_| !known.is_empty()) {
            caller.tell(Event::Resumed(path, done_before / all));
        }
        // A shard cannot change its plan alone, so there the advice is left to the merge.
        if let Some(path) = saver.path().filter(|_| shard == Shard::WHOLE)
            && is_quicker_afresh(edition, queens, done_before / all)
        {
            caller.tell(Event::QuickerAfresh(path));
        }
        let subtotal = known.iter().fold(0, |sum, piece| piece.subtotal.wrapping_add(sum));
        let gaps = gaps(known.into_iter().map(|piece| piece.positions), header.positions());
        Ok(RunningCount {
            shard,
            positions: header.positions(),
            costs,
            saver,
            pace: Pace::new(all, done_before),
            gaps,
            subtotal,
        })
    }

    /// The iterator knows its length, so that no idle threads are started.
    pub fn positions_left(&self) -> impl Iterator<Item = u64> + Send + use<> {
        let left = self.gaps.iter().map(|gap| (gap.end - gap.start) as usize).sum();
        self.gaps.clone().into_iter().flatten().take(left)
    }

    /// Must precede the workers' results. `gpu_names` has `None` for each worker on the CPU.
    pub fn add_workers(&mut self, gpu_names: impl Iterator<Item = Option<String>>, set: InstructionSet) {
        self.saver.log.add_workers(gpu_names, set);
    }

    pub fn hear(&mut self, done: Option<Done<u64>>, caller: &mut Caller) -> Result<()> {
        if let Some(Done { job, subtotal, time, worker_index }) = done {
            self.subtotal = self.subtotal.wrapping_add(subtotal);
            self.saver.add_piece(worker_index, Piece { positions: job..job + 1, subtotal }, time);
            self.pace.add(self.costs.of(self.shard, job..job + 1));
        }
        self.saver.save_if_due(caller)?;
        self.pace.report(caller)
    }

    /// Takes the subtotal of all positions at once, in place of those so far.
    pub fn hear_of_all(&mut self, Done { subtotal, time, worker_index, .. }: Done<()>) {
        if self.gaps.iter().any(|gap| !gap.is_empty()) {
            self.saver.log.discard_pieces();
            self.saver.add_piece(worker_index, Piece { positions: 0..self.positions, subtotal }, time);
        }
        self.subtotal = subtotal;
    }

    /// Saves, or records the failed check that is the `outcome` of the work.
    pub fn close(mut self, outcome: Result<()>, caller: &mut Caller) -> Result<(u128, Saver)> {
        self.saver.close(outcome, caller).map(|()| (self.subtotal, self.saver))
    }
}

/// The positions below `end` that are in none of the ordered ranges.
fn gaps(known: impl Iterator<Item = Range<u64>>, end: u64) -> Vec<Range<u64>> {
    let mut start = 0;
    known
        .chain(std::iter::once(end..end))
        .map(|known| std::mem::replace(&mut start, known.end)..known.start)
        .collect()
}
