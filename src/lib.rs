//! Counts, lists, solves, checks and draws the ways to place n queens on an n by n board so that none
//! attacks another.
//!
//! ```
//! use queens::{Board, Count, List, Solve, Verdict};
//!
//! assert_eq!(Count::new(12)?.total()?, 14_200);
//!
//! for solution in List::new(4)?.iter()? {
//!     println!("{:?}", solution.columns());
//! }
//!
//! let start: Board = "[-1, -1, -1, 3, 1, -1, -1, -1]".parse()?;
//! let columns = Solve::new(&start).run()?.expect("it has two completions");
//! assert_eq!(start.filled(columns)?.check().verdict, Verdict::Solution);
//! # Ok::<(), queens::Error>(())
//! ```
//!
//! Rows and columns are numbered from 0, from the top left.
//!
//! | To | Start from |
//! |---|---|
//! | Count, also with checkpoints, shards and estimates | [`Count`], [`Merge`] |
//! | Estimate the solutions of a large board | [`Estimator`] |
//! | List | [`List`] |
//! | Find one solution | [`Solve`] |
//! | Read, check and grade boards | [`Reader`], [`Board::check`], [`Grading`] |
//! | Make and rate puzzles, and give hints | [`Puzzles`], [`Board::rating`], [`Board::hint`] |
//! | Score answers by the million | [`Score`] |
//! | Draw boards, and replay a search | [`Picture`], [`Sheet`], [`Replay`] |
#![warn(missing_docs)]
// What only the estimate of a count's time needs is unused there.
#![cfg_attr(target_family = "wasm", allow(dead_code))]

mod api;
mod board;
mod check;
mod common;
mod count;
mod deduce;
mod estimate;
mod generate;
mod job;
mod list;
mod picture;
mod score;
mod search;
mod solve;
mod text;
mod trace;

pub use api::count::Count;
pub use api::estimator::Estimator;
pub use api::grader::{Diagnosis, Example, Finding, Grade, Grader, Grading, Report, Scope, Section};
pub use api::list::List;
pub use api::puzzles::Puzzles;
pub use api::score::Score;
pub use api::shortfall::Shortfall;
pub use api::solve::Solve;
pub use board::{Board, MAX_BOARD, MAX_N, Solution};
pub use check::{Attack, Check, Contradiction, Verdict};
pub use common::{Direction, Error, InstructionSet, Options, Result, Shard, Square, Stop};
pub use deduce::{Difficulty, ForcedMove, Hint, Line, MAX_PUZZLE, Obstacle, Rating};
pub use estimate::{CountEstimate, MAX_ESTIMATE, Magnitude};
pub use generate::RatedPuzzle;
#[cfg(not(all(target_family = "wasm", target_os = "unknown")))]
pub use job::estimate::Estimate;
pub use job::event::Event;
pub use job::held::Held;
pub use job::interval::Interval;
pub use job::merge::Merge;
pub use job::progress::Progress;
pub use list::{Frontier, Solutions, class_size};
pub use picture::{Picture, Replay, Sheet};
pub use score::{Answers, Cells, Judge, Ruling, Scores};
pub use solve::{Columns, Proof, Refutation};
pub use text::read::{Notation, Reader};
pub use text::write::Format;
pub use trace::{Action, Counters, Method, MinConflicts, Repair, Trace};

#[cfg(doctest)]
#[doc = include_str!("../README.md")]
struct Readme;
