//! A checkpoint that is open for writing.
//!
//! Lines are only ever appended, so a crash, a full disk or a second writer cannot destroy saved work.

use super::contents::Contents;
use super::header::{CURRENT_FORMAT, Header};
use super::line::{Line, LineCodec, SourceId};
use super::lock::{WriteMode, open_exclusive};
use crate::common::{Error, Result};
use std::collections::HashSet;
use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

pub struct CheckpointFile {
    pub path: PathBuf,
    file: File,
    header: Header,
    /// The file's length if nobody else has written to it.
    expected_len: u64,
    /// Every line that this handle has appended, for [`CheckpointFile::reconcile`].
    appended_text: String,
}

/// A file that has been locked and read, but not yet written to.
pub struct Locked {
    path: PathBuf,
    file: File,
    /// The number of bytes that were read.
    len: u64,
    pub contents: Contents,
}

impl Locked {
    /// Opens or creates the file.
    pub fn open(path: &Path) -> Result<Locked> {
        Locked::open_with(path, WriteMode::Append)
    }

    /// Prepares the file for the count with this `header`, and returns that count's parts. A file that is
    /// refused is left as it was.
    pub fn take_for(mut self, header: Header) -> Result<(CheckpointFile, Contents)> {
        if self.needs_overwrite(header)? {
            // A handle that appends cannot overwrite, and SMB denies a second handle access to a locked file.
            self = self.reopen(WriteMode::Overwrite)?;
            if self.needs_overwrite(header)? {
                self.migrate(header).map_err(|cause| Error::File { path: self.path.clone(), cause })?;
            }
            return self.reopen(WriteMode::Append)?.take_for(header);
        }
        let Locked { path, file, len, mut contents } = self;
        let mut opened =
            CheckpointFile { path, file, header, expected_len: len, appended_text: String::new() };
        if contents.parts.last().is_none_or(|part| part.header != header) {
            opened.append_text(&opened.format_header())?;
        }
        contents.parts.retain(|part| part.header == header);
        Ok((opened, contents))
    }

    fn open_with(path: &Path, mode: WriteMode) -> Result<Locked> {
        let failure = |cause| Error::File { path: path.to_owned(), cause };
        let refusal = |reason: &str| Error::Refused { path: path.to_owned(), reason: reason.to_owned() };
        let mut file = open_exclusive(path, mode)
            .map_err(failure)?
            .ok_or_else(|| refusal("is in use by another count"))?;
        if !file.metadata().map_err(failure)?.is_file() {
            return Err(refusal("is not a regular file"));
        }
        let contents = Contents::read(path, &file)?;
        Ok(Locked { path: path.to_owned(), len: file.stream_position().map_err(failure)?, file, contents })
    }

    fn reopen(self, mode: WriteMode) -> Result<Locked> {
        // Closing alone would leave the lock with a child process that is between fork and exec.
        self.file.unlock().ok();
        Locked::open_with(&self.close(), mode)
    }

    fn close(self) -> PathBuf {
        self.path
    }

    /// Whether [`Locked::migrate`] has work. Fails if the file has parts, but none with this `header`.
    fn needs_overwrite(&self, header: Header) -> Result<bool> {
        let Some(first) = self.contents.first_header() else { return Ok(self.len > 0) };
        let own_parts = self.contents.parts.iter().filter(|part| part.header == header);
        own_parts.map(|part| part.format < CURRENT_FORMAT).reduce(|left, right| left || right).ok_or_else(
            || {
                let other_shard = || format!("is shard {}, not shard {}", first.shard, header.shard);
                Error::Refused {
                    path: self.path.clone(),
                    reason: first.mismatch(&header).unwrap_or_else(other_shard),
                }
            },
        )
    }

    /// Removes a truncated header, or rewrites old headers in the current format. The length stays and the
    /// records remain valid, so this is idempotent, and needs neither free space nor a rename.
    fn migrate(&mut self, header: Header) -> io::Result<()> {
        if self.contents.parts.is_empty() {
            self.file.set_len(0)?;
        }
        for part in self.contents.parts.iter().filter(|part| part.header == header) {
            let width = (part.header_span.end - part.header_span.start) as usize;
            self.file.seek(SeekFrom::Start(part.header_span.start))?;
            self.file.write_all(format!("{:width$}", header.format_line(CURRENT_FORMAT)).as_bytes())?;
        }
        self.file.sync_data()
    }
}

impl CheckpointFile {
    pub fn open(path: &Path, header: Header) -> Result<(CheckpointFile, Contents)> {
        Locked::open(path)?.take_for(header)
    }

    pub fn append(&mut self, lines: &[Line]) -> Result<()> {
        let codec = LineCodec::new(self.header);
        let text: String = lines.iter().map(|line| codec.format(line)).collect();
        self.append_text(&text)?;
        self.appended_text += &text;
        Ok(())
    }

