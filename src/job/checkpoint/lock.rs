//! Keeps two counts from writing to one file, while a merge can still read it.

use std::fs::{File, OpenOptions};
use std::io;
use std::path::Path;

#[derive(Clone, Copy, PartialEq)]
pub enum WriteMode {
    /// Every write goes to the end of the file, even if another process has extended it.
    Append,
    Overwrite,
}

/// Opens or creates the file for one writer. `None` if another has it.
#[cfg(not(windows))]
pub fn open_exclusive(path: &Path, mode: WriteMode) -> io::Result<Option<File>> {
    let file = build_open_options(mode).open(path)?;
    Ok((!is_held_by_another(file.try_lock())).then_some(file))
}

/// A lock on Windows would keep readers out too. So the file is shared with all but writers.
#[cfg(windows)]
pub fn open_exclusive(path: &Path, mode: WriteMode) -> io::Result<Option<File>> {
    use std::os::windows::fs::OpenOptionsExt;
    const FILE_SHARE_READ: u32 = 1;
    const FILE_SHARE_DELETE: u32 = 4;
    const ERROR_SHARING_VIOLATION: i32 = 32;
    match build_open_options(mode).share_mode(FILE_SHARE_READ | FILE_SHARE_DELETE).open(path) {
        Err(cause) if cause.raw_os_error() == Some(ERROR_SHARING_VIOLATION) => Ok(None),
        opened => opened.map(Some),
    }
}

fn build_open_options(mode: WriteMode) -> OpenOptions {
    let appends = mode == WriteMode::Append;
    File::options().read(true).write(true).append(appends).create(true).truncate(false).to_owned()
}

/// Many clusters mount their file systems without locks, and each kind has its own error for that.
/// Two writers there only duplicate work, as both append.
#[cfg(not(windows))]
fn is_held_by_another(attempt: Result<(), std::fs::TryLockError>) -> bool {
    matches!(attempt, Err(std::fs::TryLockError::WouldBlock))
}

#[cfg(all(test, not(windows)))]
mod tests {
    use super::*;
    use std::fs::TryLockError;

    #[test]
    fn only_a_lock_that_someone_holds_refuses() {
        assert!(is_held_by_another(Err(TryLockError::WouldBlock)));
        // Linux's numbers for NFS without its lock daemon, Lustre without `flock`, and Cray's DVS.
        for number in [37, 38, 524] {
            assert!(!is_held_by_another(Err(TryLockError::Error(io::Error::from_raw_os_error(number)))));
        }
    }
}
