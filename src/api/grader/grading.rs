//! Grades a whole text.

use super::collector::Collector;
use super::finding::Finding;
use super::report::Report;
use super::scope::Scope;
use crate::board::{Board, MAX_BOARD, MAX_N, at_most};
use crate::check::Verdict;
use crate::common::{Error, Options, Result, Stop};
use crate::text::read::{Lead, Notation, Passage, Passages, Purpose, Sighting};
use std::collections::HashMap;
use std::io::Read;

/// A request to grade a program's output: to read it, judge its boards, and name the likely bug.
///
/// ```
/// use queens::{Diagnosis, Grading, Scope};
///
/// let output = "Solution 1: [2, 4, 6, 1, 3, 5]\nDone.";
/// assert!(Grading::new(Scope::Each).run(output.as_bytes())?.passes());
///
/// let report = Grading::new(Scope::All).run(output.as_bytes())?;
/// assert_eq!(report.reading(), "list from 1, n = 6, no stated count, 1 line passed over");
/// assert_eq!(report.sections[0].diagnosis, Some(Diagnosis::FirstSolutionOnly));
/// assert_eq!(report.sections[0].missing_as_written[0], "[3, 6, 2, 5, 1, 4]");
/// # Ok::<(), queens::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct Grading {
    scope: Scope,
    size: Option<usize>,
    one_based: bool,
    notation: Option<Notation>,
    puzzle: Option<Board>,
    options: Options,
    stop: Stop,
}

impl Grading {
    /// A grading that requires this.
    pub fn new(scope: Scope) -> Grading {
        Grading { scope, ..Grading::default() }
    }

    /// Requires boards of this size. Without it, each size in the text is graded by itself.
    pub fn size(self, size: Option<usize>) -> Grading {
        Grading { size, ..self }
    }

    /// Requires answers to this puzzle, which also gives the size.
    pub fn puzzle(self, puzzle: Board) -> Grading {
        Grading { size: Some(puzzle.n()), puzzle: Some(puzzle), ..self }
    }

    /// Numbers rows and columns from 1, where the text does not show its base.
    pub fn one_based(self, one_based: bool) -> Grading {
        Grading { one_based, ..self }
    }

    /// Reads only this notation, and passes over everything else.
    pub fn notation(self, notation: Option<Notation>) -> Grading {
        Grading { notation, ..self }
    }

    /// Sets how the solutions are counted and listed, to find the missing ones.
    pub fn options(self, options: Options) -> Grading {
        Grading { options, ..self }
    }

    /// Ends the grading with [`Error::Stopped`] once `stop` is set.
    pub fn stop(self, stop: &Stop) -> Grading {
        Grading { stop: stop.clone(), ..self }
    }

    /// Grades `input`, which needs no buffer. Every fault of the text is part of the report: a line that cannot
    /// be read, a size that is too large, or [`Error::NoBoard`] unless no board is an answer for a known size.
    pub fn run(&self, input: impl Read) -> Result<Report> {
        self.run_with(input, Board::new, |_| Ok(()))
    }

    /// The same, and tells of each [`Finding`] on the way. Without a [`Grading::puzzle`], `puzzle_of`
    /// gives the one for each size.
    pub fn run_with<E: From<Error>>(
        &self,
        input: impl Read,
        puzzle_of: impl FnMut(usize) -> std::result::Result<Board, E>,
        tell: impl FnMut(Finding) -> std::result::Result<(), E>,
    ) -> std::result::Result<Report, E> {
        let mut passages = Passages::new(input);
        (passages.only, passages.is_patient) = (self.notation, self.scope != Scope::Each);
        let context = &mut passages.context;
        (context.purpose, context.given_size) = (Purpose::Answers, self.size);
        (context.one_based, context.has_one_base) = (self.one_based, self.scope.wants_all());
        let report = Report { scope: self.scope, ..Report::default() };
        let (collectors, by_size) = (Vec::new(), HashMap::new());
        let mut reading =
            Reading { request: self, passages, puzzle_of, tell, report, collectors, by_size, last: None };
        if let Some(n) = self.size {
            reading.collector(n)?;
        }
        reading.read()?;
        reading.finish()
    }
}

