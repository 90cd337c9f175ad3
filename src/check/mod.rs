//! The checking engine: what is wrong with one board.

mod attacks;
mod contradiction;
mod rules;
mod sentences;

pub use attacks::{Attack, Check, Verdict};
pub use contradiction::Contradiction;
