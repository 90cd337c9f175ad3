//! The counting engine. `docs/method.md` explains it, and its words.

pub mod branches;
pub mod by_search;
pub mod cpu;
mod forms;
#[cfg(not(target_family = "wasm"))]
pub mod gpu;
mod half_set;
mod lines;
pub mod plan;
pub mod recount;
#[cfg(test)]
mod reference;
pub mod share_out;
pub mod spot_check;
pub mod symmetric;
#[cfg(test)]
pub mod testing;
pub mod tile;
pub mod totals;
pub mod work;
pub mod workers;
