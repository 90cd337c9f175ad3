//! Long counts: progress, checkpoints, shards, merging and estimates.

pub mod autosave;
pub mod caller;
mod checkpoint;
mod costs;
pub mod counting;
pub mod destination;
mod editions;
#[cfg(not(all(target_family = "wasm", target_os = "unknown")))]
pub mod estimate;
pub mod event;
pub mod held;
pub mod interval;
mod memory_needs;
pub mod merge;
pub mod pace;
mod piece_builder;
pub mod progress;
mod recheck;
mod run_log;
mod running_count;
pub mod saver;
mod shards;
