//! A stdout that a forced exit cannot leave in the middle of a line.
//!
//! The watchdog ends the process if a slow reader keeps a write waiting. A pipe has by then taken part of a
//! large write, whereas it takes a write of up to `PIPE_BUF` bytes whole or not at all.

use std::io::{self, StdoutLock, Write};

pub struct LineOutput {
    stdout: StdoutLock<'static>,
    pipe: Option<pipe::Pipe>,
}

impl LineOutput {
    pub fn new() -> LineOutput {
        LineOutput { stdout: io::stdout().lock(), pipe: pipe::Pipe::of_stdout() }
    }
}

impl Write for LineOutput {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let Some(pipe) = &self.pipe else { return self.stdout.write(bytes) };
        let limit = pipe.get_atomic_size(bytes.len());
        let is_newline = |&byte: &u8| byte == b'\n';
        // A line that is longer than the limit cannot be written atomically.
        let last_newline = bytes.get(..limit).and_then(|start| start.iter().rposition(is_newline));
        self.stdout.write(&bytes[..last_newline.map_or(bytes.len(), |index| index + 1)])
    }

    fn flush(&mut self) -> io::Result<()> {
        self.stdout.flush()
    }
}

#[cfg(target_os = "linux")]
mod pipe {
    use rustix::pipe::{PIPE_BUF, fcntl_getpipe_size};
    use std::io;

    pub struct Pipe {
        capacity: usize,
    }

    impl Pipe {
        /// Returns `None` unless stdout is a pipe.
        pub fn of_stdout() -> Option<Pipe> {
            fcntl_getpipe_size(io::stdout()).ok().map(|capacity| Pipe { capacity })
        }

        /// Returns how many of `len` bytes can be written with no wait halfway. An empty pipe has a quick reader,
        /// which small writes would slow down.
        pub fn get_atomic_size(&self, len: usize) -> usize {
            let is_empty = len > PIPE_BUF && rustix::io::ioctl_fionread(io::stdout()) == Ok(0);
            if is_empty { self.capacity } else { PIPE_BUF }
        }
    }
}

/// Other systems do not tell a writer how full its pipe is.
#[cfg(not(target_os = "linux"))]
mod pipe {
    pub enum Pipe {}

    impl Pipe {
        pub fn of_stdout() -> Option<Pipe> {
            None
        }

        pub fn get_atomic_size(&self, _len: usize) -> usize {
            match *self {}
        }
    }
}
