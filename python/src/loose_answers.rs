//! Scores answers that are separate Python objects, each of any kind and any length.

use crate::board::Board;
use crate::columns::{Columns, is_a_flat_grid};
use crate::errors::raise;
use crate::tables::unwrapped;
use crate::values::{Any, ensure_ordered, is_list_or_tuple};
use numpy::PyUntypedArray;
use pyo3::exceptions::{PyException, PyMemoryError, PyValueError};
use pyo3::intern;
use pyo3::prelude::*;
use pyo3::types::{PyBool, PyFloat, PyInt, PyList, PyMapping, PyString};
use queens::{Answers, Judge, Options, Reader, Ruling, Score, Scores};
use std::borrow::Cow;

/// Lists of one shape are gathered into a table of up to so many numbers, and scored together.
const MOST_GATHERED: usize = 1 << 16;

/// The puzzle of each answer.
#[derive(Clone, Copy)]
pub enum PuzzleOfEach<'a> {
    Same(Option<&'a queens::Board>),
    Own(&'a [&'a queens::Board]),
}

#[derive(Clone, Copy, Default, PartialEq)]
pub struct ListShape {
    n: usize,
    is_grid: bool,
}

impl ListShape {
    pub fn table(self, cells: &[f64], len: usize) -> PyResult<Answers<'_>> {
        if self.is_grid { Answers::grids(cells, len, self.n) } else { Answers::columns(cells, len, self.n) }
            .map_err(raise)
    }
}

pub fn score_each(answers: &[Bound<PyAny>], puzzles: PuzzleOfEach, options: &Options) -> PyResult<Scores> {
    if let PuzzleOfEach::Own(puzzles) = puzzles
        && puzzles.len() != answers.len()
    {
        return Err(PyValueError::new_err(format!(
            "there are {} answers, but {} puzzles",
            answers.len(),
            puzzles.len()
        )));
    }
    let (mut judge, mut cells) = (Judge::default(), Vec::new());
    let mut gathered = Gathered {
        puzzles,
        options,
        scores: Scores::default(),
        cells: Vec::new(),
        shape: ListShape::default(),
        len: 0,
    };
    // The index and the size of the first answer that has no puzzle.
    let mut first_unsized = None;
    for (index, answer) in answers.iter().enumerate() {
        answer.py().check_signals()?;
        let puzzle = match puzzles {
            PuzzleOfEach::Same(puzzle) => puzzle,
            PuzzleOfEach::Own(puzzles) => Some(puzzles[index]),
        };
        let mut parsed = match parse_answer(answer, puzzle.map(queens::Board::n), &mut cells) {
            // Ctrl-C and a lack of memory say nothing about the answer.
            Err(error) if error.is_instance_of::<PyMemoryError>(answer.py()) => return Err(error),
            Err(error) if !error.is_instance_of::<PyException>(answer.py()) => return Err(error),
            outcome => outcome.ok().flatten(),
        };
        if let (Some(n), None) = (parsed.as_ref().map(ParsedAnswer::n), puzzle) {
            let (first_index, first_n) = *first_unsized.get_or_insert((index, n));
            if n != first_n {
                return Err(PyValueError::new_err(format!(
                    "answer {first_index} has length {first_n}, but answer {index} has length {n}; pass the size, \
                     or a list of sizes, as puzzles"
                )));
            }
            // An empty list or mapping would be the solution of n = 0, and earn the full reward.
            parsed.take_if(|_| n == 0 && !answer.is_instance_of::<Board>());
        }
        if let Some(ParsedAnswer::Numbers(shape)) = parsed {
            gathered.add(shape, &cells)?;
            continue;
        }
        gathered.score()?;
        match parsed {
            Some(ParsedAnswer::Board(board)) => judge.score_into(&board, puzzle, &mut gathered.scores),
            Some(ParsedAnswer::OffBoard(board)) => {
                gathered.scores.push((Ruling::OffBoard, judge.score(&board, puzzle).1));
            }
            _ => gathered.scores.push((Ruling::Unreadable, 0)),
        }
    }
    gathered.score().map(|()| gathered.scores)
}

enum ParsedAnswer<'a> {
    Board(Cow<'a, queens::Board>),
    /// The other queens of an answer that has some off the board.
    OffBoard(queens::Board),
    /// A list, whose numbers are now in `cells`.
    Numbers(ListShape),
}

impl ParsedAnswer<'_> {
    fn n(&self) -> usize {
        match self {
            ParsedAnswer::Board(board) => board.n(),
            ParsedAnswer::OffBoard(board) => board.n(),
            ParsedAnswer::Numbers(shape) => shape.n,
        }
    }
}