/// A grading under way.
struct Reading<'a, R, P, T> {
    request: &'a Grading,
    passages: Passages<R>,
    puzzle_of: P,
    tell: T,
    report: Report,
    collectors: Vec<Collector>,
    by_size: HashMap<usize, usize>,
    /// The size of the last board, and the index of its collector.
    last: Option<(usize, usize)>,
}

impl<R, P, T, E> Reading<'_, R, P, T>
where
    R: Read,
    P: FnMut(usize) -> std::result::Result<Board, E>,
    T: FnMut(Finding) -> std::result::Result<(), E>,
    E: From<Error>,
{
    fn read(&mut self) -> std::result::Result<(), E> {
        let scope = self.request.scope;
        // A board that is not judged if another follows, with its text.
        let mut held: Option<(Sighting, String)> = None;
        while let Some(passage) = self.passages.next() {
            self.request.stop.check()?;
            match passage {
                Passage::PassedOver(line) => {
                    let text = self.passages.quote();
                    self.pass_over(line, &text)?;
                }
                Passage::Unreadable(error @ (Error::Unreadable { .. } | Error::Unclear { .. })) => {
                    self.unreadable(error)?
                }
                Passage::Unreadable(error) => return Err(error.into()),
                Passage::Board(found) => {
                    // Many programs show the empty board before they start, or when they are done.
                    let may_be_skipped = scope == Scope::Last || scope.wants_all() && found.board.is_empty();
                    match held.take() {
                        Some((earlier, text))
                            if scope == Scope::Last || self.last.is_none() && !may_be_skipped =>
                        {
                            self.pass_over(earlier.line, &text)?
                        }
                        Some((earlier, text)) => self.judge(earlier, Some(text))?,
                        None => {}
                    }
                    if scope == Scope::Last {
                        self.pass_over_the_unreadable()?;
                    }
                    if may_be_skipped {
                        held = Some((found, self.passages.quote()));
                    } else {
                        self.judge(found, None)?;
                    }
                }
            }
        }
        match held {
            Some((found, text)) if self.collectors.iter().any(Collector::has_solutions) => {
                self.pass_over(found.line, &text)
            }
            Some((found, text)) => self.judge(found, Some(text)),
            None => Ok(()),
        }
    }

    /// Before the last board, they do not matter.
    fn pass_over_the_unreadable(&mut self) -> std::result::Result<(), E> {
        self.report.passed_over += std::mem::take(&mut self.report.unreadable);
        for error in std::mem::take(&mut self.report.unreadable_examples) {
            if let Error::Unreadable { line, reason: text } | Error::Unclear { line, text, .. } = &error {
                (self.tell)(Finding::PassedOver { line: *line, text })?;
            }
        }
        Ok(())
    }

    fn pass_over(&mut self, line: u64, text: &str) -> std::result::Result<(), E> {
        self.report.passed_over += 1;
        (self.tell)(Finding::PassedOver { line, text })
    }

    fn unreadable(&mut self, error: Error) -> std::result::Result<(), E> {
        // Before the last board, it would not matter.
        if self.request.scope != Scope::Last {
            (self.tell)(Finding::Unreadable(&error))?;
        }
        self.report.unreadable += 1;
        if self.report.unreadable_examples.len() < Report::MOST_UNREADABLE {
            self.report.unreadable_examples.push(error);
        }
        Ok(())
    }

    /// The index of the collector for a size.
    fn collector(&mut self, n: usize) -> std::result::Result<usize, E> {
        if !self.by_size.contains_key(&n) {
            let puzzle = self.request.puzzle.clone().map_or_else(|| (self.puzzle_of)(n), Ok)?;
            self.collectors.push(Collector::new(puzzle, self.request.scope)?);
            self.by_size.insert(n, self.collectors.len() - 1);
        }
        Ok(self.by_size[&n])
    }

    /// The index of the collector that a board belongs to, or `None` if its size is reported as too large.
    fn collector_of(&mut self, found: &Sighting) -> std::result::Result<Option<usize>, E> {
        // "No solution for n = 3" says nothing of the boards below it.
        let (n, stated) = (found.board.n(), found.stated_size.filter(|&n| n > 3));
        let is_damaged = || {
            n > MAX_N || !self.by_size.contains_key(&n) && found.board.check().verdict != Verdict::Solution
        };
        match (self.request.size, stated, self.last) {
            (Some(_), ..) => Ok(Some(0)),
            (_, None, Some((size, index))) if size == n || self.request.scope.wants_all() && is_damaged() => {
                Ok(Some(index))
            }
            _ => match at_most(
                stated.unwrap_or(n),
                if self.request.scope.wants_all() { MAX_N } else { MAX_BOARD },
            ) {
                Ok(n) => self.collector(n).map(Some),
                Err(error) => self.unreadable(error).map(|()| None),
            },
        }
    }

    fn judge(&mut self, found: Sighting, text: Option<String>) -> std::result::Result<(), E> {
        let Some(index) = self.collector_of(&found)? else { return Ok(()) };
        let (collector, &Sighting { line, notation, base, ref board, .. }) =
            (&mut self.collectors[index], &found);
        let n = collector.n();
        if board.n() == n || self.last.is_none_or(|(_, last)| last != index) {
            self.last = Some((board.n(), index));
        }
        if !self.report.notations.contains(&(notation, base)) {
            self.report.notations.push((notation, base));
        }
        if collector.style.is_none() && self.request.scope.wants_all() {
            collector.style = Some(self.passages.style(&found));
        }
        let check = if board.n() == n { board.check_against(&collector.puzzle) } else { board.check() };
        match collector.add(found, &check, || text.unwrap_or_else(|| self.passages.quote()))? {
            Some(board) => (self.tell)(Finding::Board { line, board, check: &check, n, base }),
            None => Ok(()),
        }
    }

    fn finish(mut self) -> std::result::Result<Report, E> {
        let Grading { scope, size, ref options, ref stop, .. } = *self.request;
        let has_boards = self.last.is_some();
        // A size that is stated must be answered, if only with "no solution".
        for n in std::mem::take(&mut self.passages.stated_sizes) {
            if size.is_none() && (1..=MAX_N).contains(&n) && (scope.wants_all() || !has_boards) {
                self.collector(n)?;
            }
        }
        if !has_boards {
            self.passages.crash.take().map_or(Ok(()), |crash| self.unreadable(crash))?;
            let has_no_solution = self.collectors.iter().all(|collector| matches!(collector.n(), 2 | 3));
            let is_an_answer = if self.passages.has_text {
                has_no_solution || scope.wants_all()
            } else {
                has_no_solution && scope.wants_all()
            };
            if self.report.unreadable == 0 && (self.collectors.is_empty() || !is_an_answer) {
                self.unreadable(Error::NoBoard(!self.passages.counts.stated(None, 0)[0].is_empty()))?;
            }
            if self.report.unreadable > 0 {
                self.collectors.clear();
            }
        }
        for collector in std::mem::take(&mut self.collectors) {
            let n = collector.n();
            let stated = |boards| self.passages.counts.stated(Some(n), boards);
            let mut section = collector.finish(stated, options, stop)?;
            section.doubtful_count_line =
                section.wrong_count.and_then(|count| self.passages.counts.line_if_guessed(count));
            if let Some(error) = section.take_unclear_count() {
                self.unreadable(error)?;
            }
            self.report.sections.push(section);
        }
        self.report.skips_first_number = self.passages.context.lead != Lead::Nothing;
        self.report.sections.sort_by_key(|section| section.n);
        Ok(self.report)
    }
}
