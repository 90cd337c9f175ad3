//! The data that the host and the kernels exchange. `cuda/layout.cuh` and `wgpu/common.wgsl` mirror it.
//!
//! | Buffer  | Contents                                                         | Offsets count |
//! |---------|------------------------------------------------------------------|---------------|
//! | tile    | Sequence number, column tables, slots and splits of one tile     | words         |
//! | batch   | The start of the pool, then the nodes of one submission          | words         |
//! | results | [`Results`], then four digits for each sum of products           | words         |
//! | tables  | `counts[row set / 16][column set][row set % 16]` for each colour | words         |
//! | pool    | Sequence number, padding, base placements, list headers, lists   | segments      |
//!
//! A partial placement is two words, and so is a list header: the start and the length of a list.

use bytemuck::{Pod, Zeroable};

/// In place of a parent's column: its placements are taken unchanged.
pub const NO_COLUMN: u32 = 255;
/// The partial placements of a segment. Lists are padded to whole segments.
pub const SEGMENT_LEN: usize = 32;
pub const SEGMENT_BYTES: usize = SEGMENT_LEN * size_of::<[u32; 2]>();
/// The segments of padding from offset 1 of the pool. Loads past a list's last parent read them.
pub const PADDING_LEN: usize = 16;
/// A partial placement that leaves no square free.
pub const PADDING: [u32; 2] = [u32::MAX; 2];
/// Diagonals of each direction in the bit slices, which must span the suffix squares of a base.
pub const DIAGONAL_COUNT: usize = 40;
/// The lanes among which a pass distributes its row sets.
pub const WARP_SIZE: usize = 32;
/// Blocks spread their atomic additions over this many counters, to avoid contention.
pub const COUNTER_SLOTS: usize = 256;
/// The counts that one block of the audit kernel adds up.
pub const AUDIT_BLOCK_LEN: usize = 8192;
/// The most columns whose bit strings a lane keeps in registers.
pub const MAX_CLIQUE_SIZE: usize = 11;

/// Flag: the tile buffer or the pool held an earlier sequence number.
pub const STALE_INPUT: u32 = 1;
/// Flag: a count times its multiplicity exceeded 32 bits.
pub const COUNT_OVERFLOW: u32 = 2;
/// Flag: lavapipe ended a loop early.
pub const LOOP_TRUNCATED: u32 = 4;

/// What the device returns for each submission. The counters are to be summed modulo 2³².
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct Results {
    pub sequence_number: u32,
    pub flags: u32,
    /// The segments that were allocated for lists.
    pub pool_used: u32,
    /// Nonzero if the lists did not fit in the pool, so that the batch has added nothing to its table.
    pub has_overflowed: u32,
    /// Finished work items: lists in a layer kernel, blocks in the others.
    pub finished: [u32; COUNTER_SLOTS],
    /// Completions added to tables, minus the counts that audits found in them.
    pub checksum: [u32; COUNTER_SLOTS],
}

#[derive(Clone, Copy, Default, Pod, Zeroable)]
#[repr(C)]
pub struct SequenceNumbers {
    pub submission: u32,
    /// That of the submission that uploaded the tile.
    pub tile: u32,
}

/// A launch that builds the lists of all nodes of one depth, one for each column set of that size.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct LayerArguments {
    pub sequence_numbers: SequenceNumbers,
    /// In the batch: the [`Node`]s.
    pub nodes: u32,
    /// In the tile: for each set and each of its columns, `parent index << 8 | column`.
    pub parents: u32,
    /// In the tile: for each set, the greatest scaled variance of the complete sets that contain it.
    pub max_variances: u32,
    /// In the tile: for each set of the last layer, the offset from here of its first [`Clique`].
    pub cliques: u32,
    pub set_count: u32,
    pub parent_count: u32,
    /// The part of the pool from which lists are allocated.
    pub pool_start: u32,
    pub pool_capacity: u32,
    /// In the tables: the colour's table, and the distance between its groups of 16 row sets.
    pub table: u32,
    pub table_stride: u32,
}

