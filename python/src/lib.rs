//! The Python module. It converts arguments and results, and leaves all else to the library.

mod arguments;
mod board;
mod checking;
mod classes;
mod columns;
mod counting;
mod errors;
mod estimating;
mod hint;
mod listing;
mod loose_answers;
mod making;
mod news;
mod parsing;
mod scoring;
#[cfg(unix)]
mod signals;
mod solving;
mod squares;
mod tables;
mod values;
mod waiting;

#[pyo3::pymodule]
mod _native {
    #[pymodule_export]
    use crate::board::Board;
    #[pymodule_export]
    use crate::checking::{Check, check};
    #[pymodule_export]
    use crate::classes::class_size;
    #[pymodule_export]
    use crate::counting::count;
    #[pymodule_export]
    use crate::estimating::{Estimate, estimate};
    #[pymodule_export]
    use crate::hint::Hint;
    #[pymodule_export]
    use crate::listing::{solutions, solutions_array};
    #[pymodule_export]
    use crate::making::{Puzzle, puzzles, rate};
    #[pymodule_export]
    use crate::parsing::grading::{Report, Section, grade};
    #[pymodule_export]
    use crate::parsing::{parse, parse_puzzle};
    #[pymodule_export]
    use crate::scoring::score;
    #[pymodule_export]
    use crate::solving::{solve, why};
}
