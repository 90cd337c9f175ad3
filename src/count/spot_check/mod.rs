//! Holds random cells of a count to plain backtracking.
//!
//! A back end gives only a unit's subtotal. To see a few of its cells, we have it count the unit a
//! second time, with the weight of every other cell set to zero. A small tile of just those cells
//! would be cheaper, but would leave most lanes idle, and so miss a fault that needs full tables.

mod sample;

use super::plan::Unit;
use super::plan::families::FamilyTile;
use super::tile::Tile;
use super::workers::{Backend, Worker};
use crate::common::{Error, Result, Stop, Stopwatch};
use sample::Sample;
use std::sync::atomic::{AtomicU64, Ordering};

/// Backtracking gets this part of the time that the unit took. With the second count, a unit that is
/// checked then takes less than three times as long.
const TIME_FOR_BACKTRACKING: f64 = 0.7;
/// Checks then take about 1% of a count. A prime keeps out of step with any pattern in the plan.
const UNITS_FOR_A_CHECK: u64 = 173;

/// A back end whose work is checked. A mismatch gives [`Error::WrongCells`] in place of a subtotal.
pub struct SpotChecked<'a> {
    backend: &'a dyn Backend,
    period: u64,
    /// It starts at random, so that even a count of a few units has its fair chance of a check.
    units_begun: AtomicU64,
    checked_cells: AtomicU64,
}

impl<'a> SpotChecked<'a> {
    pub fn now_and_then(backend: &'a dyn Backend) -> Self {
        SpotChecked::new(backend, UNITS_FOR_A_CHECK)
    }

    pub fn always(backend: &'a dyn Backend) -> Self {
        SpotChecked::new(backend, 1)
    }

    fn new(backend: &'a dyn Backend, period: u64) -> Self {
        SpotChecked { backend, period, units_begun: fastrand::u64(..period).into(), checked_cells: 0.into() }
    }

    /// How many cells have passed since the last call.
    pub fn take_checked_cells(&self) -> u64 {
        self.checked_cells.swap(0, Ordering::Relaxed)
    }
}

impl Backend for SpotChecked<'_> {
    fn workers(&self) -> usize {
        self.backend.workers()
    }

    fn take_warnings(&self) -> Vec<String> {
        self.backend.take_warnings()
    }

    fn device_name(&self, worker_index: usize) -> Option<String> {
        self.backend.device_name(worker_index)
    }

    fn worker<'a>(&'a self, index: usize, stop: &'a Stop) -> Result<Box<dyn Worker + 'a>> {
        let worker = self.backend.worker(index, stop)?;
        Ok(Box::new(CheckedWorker { shared: self, worker, stop, is_confirmed: false }))
    }
}

struct CheckedWorker<'a> {
    shared: &'a SpotChecked<'a>,
    worker: Box<dyn Worker + 'a>,
    stop: &'a Stop,
    /// Whether the last unit has had the worker's own [`Worker::confirm`].
    is_confirmed: bool,
}

impl Worker for CheckedWorker<'_> {
    fn subtotal(&mut self, unit: &Unit) -> Result<u128> {
        let start = Stopwatch::start();
        let subtotal = self.worker.subtotal(unit)?;
        let time = start.elapsed();
        self.is_confirmed = false;
        if self.shared.units_begun.fetch_add(1, Ordering::Relaxed).is_multiple_of(self.shared.period) {
            // A worker can confirm a unit only until it counts something else.
            self.confirm(unit)?;
            let tile = match unit {
                Unit::Families(families) => self.checked_patch(families)?,
                _ => unit.tile(),
            };
            if tile.cells() > 0 {
                let sample = Sample::recount(&tile, time.mul_f64(TIME_FOR_BACKTRACKING), self.stop)?;
                let found = self.worker.subtotal(&Unit::Cells(sample.alone_in(tile)))?;
                agree(sample.cells(), found, sample.subtotal)?;
                self.shared.checked_cells.fetch_add(sample.cells(), Ordering::Relaxed);
            }
        }
        Ok(subtotal)
    }

    fn confirm(&mut self, last: &Unit) -> Result<()> {
        if std::mem::replace(&mut self.is_confirmed, true) { Ok(()) } else { self.worker.confirm(last) }
    }
}

impl CheckedWorker<'_> {
    /// The dense join counts only whole families, and even one on each axis can take backtracking too
    /// long. So such a patch is held to the star join, and is returned for that to be checked in turn.
    fn checked_patch(&mut self, families: &FamilyTile) -> Result<Tile> {
        let columns = families.columns.map(|axis| std::slice::from_ref(&axis[fastrand::usize(..axis.len())]));
        let patch = FamilyTile { columns, ..*families };
        let (found, tile) = (self.worker.subtotal(&Unit::Families(patch))?, patch.tile());
        agree(tile.cells(), found, self.worker.subtotal(&Unit::Cells(tile.clone()))?)?;
        Ok(tile)
    }
}

fn agree(cells: u64, found: u128, expected: u128) -> Result<()> {
    if found == expected { Ok(()) } else { Err(Error::WrongCells { cells, found, expected }) }
}

#[cfg(test)]
pub mod tests;