/// Returns `None`, or an exception, for an unreadable answer. `size` is that of its puzzle.
fn parse_answer<'a>(
    answer: Any<'a, '_>,
    size: Option<usize>,
    cells: &mut Vec<f64>,
) -> PyResult<Option<ParsedAnswer<'a>>> {
    if !is_list_or_tuple(answer) && answer.cast::<PyUntypedArray>().is_err() {
        if let Ok(board) = answer.cast::<Board>() {
            return Ok(Some(ParsedAnswer::Board(Cow::Borrowed(&board.get().0))));
        } else if let Ok(text) = answer.cast::<PyString>() {
            let board = Reader::new(text.to_cow()?.as_bytes()).size(size).without_blocks().one();
            return Ok(board.ok().map(Cow::Owned).map(ParsedAnswer::Board));
        } else if answer.cast::<PyMapping>().is_ok() {
            let Columns { board, off_board } = Columns::new(answer, size)?;
            return Ok(Some(match off_board.is_empty() {
                true => ParsedAnswer::Board(Cow::Owned(board)),
                false => ParsedAnswer::OffBoard(board),
            }));
        }
    }
    let shape = read_numbers(answer, cells)?;
    let is_ambiguous = !shape.is_grid && size != Some(shape.n) && is_a_flat_grid(cells.iter().copied());
    Ok((!is_ambiguous).then_some(ParsedAnswer::Numbers(shape)))
}

/// Replaces `cells` with the numbers of a list of columns, or of a list of a grid's rows. None becomes NaN.
pub fn read_numbers(answer: Any, cells: &mut Vec<f64>) -> PyResult<ListShape> {
    let number = |cell: Any| if cell.is_none() { Ok(f64::NAN) } else { cell.extract::<f64>() };
    let (items, mut rows) = (as_list(answer)?, 0);
    cells.clear();
    for item in &items {
        let is_number =
            item.is_exact_instance_of::<PyInt>() || item.is_none() || item.is_instance_of::<PyFloat>();
        if is_number || !item.hasattr("__len__")? && !item.is_instance_of::<PyBool>() {
            cells.push(number(&item)?);
            continue;
        }
        let row = as_list(&item)?;
        rows += usize::from(row.len() == items.len());
        row.iter().try_for_each(|cell| number(&cell).map(|cell| cells.push(cell)))?;
        if rows * items.len() != cells.len() {
            return Err(PyValueError::new_err("a grid must be square"));
        }
    }
    if rows > 0 && rows != items.len() || rows == 0 && cells.len() != items.len() {
        return Err(PyValueError::new_err("a grid must be square"));
    }
    Ok(ListShape { n: items.len(), is_grid: rows > 0 })
}

fn as_list<'py>(items: Any<'_, 'py>) -> PyResult<Bound<'py, PyList>> {
    if let Ok(list) = items.cast::<PyList>() {
        return Ok(list.clone());
    } else if items.cast::<PyUntypedArray>().is_ok() {
        return Ok(items.call_method0(intern!(items.py(), "tolist"))?.cast_into()?);
    }
    ensure_ordered(items, "a board")?;
    // Something with no length could go on for ever.
    items.len()?;
    let items = unwrapped(items)?;
    let list = match is_list_or_tuple(&items) || !items.hasattr("tolist")? {
        true => items.py().get_type::<PyList>().call1((items,))?,
        false => items.call_method0("tolist")?,
    };
    Ok(list.cast_into()?)
}

/// The scores so far, and the lists after them that wait to be scored as one table.
struct Gathered<'a> {
    puzzles: PuzzleOfEach<'a>,
    options: &'a Options,
    scores: Scores,
    cells: Vec<f64>,
    shape: ListShape,
    len: usize,
}

impl Gathered<'_> {
    fn add(&mut self, shape: ListShape, cells: &[f64]) -> PyResult<()> {
        if shape != self.shape || self.cells.len() > MOST_GATHERED {
            self.score()?;
        }
        (self.shape, self.len) = (shape, self.len + 1);
        self.cells.extend_from_slice(cells);
        Ok(())
    }

    fn score(&mut self) -> PyResult<()> {
        let len = std::mem::take(&mut self.len);
        if len == 0 {
            return Ok(());
        }
        let score = Score::new(self.shape.table(&self.cells, len)?).options(self.options.clone());
        let score = match self.puzzles {
            PuzzleOfEach::Same(None) => score,
            PuzzleOfEach::Same(Some(puzzle)) => score.puzzle(puzzle),
            PuzzleOfEach::Own(puzzles) => score.puzzles(&puzzles[self.scores.rulings.len()..][..len]),
        };
        let mut scores = score.run().map_err(raise)?;
        self.scores.rulings.append(&mut scores.rulings);
        self.scores.attacking_pairs.append(&mut scores.attacking_pairs);
        self.scores.reward.append(&mut scores.reward);
        self.cells.clear();
        Ok(())
    }
}
