//! Turns one run's results into checkpoint lines, with a source for each device.

use super::checkpoint::piece_sums::Piece;
use super::checkpoint::{LEGACY_SOURCE, Line, Source, SourceId};
use super::piece_builder::PieceBuilder;
use crate::common::{InstructionSet, Timing};
use std::collections::BTreeSet;
use std::hash::{BuildHasher, RandomState};
use sysinfo::{CpuRefreshKind, RefreshKind, System};

#[derive(Default)]
pub struct RunLog {
    instruction_set: InstructionSet,
    devices: Vec<DeviceLog>,
    /// The index in `devices` of each worker's.
    device_indices: Vec<usize>,
    /// The IDs that a new source must not have.
    used_ids: BTreeSet<SourceId>,
}

struct DeviceLog {
    /// `None` is the CPU.
    gpu_name: Option<String>,
    /// Assigned when the device's first record is written.
    source_id: Option<SourceId>,
    pieces: PieceBuilder,
}

impl RunLog {
    pub fn new(used_ids: impl Iterator<Item = SourceId>) -> RunLog {
        RunLog { used_ids: used_ids.chain([LEGACY_SOURCE]).collect(), ..RunLog::default() }
    }

    /// `gpu_names` has each worker's [`device_name`](crate::count::workers::Backend::device_name).
    pub fn add_workers(
        &mut self,
        gpu_names: impl Iterator<Item = Option<String>>,
        instruction_set: InstructionSet,
    ) {
        self.instruction_set = instruction_set;
        for gpu_name in gpu_names {
            let index = self.devices.iter().position(|device| device.gpu_name == gpu_name);
            self.device_indices.push(index.unwrap_or(self.devices.len()));
            if index.is_none() {
                self.devices.push(DeviceLog { gpu_name, source_id: None, pieces: PieceBuilder::default() });
            }
        }
    }

    pub fn add_piece(&mut self, worker_index: usize, piece: Piece, time: Timing) {
        self.devices[self.device_indices[worker_index]].pieces.add(piece, time);
    }

    pub fn has_pieces(&self) -> bool {
        self.devices.iter().any(|device| !device.pieces.is_empty())
    }

    /// Drops the pieces that have not been taken.
    pub fn discard_pieces(&mut self) {
        self.devices.iter_mut().for_each(|device| device.pieces = PieceBuilder::default());
    }

    /// The lines for the pieces that were added since the last call.
    pub fn take_lines(&mut self) -> Vec<Line> {
        let mut lines = Vec::new();
        for device in self.devices.iter_mut().filter(|device| !device.pieces.is_empty()) {
            let id = match device.source_id {
                Some(id) => id,
                None => {
                    let id = *device.source_id.insert(generate_id(&mut self.used_ids));
                    lines.push(Line::Source(device.describe(id, self.instruction_set)));
                    id
                }
            };
            lines.extend(device.pieces.take_pieces().map(|(piece, time)| Line::Record(piece, time, id)));
        }
        lines
    }

    pub fn source_ids(&self) -> impl Iterator<Item = SourceId> {
        self.devices.iter().filter_map(|device| device.source_id)
    }

    /// The devices of this run, as a checkpoint names them.
    pub fn list_device_names(&self) -> Vec<String> {
        self.devices.iter().filter_map(|device| device.describe(0, self.instruction_set).device).collect()
    }
}

impl DeviceLog {
    fn describe(&self, id: SourceId, instruction_set: InstructionSet) -> Source {
        let describe_cpu = || format!("{} ({instruction_set})", read_cpu_model());
        Source::new(id, &self.gpu_name.clone().unwrap_or_else(describe_cpu))
    }
}

/// The system's randomness, as the application may have seeded `fastrand` the same way in every run.
fn generate_id(used_ids: &mut BTreeSet<SourceId>) -> SourceId {
    loop {
        let id = RandomState::new().hash_one(()) as SourceId;
        if used_ids.insert(id) {
            return id;
        }
    }
}

fn read_cpu_model() -> String {
    let system = System::new_with_specifics(RefreshKind::nothing().with_cpu(CpuRefreshKind::nothing())).ok();
    let model = system.as_ref().and_then(|system| system.cpus().first()).map(|cpu| cpu.brand());
    model.filter(|model| !model.is_empty()).unwrap_or(std::env::consts::ARCH).to_owned()
}
