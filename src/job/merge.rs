//! Adds up the checkpoints of a count's shards.

use super::caller::Caller;
use super::checkpoint::piece_sums::PieceSums;
use super::checkpoint::{Contents, Header, Record, Source, SourceId, discard_suspect_records};
use super::costs::Costs;
use super::editions::{self, Planned, is_quicker_afresh};
use super::event::Event;
use super::pace::Pace;
use crate::board::{Board, Puzzle, checked_size};
use crate::common::{Error, Options, Result, Shard, Stop};
use crate::count::plan::Edition;
use crate::count::totals::{VerifiedTotal, empty_board_solutions, whole_solutions};
use crate::count::work::Work;
use crate::search::Squares;
use std::collections::{BTreeMap, BTreeSet};
use std::fs::File;
use std::path::{Path, PathBuf};
use std::sync::OnceLock;
use std::time::Duration;

/// The work that some checkpoints of one count hold together.
///
/// ```
/// use queens::{Count, Merge, Shard};
///
/// let directory = tempfile::tempdir()?;
/// let files = ["1", "2"].map(|name| directory.path().join(name));
/// Count::new(12)?.shard(Shard::new(1, 2)?, &files[0])?;
/// assert_eq!(Merge::read(&files[..1], |_| {})?.missing(), [2]);
///
/// Count::new(12)?.shard(Shard::new(2, 2)?, &files[1])?;
/// assert_eq!(Merge::read(&files, |_| {})?.total()?, Some(14_200));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Merge {
    /// The first in the files. The others differ only in the shard's index.
    pub(super) header: Header,
    /// `None` for a board with constraints, until [`Merge::with_board`] sets it and `puzzle`.
    pub(super) planned: Option<Planned<Work>>,
    pub(super) puzzle: Option<Puzzle>,
    pub(super) paths: Vec<PathBuf>,
    /// Without the suspect ones.
    pub(super) records: Vec<MergedRecord>,
    sources: Vec<(Shard, Source)>,
    /// The file in which each shard should be resumed, by shard index.
    file_indices: BTreeMap<u32, usize>,
    missing: Vec<u32>,
    subtotal: u128,
    verified_total: OnceLock<VerifiedTotal>,
}

pub struct MergedRecord {
    pub shard: Shard,
    pub record: Record,
    pub file_index: usize,
}

impl Merge {
    /// Reads the files, which may still be in use, or be several checkpoints concatenated. It fails if
    /// they are not of one count, or if they disagree. While work is missing, `listener` is told of
    /// damaged lines and suspect records, and if starting afresh would be quicker.
    pub fn read(paths: &[impl AsRef<Path>], mut listener: impl FnMut(Event)) -> Result<Merge> {
        let paths: Vec<_> = paths.iter().map(|path| path.as_ref().to_owned()).collect();
        let read_file = |path: &PathBuf| {
            Contents::read(path, File::open(path).map_err(|cause| Error::File { path: path.clone(), cause })?)
        };
        let mut files = paths.iter().map(read_file).collect::<Result<Vec<_>>>()?;
        discard_suspect_records(&mut files);
        let (first_index, header) = (files.iter().enumerate())
            .find_map(|(index, contents)| Some((index, contents.first_header()?)))
            .ok_or(Error::NothingToMerge)?;
        let mut merge = Merge {
            header,
            planned: header.board.is_none().then(|| plan_empty_board(header)).transpose()?,
            puzzle: None,
            paths,
            records: Vec::new(),
            sources: Vec::new(),
            file_indices: BTreeMap::new(),
            missing: Vec::new(),
            subtotal: 0,
            verified_total: OnceLock::new(),
        };
        for (file_index, contents) in files.iter_mut().enumerate() {
            for part in &mut contents.parts {
                if let Some(reason) = merge.find_mismatch(part.header, first_index) {
                    return Err(Error::Refused { path: merge.paths[file_index].clone(), reason });
                }
                let shard = part.header.shard;
                // A copy without the failure marks would resume the suspect records.
                if !part.failed_sources.is_empty() || !merge.file_indices.contains_key(&shard.index()) {
                    merge.file_indices.insert(shard.index(), file_index);
                }
                let records = std::mem::take(&mut part.records).into_iter();
                merge.records.extend(records.map(|record| MergedRecord { shard, record, file_index }));
                merge.sources.extend(part.sources.drain(..).map(|source| (shard, source)));
            }
        }
        let done = merge.add_up()?;
        if merge.planned.as_ref().is_some_and(|planned| is_quicker_afresh(planned.edition, header.n, done)) {
            listener(Event::QuickerAfresh(&merge.paths[first_index]));
        }
        for (path, contents) in merge.paths.iter().zip(files).filter(|_| !merge.missing.is_empty()) {
            // The lines may be those of any shard, in a concatenated file.
            if contents.damaged_line_count > 0 {
                listener(Event::Damaged(path, contents.damaged_line_count));
            }
            let is_missing = |shard: Shard| merge.missing.binary_search(&shard.index()).is_ok();
            let unfinished = contents.parts.iter().filter(|part| is_missing(part.header.shard));
            if let record_count @ 1.. = unfinished.map(|part| part.suspect_record_count).sum() {
                listener(Event::Suspect(path, record_count));
            }
        }
        Ok(merge)
    }

