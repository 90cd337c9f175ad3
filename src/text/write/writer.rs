//! Writes solutions of any size, a row at a time.

use super::Format;
use crate::common::{Error, Result, Stop};
use std::io::Write;

const BUFFER: usize = 1 << 16;
/// A grid of this size is 20 GB.
const LARGEST_GRID: usize = 100_000;
/// This much of a solution is written in a moment, so a stop waits for it.
const MAX_UNINTERRUPTED_BYTES: usize = 32 << 20;

pub struct Writer<W> {
    output: W,
    format: Format,
    base: usize,
    text: Vec<u8>,
    stop: Stop,
    pub written: u128,
}

impl<W: Write> Writer<W> {
    pub fn new(output: W, format: Format, n: usize, one_based: bool, stop: &Stop) -> Result<Self> {
        format.check_size(n)?;
        Ok(Writer {
            output,
            format,
            base: one_based.into(),
            text: format.list_punctuation().before.into(),
            stop: stop.clone(),
            written: 0,
        })
    }

    pub fn add(
        &mut self,
        columns: impl ExactSizeIterator<Item = u32>,
        class_size: Option<u32>,
    ) -> Result<()> {
        let (n, marks) = (columns.len(), self.format.solution_punctuation(class_size.is_some()));
        self.text.extend(if self.written > 0 { self.format.list_punctuation().between } else { "" }.bytes());
        self.text.extend(marks.before.bytes());
        let mut flushed_bytes = 0;
        for (row, column) in columns.enumerate() {
            if row > 0 {
                marks.between.bytes().for_each(|byte| self.text.push(byte));
            }
            self.format.push_row(&mut self.text, n, row, column as usize, self.base);
            // Only a solution that is longer than the buffer is written in parts.
            if self.text.len() >= 2 * BUFFER {
                flushed_bytes += self.text.len();
                if flushed_bytes > MAX_UNINTERRUPTED_BYTES {
                    self.stop.check()?;
                }
                self.flush()?;
            }
        }
        let filled_in = |byte| class_size.filter(|_| byte == b'?').map_or(byte, |size| b'0' + size as u8);
        self.text.extend(marks.after.bytes().map(filled_in));
        self.written += 1;
        if self.text.len() >= BUFFER { self.flush() } else { Ok(()) }
    }

    /// Writes the buffered solutions of a list that was stopped.
    pub fn end_line(mut self) -> Result<()> {
        self.text.extend(self.format.list_punctuation().after_stop().bytes());
        self.flush()
    }

    pub fn flush(&mut self) -> Result<()> {
        self.output.write_all(&self.text).and_then(|()| self.output.flush()).map_err(Error::Output)?;
        self.text.clear();
        Ok(())
    }

    pub fn finish(mut self) -> Result<u128> {
        self.text.extend(self.format.list_punctuation().after.bytes());
        self.flush().map(|()| self.written)
    }
}

impl Format {
    /// Writes one solution as a list of one would be, in constant memory.
    ///
    /// ```
    /// let mut text = Vec::new();
    /// queens::Format::Fen.write([1, 3, 0, 2].into_iter(), false, &mut text)?;
    /// assert_eq!(text, b"1Q2/3Q/Q3/2Q1\n");
    /// # Ok::<(), queens::Error>(())
    /// ```
    pub fn write(
        self,
        columns: impl ExactSizeIterator<Item = u32>,
        one_based: bool,
        output: impl Write,
    ) -> Result<()> {
        self.write_until(&Stop::new(), columns, one_based, output)
    }

    /// The same, but a long solution is cut short with [`Error::Stopped`] once `stop` is set.
    pub fn write_until(
        self,
        stop: &Stop,
        columns: impl ExactSizeIterator<Item = u32>,
        one_based: bool,
        output: impl Write,
    ) -> Result<()> {
        let mut writer = Writer::new(output, self, columns.len(), one_based, stop)?;
        writer.add(columns, None)?;
        writer.finish().map(drop)
    }

    /// Fails for the formats that show every square, above n = 100,000.
    pub fn check_size(self, n: usize) -> Result<()> {
        let is_grid = matches!(self, Format::Board | Format::Leetcode);
        if is_grid && n > LARGEST_GRID { Err(Error::GridTooLarge { n, limit: LARGEST_GRID }) } else { Ok(()) }
    }
}
