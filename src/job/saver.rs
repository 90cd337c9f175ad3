//! Decides when a count is saved, and what a failure to save means.

use super::autosave;
use super::caller::Caller;
use super::checkpoint::piece_sums::{Piece, PieceSums};
use super::checkpoint::{CheckpointFile, Contents, Header, Line, SourceId, discard_suspect_records};
use super::destination::{Destination, Opened, SAVE_INTERVAL};
use super::event::Event;
use super::held::Held;
use super::run_log::RunLog;
use crate::common::{Error, Result, Stopwatch, Timing};
use std::collections::BTreeMap;
use std::path::Path;
use std::time::Duration;

/// An interrupted count creates its automatic checkpoint early, unless it has run for less than this.
const MIN_TIME_TO_SAVE_ON_INTERRUPT: Duration = Duration::from_millis(500);

pub struct Saver {
    header: Header,
    destination: Destination,
    /// The first is written to. Any others hold work of earlier automatic counts.
    files: Vec<CheckpointFile>,
    /// The source of each resumed record, and its device if that is known.
    resumed_sources: BTreeMap<SourceId, Option<String>>,
    pub log: RunLog,
    /// Lines that a failed write has left.
    unsaved_lines: Vec<Line>,
    start: Stopwatch,
    last_save: Option<Stopwatch>,
    /// Whether the last automatic save failed. That is no reason to stop counting, or to stop trying.
    is_failing: bool,
}

impl Saver {
    /// Also returns the pieces that need no counting again, in order.
    pub fn new(
        destination: &Destination,
        header: Header,
        opened: Opened,
        caller: &mut Caller,
    ) -> Result<(Saver, Vec<Piece>)> {
        let (files, mut contents): (Vec<_>, Vec<_>) = opened.into_iter().unzip();
        discard_suspect_records(&mut contents);
        let mut sums = sum_records(header, &files, &contents)?;
        if sums.total(header.positions()).is_none() {
            files
                .iter()
                .zip(&contents)
                .for_each(|(file, contents)| report_unusable(&file.path, contents, caller));
        }
        let parts = || contents.iter().flat_map(|contents| &contents.parts);
        let devices: BTreeMap<_, _> =
            parts().flat_map(|part| &part.sources).map(|source| (source.id, &source.device)).collect();
        let mut resumed_sources = BTreeMap::new();
        for id in parts().flat_map(|part| &part.records).map(|record| record.source) {
            resumed_sources.entry(id).or_insert_with(|| devices.get(&id).and_then(|&device| device.clone()));
        }
        let failed_ids = parts().flat_map(|part| part.failed_sources.iter().copied());
        let saver = Saver {
            header,
            destination: destination.clone(),
            log: RunLog::new(resumed_sources.keys().copied().chain(failed_ids)),
            resumed_sources,
            unsaved_lines: Vec::new(),
            start: Stopwatch::start(),
            last_save: (!files.is_empty()).then(Stopwatch::start),
            is_failing: false,
            files,
        };
        let known = sums.known();
        if let Some(path) = saver.path().filter(|_| known.is_empty() && !destination.is_a_record()) {
            caller.tell(Event::Autosaving(path));
        }
        Ok((saver, known))
    }

    pub fn path(&self) -> Option<&Path> {
        self.files.first().map(|file| file.path.as_path())
    }

    pub fn add_piece(&mut self, worker_index: usize, piece: Piece, time: Timing) {
        if !matches!(self.destination, Destination::Nowhere) {
            self.log.add_piece(worker_index, piece, time);
        }
    }

    /// Saves every [`SAVE_INTERVAL`], and at once if the count is stopping: its workers can take a moment
    /// to end, and the process may not wait for them.
    pub fn save_if_due(&mut self, caller: &mut Caller) -> Result<()> {
        let is_due = self.last_save.is_none_or(|last| last.elapsed() >= SAVE_INTERVAL);
        if is_due || caller.stop.is_set() { self.save(caller.stop.is_set(), caller) } else { Ok(()) }
    }