    /// Sets the board that was counted, and fails if the files are of another. A checkpoint holds only a
    /// checksum of given queens and blocked squares, so a [recheck](Merge::recheck) of such a count needs this.
    pub fn with_board(mut self, board: &Board, stop: &Stop) -> Result<Merge> {
        let mut expected = Header { n: board.n(), board: None, ..self.header };
        if !board.is_empty() {
            let contradiction = || Error::BadRequest("the board's constraints contradict each other".into());
            let puzzle = Puzzle::if_memory_allows(board)?.ok_or_else(contradiction)?;
            let squares = Squares::new(&puzzle, stop)?;
            expected.board = Some(squares.checksum());
            let planned = choose_plan(expected, |edition| Work::of_puzzle(&puzzle, &squares, edition));
            (expected, self.planned, self.puzzle) = (planned.header, Some(planned), Some(puzzle));
        }
        match self.header.mismatch(&expected) {
            Some(reason) => {
                let path = self.paths[self.file_indices[&self.header.shard.index()]].clone();
                Err(Error::Refused { path, reason })
            }
            None => Ok(self),
        }
    }

    /// The size of the board.
    pub fn n(&self) -> usize {
        self.header.n
    }

    /// Whether the board has given queens or blocked squares.
    pub fn has_constraints(&self) -> bool {
        self.header.board.is_some()
    }

    /// How many shards the count has.
    pub fn shards(&self) -> u32 {
        self.header.shard.of()
    }

    /// The identity of the plan that the count follows. Files show it as eight hexadecimal digits.
    pub fn plan(&self) -> u32 {
        self.header.plan
    }

    /// Whether that is an old plan, which a new shard follows only if [`Count::plan`](crate::Count::plan) names it.
    pub fn has_old_plan(&self) -> bool {
        self.planned.as_ref().is_some_and(|planned| planned.edition != Edition::CURRENT)
    }

    /// The versions of this program that counted the records. `None` if any record does not say, as in
    /// formats 1 and 2.
    pub fn versions(&self) -> Option<Vec<&str>> {
        // Records of formats 1 to 3 share a source, and only those with a time have a version.
        self.records.iter().all(|merged| merged.record.wall_time.is_some()).then_some(())?;
        self.collect_from_sources(|source| Some(&source.version))
    }

    /// The models of the CPUs and GPUs that counted the records. `None` if any record does not say, as
    /// before format 4.
    pub fn devices(&self) -> Option<Vec<&str>> {
        self.collect_from_sources(|source| source.device.as_deref())
    }

    /// The CPU time of the records. Work that is there twice counts once. `None` as for [`Merge::devices`].
    pub fn core_time(&self) -> Option<Duration> {
        self.sum_times(|record| record.cpu_time)
    }

    /// The wall-clock time that all threads together spent on the records, which includes waiting for a
    /// core or a GPU. Work that is there twice counts once. `None` as for [`Merge::versions`].
    pub fn thread_time(&self) -> Option<Duration> {
        self.sum_times(|record| record.wall_time)
    }

    /// The shards that are absent or unfinished, in order and from 1.
    pub fn missing(&self) -> &[u32] {
        &self.missing
    }

    /// The file of each shard that has been begun, by the shard's index.
    pub fn shard_paths(&self) -> BTreeMap<u32, &Path> {
        self.file_indices.iter().map(|(&shard, &index)| (shard, self.paths[index].as_path())).collect()
    }

    /// [`Merge::total_with`] on every core.
    pub fn total(&self) -> Result<Option<u128>> {
        self.total_with(&Options::default(), &Stop::new(), |_| {})
    }

    /// The number of solutions, if no shard is missing. That of an empty board is verified against its
    /// half-turn solutions, or fails with [`Error::ImpossibleTotal`]. Counting those takes far less time
    /// than the count did, and `listener` is told of its progress.
    pub fn total_with(
        &self,
        options: &Options,
        stop: &Stop,
        listener: impl FnMut(Event),
    ) -> Result<Option<u128>> {
        if !self.missing.is_empty() {
            Ok(None)
        } else if self.has_constraints() {
            whole_solutions(self.subtotal).map(Some)
        } else {
            let mut caller = Caller { listener: Some(Box::new(listener)), stop: stop.clone() };
            Ok(Some(self.verify_total(options, &mut caller)?.total))
        }
    }

    /// The same up to rotation and reflection.
    pub fn unique(&self, options: &Options, stop: &Stop) -> Result<Option<u128>> {
        if self.has_constraints() {
            return Err(Error::NeedsEmptyBoard("symmetry classes"));
        }
        let mut caller = Caller { listener: None, stop: stop.clone() };
        self.missing
            .is_empty()
            .then(|| self.verify_total(options, &mut caller)?.count_classes(stop))
            .transpose()
    }

