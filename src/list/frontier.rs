//! How far a list has got.

/// The board that a list is working on, from [`List::write_reporting`](crate::List::write_reporting).
/// Every solution that comes before it has been written.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Frontier<'a> {
    /// The columns of the queens in its first rows.
    pub columns: &'a [u32],
    /// Roughly what part has been done of the search for a solution that starts with them, from 0 to 1.
    /// It is 0 unless that search is a hard one.
    pub fraction: f64,
}
