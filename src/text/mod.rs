//! Boards as text.

mod base;
mod json;
mod parameters;
mod puzzle;
pub mod read;
mod titles;
pub mod write;
