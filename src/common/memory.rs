//! Refuses work that would not fit in memory, before the system ends it.
//!
//! There are two kinds of limit. Past that of the machine or of a control group, allocation still
//! succeeds and the process is killed later, so those are looked up. Past a limit on the address
//! space, as from `ulimit -v`, allocation fails, so that one is found by trying.

#[cfg(target_os = "linux")]
mod cgroup;

use super::error::{Error, Result};
use std::num::NonZeroUsize;
use sysinfo::System;

/// Looking up the limits takes longer than work that needs less than this.
const TRIFLE: u64 = 16 << 20;
/// A thread's stack, and the addresses that glibc's allocator sets aside for it. Little of that is
/// ever used, so it counts only towards a limit on the address space.
const ADDRESSES_FOR_A_THREAD: u64 = (2 + 64) << 20;

/// Fails unless the process can take so many more `bytes`.
pub fn ensure(bytes: u64) -> Result<()> {
    if is_free(bytes) && addresses(bytes).is_some() { Ok(()) } else { Err(Error::OutOfMemory(bytes)) }
}

/// As many of the `wanted` threads as fit, if each takes `bytes_each`. Fails if not even one does.
pub fn threads_that_fit(wanted: NonZeroUsize, bytes_each: u64) -> Result<NonZeroUsize> {
    let in_memory = match bytes_each.saturating_mul(wanted.get() as u64) {
        ..TRIFLE => wanted.get() as u64,
        // Threads that swap are slower than fewer that do not, so only a lone thread may.
        _ => match free(Swap::IsLeftOut) / bytes_each {
            0 if !is_free(bytes_each) => return Err(Error::OutOfMemory(bytes_each)),
            threads => threads.clamp(1, wanted.get() as u64),
        },
    };
    let span = bytes_each + ADDRESSES_FOR_A_THREAD;
    let held: Vec<_> = (0..in_memory).map_while(|_| addresses(span)).collect();
    NonZeroUsize::new(held.len()).ok_or(Error::OutOfMemory(span))
}

/// [`Vec::reserve`], with an error where that would end the process.
pub fn reserve<T>(list: &mut Vec<T>, more: usize) -> Result<()> {
    let needed = list.len().saturating_add(more);
    if needed <= list.capacity() {
        return Ok(());
    }
    let bytes = |items: usize| (items as u64).saturating_mul(size_of::<T>() as u64);
    // Doubling keeps a run of small additions cheap.
    let capacity = needed.max(2 * list.capacity());
    let fits =
        is_free(bytes(capacity - list.capacity())) && list.try_reserve_exact(capacity - list.len()).is_ok();
    if fits { Ok(()) } else { Err(Error::OutOfMemory(bytes(capacity))) }
}

/// Sets aside addresses, but touches no memory.
fn addresses(bytes: u64) -> Option<Vec<u8>> {
    let mut held = Vec::new();
    held.try_reserve_exact(bytes.try_into().ok()?).ok()?;
    // The compiler may otherwise drop an allocation that nothing uses, and take it to have succeeded.
    Some(std::hint::black_box(held))
}

fn is_free(bytes: u64) -> bool {
    bytes < TRIFLE || bytes <= free(Swap::Counts)
}

#[derive(PartialEq)]
enum Swap {
    Counts,
    IsLeftOut,
}

/// The bytes that neither the machine nor a control group would kill the process for.
fn free(swap: Swap) -> u64 {
    let Ok(mut system) = System::new() else { return u64::MAX };
    system.refresh_memory();
    // The system does not say, as in a sandbox without /proc.
    if system.total_memory() == 0 {
        return u64::MAX;
    }
    let swap = if swap == Swap::Counts { system.free_swap() } else { 0 };
    let free = MemoryCounters::read(&system).available_bytes(cfg!(target_vendor = "apple")) + swap;
    #[cfg(target_os = "linux")]
    let free = cgroup::free(swap).map_or(free, |in_groups| in_groups.min(free));
    free
}

/// The machine's memory in bytes, as sysinfo reports it.
struct MemoryCounters {
    total: u64,
    used: u64,
    available: u64,
}

impl MemoryCounters {
    fn read(system: &System) -> MemoryCounters {
        let (total, used) = (system.total_memory(), system.used_memory());
        MemoryCounters { total, used, available: system.available_memory() }
    }

    /// On macOS, `available` includes the active pages of other processes. `used` is anonymous, wired
    /// and compressed memory, so its complement is what is free or reclaimable.
    fn available_bytes(&self, is_apple: bool) -> u64 {
        if is_apple { self.total.saturating_sub(self.used) } else { self.available }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn available_memory_on_macos_excludes_active_pages() {
        let counters = MemoryCounters { total: 16 << 30, used: 13 << 30, available: 12 << 30 };
        assert_eq!([true, false].map(|is_apple| counters.available_bytes(is_apple) >> 30), [3, 12]);
    }

    #[test]
    fn threads_are_cut_to_what_fits() {
        let (many, third) = (NonZeroUsize::new(64).unwrap(), free(Swap::IsLeftOut) / 3);
        assert_eq!(threads_that_fit(many, 1000).unwrap(), many);
        // Other programs take and free memory meanwhile.
        assert!((1..=6).contains(&threads_that_fit(many, third).unwrap().get()));
        assert!(matches!(threads_that_fit(many, 1 << 60), Err(Error::OutOfMemory(_))));
    }

    #[test]
    fn a_list_that_cannot_grow_is_left_as_it_was() {
        let mut list = vec![7u32];
        reserve(&mut list, 100).unwrap();
        assert!(list.capacity() > 100);
        assert!(matches!(reserve(&mut list, usize::MAX), Err(Error::OutOfMemory(_))));
        assert_eq!(list, [7]);
    }
}
