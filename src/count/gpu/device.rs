//! What the host path needs from a GPU API. CUDA and wgpu each implement it.

use super::layout::{AUDIT_BLOCK_LEN, AuditArguments, LayerArguments, ProductArguments};
use std::ops::Range;

/// The error is the driver's description of a failure, after which the device is unusable.
pub type DeviceResult<T> = Result<T, String>;

/// From the best down.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[cfg_attr(not(feature = "gpu"), expect(dead_code))]
pub enum DeviceKind {
    Discrete,
    Virtual,
    Integrated,
    Other,
    Software,
}

/// A device that can be opened.
pub struct Candidate {
    pub description: String,
    pub kind: DeviceKind,
    /// Takes the size of the board.
    pub open: Box<dyn FnOnce(usize) -> DeviceResult<Box<dyn Device>>>,
}

/// An open GPU with its kernels.
pub trait Device: Sync {
    fn config(&self) -> &DeviceConfig;

    /// Creates the buffers of one host thread.
    fn create_queue(&self) -> DeviceResult<Box<dyn Queue + '_>>;
}

pub trait Queue {
    /// Clears the [`Results`](super::layout::Results), runs the commands in order, and waits for them.
    /// Returns the first `download_len` words of the results buffer.
    fn run(&mut self, submission: &Submission) -> DeviceResult<Vec<u32>>;
}

#[derive(Clone, Copy, Debug)]
pub struct DeviceConfig {
    /// The host threads that submit work to the device.
    pub worker_count: usize,
    /// How many of the user's threads those replace.
    pub replaced_thread_count: usize,
    /// The size in segments of the pool that a submission has to itself.
    pub pool_len: usize,
    /// The most counts that the tables of one queue may have. A larger tile is counted in parts.
    pub max_table_len: usize,
    /// How the completions of a board without blocked squares are counted.
    pub pair_method: PairMethod,
}

/// How a kernel counts the ways to add the two suffix queens.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PairMethod {
    /// Logic operations and popcounts.
    Alu,
    /// The same, honouring each row's allowed columns.
    AluWithBlockedSquares,
    /// 1-bit matrix products.
    Tensor,
}

/// Work that is sent to the device at once.
#[derive(Default)]
pub struct Submission {
    /// Replaces the tile buffer. Without it, the tile buffer, the tables and the sums keep their contents.
    pub tile: Option<TileUpload>,
    /// Replaces the batch buffer, unless it is empty.
    pub batch: Vec<u32>,
    /// The words at the start of `batch` that are copied to the start of the pool.
    pub pool_prefix_len: usize,
    pub commands: Vec<Command>,
    pub download_len: usize,
}

pub struct TileUpload {
    pub words: Vec<u32>,
    /// The words that the tile needs in the tables buffer and in the results buffer.
    pub table_len: usize,
    pub result_len: usize,
}

pub enum Command {
    ClearTable(Range<usize>),
    Launch(Kernel),
}

#[derive(Clone, Copy)]
pub enum Kernel {
    Extend { arguments: LayerArguments, node_count: u32 },
    Count { arguments: LayerArguments, node_count: u32, method: PairMethod },
    Audit(AuditArguments),
    SumProducts { arguments: ProductArguments, set_count: u32 },
}

impl Kernel {
    /// The extent of its work items, each of which adds one to the count of finished ones.
    pub fn get_grid(&self) -> [u32; 2] {
        match *self {
            Kernel::Extend { arguments, node_count } | Kernel::Count { arguments, node_count, .. } => {
                [arguments.set_count, node_count]
            }
            Kernel::Audit(arguments) => {
                [(arguments.end - arguments.start).div_ceil(AUDIT_BLOCK_LEN as u32), 1]
            }
            Kernel::SumProducts { set_count, .. } => [set_count, 1],
        }
    }

    pub fn get_argument_bytes(&self) -> &[u8] {
        match self {
            Kernel::Extend { arguments, .. } | Kernel::Count { arguments, .. } => {
                bytemuck::bytes_of(arguments)
            }
            Kernel::Audit(arguments) => bytemuck::bytes_of(arguments),
            Kernel::SumProducts { arguments, .. } => bytemuck::bytes_of(arguments),
        }
    }
}
