//! The kernels' tables of row sets: the numbering of each base's diagonals, and each lane's suffix rows.

use super::device::PairMethod;
use super::lanes::{Lane, RowSet, assign_outputs, assign_to_matrix_lanes, assign_to_word_lanes};
use super::layout::{DIAGONAL_COUNT, Slot, SlotInput, WARP_SIZE, Words};
use crate::count::forms::{Base, Frame, RowForms, Star};

/// Numbers a base's diagonals so that both kinds rise with the column, and are lowest on its suffix rows.
/// The kernels then address a square's bit slices as a row offset plus a column offset.
#[derive(Clone, Copy)]
pub struct Diagonals {
    first_row: u8,
    last_row: u8,
}

impl Diagonals {
    fn new(base: &Base) -> Diagonals {
        let rows = base.stars.iter().flat_map(list_row_sets).flat_map(|row_set| row_set.suffix_rows);
        let (first_row, last_row) =
            rows.fold((u8::MAX, 0), |(first, last), row| (first.min(row), last.max(row)));
        Diagonals { first_row, last_row }
    }

    /// The sum and the difference of the square in column 0 of an extension `row`.
    pub fn of_row(self, row: u8) -> [u8; 2] {
        [row.wrapping_sub(self.first_row) % 32, self.last_row.wrapping_sub(row) % 32]
    }

    /// Converts the diagonal masks of a square from the numbering of a [`Frame`].
    pub fn convert(self, [sums, differences]: [u32; 2]) -> [u32; 2] {
        [
            sums.rotate_right(self.first_row.into()),
            differences.reverse_bits().rotate_left(u32::from(self.last_row) + 1),
        ]
    }
}

/// One base's part of the tile buffer.
pub struct BaseTable {
    pub diagonals: Diagonals,
    /// For each prefix group.
    pub passes: Vec<Passes>,
}

#[derive(Clone, Copy)]
pub struct Passes {
    /// The offset of the first [`Slot`].
    pub offset: u32,
    pub count: u32,
}

/// Appends the slots of every prefix group to `words`.
/// Returns `None` if some base's suffix rows, with `column_count` columns, span too many diagonals.
pub fn build_base_tables(
    rows: &RowForms,
    frame: &Frame,
    column_count: usize,
    method: PairMethod,
    words: &mut Words,
) -> Option<Vec<BaseTable>> {
    let build = |base: &Base| {
        let diagonals = Diagonals::new(base);
        if usize::from(diagonals.last_row - diagonals.first_row) + column_count > DIAGONAL_COUNT {
            return None;
        }
        let append_passes = |group: &Star| {
            let row_sets = list_row_sets(group).collect();
            let passes = match method {
                PairMethod::Tensor => assign_to_matrix_lanes(row_sets),
                PairMethod::Alu | PairMethod::AluWithBlockedSquares => assign_to_word_lanes(&row_sets),
            };
            let offset = words.append::<Slot>(&[]);
            for lanes in &passes {
                let (inputs, outputs) =
                    (lanes.map(|lane| make_input(lane, diagonals, frame)), assign_outputs(lanes));
                words.append(&std::array::from_fn::<_, WARP_SIZE, _>(|i| Slot {
                    input: inputs[i],
                    output: outputs[i],
                }));
            }
            Passes { offset, count: passes.len() as u32 }
        };
        Some(BaseTable { diagonals, passes: base.stars.iter().map(append_passes).collect() })
    };
    rows.bases.iter().map(build).collect()
}

fn list_row_sets(group: &Star) -> impl Iterator<Item = RowSet> {
    let row_sets = group.passes.iter().flat_map(|pass| pass.spokes.iter().zip(pass.first_lane as u32..));
    row_sets.map(|(&suffix_rows, index)| RowSet { index, suffix_rows })
}

fn make_input(lane: Lane, diagonals: Diagonals, frame: &Frame) -> SlotInput {
    SlotInput {
        diagonals: lane.rows.map(|row| diagonals.of_row(row)),
        allowed_columns: lane.rows.map(|row| frame.star_columns[usize::from(row)].0 as u16),
        first_word: lane.first_word,
        word_step: lane.word_step,
        product: lane.product,
        reserved: 0,
        row_set: lane.row_set.map_or(0, |row_set| row_set.index),
    }
}
