//! Lists solutions, to an iterator or as text.

use crate::board::{Board, MAX_N, Solution, checked_size};
use crate::common::{Error, Options, Result, Stop, memory};
use crate::estimate::rough_count;
use crate::list::{Finder, Solutions, Source, Wanted, for_each_in_order};
use crate::text::write::{Format, Printer, Writer};
use std::io::Write;
use std::ops::ControlFlow;

use crate::list::{Frontier, class_size};

/// Up to here a list is done before a second thread could help.
const LARGEST_ON_ONE_THREAD: usize = 10;
/// For the batches that a thread has under way and waiting.
const BYTES_FOR_A_THREAD: u64 = 4 << 20;
const LARGEST_SURE_TO_FIT: usize = 16;

/// A request for the solutions of one board, in lexicographic order.
///
/// ```
/// use queens::{Board, Format, List};
///
/// assert_eq!(List::new(8)?.unique(true).iter()?.count(), 12);
///
/// let mut text = Vec::new();
/// List::new(6)?.limit(2).write(Format::Columns, &mut text)?;
/// assert_eq!(text, b"1 3 5 0 2 4\n2 5 1 4 0 3\n");
///
/// let board = Board::new(8)?.with_queens([(3, 3), (4, 1)])?;
/// assert_eq!(List::of(&board).columns()?.count(), 2);
/// # Ok::<(), queens::Error>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct List {
    board: Board,
    unique: bool,
    class_sizes: bool,
    one_based: bool,
    limit: u128,
    options: Options,
    stop: Stop,
}

impl List {
    /// Every solution for `n` queens. From about n = 40, even the first can take long to find.
    pub fn new(n: usize) -> Result<List> {
        Ok(List::of(&Board::new(n)?))
    }

    /// Every solution that has the board's queens, and none on its blocked squares.
    pub fn of(board: &Board) -> List {
        List {
            board: board.clone(),
            unique: false,
            class_sizes: false,
            one_based: false,
            limit: u128::MAX,
            options: Options::default(),
            stop: Stop::new(),
        }
    }

    /// Keeps only the least of each solution's rotations and reflections. The board must be empty.
    pub fn unique(self, unique: bool) -> List {
        List { unique, ..self }
    }

    /// Makes [`List::write`] show the [`class_size`] of each solution. [`Format::Leetcode`] has no place for it.
    pub fn class_sizes(self, class_sizes: bool) -> List {
        List { class_sizes, ..self }
    }

    /// Ends after this many solutions.
    pub fn limit(self, limit: u128) -> List {
        List { limit, ..self }
    }

    /// Makes [`List::write`] number rows and columns from 1.
    pub fn one_based(self, one_based: bool) -> List {
        List { one_based, ..self }
    }

    /// Sets the threads and the instruction set.
    pub fn options(self, options: Options) -> List {
        List { options, ..self }
    }

    /// Once `stop` is set, an iterator ends, and [`List::write`] fails with [`Error::Stopped`].
    pub fn stop_on(self, stop: &Stop) -> List {
        List { stop: stop.clone(), ..self }
    }

    /// The solutions, found a few thousand at a time on the thread that asks for them. It takes
    /// boards up to [`MAX_N`](crate::MAX_N).
    pub fn iter(&self) -> Result<Solutions> {
        checked_size(self.board.n())?;
        Ok(Solutions::new(self.source()?, self.limit, &self.stop))
    }

    /// The same for a board of any size: the column of each row's queen.
    pub fn columns(&self) -> Result<impl Iterator<Item = Vec<u32>> + Send + use<>> {
        let mut solutions = Solutions::new(self.source()?, self.limit, &self.stop);
        Ok(std::iter::from_fn(move || solutions.next_columns()))
    }

    /// Writes the solutions as they are found, and returns their number. The bytes are the same on
    /// any number of threads, and come in large pieces, so `output` needs no buffer.
    pub fn write(&self, format: Format, output: impl Write) -> Result<u128> {
        self.write_reporting(format, output, |_| {})
    }

    /// The same, and passes `listener` the [`Frontier`] every few milliseconds of a search. After a stop, the last
    /// one is exactly where the output ends.
    pub fn write_reporting(
        &self,
        format: Format,
        output: impl Write,
        mut listener: impl FnMut(Frontier),
    ) -> Result<u128> {
        if self.class_sizes && format == Format::Leetcode {
            return Err(Error::BadRequest(
                "the leetcode format has no place for the sizes of classes".into(),
            ));
        }
        let mut completions = match self.source()? {
            Source::ByRows(wanted) => return self.write_by_rows(wanted, format, output, listener),
            Source::ByLines(completions) => completions,
        };
        let mut writer = Writer::new(output, format, self.board.n(), self.one_based, &self.stop)?;
        while let Some(completions) = completions.as_mut().filter(|_| writer.written < self.limit) {
            if !completions.has_one_ready() {
                writer.flush()?;
            }
            let columns = match completions.next(&mut listener) {
                Ok(Some(columns)) if self.stop.is_set() => {
                    listener(Frontier { columns: &columns, fraction: 0.0 });
                    return writer.end_line().and(Err(Error::Stopped));
                }
                Ok(Some(columns)) => columns,
                Ok(None) => break,
                Err(error) => {
                    completions.report_frontier(&mut listener);
                    return writer.end_line().and(Err(error));
                }
            };
            let size = self.class_sizes.then(|| class_size(&columns)).flatten();
            writer.add(columns.into_iter(), size)?;
        }
        writer.finish()
    }

