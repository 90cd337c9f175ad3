//! A host thread that submits units to a device, verifies samples on the CPU, and falls back to it.

use super::join::GpuJoin;
use super::submitter::JoinError;
use super::{Gpu, OpenDevice};
use crate::common::{Error, Result, Stop};
use crate::count::plan::Unit;
use crate::count::tile::Tile;
use crate::count::workers::{Backend, Worker};

/// A device whose results fail validation on this many units in a row is given up.
const MAX_CONSECUTIVE_FAILURES: usize = 5;
/// The second column sets that one spot check recounts.
const CHECKED_COLUMN_SET_COUNT: usize = 4;

pub struct GpuWorker<'a> {
    gpu: &'a Gpu,
    join: GpuJoin<'a>,
    cpu: Box<dyn Worker + 'a>,
    /// The last tile that the device counted and its subtotals, until they are checked.
    unchecked: Option<(Tile, Vec<u128>)>,
    consecutive_failure_count: usize,
}

impl<'a> GpuWorker<'a> {
    pub fn new(gpu: &'a Gpu, device: &'a OpenDevice, stop: &'a Stop) -> Result<Self> {
        let (join, cpu) = (GpuJoin::new(gpu, device, stop)?, gpu.cpu.worker(0, stop)?);
        Ok(GpuWorker { gpu, join, cpu, unchecked: None, consecutive_failure_count: 0 })
    }

    /// Counts `tile` on the device without fallback, and fails unless the CPU finds the same subtotal.
    pub fn run_self_test(&mut self, tile: &Tile) -> Result<()> {
        match self.join.compute_subtotals(tile) {
            Ok(subtotals) => self.verify_on_cpu(tile.clone(), &subtotals),
            Err(JoinError::Retryable(reason)) => Err(self.join.device().make_error(reason)),
            Err(JoinError::Fatal(error)) => Err(error),
        }
    }

    fn verify_on_cpu(&mut self, tile: Tile, subtotals: &[u128]) -> Result<()> {
        if self.cpu.subtotal(&Unit::Cells(tile))? == subtotals.iter().sum() {
            Ok(())
        } else {
            Err(Error::WrongSum { name: self.join.device().name.clone() })
        }
    }
}

impl Worker for GpuWorker<'_> {
    fn subtotal(&mut self, unit: &Unit) -> Result<u128> {
        let (tile, device) = (unit.tile(), self.join.device());
        if !tile.has_stars() {
            return self.cpu.subtotal(unit);
        }
        match self.join.compute_subtotals(&tile) {
            Ok(subtotals) => {
                let subtotal = subtotals.iter().sum();
                (self.unchecked, self.consecutive_failure_count) = (Some((tile, subtotals)), 0);
                Ok(subtotal)
            }
            Err(JoinError::Retryable(reason)) => {
                self.consecutive_failure_count += 1;
                if self.consecutive_failure_count == MAX_CONSECUTIVE_FAILURES {
                    return Err(device.make_error(reason));
                }
                self.gpu.add_warning(format!("the CPU counts a unit in place of {}: {reason}", device.name));
                self.cpu.subtotal(unit)
            }
            Err(JoinError::Fatal(error)) => Err(error),
        }
    }

    /// The CPU may have counted the `last` unit, so this checks the last one that the device counted.
    fn confirm(&mut self, _last: &Unit) -> Result<()> {
        let Some((tile, subtotals)) = self.unchecked.take() else { return Ok(()) };
        let (first, set_count) = (fastrand::usize(..tile.first_columns.len()), tile.second_columns.len());
        let start = fastrand::usize(..set_count) / CHECKED_COLUMN_SET_COUNT * CHECKED_COLUMN_SET_COUNT;
        let sets = start..set_count.min(start + CHECKED_COLUMN_SET_COUNT);
        let sample = Tile { second_columns: tile.second_columns[sets.clone()].to_vec(), ..tile.strip(first) };
        self.verify_on_cpu(sample, &subtotals[first * set_count..][sets])
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::count::gpu::tests::open_gpu;
    use crate::count::plan::{Edition, Plan};

    #[test]
    #[cfg_attr(not(feature = "gpu"), ignore = "needs a GPU")]
    fn wrong_subtotal_is_detected_after_a_unit_on_the_cpu() {
        let (gpu, stop) = (open_gpu(&Plan::new(12, Edition::CURRENT)), Stop::new());
        let tile = gpu.typical_tile.clone().unwrap();
        let cpu_unit = Unit::Cells(Tile { rows: Vec::new(), ..tile.clone() });
        for error in [0, 12] {
            let mut worker = GpuWorker::new(&gpu, &gpu.devices[0], &stop).unwrap();
            worker.subtotal(&Unit::Cells(tile.clone())).unwrap();
            worker.unchecked.as_mut().unwrap().1.iter_mut().for_each(|subtotal| *subtotal += error);
            worker.subtotal(&cpu_unit).unwrap();
            match worker.confirm(&cpu_unit) {
                Ok(()) => assert_eq!(error, 0),
                Err(actual) => assert!(error > 0 && matches!(actual, Error::WrongSum { .. }), "{actual}"),
            }
        }
    }
}
