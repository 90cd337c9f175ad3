//! A solution for any empty board but those of sizes 2 and 3: knight's moves, on the odd columns and
//! then on the even ones. Sizes of 6k + 2 and 6k + 3 move a few queens off the long diagonals.

#[inline]
pub fn column(n: u32, row: u32) -> u32 {
    let (odd, even) = (n / 2, n.div_ceil(2));
    match (n % 6, row.checked_sub(odd)) {
        (3, None) if row + 1 == odd => 1,
        (3, None) => 2 * row + 3,
        (_, None) => 2 * row + 1,
        (2, Some(index)) if index < 2 => 2 - 2 * index,
        (2, Some(index)) if index + 1 == even => 4,
        (2, Some(index)) => 2 * index + 2,
        (3, Some(index)) if index + 2 >= even => 2 * (index + 2 - even),
        (3, Some(index)) => 2 * index + 4,
        (_, Some(index)) => 2 * index,
    }
}
