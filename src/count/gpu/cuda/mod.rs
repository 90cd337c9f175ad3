//! NVIDIA GPUs through the CUDA driver, which is loaded at run time and compiles the embedded PTX.

mod queue;

use super::device::{Candidate, Device, DeviceConfig, DeviceKind, DeviceResult, PairMethod, Queue};
use super::layout::SEGMENT_BYTES;
use cudarc::driver::sys::{self, CUdevice_attribute as Attribute, CUresult};
use cudarc::driver::{CudaContext, CudaFunction, CudaSlice, DriverError, result};
use cudarc::nvrtc::Ptx;
use queue::CudaQueue;
use std::sync::{Arc, Condvar, Mutex, PoisonError};

/// CUDA 12.0, whose compiler wrote `kernels.ptx`.
const MIN_DRIVER_VERSION: i32 = 12_000;
const MIN_COMPUTE_CAPABILITY: [i32; 2] = [8, 0];
/// Enough that several always have a submission in flight while the others prepare theirs.
const WORKER_COUNT: usize = 8;
/// Submissions that run concurrently fill the gaps at the end of each other's kernels.
const MIN_POOL_COUNT: usize = 3;
const MIN_FREE_BYTES: usize = 256 << 20;

/// A device that `CUDA_VISIBLE_DEVICES` does not hide.
#[derive(Clone)]
pub struct CudaInfo {
    ordinal: usize,
    name: String,
    compute_capability: [i32; 2],
    /// Domain, bus and device.
    pci_address: [i32; 3],
}

/// Returns no devices if there is no driver, and an error if the driver is too old or broken.
pub fn list_devices() -> DeviceResult<Vec<CudaInfo>> {
    // SAFETY: this loads the system's CUDA driver, whose initialisers have no preconditions.
    // It must come first, as cudarc panics in any other call if the library is missing.
    if !unsafe { sys::is_culib_present() } {
        return Ok(Vec::new());
    }
    match result::init() {
        Err(DriverError(CUresult::CUDA_ERROR_NO_DEVICE | CUresult::CUDA_ERROR_STUB_LIBRARY)) => {
            return Ok(Vec::new());
        }
        outcome => outcome.map_err(describe_error)?,
    }
    let mut version = 0;
    // SAFETY: the pointer is valid for one write.
    unsafe { sys::cuDriverGetVersion(&mut version) }.result().map_err(describe_error)?;
    if version < MIN_DRIVER_VERSION {
        let (major, minor) = (version / 1000, version % 1000 / 10);
        return Err(format!(
            "the driver supports CUDA {major}.{minor}, expected 12.0 or later; install NVIDIA driver 525 or later"
        ));
    }
    let device_count = result::device::get_count().map_err(describe_error)?;
    (0..device_count).map(CudaInfo::query).collect::<Result<_, _>>().map_err(describe_error)
}

impl CudaInfo {
    fn query(ordinal: i32) -> Result<CudaInfo, DriverError> {
        let device = result::device::get(ordinal)?;
        // SAFETY: the driver has just returned the device.
        let get = |attribute| unsafe { result::device::get_attribute(device, attribute) };
        Ok(CudaInfo {
            ordinal: ordinal as usize,
            name: result::device::get_name(device)?,
            compute_capability: [
                get(Attribute::CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MAJOR)?,
                get(Attribute::CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MINOR)?,
            ],
            pci_address: [
                get(Attribute::CU_DEVICE_ATTRIBUTE_PCI_DOMAIN_ID)?,
                get(Attribute::CU_DEVICE_ATTRIBUTE_PCI_BUS_ID)?,
                get(Attribute::CU_DEVICE_ATTRIBUTE_PCI_DEVICE_ID)?,
            ],
        })
    }

    pub fn check_support(&self) -> DeviceResult<()> {
        let CudaInfo { name, compute_capability: [major, minor], .. } = self;
        if self.compute_capability >= MIN_COMPUTE_CAPABILITY {
            return Ok(());
        }
        Err(format!(
            "{name} has compute capability {major}.{minor}, expected 8.0 or later; \
             a build with `--features gpu` reaches it through Vulkan"
        ))
    }

    /// `address` is written as `0000:3b:00.0`.
    pub fn has_pci_address(&self, address: &str) -> bool {
        let numbers = address.split([':', '.']).take(3).map(|digits| i32::from_str_radix(digits, 16).ok());
        numbers.eq(self.pci_address.map(Some))
    }

    pub fn to_candidate(&self, pair_method: PairMethod) -> Candidate {
        let info = self.clone();
        Candidate {
            description: format!("{}, CUDA", self.name),
            kind: DeviceKind::Discrete,
            open: Box::new(move |n| Ok(Box::new(CudaDevice::open(&info, pair_method, n)?))),
        }
    }
}

struct CudaKernel {
    function: CudaFunction,
    block_size: u32,
}

struct Kernels {
    extend_lists: CudaKernel,
    count_with_alu: CudaKernel,
    count_with_blocked_squares: CudaKernel,
    count_with_tensor_cores: CudaKernel,
    audit_table: CudaKernel,
    sum_products: CudaKernel,
}

