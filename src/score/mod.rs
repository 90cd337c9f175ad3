//! Scores answers by the million: a verdict, the number of attacking pairs and a reward for each.
//!
//! It agrees with `check`, which also lists the attacks and is far slower for that. `judge` takes any answer.
//! `block` and `lanes` are the fast path, for n up to 64.

mod answers;
mod block;
mod cells;
mod judge;
mod lanes;
mod reward;
mod rules;
mod ruling;
mod scores;
mod stretch;

pub use answers::Answers;
pub use cells::Cells;
pub use judge::Judge;
pub use rules::Rules;
pub use ruling::Ruling;
pub use scores::Scores;
pub use stretch::score_stretch;
