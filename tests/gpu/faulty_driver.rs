//! A Vulkan driver that is lavapipe with one fault. `vulkan_driver.rs` builds it as a shared library.
//!
//! `FAULT="vkCmdDispatch 100 3"` spoils three calls of that function, after 100 good ones.
//!
//! Two threads feed the device, so chance decides which call that is. A fault must therefore do
//! the same harm to every call that it counts.

use std::collections::BTreeSet;
use std::ffi::{CStr, c_char, c_void};
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::SeqCst};
use std::sync::{LazyLock, Mutex, OnceLock};

type Pointer = *const c_void;

const DEVICE_LOST: i32 = -4;
const RTLD_NOW: i32 = 2;

static IS_LOST: AtomicBool = AtomicBool::new(false);

unsafe extern "C" {
    fn dlopen(path: *const c_char, flags: i32) -> Pointer;
    fn dlsym(library: Pointer, name: *const c_char) -> Pointer;
}

fn is_spoilt(function: &str) -> bool {
    static FAULT: LazyLock<Vec<String>> =
        LazyLock::new(|| std::env::var("FAULT").unwrap().split(' ').map(String::from).collect());
    static CALLS: AtomicUsize = AtomicUsize::new(0);
    let [good, spoilt]: [usize; 2] = [1, 2].map(|word| FAULT[word].parse().unwrap());
    FAULT[0] == function && (good..good + spoilt).contains(&CALLS.fetch_add(1, SeqCst))
}

/// Whether the device is lost, perhaps by this call of the `function`.
fn is_lost(function: &str) -> bool {
    IS_LOST.fetch_or(is_spoilt(function), SeqCst);
    IS_LOST.load(SeqCst)
}

/// A wait runs to its end even on a lost device, as Vulkan lets its caller free what it waited for.
fn unless_lost(function: &str, result: i32) -> i32 {
    if is_lost(function) { DEVICE_LOST } else { result }
}

/// Of all that is cleared more than once, only black's table does not start its buffer.
fn is_blacks_table(buffer: u64, start: u64, len: u64) -> bool {
    static CLEARED: Mutex<BTreeSet<[u64; 3]>> = Mutex::new(BTreeSet::new());
    start > 0 && !CLEARED.lock().unwrap().insert([buffer, start, len])
}

/// Defines `wrapped`, which swaps each of these functions for one that has lavapipe's as `$real`.
macro_rules! wrappers {
    ($real:ident; $($name:literal ($($argument:ident: $type:ty),*) -> $result:ty $body:block)*) => {
        fn wrapped(name: *const c_char, function: Pointer) -> Pointer {
            // SAFETY: Vulkan's names are C strings.
            match unsafe { CStr::from_ptr(name) }.to_str().unwrap().trim_end_matches("KHR") {
                $($name if !function.is_null() => {
                    static REAL: OnceLock<extern "C" fn($($type),*) -> $result> = OnceLock::new();
                    extern "C" fn wrapper($($argument: $type),*) -> $result {
                        let $real = REAL.get().unwrap();
                        $body
                    }
                    // SAFETY: the signatures are those of Vulkan's specification.
                    REAL.get_or_init(|| unsafe { std::mem::transmute(function) });
                    wrapper as Pointer
                })*
                _ => function,
            }
        }
    };
}

wrappers! {
    real;
    "vkGetDeviceProcAddr"(device: Pointer, name: *const c_char) -> Pointer {
        wrapped(name, real(device, name))
    }
    // The device claims to be NVIDIA's. The vendor is the third word of the properties.
    "vkGetPhysicalDeviceProperties"(device: Pointer, properties: *mut u32) -> () {
        real(device, properties);
        if is_spoilt("nvidia") {
            // SAFETY: the caller passes a whole `VkPhysicalDeviceProperties`.
            unsafe { properties.add(2).write(0x10de) }
        }
    }
    // The last workgroups are left out. The first, which signs the receipt, always runs.
    "vkCmdDispatch"(commands: Pointer, x: u32, y: u32, z: u32) -> () {
        real(commands, x - u32::from(x > 1 && is_spoilt("vkCmdDispatch")), y, z)
    }
    // The copy is left out.
    "vkCmdCopyBuffer"(commands: Pointer, from: u64, to: u64, len: u32, regions: Pointer) -> () {
        if !is_spoilt("vkCmdCopyBuffer") { real(commands, from, to, len, regions) }
    }
    // A table starts with ones in place of zeros.
    "vkCmdFillBuffer"(commands: Pointer, buffer: u64, start: u64, len: u64, word: u32) -> () {
        let error = is_blacks_table(buffer, start, len) && is_spoilt("vkCmdFillBuffer");
        real(commands, buffer, start, len, word + u32::from(error))
    }
    // The device is lost for good.
    "vkWaitSemaphores"(device: Pointer, semaphores: Pointer, timeout: u64) -> i32 {
        unless_lost("vkWaitSemaphores", real(device, semaphores, timeout))
    }
    "vkGetSemaphoreCounterValue"(device: Pointer, semaphore: u64, value: Pointer) -> i32 {
        unless_lost("vkGetSemaphoreCounterValue", real(device, semaphore, value))
    }
    "vkQueueWaitIdle"(queue: Pointer) -> i32 { unless_lost("vkQueueWaitIdle", real(queue)) }
    "vkQueueSubmit"(queue: Pointer, len: u32, submissions: Pointer, fence: u64) -> i32 {
        // wgpu frees a refused submission at once, so lavapipe must not be left running it.
        if is_lost("vkQueueSubmit") { DEVICE_LOST } else { real(queue, len, submissions, fence) }
    }
}

/// # Safety
/// `F` must be the type of lavapipe's function of this `name`.
unsafe fn lavapipe<F>(name: &CStr) -> F {
    unsafe {
        let library = dlopen(c"libvulkan_lvp.so".as_ptr(), RTLD_NOW);
        assert!(!library.is_null(), "these tests need Mesa's lavapipe");
        std::mem::transmute_copy(&dlsym(library, name.as_ptr()))
    }
}

#[unsafe(no_mangle)]
extern "C" fn vk_icdNegotiateLoaderICDInterfaceVersion(version: Pointer) -> i32 {
    // SAFETY: it has the signature of this one.
    let real: extern "C" fn(Pointer) -> i32 =
        unsafe { lavapipe(c"vk_icdNegotiateLoaderICDInterfaceVersion") };
    real(version)
}

#[unsafe(no_mangle)]
extern "C" fn vk_icdGetInstanceProcAddr(instance: Pointer, name: *const c_char) -> Pointer {
    // SAFETY: it has the signature of this one.
    let real: extern "C" fn(Pointer, *const c_char) -> Pointer =
        unsafe { lavapipe(c"vk_icdGetInstanceProcAddr") };
    wrapped(name, real(instance, name))
}
