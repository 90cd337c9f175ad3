//! One host thread's buffers on a wgpu device.

use super::pipelines::{BINDING_COUNT, MAX_ARGUMENT_BYTES};
use super::{STORAGE, WgpuDevice, allocate_buffer, get_max_buffer_bytes};
use crate::count::gpu::device::{Command, DeviceResult, Queue, Submission};
use crate::count::gpu::layout::Results;
use std::sync::mpsc;
use wgpu::{BindGroup, Buffer, BufferUsages, CommandEncoder, MapMode, PollType};

const INITIAL_BUFFER_BYTES: u64 = 1 << 14;

pub struct WgpuQueue<'a> {
    device: &'a WgpuDevice,
    tile: Buffer,
    batch: Buffer,
    results: Buffer,
    tables: Buffer,
    download: Buffer,
}

impl<'a> WgpuQueue<'a> {
    pub fn new(device: &'a WgpuDevice) -> Self {
        let allocate = |usage| allocate_buffer(&device.device, usage, INITIAL_BUFFER_BYTES);
        let [tile, batch, results, tables] = [STORAGE; 4].map(allocate);
        let download = allocate(BufferUsages::MAP_READ | BufferUsages::COPY_DST);
        WgpuQueue { device, tile, batch, results, tables, download }
    }

    /// Enlarges the buffers for the `submission`. Its uploads arrive before any thread's next submission.
    fn upload(&mut self, submission: &Submission) -> DeviceResult<()> {
        let device = self.device;
        let write = |buffer: &mut Buffer, words: &[u32]| {
            reserve(device, buffer, words.len())
                .map(|()| device.queue.write_buffer(buffer, 0, bytemuck::cast_slice(words)))
        };
        if let Some(tile) = &submission.tile {
            reserve(device, &mut self.tables, tile.table_len)?;
            reserve(device, &mut self.results, tile.result_len)?;
            reserve(device, &mut self.download, tile.result_len)?;
            write(&mut self.tile, &tile.words)?;
        }
        if submission.batch.is_empty() { Ok(()) } else { write(&mut self.batch, &submission.batch) }
    }

    fn create_bind_group(&self) -> BindGroup {
        let buffers = [&self.tile, &self.batch, &self.results, &self.device.pool, &self.tables];
        let entries: [_; BINDING_COUNT] = std::array::from_fn(|index| wgpu::BindGroupEntry {
            binding: index as u32,
            resource: buffers[index].as_entire_binding(),
        });
        let layout = &self.device.pipelines.bind_group_layout;
        self.device.device.create_bind_group(&wgpu::BindGroupDescriptor {
            label: None,
            layout,
            entries: &entries,
        })
    }

    fn encode(&self, submission: &Submission) -> CommandEncoder {
        let WgpuDevice { device, pipelines, pool, .. } = self.device;
        let (mut encoder, bind_group) =
            (device.create_command_encoder(&Default::default()), self.create_bind_group());
        encoder.clear_buffer(&self.results, 0, Some(size_of::<Results>() as u64));
        if submission.pool_prefix_len > 0 {
            encoder.copy_buffer_to_buffer(&self.batch, 0, pool, 0, to_bytes(submission.pool_prefix_len));
        }
        for command in &submission.commands {
            match command {
                Command::ClearTable(range) => {
                    encoder.clear_buffer(&self.tables, to_bytes(range.start), Some(to_bytes(range.len())));
                }
                Command::Launch(kernel) => {
                    let (mut immediates, arguments) = ([0; MAX_ARGUMENT_BYTES], kernel.get_argument_bytes());
                    immediates[..arguments.len()].copy_from_slice(arguments);
                    let [width, height] = kernel.get_grid();
                    let mut pass = encoder.begin_compute_pass(&Default::default());
                    pass.set_pipeline(pipelines.get_or_compile(device, kernel));
                    pass.set_bind_group(0, &bind_group, &[]);
                    pass.set_immediates(0, &immediates);
                    pass.dispatch_workgroups(width, height, 1);
                }
            }
        }
        encoder.copy_buffer_to_buffer(&self.results, 0, &self.download, 0, to_bytes(submission.download_len));
        encoder
    }

    fn try_run(&mut self, submission: &Submission) -> DeviceResult<Vec<u32>> {
        self.upload(submission)?;
        let (encoder, download_bytes) = (self.encode(submission), to_bytes(submission.download_len));
        let (sender, mapped) = mpsc::channel();
        encoder.map_buffer_on_submit(&self.download, MapMode::Read, ..download_bytes, move |outcome| {
            sender.send(outcome).ok();
        });
        let submission_index = self.device.queue.submit([encoder.finish()]);
        self.device.poll(PollType::Wait { submission_index, timeout: None })?;
        // Another thread's poll may be the one that runs the callback.
        mapped.recv().map_err(|error| error.to_string())?.map_err(|error| error.to_string())?;
        let view = self.download.get_mapped_range(..download_bytes).map_err(|error| error.to_string())?;
        let words = bytemuck::cast_slice(&view).to_vec();
        drop(view);
        self.download.unmap();
        Ok(words)
    }
}

impl Queue for WgpuQueue<'_> {
    fn run(&mut self, submission: &Submission) -> DeviceResult<Vec<u32>> {
        // The driver's own report, if it has made one, says more than its consequences do.
        self.try_run(submission).or_else(|reason| self.device.check_errors().and(Err(reason)))
    }
}

/// Replaces a `buffer` of fewer than `len` words by one with spare capacity.
fn reserve(device: &WgpuDevice, buffer: &mut Buffer, len: usize) -> DeviceResult<()> {
    let (bytes, max_bytes) = (to_bytes(len), get_max_buffer_bytes(&device.device));
    if bytes > max_bytes {
        return Err(format!("this count needs a buffer of {bytes} bytes, and the limit is {max_bytes}"));
    }
    if buffer.size() < bytes {
        let size = (bytes + bytes / 4).next_multiple_of(16).min(max_bytes);
        *buffer = allocate_buffer(&device.device, buffer.usage(), size);
    }
    device.check_errors()
}

fn to_bytes(word_count: usize) -> u64 {
    (word_count * size_of::<u32>()) as u64
}