    /// The number of solutions, and all their columns in one table. `T` must hold n - 1. It fails,
    /// and for an empty board at once, if that does not fit in memory.
    pub fn table<T: TryFrom<u32> + Default + Copy + Send>(&self) -> Result<(usize, Vec<T>)> {
        let (n, source, mut table) = (self.board.n(), self.source()?, Vec::new());
        let narrowed = |column: u32| T::try_from(column).unwrap_or_default();
        T::try_from(n.saturating_sub(1) as u32)
            .map_err(|_| Error::TooLarge { n, limit: 1 << (8 * size_of::<T>() - 1) })?;
        if self.board.is_empty() && n > LARGEST_SURE_TO_FIT {
            let solutions = (rough_count(&Board::new(n.min(MAX_N))?, &self.stop)?
                / if self.unique { 8.0 } else { 1.0 })
            .min(self.limit as f64);
            memory::ensure((solutions * (n * size_of::<T>()) as f64) as u64)?;
        }
        let mut add = |columns: &[T]| {
            memory::reserve(&mut table, columns.len())?;
            table.extend_from_slice(columns);
            Ok(())
        };
        let rows = if let Source::ByRows(wanted) = source {
            let flatten = |solutions: &[Solution]| {
                // A copy of fixed length is far faster.
                let mut columns = Vec::with_capacity(solutions.len() * n + MAX_N);
                for solution in solutions {
                    columns.extend(solution.columns.map(|column| narrowed(column.into())));
                    columns.truncate(columns.len() - (MAX_N - n));
                }
                columns
            };
            self.for_each_batch(wanted, flatten, |columns, solutions| add(&columns[..solutions * n]), |_| {})?
                as usize
        } else {
            let mut solutions = Solutions::new(source, self.limit, &self.stop);
            let mut all = std::iter::from_fn(|| solutions.next_columns());
            all.try_fold(0, |rows, columns| {
                add(&columns.into_iter().map(narrowed).collect::<Vec<_>>()).map(|()| rows + 1)
            })?
        };
        self.stop.check().map(|()| (rows, table))
    }

    fn write_by_rows(
        &self,
        wanted: Wanted,
        format: Format,
        mut output: impl Write,
        listener: impl FnMut(Frontier),
    ) -> Result<u128> {
        let (marks, printer) = (
            format.list_punctuation(),
            Printer::new(format, wanted.n, self.one_based.into(), self.class_sizes),
        );
        let mut write =
            |bytes: &[u8]| output.write_all(bytes).and_then(|()| output.flush()).map_err(Error::Output);
        write(marks.before.as_bytes())?;
        let mut skipped = marks.between.len();
        let take = |text: Vec<u8>, solutions: usize| {
            write(&text[std::mem::take(&mut skipped)..solutions * printer.solution_len])
        };
        let outcome = self.for_each_batch(wanted, |solutions| printer.print(solutions), take, listener);
        match outcome {
            Ok(_) => write(marks.after.as_bytes())?,
            Err(Error::Stopped) => write(marks.after_stop().as_bytes())?,
            Err(_) => {}
        }
        outcome
    }

    /// Threads `convert` batches of solutions. `take` gets each in order, with how many of its solutions
    /// are within the limit, if any are. Returns the sum of those. `listener` gets the start of each batch.
    fn for_each_batch<T: Send>(
        &self,
        wanted: Wanted,
        convert: impl Fn(&[Solution]) -> T + Sync,
        mut take: impl FnMut(T, usize) -> Result<()>,
        mut listener: impl FnMut(Frontier),
    ) -> Result<u128> {
        let new_worker = || {
            let (mut finder, convert) = (Finder::new(wanted), &convert);
            move |job: Vec<_>| {
                let solutions = finder.find(&job);
                (job[0].columns.map(u32::from), convert(solutions), solutions.len())
            }
        };
        let mut taken = 0;
        let threads = if wanted.n <= LARGEST_ON_ONE_THREAD {
            1
        } else {
            // With one, this thread does the work itself.
            memory::threads_that_fit(self.options.threads, BYTES_FOR_A_THREAD)
                .map_or(1, |threads| threads.get())
        };
        for_each_in_order(threads, wanted.jobs(), new_worker, |(first_prefix, batch, len)| {
            listener(Frontier { columns: &first_prefix[..wanted.prefix_len()], fraction: 0.0 });
            if taken < self.limit && self.stop.is_set() {
                return ControlFlow::Break(Err(Error::Stopped));
            }
            let solutions = (self.limit - taken).min(len as u128);
            taken += solutions;
            match if solutions > 0 { take(batch, solutions as usize) } else { Ok(()) } {
                Ok(()) if taken < self.limit => ControlFlow::Continue(()),
                outcome => ControlFlow::Break(outcome),
            }
        })?;
        Ok(taken)
    }

    fn source(&self) -> Result<Source> {
        Source::of_first(self.limit, &self.board, self.unique, &self.options, &self.stop)
    }
}
