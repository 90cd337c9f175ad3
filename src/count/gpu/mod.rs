//! Counts units on GPUs, through CUDA or wgpu, and on the cores that are left.
//!
//! Several threads submit to each device, so that some list bases and build tables while it runs the
//! others' kernels. Random cells are recounted on the CPU before any of a device's subtotals is reported.

mod batch;
mod columns;
mod cuda;
mod device;
mod discovery;
mod join;
mod lanes;
mod layout;
mod rows;
mod speeds;
mod submitter;
mod tables;
#[cfg(feature = "gpu")]
mod wgpu;
mod worker;

use super::cpu::Cpu;
use super::plan::{Plan, Unit};
use super::tile::Tile;
use super::workers::{Backend, Worker};
use crate::common::{Error, Options, Result, Stop};
use columns::ColumnCache;
use device::{Candidate, Device};
use discovery::Selection;
use fearless_simd::Level;
use speeds::Averaged;
use std::sync::atomic::{AtomicU32, Ordering};
use std::sync::{Mutex, PoisonError};
use std::time::Instant;
use worker::GpuWorker;

/// Far from the offsets and counts that a buffer may still hold, so that none passes for a sequence number.
const FIRST_SEQUENCE_NUMBER: u32 = 0x6b3d_9e51;

pub struct Gpu {
    devices: Vec<OpenDevice>,
    cpu: Cpu,
    /// The vector instructions with which the host lists base placements.
    simd_level: Level,
    /// The workers that count on the CPU alone.
    cpu_worker_count: usize,
    column_cache: ColumnCache,
    /// A unit that takes about as long as most do, unless the devices can count none.
    typical_tile: Option<Tile>,
    /// See [`speeds::measure`]. Only an estimate needs them.
    speeds: Mutex<Vec<f64>>,
    warnings: Mutex<Vec<String>>,
}

struct OpenDevice {
    /// Its number and its model.
    name: String,
    model: String,
    api: Box<dyn Device>,
    sequence_number: AtomicU32,
}

impl OpenDevice {
    fn open(name: String, candidate: Candidate, n: usize) -> Result<OpenDevice> {
        match (candidate.open)(n) {
            Ok(api) => Ok(OpenDevice {
                name,
                model: candidate.description,
                api,
                sequence_number: AtomicU32::new(FIRST_SEQUENCE_NUMBER),
            }),
            Err(reason) => Err(Error::Gpu { name, reason }),
        }
    }

    /// A number that no recent submission of any thread has had.
    fn next_sequence_number(&self) -> u32 {
        self.sequence_number.fetch_add(1, Ordering::Relaxed)
    }

    fn make_error(&self, reason: String) -> Error {
        Error::Gpu { name: self.name.clone(), reason }
    }
}

impl Gpu {
    /// Opens the devices with these `numbers`, or all, and runs a self-test on each.
    pub fn open(plan: &Plan, numbers: &[usize], options: &Options, stop: &Stop) -> Result<Gpu> {
        let Selection { devices, warnings } = discovery::select_devices(numbers)?;
        let open = |(name, candidate)| OpenDevice::open(name, candidate, plan.n());
        let devices: Vec<_> = devices.into_iter().map(open).collect::<Result<_>>()?;
        let replaced_count = devices.iter().map(|device| device.api.config().replaced_thread_count).sum();
        let gpu = Gpu {
            devices,
            cpu: Cpu::new(plan.n(), options),
            simd_level: options.instruction_set.level()?,
            cpu_worker_count: options.threads.get().saturating_sub(replaced_count),
            column_cache: ColumnCache::default(),
            typical_tile: find_typical_tile(plan),
            speeds: Mutex::default(),
            warnings: Mutex::new(warnings),
        };
        if let Some(tile) = gpu.typical_tile.as_ref().map(make_self_test) {
            gpu.devices
                .iter()
                .try_for_each(|device| GpuWorker::new(&gpu, device, stop)?.run_self_test(&tile))?;
        }
        Ok(gpu)
    }

    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.devices.iter().map(|device| device.name.as_str())
    }

    /// The device of each GPU worker. These workers have the lowest indices.
    fn list_worker_devices(&self) -> impl Iterator<Item = &OpenDevice> {
        self.devices.iter().flat_map(|device| std::iter::repeat_n(device, device.api.config().worker_count))
    }

    fn add_warning(&self, warning: String) {
        self.warnings.lock().unwrap_or_else(PoisonError::into_inner).push(warning);
    }

    fn create_worker<'a>(&'a self, index: usize, stop: &'a Stop) -> Result<Box<dyn Worker + 'a>> {
        match self.list_worker_devices().nth(index) {
            Some(device) => Ok(Box::new(GpuWorker::new(self, device, stop)?)),
            None => self.cpu.worker(index, stop),
        }
    }

    /// The first worker to ask measures all speeds, while the others wait.
    fn get_speed(&self, index: usize, deadline: Instant, stop: &Stop) -> Result<f64> {
        let is_mixed = self.devices.len() + self.cpu_worker_count > 1;
        let Some(tile) = self.typical_tile.as_ref().filter(|_| is_mixed) else { return Ok(1.0) };
        let mut speeds = self.speeds.lock().unwrap_or_else(PoisonError::into_inner);
        if speeds.is_empty() {
            let (create_worker, unit) = (|index| self.create_worker(index, stop), Unit::Cells(tile.clone()));
            *speeds = speeds::measure(self.workers(), create_worker, (&unit, deadline), stop)?;
        }
        Ok(speeds[index])
    }
}

impl Backend for Gpu {
    fn workers(&self) -> usize {
        self.list_worker_devices().count() + self.cpu_worker_count
    }

    fn take_warnings(&self) -> Vec<String> {
        std::mem::take(&mut self.warnings.lock().unwrap_or_else(PoisonError::into_inner))
    }

    fn device_name(&self, worker_index: usize) -> Option<String> {
        self.list_worker_devices().nth(worker_index).map(|device| device.model.clone())
    }

    fn worker<'a>(&'a self, index: usize, stop: &'a Stop) -> Result<Box<dyn Worker + 'a>> {
        let speed = move |deadline| self.get_speed(index, deadline, stop);
        Ok(Box::new(Averaged { worker: self.create_worker(index, stop)?, speed }))
    }
}

/// The largest of a few units from the middle of the work.
fn find_typical_tile(plan: &Plan) -> Option<Tile> {
    let mut before = plan.runs().map(|run| run.size).sum::<f64>() / 2.0;
    let middle = plan.runs().find(|run| {
        before -= run.size;
        before <= 0.0
    })?;
    let tiles = (middle.units.start..plan.units()).take(8).map(|unit| plan.unit(unit).tile());
    tiles.filter(Tile::has_stars).max_by_key(Tile::cells)
}

/// A part of a tile that takes under a second on the CPU, even on the largest boards.
fn make_self_test(tile: &Tile) -> Tile {
    fn take_middle<T: Clone>(all: &[T], max_len: usize) -> Vec<T> {
        all[all.len().saturating_sub(max_len) / 2..].iter().take(max_len).cloned().collect()
    }
    Tile {
        rows: take_middle(&tile.rows, 32),
        first_columns: take_middle(&tile.first_columns, 2),
        second_columns: take_middle(&tile.second_columns, 16),
        ..*tile
    }
}

#[cfg(test)]
mod tests;