    /// Saves what the `outcome` of the work allows, and returns it unless saving fails.
    pub fn close(&mut self, outcome: Result<()>, caller: &mut Caller) -> Result<()> {
        if outcome.as_ref().is_err_and(Error::is_failed_check) {
            // Earlier runs on the same model of device may have been on the same faulty one.
            let devices = self.log.list_device_names();
            self.record_failure(|device| devices.iter().any(|own| own == device), caller);
            return outcome;
        }
        self.save(outcome.is_err(), caller)?;
        match self.files.first_mut().map(CheckpointFile::reconcile) {
            Some(Ok(Some(contents))) => outcome.and_then(|()| self.verify_against(contents)),
            Some(Err(error)) => self.handle_write_error(error, caller).and(outcome),
            _ => outcome,
        }
    }

    /// Marks as failed the records of this run, and the resumed ones whose device `is_suspect` or unknown.
    pub fn record_failure(&mut self, is_suspect: impl Fn(&str) -> bool, caller: &mut Caller) {
        let resumed =
            self.resumed_sources.iter().filter(|(_, device)| device.as_deref().is_none_or(&is_suspect));
        let sources: Vec<_> = resumed.map(|(&id, _)| id).chain(self.log.source_ids()).collect();
        for file in self.files.iter_mut().filter(|_| !sources.is_empty()) {
            let outcome = file.mark_failed(sources.iter().copied());
            caller.report_failure_mark(&file.path, outcome);
        }
    }

    /// Hands the automatic files on with the result, as they must outlast its delivery.
    pub fn finish(self, count: u128) -> Held {
        Held { count, automatic_files: if self.destination.is_a_record() { Vec::new() } else { self.files } }
    }

    fn save(&mut self, is_interrupted: bool, caller: &mut Caller) -> Result<()> {
        let (had_file, elapsed) = (!self.files.is_empty(), self.start.elapsed());
        let is_worth_saving =
            is_interrupted && self.log.has_pieces() && elapsed >= MIN_TIME_TO_SAVE_ON_INTERRUPT;
        let outcome = match &self.destination {
            _ if had_file => self.write(),
            Destination::Auto(directory, delay) if elapsed >= *delay || is_worth_saving => {
                autosave::create(directory.as_deref(), self.header).and_then(|file| {
                    self.files.push(file);
                    self.write()
                })
            }
            _ => return Ok(()),
        };
        self.last_save = Some(Stopwatch::start());
        if let Err(error) = outcome {
            return self.handle_write_error(error, caller);
        } else if std::mem::take(&mut self.is_failing) || !had_file {
            caller.tell(Event::Autosaving(&self.files[0].path));
        }
        Ok(())
    }

    fn write(&mut self) -> Result<()> {
        self.unsaved_lines.extend(self.log.take_lines());
        if !self.unsaved_lines.is_empty() {
            self.files[0].append(&self.unsaved_lines)?;
            self.unsaved_lines.clear();
        }
        Ok(())
    }

    fn handle_write_error(&mut self, error: Error, caller: &mut Caller) -> Result<()> {
        if self.destination.is_a_record() {
            return Err(error);
        } else if !std::mem::replace(&mut self.is_failing, true) {
            caller.tell(Event::CannotAutosave(&error));
        }
        Ok(())
    }

    /// Fails if a concurrent count has put records of this one in doubt, in the file's new `contents`.
    fn verify_against(&self, mut contents: Contents) -> Result<()> {
        let is_used =
            |id| self.resumed_sources.contains_key(&id) || self.log.source_ids().any(|own| own == id);
        if contents.parts.iter().flat_map(|part| &part.failed_sources).any(|&id| is_used(id)) {
            let reason = "has records that another process marked as failed during this count; count again";
            return Err(Error::Refused { path: self.files[0].path.clone(), reason: reason.to_owned() });
        }
        discard_suspect_records([&mut contents]);
        sum_records(self.header, &self.files[..1], &[contents]).map(drop)
    }
}

fn sum_records(header: Header, files: &[CheckpointFile], contents: &[Contents]) -> Result<PieceSums> {
    let mut sums = PieceSums::default();
    if contents.iter().flat_map(Contents::records).all(|record| sums.add(&record.piece)) {
        return Ok(sums);
    }
    Err(Error::Disagreement {
        shard: header.shard,
        paths: files.iter().map(|file| file.path.clone()).collect(),
    })
}

fn report_unusable(path: &Path, contents: &Contents, caller: &mut Caller) {
    if contents.damaged_line_count > 0 {
        caller.tell(Event::Damaged(path, contents.damaged_line_count));
    }
    if let record_count @ 1.. = contents.parts.iter().map(|part| part.suspect_record_count).sum() {
        caller.tell(Event::Suspect(path, record_count));
    }
}
