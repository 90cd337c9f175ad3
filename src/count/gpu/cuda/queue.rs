//! One host thread's CUDA stream and buffers.

use super::{CudaDevice, describe_error};
use crate::count::gpu::device::{Command, DeviceResult, Kernel, PairMethod, Queue, Submission};
use crate::count::gpu::layout::{Results, WARP_SIZE};
use cudarc::driver::sys::{CUdeviceptr, CUevent_flags};
use cudarc::driver::{CudaEvent, CudaSlice, CudaStream, DevicePtr, DriverError, PinnedHostSlice, result};
use std::ffi::c_void;
use std::sync::Arc;

/// The most lists that a warp builds in one block. More share more parents, but lengthen a launch's tail.
const MAX_LISTS_PER_WARP: u32 = 16;
const MIN_BLOCKS_PER_MULTIPROCESSOR: u32 = 4;

/// The first parameter of every kernel.
#[repr(C)]
struct BufferAddresses {
    tile: CUdeviceptr,
    batch: CUdeviceptr,
    results: CUdeviceptr,
    pool: CUdeviceptr,
    tables: CUdeviceptr,
}

pub struct CudaQueue<'a> {
    device: &'a CudaDevice,
    stream: Arc<CudaStream>,
    /// Waiting on it puts the thread to sleep, where waiting on the stream would spin.
    completion: CudaEvent,
    /// Page-locked, so that copies overlap with kernels: the tile, the batch, then the download.
    staging: PinnedHostSlice<u32>,
    tile: CudaSlice<u32>,
    batch: CudaSlice<u32>,
    results: CudaSlice<u32>,
    tables: CudaSlice<u32>,
}

impl<'a> CudaQueue<'a> {
    pub fn new(device: &'a CudaDevice) -> Result<Self, DriverError> {
        let stream = device.context.new_stream()?;
        Ok(CudaQueue {
            device,
            completion: device.context.new_event(Some(CUevent_flags::CU_EVENT_BLOCKING_SYNC))?,
            staging: allocate_staging(device, 1)?,
            tile: stream.alloc_zeros(1)?,
            batch: stream.alloc_zeros(1)?,
            results: stream.alloc_zeros(1)?,
            tables: stream.alloc_zeros(1)?,
            stream,
        })
    }

    /// Enlarges the buffers for the `submission`, and enqueues its uploads.
    /// Returns the offset in the staging buffer for the download.
    fn upload(&mut self, submission: &Submission) -> Result<usize, DriverError> {
        let tile_words = submission.tile.as_ref().map_or(&[][..], |tile| &tile.words);
        let upload_len = tile_words.len() + submission.batch.len();
        if self.staging.len() < upload_len + submission.download_len {
            self.staging = allocate_staging(self.device, 2 * (upload_len + submission.download_len))?;
        }
        if let Some(tile) = &submission.tile {
            reserve(&mut self.tables, tile.table_len, self.device.config.max_table_len)?;
            reserve(&mut self.results, tile.result_len, usize::MAX)?;
        }
        let (tile_staging, batch_staging) =
            self.staging.as_mut_slice()?[..upload_len].split_at_mut(tile_words.len());
        let uploads =
            [(tile_words, tile_staging, &mut self.tile), (&submission.batch, batch_staging, &mut self.batch)];
        for (words, staging, buffer) in uploads.into_iter().filter(|(words, ..)| !words.is_empty()) {
            reserve(buffer, words.len(), usize::MAX)?;
            staging.copy_from_slice(words);
            self.stream.memcpy_htod(&*staging, buffer)?;
        }
        self.stream.memset_zeros(&mut self.results.slice_mut(..size_of::<Results>() / size_of::<u32>()))?;
        Ok(upload_len)
    }

