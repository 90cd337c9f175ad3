//! `score`.

use crate::arguments::{Any, ensure_ordered, options};
use crate::board::{Board, library_board};
use crate::errors::raise;
use crate::loose_answers::{PuzzleOfEach, read_numbers, score_each};
use crate::squares::with_constraints;
use crate::tables::{ArrayOfBoards, unwrapped};
use crate::values::is_text;
use crate::waiting::wait;
use numpy::{IntoPyArray, PyArrayDescrMethods, PyUntypedArray, PyUntypedArrayMethods};
use pyo3::exceptions::{PyTypeError, PyValueError};
use pyo3::prelude::*;
use pyo3::types::{PyMapping, PyTuple};
use queens::{Options, Ruling, Score, Scores, Stop};

/// Answers times n squared. So much is scored within a few hundredths of a second.
const MOST_QUICK: usize = 1 << 27;

/// The verdicts on many answers, their numbers of attacking pairs and their rewards, as arrays in a Scores.
///
/// `answers` is an array of the shape (k, n) with each row's column, or (k, n, n) with 1 for a queen. -1 and NaN
/// mark a free row. It can also be a list of such lists, Boards, mappings and texts. An answer that is
/// no board gets the verdict "unreadable".
///
/// `puzzles` is one puzzle for all, as for `check`, or a list or an array with one for each answer, which
/// may be just its size. `queens` and `blocked` add to the one for all. Without `puzzles`, answers of different
/// lengths raise ValueError.
#[pyfunction]
#[pyo3(
    signature = (answers, puzzles=None, queens=None, blocked=None, threads=None),
    text_signature = "(answers, puzzles=None, queens=(), blocked=(), threads=None)"
)]
pub fn score<'py>(
    answers: Any<'_, 'py>,
    puzzles: Option<Any<'_, 'py>>,
    queens: Option<Any>,
    blocked: Option<Any>,
    threads: Option<Any>,
) -> PyResult<Bound<'py, PyAny>> {
    let (py, options) = (answers.py(), options(threads)?);
    py.import("numpy")?;
    let answers = unwrapped(answers)?;
    let array = ArrayOfBoards::new(&answers)?;
    let size = array.as_ref().map(|array| array.table().map(|table| table.n())).transpose()?;
    let puzzles = GivenPuzzles::new(puzzles, array.is_some())?;
    let is_sized = |n: usize| match &puzzles {
        GivenPuzzles::One(Some(puzzle)) => puzzle.n() == n,
        GivenPuzzles::Boards(boards) => boards.first().is_some_and(|board| board.get().0.n() == n),
        GivenPuzzles::One(None) | GivenPuzzles::Array(_) => false,
    };
    if let (Some(array), Some(n)) = (&array, size)
        && !is_sized(n)
    {
        array.ensure_not_flattened()?;
    }
    let puzzles = puzzles.with_constraints(size, queens, blocked)?;
    let boards: Vec<_> = match &puzzles {
        GivenPuzzles::Boards(boards) => boards.iter().map(|board| &board.get().0).collect(),
        _ => Vec::new(),
    };
    let Scores { rulings, attacking_pairs, reward, .. } = match (&array, &puzzles) {
        (Some(array), _) => score_array(py, array, (&puzzles, &boards), options)?,
        (None, GivenPuzzles::One(puzzle)) => {
            score_each(&items(&answers)?, PuzzleOfEach::Same(puzzle.as_ref()), &options)?
        }
        (None, _) => score_each(&items(&answers)?, PuzzleOfEach::Own(&boards), &options)?,
    };
    let codes: Vec<u8> = rulings.into_iter().map(|ruling| ruling as u8).collect();
    let fields = (
        codes.into_pyarray(py),
        attacking_pairs.into_pyarray(py),
        reward.into_pyarray(py),
        PyTuple::new(py, Ruling::ALL.map(Ruling::name))?,
    );
    py.import("queens_rs._scores")?.getattr("Scores")?.call1(fields)
}

fn score_array(
    py: Python,
    answers: &ArrayOfBoards,
    (puzzles, boards): (&GivenPuzzles, &[&queens::Board]),
    options: Options,
) -> PyResult<Scores> {
    let (table, stop) = (answers.table()?, Stop::new());
    let score = Score::new(table).options(options).stop_on(&stop);
    let score = match puzzles {
        GivenPuzzles::One(None) => score,
        GivenPuzzles::One(Some(puzzle)) => score.puzzle(puzzle),
        GivenPuzzles::Boards(_) => score.puzzles(boards),
        GivenPuzzles::Array(given) => score.given(given.table()?),
    };
    let is_quick = table.len().saturating_mul(table.n().saturating_pow(2)) <= MOST_QUICK;
    wait(py, is_quick, &stop, || score.run(), |_| Ok(()))
}

