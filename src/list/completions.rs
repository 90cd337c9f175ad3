//! A tight or large puzzle's solutions, in lexicographic order.
//!
//! Filling rows from the top is far slower than filling the tightest line. So only the first rows, the
//! **prefix**, are filled in order; the solutions below them are found in any order, and sorted.
//!
//! Where that finds none at once, the solver is asked whether the prefix can be completed at all. Its
//! solution is kept as a **witness**, which answers the same question for each longer prefix of its own.

use super::classes::is_least_of_its_class;
use super::frontier::Frontier;
use crate::board::Puzzle;
use crate::common::{Options, Result, Square, Stop, Threads};
use crate::search::{self, Squares, Step, Walker};
use crate::solve::{Decision, Race};
use std::ops::ControlFlow;
use std::sync::Arc;

/// Solutions times their free rows.
const MOST_SORTED: usize = 1 << 16;
/// If the solver found a solution by plain search, finding all may take only a few times as long.
const PATIENCE: u64 = 4;
/// On a sparse board the solver knows no better way than plain search, so that gets longer.
const MOST_ON_A_SPARSE_LINE: usize = 8;
const MILLISECONDS_IF_SPARSE: u64 = 1000;

pub struct Completions {
    puzzle: Puzzle,
    squares: Arc<Squares>,
    walker: Walker,
    options: Options,
    threads: Threads,
    stop: Stop,
    unique: bool,
    /// More solutions than this are not sorted, but split by one more row.
    most_sorted: usize,
    /// For each row of the prefix, the index of the free column that it tries next.
    next_columns: Vec<usize>,
    /// Above this depth there have been too many solutions to sort.
    sorting_depth: usize,
    witness: Vec<u32>,
    /// The last comes first.
    found: Vec<Vec<u32>>,
    is_started: bool,
}

impl Completions {
    /// `None` if a proof shows that there are none. The `limit` is only a hint of how many will be taken.
    pub fn new(
        puzzle: Puzzle,
        unique: bool,
        limit: u128,
        options: &Options,
        stop: &Stop,
    ) -> Result<Option<Completions>> {
        Ok(search::start(&puzzle, options, stop)?.map(|(squares, walker)| Completions {
            most_sorted: limit.clamp(1, MOST_SORTED.div_ceil(puzzle.missing() + 1) as u128) as usize,
            puzzle,
            squares,
            walker,
            options: options.clone(),
            threads: Threads::new(options.threads.get()),
            stop: stop.clone(),
            unique,
            next_columns: Vec::new(),
            sorting_depth: 0,
            witness: Vec::new(),
            found: Vec::new(),
            is_started: false,
        }))
    }

    /// Whether the next solution needs no search.
    pub fn has_one_ready(&self) -> bool {
        !self.found.is_empty()
    }

    pub fn next(&mut self, report: &mut dyn FnMut(Frontier)) -> Result<Option<Vec<u32>>> {
        if !std::mem::replace(&mut self.is_started, true) {
            let step = self.walker.cursor.start();
            self.explore(step, report)?;
        }
        while self.found.is_empty() {
            let Some(column) = self.next_columns.pop() else { return Ok(None) };
            if column < self.puzzle.missing() {
                let row = self.next_columns.len();
                self.next_columns.push(column + 1);
                let step = self.walker.cursor.place(row, [row, column]);
                self.explore(step, report)?;
            }
        }
        Ok(self.found.pop().map(|columns| self.puzzle.complete(columns)))
    }

    /// Reports the prefix whose search [`Completions::next`] has just left with an error.
    pub fn report_frontier(&self, report: &mut dyn FnMut(Frontier)) {
        let columns = get_leading_columns(&self.puzzle.with_queens(self.prefix()));
        report(Frontier { columns: &columns, fraction: 0.0 });
    }

    fn prefix(&self) -> impl Iterator<Item = Square> {
        self.next_columns.iter().enumerate().map(|(row, next)| self.squares.square([row, next - 1]))
    }

    /// Finds all solutions below the `step` that ended the prefix, or else sets out to make that longer.
    fn explore(&mut self, step: Step, report: &mut dyn FnMut(Frontier)) -> Result<()> {
        let depth = self.next_columns.len();
        let most = match step {
            Step::Dead => return Ok(()),
            // It is still worth knowing whether there are any.
            Step::Branch(_) if depth < self.sorting_depth => 0,
            _ => self.most_sorted,
        };
        let has_witness = !self.witness.is_empty()
            && self.prefix().zip(&self.witness).all(|(queen, &column)| queen.column == column);
        self.walker.begin(depth, step);
        if most > 0 || !has_witness {
            let is_sparse = self.squares.len() <= MOST_ON_A_SPARSE_LINE * self.squares.size();
            self.gather(if is_sparse { MILLISECONDS_IF_SPARSE } else { 1 }, most)?;
        }
        if !self.walker.is_done() && self.found.is_empty() && !has_witness {
            let Some(milliseconds) = self.find_witness(report)? else { return Ok(()) };
            self.gather(if most > 1 { PATIENCE * milliseconds } else { 0 }, most)?;
        }
        self.found.sort_unstable_by(|left, right| right.cmp(left));
        if self.found.len() > most {
            self.sorting_depth = self.sorting_depth.max(depth + 1);
        }
        if self.found.len() > most || !self.walker.is_done() {
            if let Some(least) = self.found.pop().filter(|least| !has_witness || *least < self.witness) {
                self.witness = least;
            }
            self.found.clear();
            self.next_columns.push(0);
        } else if self.unique {
            self.found.retain(|columns| is_least_of_its_class(columns));
        }
        Ok(())
    }

    /// Searches until more than `most` solutions are found, or about so many `milliseconds` are over.
    /// Each solution earns one more.
    fn gather(&mut self, milliseconds: u64, most: usize) -> Result<()> {
        let (found, mut spent) = (&mut self.found, 0);
        while spent < milliseconds + found.len() as u64 && found.len() <= most && !self.walker.is_done() {
            spent += 1;
            self.walker.walk_for(1, &self.stop, |cursor| {
                found.push(cursor.columns());
                if found.len() > most { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
            })?;
        }
        Ok(())
    }

    /// If the prefix can be completed, returns how many milliseconds of plain search it took to show that.
    fn find_witness(&mut self, report: &mut dyn FnMut(Frontier)) -> Result<Option<u64>> {
        let puzzle = self.puzzle.with_queens(self.prefix());
        let columns = get_leading_columns(&puzzle);
        let race = Race { options: &self.options, threads: &self.threads, stop: &self.stop, seed: None };
        let mut milliseconds = 0;
        report(Frontier { columns: &columns, fraction: 0.0 });
        let decision = race.run(&puzzle, |standing| {
            milliseconds = standing.pool_milliseconds;
            report(Frontier { columns: &columns, fraction: standing.fraction });
            Ok(())
        })?;
        let Decision::Solved(rest) = decision else { return Ok(None) };
        self.witness = self.prefix().map(|queen| queen.column).chain(rest).collect();
        Ok(Some(milliseconds))
    }
}

/// Returns the columns of the queens above the first free row.
fn get_leading_columns(puzzle: &Puzzle) -> Vec<u32> {
    let first_rows = (0..).zip(&puzzle.queens).take_while(|(row, queen)| queen.row == *row);
    first_rows.map(|(_, queen)| queen.column).collect()
}