    /// Runs the commands, and waits for the download at `staging_offset`.
    fn execute(
        &mut self,
        submission: &Submission,
        pool: &mut CudaSlice<u32>,
        staging_offset: usize,
    ) -> Result<(), DriverError> {
        if submission.pool_prefix_len > 0 {
            self.stream.memcpy_dtod(&self.batch.slice(..submission.pool_prefix_len), pool)?;
        }
        let [tile, batch, results, pool, tables] =
            [&self.tile, &self.batch, &self.results, pool, &self.tables]
                .map(|buffer| buffer.device_ptr(&self.stream).0);
        let addresses = BufferAddresses { tile, batch, results, pool, tables };
        for command in &submission.commands {
            match command {
                Command::ClearTable(range) => {
                    self.stream.memset_zeros(&mut self.tables.slice_mut(range.clone()))?
                }
                Command::Launch(kernel) => self.launch(kernel, &addresses)?,
            }
        }
        let download = &mut self.staging.as_mut_slice()?[staging_offset..][..submission.download_len];
        self.stream.memcpy_dtoh(&self.results.slice(..submission.download_len), download)?;
        self.completion.record(&self.stream)?;
        self.completion.synchronize()
    }

    fn launch(&self, kernel: &Kernel, addresses: &BufferAddresses) -> Result<(), DriverError> {
        let kernels = &self.device.kernels;
        let compiled = match kernel {
            Kernel::Extend { .. } => &kernels.extend_lists,
            Kernel::Count { method: PairMethod::Alu, .. } => &kernels.count_with_alu,
            Kernel::Count { method: PairMethod::AluWithBlockedSquares, .. } => {
                &kernels.count_with_blocked_squares
            }
            Kernel::Count { method: PairMethod::Tensor, .. } => &kernels.count_with_tensor_cores,
            Kernel::Audit(_) => &kernels.audit_table,
            Kernel::SumProducts { .. } => &kernels.sum_products,
        };
        let [mut width, height] = kernel.get_grid();
        if let Kernel::Extend { .. } | Kernel::Count { .. } = kernel {
            // A small launch takes fewer lists per block, so that it still reaches every multiprocessor.
            let warp_count = compiled.block_size / WARP_SIZE as u32;
            let lists_per_warp = width * height
                / (MIN_BLOCKS_PER_MULTIPROCESSOR * self.device.multiprocessor_count * warp_count);
            width = width.div_ceil(warp_count * lists_per_warp.clamp(1, MAX_LISTS_PER_WARP));
        }
        let mut parameters: [*mut c_void; 2] = [
            std::ptr::from_ref(addresses).cast_mut().cast(),
            kernel.get_argument_bytes().as_ptr().cast_mut().cast(),
        ];
        // SAFETY: the parameters have the layouts of `layout.cuh`, and the driver only reads them during the call.
        // The host path sizes the buffers for every offset in the arguments, and they outlive the submission.
        unsafe {
            result::launch_kernel(
                compiled.function.cu_function(),
                (width, height, 1),
                (compiled.block_size, 1, 1),
                0,
                self.stream.cu_stream(),
                &mut parameters,
            )
        }
    }

    fn try_run(&mut self, submission: &Submission) -> Result<Vec<u32>, DriverError> {
        let staging_offset = self.upload(submission)?;
        self.device.with_pool(|pool| {
            self.execute(submission, pool, staging_offset).inspect_err(|_| {
                // Commands that were enqueued before the failure must not outlast the loan of the pool.
                self.stream.synchronize().ok();
            })
        })?;
        Ok(self.staging.as_slice()?[staging_offset..][..submission.download_len].to_vec())
    }
}

impl Queue for CudaQueue<'_> {
    fn run(&mut self, submission: &Submission) -> DeviceResult<Vec<u32>> {
        self.try_run(submission).map_err(describe_error)
    }
}

fn allocate_staging(device: &CudaDevice, len: usize) -> Result<PinnedHostSlice<u32>, DriverError> {
    // SAFETY: the driver returns mapped memory, and each range is written before it is read.
    // No flags: write-combined memory would make the download slow to read.
    unsafe { device.context.alloc_pinned_with_flags(len, 0) }
}

/// Replaces a `buffer` of fewer than `len` words by one with spare capacity, up to `max_len`.
fn reserve(buffer: &mut CudaSlice<u32>, len: usize, max_len: usize) -> Result<(), DriverError> {
    if buffer.len() < len {
        let stream = Arc::clone(buffer.stream());
        // The old buffer is freed first, so that both are never held.
        *buffer = stream.alloc_zeros(1)?;
        *buffer = stream.alloc_zeros((len + len / 2).min(max_len).max(len))?;
    }
    Ok(())
}
