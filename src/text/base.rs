//! Whether rows and columns are numbered from 0 or from 1.

/// Returns the base that numbers from `min` to `max` imply on a board of size `n`: 0 if they include 0,
/// and 1 if they include `n`.
pub fn infer_base(min: u32, max: u32, n: usize) -> Option<u32> {
    (min == 0 || max as usize == n).then_some(min.min(1))
}
