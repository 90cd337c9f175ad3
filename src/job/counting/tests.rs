//! What a failed spot check leaves in a checkpoint.

use super::*;
use crate::common::{Error, Stop};
use crate::count::plan::Unit;
use crate::count::workers::Worker;
use crate::{Count, Event, Merge};
use std::path::Path;
use std::time::Duration;

const N: usize = 14;
const TOTAL: u128 = 365_596;
/// Eight solutions, which no check of the total can detect.
const EXCESS: u128 = 8 * 12;

/// A device that adds `excess` to each of `unit_count` units, and then fails with `make_error`.
struct StagedDevice {
    name: &'static str,
    excess: u128,
    unit_count: usize,
    make_error: fn() -> Error,
    cpu: Cpu,
}

impl StagedDevice {
    fn new(name: &'static str, excess: u128, make_error: fn() -> Error) -> StagedDevice {
        StagedDevice { name, excess, unit_count: 3, make_error, cpu: Cpu::new(N, &Options::default()) }
    }
}

impl Backend for StagedDevice {
    fn workers(&self) -> usize {
        1
    }

    fn device_name(&self, _: usize) -> Option<String> {
        Some(self.name.to_owned())
    }

    fn worker<'a>(&'a self, index: usize, stop: &'a Stop) -> Result<Box<dyn Worker + 'a>> {
        let (mut worker, mut remaining) = (self.cpu.worker(index, stop)?, self.unit_count);
        Ok(Box::new(move |unit: &Unit| {
            remaining = remaining.checked_sub(1).ok_or_else(self.make_error)?;
            Ok(worker.subtotal(unit)? + self.excess)
        }))
    }
}

fn fail_cpu_check() -> Error {
    Error::WrongCells { cells: 1, found: 12, expected: 0 }
}

fn fail_gpu_check() -> Error {
    Error::WrongSum { name: "GPU 0".into() }
}

/// Runs a count on `device` until it fails. With `saves_each_unit`, its records reach the file before that.
fn run_until_error(destination: &Destination, device: &StagedDevice, saves_each_unit: bool) {
    let (settings, mut caller) = (Settings::default(), Caller::default());
    let make = |edition| {
        let work = Work::of_empty(N, edition);
        let header = Header::new(N, work.identity(), work.units(), Shard::WHOLE);
        (work, header)
    };
    let (planned, opened) = destination.open(None, make, &mut caller).unwrap();
    let Work::Tiles(terms) = &planned.work else { panic!("the board is empty") };
    let costs = (Costs::of_work(&planned.work), N);
    let mut running = RunningCount::new(destination, (&planned, opened), costs, &mut caller).unwrap();
    // A count that is stopping saves each result at once.
    let mut stopping = Caller::default();
    if saves_each_unit {
        stopping.stop.set();
    }
    running.add_workers([device.device_name(0)].into_iter(), settings.options.instruction_set);
    let jobs = running.positions_left().map(|position| (position, terms.unit(position)));
    let outcome = drive(device, caller.lone_worker(N), jobs, |done| {
        running.hear(done, &mut stopping).ok();
        Ok(())
    });
    let error = running.close(outcome, &mut caller).err().unwrap();
    assert_eq!(error.to_string(), (device.make_error)().to_string());
}

fn read_merge(path: &Path) -> (Merge, usize) {
    let mut suspect_count = 0;
    let merge = Merge::read(&[path], |event| {
        if let Event::Suspect(_, record_count) = event {
            suspect_count += record_count;
        }
    });
    (merge.unwrap(), suspect_count)
}

#[test]
fn records_before_a_failed_check_are_counted_again() {
    for make_error in [fail_cpu_check, fail_gpu_check] {
        let path = tempfile::NamedTempFile::new().unwrap().into_temp_path();
        let device = StagedDevice::new("Faulty", EXCESS, make_error);
        run_until_error(&Destination::File(path.to_path_buf()), &device, true);
        let (merge, suspect_count) = read_merge(&path);
        assert!(suspect_count > 0 && merge.devices().unwrap().is_empty());

        assert_eq!(Count::new(N).unwrap().checkpoint(&path).total().unwrap(), TOTAL);
        let (merge, suspect_count) = read_merge(&path);
        assert_eq!((merge.total().unwrap(), suspect_count), (Some(TOTAL), 0));
    }
}

#[test]
fn automatic_checkpoint_is_not_trusted_after_a_failed_check() {
    let directory = tempfile::tempdir().unwrap();
    let destination = Destination::Auto(Some(directory.path().to_owned()), Duration::ZERO);
    run_until_error(&destination, &StagedDevice::new("Faulty", EXCESS, fail_cpu_check), true);
    let mut is_reported = false;
    let count = Count::new(N).unwrap().autosave(directory.path());
    let total = count.on_event(|event| is_reported |= matches!(event, Event::Suspect(..))).total();
    assert_eq!((total.unwrap(), is_reported), (TOTAL, true));
}

#[test]
fn failed_check_discards_earlier_runs_of_the_same_device_only() {
    let path = tempfile::NamedTempFile::new().unwrap().into_temp_path();
    let destination = Destination::File(path.to_path_buf());
    run_until_error(&destination, &StagedDevice::new("Sound  GPU\n\u{ae}", 0, || Error::Stopped), false);
    run_until_error(&destination, &StagedDevice::new("Faulty", EXCESS, || Error::Stopped), false);
    assert_eq!(read_merge(&path).0.devices().unwrap(), ["faulty", "sound gpu"]);

    run_until_error(&destination, &StagedDevice::new("Faulty", EXCESS, fail_gpu_check), false);
    assert_eq!(read_merge(&path).0.devices().unwrap(), ["sound gpu"]);
    assert_eq!(Count::new(N).unwrap().checkpoint(&path).total().unwrap(), TOTAL);
}