    /// Each mark is written twice, so that one damaged line cannot bring the records back into use.
    pub fn mark_failed(&mut self, sources: impl IntoIterator<Item = SourceId>) -> Result<()> {
        let marks: Vec<_> = sources.into_iter().map(Line::Failed).collect();
        self.append(&[marks.as_slice(); 2].concat())
    }

    /// If another process has written to the file, appends again whatever lines of ours it lacks, and
    /// returns this count's parts. Appends from two NFS clients are not atomic, and can overwrite each other.
    pub fn reconcile(&mut self) -> Result<Option<Contents>> {
        let Some(bytes) = self.read_if_modified().map_err(|cause| self.wrap_error(cause))? else {
            return Ok(None);
        };
        let present: HashSet<_> = bytes.split_inclusive(|&byte| byte == b'\n').collect();
        let appended = self.appended_text.split_inclusive('\n');
        let missing: String = appended.filter(|line| !present.contains(line.as_bytes())).collect();
        let repair = format!("\n{}{missing}", self.format_header());
        let mut contents = Contents::read(&self.path, bytes.as_slice().chain(repair.as_bytes()))?;
        // Another count may have begun the file at the same time, with a header of its own.
        if !missing.is_empty() || contents.parts.iter().any(|part| part.header != self.header) {
            self.append_text(&(self.format_header() + &self.appended_text))?;
        }
        contents.parts.retain(|part| part.header == self.header);
        Ok(Some(contents))
    }

    fn read_if_modified(&mut self) -> io::Result<Option<Vec<u8>>> {
        if self.file.seek(SeekFrom::End(0))? == self.expected_len {
            return Ok(None);
        }
        let mut bytes = Vec::new();
        self.file.rewind()?;
        self.file.read_to_end(&mut bytes)?;
        Ok(Some(bytes))
    }

    fn format_header(&self) -> String {
        self.header.format_line(CURRENT_FORMAT) + "\n"
    }

    fn append_text(&mut self, text: &str) -> Result<()> {
        let mut write = || {
            // A crash or a full disk can leave the last line unterminated.
            let mut last_byte = *b"\n";
            if self.file.seek(SeekFrom::End(0))? > 0 {
                self.file.seek(SeekFrom::End(-1))?;
                self.file.read_exact(&mut last_byte)?;
            }
            let text = [if last_byte == *b"\n" { "" } else { "\n" }, text].concat();
            self.file.write_all(text.as_bytes())?;
            self.expected_len += text.len() as u64;
            self.file.sync_data()
        };
        write().map_err(|cause| self.wrap_error(cause))
    }

    fn wrap_error(&self, cause: io::Error) -> Error {
        Error::File { path: self.path.clone(), cause }
    }
}

#[cfg(all(test, unix))]
mod tests {
    use super::*;
    use crate::common::{Shard, Timing};
    use crate::job::checkpoint::piece_sums::Piece;

    /// Opens the file as on a file system whose locks do not exclude other writers.
    fn open_unlocked(path: &Path) -> CheckpointFile {
        let (opened, _) = CheckpointFile::open(path, Header::new(14, 1, 100, Shard::WHOLE)).unwrap();
        opened.file.unlock().unwrap();
        opened
    }

    fn append_record(file: &mut CheckpointFile, position: u64) {
        let piece = Piece { positions: position..position + 1, subtotal: 12 };
        file.append(&[Line::Record(piece, Timing::default(), 1)]).unwrap();
    }

    fn read_positions(path: &Path) -> Vec<u64> {
        let contents = Contents::read(path, File::open(path).unwrap()).unwrap();
        let positions = contents.records().map(|record| record.piece.positions.start);
        positions.collect::<std::collections::BTreeSet<_>>().into_iter().collect()
    }

    #[test]
    fn concurrent_writers_without_locks_lose_no_record() {
        let path = tempfile::NamedTempFile::new().unwrap().into_temp_path();
        let mut writers = [(); 2].map(|()| open_unlocked(&path));
        std::thread::scope(|scope| {
            for (writer, first) in writers.iter_mut().zip(0..) {
                scope.spawn(move || {
                    (first..20).step_by(2).for_each(|position| append_record(writer, position))
                });
            }
        });
        assert_eq!(read_positions(&path), Vec::from_iter(0..20));
    }

    #[test]
    fn reconcile_restores_overwritten_records() {
        let path = tempfile::NamedTempFile::new().unwrap().into_temp_path();
        let [mut first, mut second] = [(); 2].map(|()| open_unlocked(&path));
        let stale_len = first.expected_len;
        append_record(&mut first, 0);
        assert!(first.reconcile().unwrap().is_none());
        // The second NFS client appends at the length that it has cached.
        second.file.set_len(stale_len).unwrap();
        append_record(&mut second, 10);
        assert_eq!(read_positions(&path), [10]);
        assert_eq!(first.reconcile().unwrap().unwrap().records().count(), 2);
        assert_eq!(read_positions(&path), [0, 10]);
    }
}