/// The answers one by one. A single board is refused, as each of its columns would be an unreadable answer.
fn items<'py>(answers: Any<'_, 'py>) -> PyResult<Vec<Bound<'py, PyAny>>> {
    let one_board =
        || PyTypeError::new_err("score() takes many answers; for one, use check() or put it in a list");
    let is_one_row =
        |array: &Bound<PyUntypedArray>| !array.is_empty() && b"biuf".contains(&array.dtype().kind());
    if answers.is_instance_of::<Board>() || is_text(answers) || answers.cast().is_ok_and(is_one_row) {
        return Err(one_board());
    }
    ensure_ordered(answers, "answers")
        .map_err(|_| PyTypeError::new_err("answers must be in order, as in a list"))?;
    answers.try_iter()?.map(|answer| answers.py().check_signals().and(answer)).collect()
}

enum GivenPuzzles<'py> {
    One(Option<queens::Board>),
    Boards(Vec<Bound<'py, Board>>),
    Array(ArrayOfBoards<'py>),
}

impl<'py> GivenPuzzles<'py> {
    fn new(puzzles: Option<Any<'_, 'py>>, can_be_array: bool) -> PyResult<Self> {
        let Some(puzzles) = puzzles.map(unwrapped).transpose()? else { return Ok(GivenPuzzles::One(None)) };
        if let Some(array) = ArrayOfBoards::new(&puzzles)? {
            array.ensure_not_flattened()?;
            if can_be_array {
                return Ok(GivenPuzzles::Array(array));
            }
        }
        let is_scalar = puzzles.cast::<PyUntypedArray>().is_ok_and(|array| array.ndim() == 0);
        if is_scalar
            || puzzles.is_instance_of::<Board>()
            || puzzles.cast::<PyMapping>().is_ok()
            || puzzles.try_iter().is_err()
        {
            return Ok(GivenPuzzles::One(Some(library_board(&puzzles)?)));
        }
        ensure_ordered(&puzzles, "puzzles")?;
        let items: Vec<_> = puzzles.try_iter()?.collect::<PyResult<_>>()?;
        if !items.is_empty() && items.iter().all(|item| item.len().is_err()) && !is_size_list(&items) {
            let board = library_board(PyTuple::new(puzzles.py(), items)?.as_any())?;
            // Sizes with a gap, such as [8, None, 8], would otherwise fail every answer.
            if let Some(contradiction) = board.contradiction() {
                return Err(PyValueError::new_err(format!(
                    "puzzles is neither a size for each answer, nor the columns of one puzzle: {}",
                    contradiction.describe(0)
                )));
            }
            return Ok(GivenPuzzles::One(Some(board)));
        }
        items.into_iter().map(as_board).collect::<PyResult<_>>().map(GivenPuzzles::Boards)
    }

    /// `size` is that of the answers, if they are an array.
    fn with_constraints(
        self,
        size: Option<usize>,
        queens: Option<Any>,
        blocked: Option<Any>,
    ) -> PyResult<Self> {
        if [queens, blocked].iter().flatten().all(|squares| squares.len().is_ok_and(|len| len == 0)) {
            return Ok(self);
        }
        let board = match (self, size) {
            (GivenPuzzles::One(Some(board)), _) => board,
            (GivenPuzzles::One(None), Some(n)) => queens::Board::new(n).map_err(raise)?,
            _ => {
                return Err(PyValueError::new_err(
                    "queens and blocked need one size or Board as the puzzle of all answers",
                ));
            }
        };
        Ok(GivenPuzzles::One(Some(with_constraints(board, queens, blocked)?)))
    }
}

/// Whether a flat list holds a size for each answer, rather than the columns of one puzzle. Columns with no free
/// row give every queen, so they are a puzzle only if they are a solution.
fn is_size_list(items: &[Bound<PyAny>]) -> bool {
    let Ok(numbers) = items.iter().map(|item| item.extract()).collect::<PyResult<Vec<u32>>>() else {
        return false;
    };
    // A solution that counts from 1 is a mistake, which is reported as a queen off the board.
    let base = u32::from(numbers.len() > 1 && !numbers.contains(&0));
    let columns: Vec<_> = numbers.iter().map(|number| number - base).collect();
    !queens::Board::from_columns(&columns).is_ok_and(|board| board.contradiction().is_none())
}

/// One answer's puzzle: a `Board`, a size, a mapping, or columns or a grid as in an array of answers.
fn as_board(puzzle: Bound<PyAny>) -> PyResult<Bound<Board>> {
    if let Ok(board) = puzzle.cast::<Board>() {
        return Ok(board.clone());
    }
    puzzle.py().check_signals()?;
    let mut cells = Vec::new();
    let board = match read_numbers(&puzzle, &mut cells) {
        Ok(shape) => shape.table(&cells, 1)?.board(0).map_err(raise)?,
        Err(_) => library_board(&puzzle)?,
    };
    Bound::new(puzzle.py(), Board(board))
}
