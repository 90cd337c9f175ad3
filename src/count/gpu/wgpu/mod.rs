//! GPUs of any vendor, through wgpu on Vulkan or Metal.

// Only unsafe code can turn off the checks on the kernels' indices.
#![forbid(unsafe_code)]

mod adapters;
mod panics;
mod pipelines;
mod queue;

pub use adapters::list_devices;

use super::device::{Device, DeviceConfig, DeviceKind, DeviceResult, PairMethod, Queue};
use super::layout::SEGMENT_BYTES;
use panics::catch_panic_silently;
use pipelines::Pipelines;
use queue::WgpuQueue;
use std::sync::{Arc, OnceLock};
use wgpu::{Buffer, BufferUsages, PollType};

/// For the tables of one queue.
const MAX_TABLE_BYTES: u64 = 256 << 20;
const MIN_POOL_BYTES: u64 = 32 << 20;
/// The usage of every buffer that kernels see.
const STORAGE: BufferUsages =
    BufferUsages::STORAGE.union(BufferUsages::COPY_SRC).union(BufferUsages::COPY_DST);

struct WgpuDevice {
    config: DeviceConfig,
    device: wgpu::Device,
    queue: wgpu::Queue,
    pipelines: Pipelines,
    /// Submissions run one after the other and none needs the lists of another, so all threads share it.
    pool: Buffer,
    /// The driver reports errors on any thread.
    first_error: Arc<OnceLock<String>>,
}

impl WgpuDevice {
    fn open(adapter: &wgpu::Adapter, kind: DeviceKind, n: usize) -> DeviceResult<WgpuDevice> {
        // Workgroups get only what every device must have, so that a test on one holds for the others.
        let supported = adapter.limits();
        let descriptor = wgpu::DeviceDescriptor {
            required_features: wgpu::Features::IMMEDIATES,
            required_limits: wgpu::Limits {
                max_immediate_size: supported.max_immediate_size,
                max_storage_buffers_per_shader_stage: supported.max_storage_buffers_per_shader_stage,
                max_buffer_size: supported.max_buffer_size,
                max_storage_buffer_binding_size: supported.max_storage_buffer_binding_size,
                ..wgpu::Limits::downlevel_defaults()
            },
            ..Default::default()
        };
        let (device, queue) =
            pollster::block_on(adapter.request_device(&descriptor)).map_err(|error| error.to_string())?;

        let first_error = Arc::new(OnceLock::new());
        let (on_error, on_loss) = (Arc::clone(&first_error), Arc::clone(&first_error));
        device.on_uncaptured_error(Arc::new(move |error| {
            on_error.get_or_init(|| match error {
                wgpu::Error::OutOfMemory { .. } => "it has too little free memory".to_owned(),
                error => error.to_string().split_whitespace().collect::<Vec<_>>().join(" "),
            });
        }));
        device.set_device_lost_callback(move |_, message| {
            on_loss.get_or_init(|| match message.as_str() {
                "" => "the device was lost".to_owned(),
                _ => format!("the device was lost ({message})"),
            });
        });

        let (is_large, max_buffer_bytes) = (kind <= DeviceKind::Virtual, get_max_buffer_bytes(&device));
        let pool = allocate_pool(&device, get_max_pool_bytes(n, is_large).min(max_buffer_bytes));
        let config = DeviceConfig {
            worker_count: if is_large { 8 } else { 2 },
            // Its speed is unknown. In place of one thread, even a slow device is no loss.
            replaced_thread_count: 1,
            pool_len: pool.size() as usize / SEGMENT_BYTES,
            max_table_len: MAX_TABLE_BYTES.min(max_buffer_bytes) as usize / size_of::<u32>(),
            pair_method: PairMethod::Alu,
        };
        let opened =
            WgpuDevice { config, pipelines: Pipelines::new(&device), device, queue, pool, first_error };
        opened.check_errors().map(|()| opened)
    }

    /// Waits for the device.
    fn poll(&self, until: PollType) -> DeviceResult<()> {
        // wgpu panics here if the device is lost, once it has told the callback so.
        let outcome = catch_panic_silently(|| self.device.poll(until));
        self.check_errors()?;
        outcome.ok_or("wgpu panicked while waiting for it")?.map(drop).map_err(|error| error.to_string())
    }

    /// Fails if the driver has reported an error, on any thread.
    fn check_errors(&self) -> DeviceResult<()> {
        self.first_error.get().cloned().map_or(Ok(()), Err)
    }
}

impl Device for WgpuDevice {
    fn config(&self) -> &DeviceConfig {
        &self.config
    }

    fn create_queue(&self) -> DeviceResult<Box<dyn Queue + '_>> {
        let queue = WgpuQueue::new(self);
        self.check_errors().map(|()| Box::new(queue) as _)
    }
}

fn allocate_buffer(device: &wgpu::Device, usage: BufferUsages, size: u64) -> Buffer {
    device.create_buffer(&wgpu::BufferDescriptor { label: None, size, usage, mapped_at_creation: false })
}

/// wgpu cannot tell how much memory is free. So the pool is halved until it fits twice, which leaves
/// as much again for the tables.
fn allocate_pool(device: &wgpu::Device, mut bytes: u64) -> Buffer {
    while bytes > MIN_POOL_BYTES {
        let scope = device.push_error_scope(wgpu::ErrorFilter::OutOfMemory);
        let [pool, _spare] = [(); 2].map(|()| allocate_buffer(device, STORAGE, bytes));
        if pollster::block_on(scope.pop()).is_none() {
            return pool;
        }
        bytes = (bytes / 2).next_multiple_of(SEGMENT_BYTES as u64);
    }
    allocate_buffer(device, STORAGE, bytes)
}

/// Enough lists to keep the device busy. This also bounds the duration of a submission, which a desktop's
/// watchdog limits.
fn get_max_pool_bytes(n: usize, is_large: bool) -> u64 {
    match n {
        ..=20 => MIN_POOL_BYTES,
        27.. if is_large => 2 << 30,
        _ => 256 << 20,
    }
}

fn get_max_buffer_bytes(device: &wgpu::Device) -> u64 {
    let limits = device.limits();
    limits.max_storage_buffer_binding_size.min(limits.max_buffer_size) / SEGMENT_BYTES as u64
        * SEGMENT_BYTES as u64
}
