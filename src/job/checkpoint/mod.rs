//! The checkpoint file. `docs/checkpoints.md` describes it for users.

mod contents;
mod file;
mod header;
mod line;
mod lock;
pub mod piece_sums;

pub use contents::{Contents, discard_suspect_records};
pub use file::{CheckpointFile, Locked};
pub use header::Header;
pub use line::{LEGACY_SOURCE, Line, Record, Source, SourceId};