impl Kernels {
    fn load(context: &Arc<CudaContext>) -> Result<Kernels, DriverError> {
        let module = context.load_module(Ptx::from_src(include_str!("kernels.ptx")))?;
        let load = |name: &str| {
            let function = module.load_function(name)?;
            Ok::<_, DriverError>(CudaKernel {
                block_size: function.max_threads_per_block()? as u32,
                function,
            })
        };
        Ok(Kernels {
            extend_lists: load("extend_lists")?,
            count_with_alu: load("count_with_alu")?,
            count_with_blocked_squares: load("count_with_blocked_squares")?,
            count_with_tensor_cores: load("count_with_tensor_cores")?,
            audit_table: load("audit_table")?,
            sum_products: load("sum_products")?,
        })
    }
}

struct CudaDevice {
    context: Arc<CudaContext>,
    config: DeviceConfig,
    kernels: Kernels,
    multiprocessor_count: u32,
    /// No submission needs the lists of another, so there can be fewer pools than queues.
    free_pools: Mutex<Vec<CudaSlice<u32>>>,
    pool_returned: Condvar,
}

impl CudaDevice {
    fn open(info: &CudaInfo, pair_method: PairMethod, n: usize) -> DeviceResult<CudaDevice> {
        let context = CudaContext::new(info.ordinal).map_err(describe_error)?;
        // SAFETY: a queue's buffers are used on its own stream only. A pool passes from one stream to
        // another only after the first has been synchronised.
        unsafe { context.disable_event_tracking() };
        let kernels = Kernels::load(&context).map_err(describe_error)?;
        let (free_bytes, _) = context.mem_get_info().map_err(describe_error)?;
        if free_bytes < MIN_FREE_BYTES {
            let [free, expected] = [free_bytes, MIN_FREE_BYTES].map(|bytes| bytes >> 20);
            return Err(format!("it has {free} MiB of free memory, expected at least {expected} MiB"));
        }
        // The pools take up to a half of what is free, and the tables up to a third.
        let max_pool_bytes = get_max_pool_bytes(n);
        let pool_count = (free_bytes / 2 / max_pool_bytes).clamp(MIN_POOL_COUNT, WORKER_COUNT);
        let pool_len = max_pool_bytes.min(free_bytes / 2 / pool_count) / SEGMENT_BYTES;
        let stream = context.default_stream();
        // SAFETY: the kernels read only those parts of a pool that the same submission has written.
        let allocate_pool = |_| unsafe { stream.alloc(pool_len * SEGMENT_BYTES / size_of::<u32>()) };
        let pools = (0..pool_count).map(allocate_pool).collect::<Result<_, _>>().map_err(describe_error)?;
        stream.synchronize().map_err(describe_error)?;
        let config = DeviceConfig {
            worker_count: WORKER_COUNT,
            replaced_thread_count: WORKER_COUNT,
            pool_len,
            max_table_len: (free_bytes / 3 / WORKER_COUNT).min(1 << 30) / size_of::<u32>(),
            pair_method,
        };
        let multiprocessor_count = context
            .attribute(Attribute::CU_DEVICE_ATTRIBUTE_MULTIPROCESSOR_COUNT)
            .map_err(describe_error)? as u32;
        let (free_pools, pool_returned) = (Mutex::new(pools), Condvar::new());
        Ok(CudaDevice { context, config, kernels, multiprocessor_count, free_pools, pool_returned })
    }

    /// Waits for a free pool. `work` must leave nothing in flight that uses it.
    fn with_pool<T>(&self, work: impl FnOnce(&mut CudaSlice<u32>) -> T) -> T {
        let lock = || self.free_pools.lock().unwrap_or_else(PoisonError::into_inner);
        let pools = self.pool_returned.wait_while(lock(), |pools| pools.is_empty());
        let mut pool =
            pools.unwrap_or_else(PoisonError::into_inner).pop().expect("the wait ends with a free pool");
        let output = work(&mut pool);
        lock().push(pool);
        self.pool_returned.notify_one();
        output
    }
}

impl Device for CudaDevice {
    fn config(&self) -> &DeviceConfig {
        &self.config
    }

    fn create_queue(&self) -> DeviceResult<Box<dyn Queue + '_>> {
        Ok(Box::new(CudaQueue::new(self).map_err(describe_error)?))
    }
}

/// Half a pool holds the lists of several bases of a board of size `n`.
fn get_max_pool_bytes(n: usize) -> usize {
    match n {
        ..=20 => 32 << 20,
        21..=26 => 512 << 20,
        _ => 4 << 30,
    }
}

fn describe_error(error: DriverError) -> String {
    match error.error_string() {
        Ok(text) => format!("{} ({:?})", text.to_string_lossy(), error.0),
        Err(_) => format!("{:?}", error.0),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn pci_address_matches_the_text_that_wgpu_gives() {
        let info = CudaInfo {
            ordinal: 0,
            name: String::new(),
            compute_capability: [7, 5],
            pci_address: [0, 0x3b, 0],
        };
        assert!(info.has_pci_address("0000:3b:00.0"));
        assert!(!["0000:3c:00.0", "0001:3b:00.0", ""].iter().any(|address| info.has_pci_address(address)));
    }
}
