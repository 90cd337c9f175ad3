//! Counts the attacks in 64 answers at once, with a byte lane for each answer.

use super::cells::{FREE, OTHER};
use fearless_simd::{prelude::*, u8x16, u8x64};

pub const LANES: usize = 64;
/// The number of every line is then below 128, which leaves the larger bytes for rows without a queen.
pub const LARGEST_IN_LANES: usize = 64;

/// For each row, its queen's column in each answer, as a byte from `Cells::narrow`.
pub type ByRow = [[u8; LANES]; LARGEST_IN_LANES];

pub struct LaneCounts {
    pub pairs: [u32; LANES],
    /// The number of queens in each answer, up to 255.
    pub queens: [u8; LANES],
    /// A bit for each answer with a number that does not belong: one that is no column, or in a grid not 0 or 1.
    pub irregular: u64,
}

/// Compares each row with each earlier one, for answers that are given as columns.
#[inline(always)]
pub fn attacks_of_columns<S: Simd>(simd: S, by_row: &[[u8; LANES]], lines: &mut [ByRow; 3]) -> LaneCounts {
    let n = by_row.len();
    debug_assert!(n <= LARGEST_IN_LANES);
    let mut counts = LaneCounts { pairs: [0; LANES], queens: [0; LANES], irregular: 0 };
    let (mut queens, one, none) = (u8x64::splat(simd, 0), u8x64::splat(simd, 1), u8x64::splat(simd, 0));
    let [columns, rising, falling] = lines;
    for (row, bytes) in by_row.iter().enumerate().take(LARGEST_IN_LANES) {
        let bytes = u8x64::load_array_ref(simd, bytes);
        let (has_queen, free) = (bytes.simd_lt(n as u8), bytes.simd_eq(FREE).to_bitmask());
        queens += has_queen.select(one, none);
        counts.irregular |= !(has_queen.to_bitmask() | free);
        let no_line = u8x64::splat(simd, 128 + row as u8);
        let column = has_queen.select(bytes, no_line);
        let up = has_queen.select(bytes + row as u8, no_line);
        let down = has_queen.select(bytes + (n - row) as u8, no_line);
        let mut attackers = none;
        for earlier in 0..row {
            let is_attacked = column.simd_eq(u8x64::load_array_ref(simd, &columns[earlier]))
                | up.simd_eq(u8x64::load_array_ref(simd, &rising[earlier]))
                | down.simd_eq(u8x64::load_array_ref(simd, &falling[earlier]));
            attackers += is_attacked.select(one, none);
        }
        column.store_slice(&mut columns[row]);
        up.store_slice(&mut rising[row]);
        down.store_slice(&mut falling[row]);
        for (pairs, &attackers) in counts.pairs.iter_mut().zip(attackers.as_slice()) {
            *pairs += u32::from(attackers);
        }
    }
    queens.store_slice(&mut counts.queens);
    counts
}

/// Counts the queens on each line, for grids of `n` times `n` bytes. It also fills `by_row` with their columns,
/// with [`OTHER`] for a row that has several queens. `cells` must have 16 more bytes after the last of 64 grids.
#[inline(always)]
pub fn attacks_of_grids<S: Simd>(
    simd: S,
    cells: &[u8],
    n: usize,
    by_row: &mut ByRow,
    scratch: &mut GridScratch,
) -> LaneCounts {
    let (none, GridScratch { by_column, on_lines }) = (u8x64::splat(simd, 0), scratch);
    let (on_lines, mut largest, mut queen_counts) = (&mut on_lines[..6 * n], none, [0u8; LANES]);
    on_lines.fill([0; LANES]);
    for (row, columns) in by_row[..n].iter_mut().enumerate() {
        transpose(simd, &cells[row * n..], n * n, by_column, n);
        let (mut queens, mut last_column) = (none, u8x64::splat(simd, FREE));
        for (column, cells) in by_column[..n].iter().enumerate() {
            let cells = u8x64::load_array_ref(simd, cells);
            (queens, largest) = (queens + cells, largest.max(cells));
            last_column = cells.simd_eq(0).select(last_column, u8x64::splat(simd, column as u8));
            for line in [n + column, 2 * n + row + column, 5 * n + row - column] {
                (u8x64::load_array_ref(simd, &on_lines[line]) + cells).store_slice(&mut on_lines[line]);
            }
        }
        queens.store_slice(&mut on_lines[row]);
        queens.simd_gt(1).select(u8x64::splat(simd, OTHER), last_column).store_slice(columns);
        for (total, &in_row) in queen_counts.iter_mut().zip(queens.as_slice()) {
            *total = total.saturating_add(in_row);
        }
    }
    let mut pairs = [0; LANES];
    for on_line in &*on_lines {
        for (pairs, queens) in pairs.iter_mut().zip(on_line.map(u16::from)) {
            *pairs += u32::from(queens * queens.wrapping_sub(1) / 2);
        }
    }
    LaneCounts { pairs, queens: queen_counts, irregular: largest.simd_gt(1).to_bitmask() }
}

#[repr(align(64))]
pub struct GridScratch {
    /// The cells of one row.
    by_column: ByRow,
    /// The queens on each row, column, rising diagonal and falling diagonal.
    on_lines: [[u8; LANES]; 6 * LARGEST_IN_LANES],
}

impl GridScratch {
    pub fn new() -> Box<GridScratch> {
        Box::new(GridScratch {
            by_column: [[0; LANES]; LARGEST_IN_LANES],
            on_lines: [[0; LANES]; 6 * LARGEST_IN_LANES],
        })
    }
}

/// Gives each of 64 answers a lane: byte i of an answer goes to `by_row[i]`, for i below `n`. The answers begin
/// `stride` bytes apart, and up to 15 bytes after the last are read too.
#[inline(always)]
pub fn transpose<S: Simd>(simd: S, bytes: &[u8], stride: usize, by_row: &mut ByRow, n: usize) {
    for first_row in (0..n).step_by(8) {
        for first_lane in (0..LANES).step_by(16) {
            // 16 answers by 8 rows. Each round of zips moves one bit of an answer's number into the lane's number.
            let (bytes, mut vectors) =
                (&bytes[first_lane * stride + first_row..], [u8x16::splat(simd, 0); 8]);
            for (lane, vector) in vectors.iter_mut().enumerate() {
                let first = u8x16::from_slice(simd, &bytes[lane * stride..][..16]);
                *vector = first.zip_low(u8x16::from_slice(simd, &bytes[(lane + 8) * stride..][..16]));
            }
            for _ in 0..3 {
                let before = vectors;
                for index in 0..4 {
                    vectors[2 * index] = before[index].zip_low(before[index + 4]);
                    vectors[2 * index + 1] = before[index].zip_high(before[index + 4]);
                }
            }
            for (row, vector) in by_row[first_row..][..8].iter_mut().zip(vectors) {
                vector.store_slice(&mut row[first_lane..][..16]);
            }
        }
    }
}