/// A launch that subtracts the counts from `start` to `end` from the checksum.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct AuditArguments {
    pub sequence_numbers: SequenceNumbers,
    pub start: u32,
    pub end: u32,
}

/// One colour's table, as one first column set sees it.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct TableView {
    /// In the tile: the table's column set for each second column set.
    pub column_sets: u32,
    pub start: u32,
    pub stride: u32,
}

/// A launch that sums the products of one first column set, separately for each second column set.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct ProductArguments {
    pub sequence_numbers: SequenceNumbers,
    /// The index of its first sum. A sum is four digits to the base 2¹⁶, without carries.
    pub sums: u32,
    /// In the tile: the [`Split`]s.
    pub splits: u32,
    pub split_count: u32,
    /// In the tile: the tie count of each second column set.
    pub tie_counts: u32,
    pub first_tie_count: u32,
    pub white: TableView,
    pub black: TableView,
}

/// A node of a base's prefix tree. It adds one row to its parent's placements.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct Node {
    /// The index in the pool of the parent's first list header.
    pub parent_lists: u32,
    /// A column set with a lower maximum variance leads to no placement.
    pub min_variance: u32,
    /// Byte 0 is the sum and byte 1 the difference of the row's square in column 0.
    pub diagonals: u32,
    pub allowed_columns: u32,
    /// Inner node: the index of its first list header. Leaf: the offset in the tile of its [`Slot`]s.
    pub output: u32,
    /// Leaf: the number of passes, each of [`WARP_SIZE`] slots.
    pub pass_count: u32,
    /// The nodes of the launch that have the same parent, this one included.
    pub first_sibling: u32,
    pub sibling_count: u32,
}

/// The work of one lane in one pass over a leaf's list.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct Slot {
    pub input: SlotInput,
    pub output: SlotOutput,
}

/// The completions that a lane counts, for each column pair.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct SlotInput {
    /// For each of two suffix rows, the sum and the difference of its square in column 0.
    pub diagonals: [[u8; 2]; 2],
    /// For each of the two rows.
    pub allowed_columns: [u16; 2],
    /// With logic operations: the lane's first word of the slices, and the step to its next.
    pub first_word: u8,
    pub word_step: u8,
    /// On tensor cores: which of its two products the lane keeps.
    pub product: u8,
    pub reserved: u8,
    /// The row set that the lane counts. The WGSL kernel writes it directly, and ignores the [`SlotOutput`].
    pub row_set: u32,
}

/// The counts that a lane adds to the table: those of two neighbouring row sets, for some column pairs.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct SlotOutput {
    /// The first of the two, which is even.
    pub row_set: u32,
    /// For each, bit d is set if its suffix queens may be d columns apart. Zero to leave it out.
    pub allowed_distances: [u32; 2],
    /// The lane that counted each.
    pub source_lanes: [u8; 2],
    /// The lane's first column pair, and the step to its next.
    pub first_pair: u8,
    pub pair_step: u8,
}

/// A row split of the tile.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct Split {
    pub white_row_set: u32,
    pub black_row_set: u32,
    pub orbit_size: u32,
    pub tie_count: u32,
}

/// Free columns whose pairs are counted together.
///
/// An entry follows for each `columns[i]` and each `columns[j]` before it: `column set << 16 | 1 << distance`,
/// or zero to skip the pair.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct Clique {
    pub columns: [u8; 12],
    /// `size | distance << 8`. The distance to the set's next clique is in units of 16 bytes, or zero for none.
    pub size_and_next: u32,
}

/// The contents of a buffer, as the host assembles them.
#[derive(Clone, Default)]
pub struct Words(pub Vec<u32>);

impl Words {
    /// Appends `items` at a multiple of 16 bytes, and returns their offset.
    pub fn append<T: Pod>(&mut self, items: &[T]) -> u32 {
        let offset = self.0.len().next_multiple_of(4);
        self.0.resize(offset, 0);
        self.0.extend_from_slice(bytemuck::cast_slice(items));
        offset as u32
    }
}
