//! `grade` and its result.

use super::text::read;
use crate::arguments::{Any, whole};
use crate::board::Board;
use crate::errors::advised;
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::types::PyString;
use queens::{Example, Grading, Notation, Scope};

/// What `grade` found. It is true only for a pass.
#[pyclass(module = "queens_rs", frozen, get_all)]
pub struct Report {
    /// "pass", "fail", or "unreadable" if there is no board, or a line that may be one could not be read.
    grade: &'static str,
    /// How the text was read: its notation, base, n and stated count, and the lines passed over.
    read_as: String,
    /// The results for each size in the text.
    sections: Vec<Py<Section>>,
    /// How many lines with words or numbers were passed over.
    passed_over: u64,
    /// Up to ten lines that could not be read, each with the reason.
    unreadable: Vec<String>,
}

/// The part of a `Report` for one n.
#[pyclass(module = "queens_rs", frozen, get_all)]
pub struct Section {
    n: usize,
    passes: bool,
    /// How many boards were judged, and how many of them are no solutions.
    boards: u64,
    invalid: u64,
    /// How many solutions are repeated, and missing. None unless all are required, or if too many are missing to count.
    repeats: Option<u64>,
    missing: Option<u64>,
    /// The number of solutions that the text states, and the same if it is wrong.
    stated_count: Option<i64>,
    wrong_count: Option<i64>,
    /// The likely bug: its name, such as "untested-line", and a sentence for the program's author.
    diagnosis: Option<&'static str>,
    cause: Option<String>,
    /// Up to three boards that are no solutions, each after its line's number.
    invalid_examples: Vec<(u64, Py<Board>)>,
    /// Up to ten missing solutions, as the program would have written them.
    missing_examples: Vec<String>,
}

#[pymethods]
impl Report {
    fn __bool__(&self) -> bool {
        self.grade == "pass"
    }

    /// The first likely cause of any section.
    #[getter]
    fn cause(&self) -> Option<&str> {
        self.sections.iter().find_map(|section| section.get().cause.as_deref())
    }

    fn __repr__(&self) -> String {
        let sections: Vec<_> = self.sections.iter().map(|section| section.get().__repr__()).collect();
        format!(
            "<Report {}: {}>",
            self.grade,
            sections.into_iter().chain(self.unreadable.first().cloned()).collect::<Vec<_>>().join(", ")
        )
    }
}

#[pymethods]
impl Section {
    fn __bool__(&self) -> bool {
        self.passes
    }

    fn __repr__(&self) -> String {
        let others = [
            ("repeats", self.repeats.map(|count| count.to_string())),
            ("missing", self.missing.map(|count| count.to_string())),
            ("wrong_count", self.wrong_count.map(|count| count.to_string())),
            ("diagnosis", self.diagnosis.map(|name| format!("'{name}'"))),
        ];
        let others: String =
            others.into_iter().filter_map(|(name, value)| Some(format!(", {name}={}", value?))).collect();
        format!("Section(n={}, boards={}, invalid={}{others})", self.n, self.boards, self.invalid)
    }
}

/// Grades a program's output, as `queens check` does, and names the likely bug.
///
/// Each board must be a solution. `all` also requires every solution once, or with `unique` one of each
/// class of rotations and reflections. `last` judges only the last board. `size` is the n that the boards
/// must have, or a Board that they must complete. `notation` is the only one to read, such as "grid".
#[pyfunction]
#[pyo3(signature = (text, size=None, *, all=false, unique=false, last=false, notation=None, one_based=false))]
#[allow(clippy::too_many_arguments, reason = "they are keywords in Python")]
pub fn grade(
    py: Python,
    text: &Bound<PyString>,
    size: Option<Any>,
    all: bool,
    unique: bool,
    last: bool,
    notation: Option<&str>,
    one_based: bool,
) -> PyResult<Report> {
    let scope = match (all || unique, last) {
        (true, true) => return Err(PyValueError::new_err("last cannot be used with all or unique")),
        (true, _) if unique => Scope::Unique,
        (true, _) => Scope::All,
        (_, true) => Scope::Last,
        _ => Scope::Each,
    };
    let grading = Grading::new(scope).notation(named(notation)?).one_based(one_based);
    let grading = match size.map(|size| size.cast::<Board>().map_err(|_| size)) {
        Some(Ok(puzzle)) => grading.puzzle(puzzle.get().0.clone()),
        Some(Err(size)) => grading.size(Some(whole(size, "size")?)),
        None => grading,
    };
    // Output that was decoded with `surrogateescape` is not valid UTF-8.
    let text = text.to_string_lossy().into_owned();
    // Even a short text can take long, if its missing solutions must be counted.
    let report = read(py, text, scope.wants_all(), move |text, stop| grading.stop(stop).run(text))?;
    let example =
        |example: &Example| Ok((example.line, Py::new(py, Board(example.board.clone().in_reading_order()))?));
    let section = |section: &queens::Section| {
        let base = section.first_number(one_based);
        let section = Section {
            n: section.n,
            passes: section.passes(),
            boards: section.boards,
            invalid: section.invalid,
            repeats: section.grade.as_ref().map(|grade| grade.repeats),
            missing: section.grade.as_ref().and_then(|grade| grade.missing),
            stated_count: section.stated_count,
            wrong_count: section.wrong_count,
            diagnosis: section.diagnosis.map(|diagnosis| diagnosis.name()),
            cause: section.diagnosis.map(|diagnosis| diagnosis.describe(base)),
            invalid_examples: section.examples.iter().map(example).collect::<PyResult<_>>()?,
            missing_examples: section.missing_as_written.clone(),
        };
        Py::new(py, section)
    };
    Ok(Report {
        grade: report.grade(),
        read_as: report.reading(),
        sections: report.sections.iter().map(section).collect::<PyResult<_>>()?,
        passed_over: report.passed_over,
        unreadable: report.unreadable_examples.iter().map(advised).collect(),
    })
}

/// The notation with this name.
pub fn named(name: Option<&str>) -> PyResult<Option<Notation>> {
    name.map(str::parse).transpose().map_err(|error| PyValueError::new_err(advised(&error)))
}
