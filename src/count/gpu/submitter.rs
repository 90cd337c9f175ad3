//! Records commands, submits them, and validates what the device returns.
//!
//! The driver's status is not enough: Metal reports work that its watchdog has killed as complete, and
//! the results of the previous submission would then pass for new ones.

use super::OpenDevice;
use super::device::{Command, Queue, Submission, TileUpload};
use super::layout::{COUNT_OVERFLOW, LOOP_TRUNCATED, Results, STALE_INPUT, SequenceNumbers, Words};
use crate::common::{Error, Result};

const RESULT_HEADER_LEN: usize = size_of::<Results>() / size_of::<u32>();
const DIGITS_PER_SUM: usize = 4;

pub type JoinResult<T> = std::result::Result<T, JoinError>;

/// Why a device has no subtotal for a tile.
#[derive(Debug)]
pub enum JoinError {
    /// The results failed validation for this reason. The next tile may succeed.
    Retryable(String),
    Fatal(Error),
}

impl From<Error> for JoinError {
    fn from(error: Error) -> JoinError {
        JoinError::Fatal(error)
    }
}

/// One thread's queue on a device, and the submission that it is recording.
pub struct Submitter<'a> {
    pub device: &'a OpenDevice,
    queue: Box<dyn Queue + 'a>,
    pending: Submission,
    /// Those of the pending submission.
    pub sequence_numbers: SequenceNumbers,
    /// The sum of [`Results::checksum`] over the tile's submissions.
    checksum: u32,
}

impl<'a> Submitter<'a> {
    pub fn new(device: &'a OpenDevice) -> Result<Self> {
        let queue = device.api.create_queue().map_err(|reason| device.make_error(reason))?;
        let (pending, sequence_numbers) = Default::default();
        Ok(Submitter { device, queue, pending, sequence_numbers, checksum: 0 })
    }

    /// Discards any pending commands. Word 0 of `tile` is overwritten with the sequence number.
    pub fn start_tile(&mut self, Words(mut words): Words, table_len: usize, sum_count: usize) {
        let sequence_number = self.device.next_sequence_number();
        words[0] = sequence_number;
        let tile =
            TileUpload { words, table_len, result_len: RESULT_HEADER_LEN + DIGITS_PER_SUM * sum_count };
        self.pending = Submission { tile: Some(tile), ..Submission::default() };
        self.sequence_numbers = SequenceNumbers { submission: sequence_number, tile: sequence_number };
        self.checksum = 0;
    }

    pub fn push(&mut self, command: Command) {
        self.pending.commands.push(command);
    }

    /// Runs the pending commands on a batch, whose word 0 is overwritten with the sequence number.
    /// Returns the segments that its lists took, or `None` if they did not fit and nothing was counted.
    pub fn submit_batch(
        &mut self,
        Words(mut batch): Words,
        pool_prefix_len: usize,
    ) -> JoinResult<Option<usize>> {
        batch[0] = self.sequence_numbers.submission;
        (self.pending.batch, self.pending.pool_prefix_len) = (batch, pool_prefix_len);
        let (results, _) = self.submit(0)?;
        Ok((results.has_overflowed == 0).then_some(results.pool_used as usize))
    }

    /// Runs the pending commands, which must complete the audit of every table. Returns the sums of products.
    pub fn finish_tile(&mut self, sum_count: usize) -> JoinResult<Vec<u128>> {
        let (_, sums) = self.submit(sum_count)?;
        match self.checksum {
            0 => Ok(sums),
            checksum => Err(JoinError::Retryable(format!("table checksum {checksum}, expected 0"))),
        }
    }

    fn submit(&mut self, sum_count: usize) -> JoinResult<(Results, Vec<u128>)> {
        let download_len = RESULT_HEADER_LEN + DIGITS_PER_SUM * sum_count;
        let submission = Submission { download_len, ..std::mem::take(&mut self.pending) };
        let sequence_number =
            std::mem::replace(&mut self.sequence_numbers.submission, self.device.next_sequence_number());
        let words = self.queue.run(&submission).map_err(|reason| self.device.make_error(reason))?;
        let (header, digits) = words.split_at(RESULT_HEADER_LEN);
        let results: Results = *bytemuck::from_bytes(bytemuck::cast_slice(header));
        validate(&results, &submission, sequence_number).map_err(JoinError::Retryable)?;
        self.checksum = self.checksum.wrapping_add(sum_wrapping(results.checksum));
        let read_sum = |digits: &[u32; DIGITS_PER_SUM]| {
            digits.iter().rfold(0, |high, &digit| (high << 16) + u128::from(digit))
        };
        Ok((results, digits.as_chunks().0.iter().map(read_sum).collect()))
    }
}

fn validate(
    results: &Results,
    submission: &Submission,
    sequence_number: u32,
) -> std::result::Result<(), String> {
    if results.sequence_number != sequence_number {
        return Err(format!("sequence number {}, expected {sequence_number}", results.sequence_number));
    }
    let check_flag =
        |flag, reason: &str| if results.flags & flag == 0 { Ok(()) } else { Err(reason.to_owned()) };
    // Causes come before their effects: stale input leaves work undone, and undone work leaves garbage lists.
    check_flag(STALE_INPUT, "a kernel read the input of an earlier submission")?;
    let expected = sum_wrapping(submission.commands.iter().map(|command| match command {
        Command::Launch(kernel) => kernel.get_grid().into_iter().product(),
        Command::ClearTable(_) => 0,
    }));
    let finished = sum_wrapping(results.finished);
    if finished != expected {
        return Err(format!("finished work items {finished}, expected {expected}"));
    }
    check_flag(LOOP_TRUNCATED, "the driver ended a long loop early")?;
    check_flag(COUNT_OVERFLOW, "a count times its multiplicity exceeds 32 bits")
}

fn sum_wrapping(terms: impl IntoIterator<Item = u32>) -> u32 {
    terms.into_iter().fold(0, u32::wrapping_add)
}
