//! Reads boards, however a program printed them. `docs/boards.md` has the rules.
//!
//! ```text
//! scan, escapes, window
//!                  text -> phrases of tokens, with a view of those ahead
//! list, stacked, grid, chess, dimacs, named, object, single_square
//!                  a parser for each notation: phrases -> the numbers or marks of a board
//! survey           tries each parser on the start of the text, and ranks them
//! context          numbers -> a board, once its size and base are settled
//! remark, counts   what the other lines say of the size and of the number of solutions
//! passages         puts these together, for `reader` and for grading
//! ```

mod block;
mod chess;
mod context;
mod counts;
mod dimacs;
mod escapes;
mod found;
mod grid;
mod list;
mod mark;
mod named;
mod notation;
mod numbers;
mod object;
mod passages;
mod phrase;
mod reader;
mod remark;
mod row;
mod scan;
mod single_square;
mod stacked;
mod style;
mod survey;
mod token;
mod window;

pub use context::{Lead, Purpose};
pub use mark::build_grid;
pub use notation::Notation;
pub use passages::{Passage, Passages, Sighting};
pub use reader::Reader;
pub use scan::decoded;
pub use style::Style;