    fn verify_total(&self, options: &Options, caller: &mut Caller) -> Result<VerifiedTotal> {
        if let Some(&verified) = self.verified_total.get() {
            return Ok(verified);
        }
        let (n, mut pace) = (self.n(), Pace::new(1.0, 0.0));
        let total = empty_board_solutions(n, self.subtotal)?;
        let verified = VerifiedTotal::new((n, total), options, caller.lone_worker(n), |step| {
            if step > 0.0 {
                pace.add(step);
            }
            pace.report(caller)
        })?;
        Ok(*self.verified_total.get_or_init(|| verified))
    }

    /// Why a part with this `header` cannot be added to the first, which is in the file at `first_index`.
    fn find_mismatch(&self, header: Header, first_index: usize) -> Option<String> {
        let Some(planned) = &self.planned else { return header.mismatch(&self.header) };
        let (plan, first_plan) = (header.plan, planned.header.plan);
        if header.n != self.n() || header.board.is_some() || plan == first_plan {
            return header.mismatch(&planned.header);
        }
        if !plan_empty_board(header).is_ok_and(|known| known.header.plan == plan) {
            return Some(format!("follows plan {plan:08x}, which this version does not know"));
        }
        let old_plan = if self.has_old_plan() { first_plan } else { plan };
        Some(format!(
            "follows plan {plan:08x} and {} follows plan {first_plan:08x}, so they cannot be added; to finish \
             the older count, move the newer files away and count those shards with --plan {old_plan:08x}",
            self.paths[first_index].display()
        ))
    }

    /// The distinct values of a field over the records' sources. `None` if a source is missing or lacks it.
    fn collect_from_sources<'a>(
        &'a self,
        get_field: fn(&'a Source) -> Option<&'a str>,
    ) -> Option<Vec<&'a str>> {
        let used: BTreeSet<(Shard, SourceId)> =
            self.records.iter().map(|merged| (merged.shard, merged.record.source)).collect();
        let (mut described, mut values) = (BTreeSet::new(), BTreeSet::new());
        for (shard, source) in
            self.sources.iter().filter(|(shard, source)| used.contains(&(*shard, source.id)))
        {
            described.insert((*shard, source.id));
            values.insert(get_field(source)?);
        }
        (described == used).then(|| values.into_iter().collect())
    }

    fn sum_times(&self, get_time: fn(&Record) -> Option<Duration>) -> Option<Duration> {
        let mut records: Vec<_> = self.records.iter().collect();
        records.sort_by_key(|merged| (merged.shard, merged.record.piece.positions.start));
        let mut seconds = 0.0;
        for of_shard in records.chunk_by(|left, right| left.shard == right.shard) {
            let mut covered_end = 0;
            for MergedRecord { record, .. } in of_shard {
                let (start, end) = (record.piece.positions.start, record.piece.positions.end);
                let new_fraction = end.saturating_sub(start.max(covered_end)) as f64 / (end - start) as f64;
                seconds += new_fraction * get_time(record)?.as_secs_f64();
                covered_end = covered_end.max(end);
            }
        }
        Duration::try_from_secs_f64(seconds).ok()
    }

    /// Returns the fraction of the work that is done.
    fn add_up(&mut self) -> Result<f64> {
        let mut by_shard: BTreeMap<Shard, PieceSums> = BTreeMap::new();
        for merged in &self.records {
            if !by_shard.entry(merged.shard).or_default().add(&merged.record.piece) {
                return Err(self.describe_disagreement(merged));
            }
        }
        let (units, mut done) = (self.header.units, 0.0);
        let costs =
            self.planned.as_ref().map_or(Costs::equal(units), |planned| Costs::of_work(&planned.work));
        for index in 1..=self.shards() {
            let shard = Shard::new(index, self.shards())?;
            let mut sums = by_shard.remove(&shard).unwrap_or_default();
            match sums.total(shard.positions(units)) {
                Some(subtotal) => self.subtotal = self.subtotal.wrapping_add(subtotal),
                None => self.missing.push(index),
            }
            done += sums.known().into_iter().map(|piece| costs.of(shard, piece.positions)).sum::<f64>();
        }
        Ok(done / costs.total)
    }

    fn describe_disagreement(&self, merged: &MergedRecord) -> Error {
        let overlaps = |other: &&MergedRecord| {
            let (own, others) = (&merged.record.piece.positions, &other.record.piece.positions);
            other.shard == merged.shard && own.start < others.end && others.start < own.end
        };
        let mut paths: Vec<_> =
            self.records.iter().filter(overlaps).map(|other| self.paths[other.file_index].clone()).collect();
        paths.dedup();
        Error::Disagreement { shard: merged.shard, paths }
    }
}

fn plan_empty_board(header: Header) -> Result<Planned<Work>> {
    let n = checked_size(header.n)?;
    Ok(choose_plan(header, |edition| Work::of_empty(n, edition)))
}

/// The edition that has the plan of `header`, or else the newest.
fn choose_plan(header: Header, make_work: impl Fn(Edition) -> Work) -> Planned<Work> {
    let make = |edition| {
        let work = make_work(edition);
        let known = Header { plan: work.identity(), units: work.units(), ..header };
        (work, known)
    };
    editions::choose(make, |known| known.plan == header.plan)
}
