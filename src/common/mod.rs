//! What every layer needs: errors and the small types that they name, options, memory and vectors.

mod clock;
mod direction;
mod error;
mod instruction_set;
pub mod memory;
mod options;
mod plural;
mod random;
mod shard;
pub mod simd;
mod square;
mod stop;
mod threads;

pub use clock::{HAS_CLOCK_AND_THREADS, Stopwatch, Timing};
pub use direction::Direction;
pub use error::{Error, Result};
pub use instruction_set::InstructionSet;
pub use options::Options;
pub use plural::plural;
pub use random::Random;
pub use shard::Shard;
pub use square::Square;
pub use stop::Stop;
pub use threads::Threads;
