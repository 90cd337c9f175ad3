//! Distributes the row sets of a prefix group among the lanes of a warp, in one pass or several.

use super::layout::{SlotOutput, WARP_SIZE};
use crate::count::half_set::HalfSet;
use bytemuck::Zeroable;

/// The rows on either side of a matrix product.
const MATRIX_ROWS: usize = 8;
/// More lanes on one row set would find too few words each.
const MAX_LANES_PER_ROW_SET: usize = 8;
/// Random orders of the suffix rows that are tried for one pass on tensor cores.
const MAX_ORDER_ATTEMPTS: usize = 24;

#[derive(Clone, Copy)]
pub struct RowSet {
    pub index: u32,
    pub suffix_rows: [u8; 2],
}

#[derive(Clone, Copy, Default)]
pub struct Lane {
    /// The rows whose bit strings the lane loads.
    pub rows: [u8; 2],
    /// The row set whose completions it counts.
    pub row_set: Option<RowSet>,
    pub first_word: u8,
    pub word_step: u8,
    pub product: u8,
}

/// Pairs the `lanes` that count neighbouring row sets, and shares the column pairs of each such output
/// among as many lanes as possible.
pub fn assign_outputs(lanes: &[Lane; WARP_SIZE]) -> [SlotOutput; WARP_SIZE] {
    let (mut outputs, mut count) = ([SlotOutput::zeroed(); WARP_SIZE], 0);
    for (source_lane, lane) in lanes.iter().enumerate() {
        let Some(RowSet { index, suffix_rows: [upper, lower] }) = lane.row_set else { continue };
        let (row_set, parity) = (index & !1, index as usize % 2);
        let has_vacancy =
            |output: &SlotOutput| output.row_set == row_set && output.allowed_distances[parity] == 0;
        let position = outputs[..count].iter().rposition(has_vacancy).unwrap_or(count);
        count = count.max(position + 1);
        let output = &mut outputs[position];
        (output.row_set, output.source_lanes[parity]) = (row_set, source_lane as u8);
        output.allowed_distances[parity] = 0xffff & !(1 << (lower - upper));
    }
    outputs[..count].sort_unstable_by_key(|output| output.row_set);
    take_turns(count, WARP_SIZE).map(|(index, first_pair, pair_step)| SlotOutput {
        first_pair,
        pair_step,
        ..outputs[index]
    })
}

/// Gives each of `count` tasks an equal number of lanes, at most `max_step`, which take turns at its items.
/// Returns each lane's task, its first item and its step. An idle lane starts past any item.
fn take_turns(count: usize, max_step: usize) -> [(usize, u8, u8); WARP_SIZE] {
    let step = (WARP_SIZE / count).min(max_step) as u8;
    std::array::from_fn(|lane| {
        let first = (lane / count) as u8;
        (lane % count, if first < step { first } else { u8::MAX }, step)
    })
}

/// Gives each row set an equal number of lanes, which take turns at the words of the slices.
pub fn assign_to_word_lanes(mut row_sets: &[RowSet]) -> Vec<[Lane; WARP_SIZE]> {
    let mut passes = Vec::new();
    while !row_sets.is_empty() {
        // Two passes with several lanes for each row set beat one that leaves nearly half its lanes idle.
        let count = if (17..=20).contains(&row_sets.len()) { 16 } else { row_sets.len().min(WARP_SIZE) };
        passes.push(take_turns(count, MAX_LANES_PER_ROW_SET).map(|(index, first_word, word_step)| {
            let (rows, row_set) =
                (row_sets[index].suffix_rows, (first_word < word_step).then_some(row_sets[index]));
            Lane { rows, row_set, first_word, word_step, product: 0 }
        }));
        row_sets = &row_sets[count..];
    }
    passes
}

/// Chooses left and right rows for each pass, and for each row set a lane that receives its product.
pub fn assign_to_matrix_lanes(mut row_sets: Vec<RowSet>) -> Vec<[Lane; WARP_SIZE]> {
    let (mut passes, mut random) = (Vec::new(), fastrand::Rng::with_seed(0));
    while !row_sets.is_empty() {
        let rows: HalfSet =
            row_sets.iter().flat_map(|row_set| row_set.suffix_rows.map(usize::from)).collect();
        let mut order: Vec<_> = rows.members().map(|row| row as u8).collect();
        // These sides cover the first row set, so every pass makes progress.
        let mut best = MatrixPass::new(row_sets[0].suffix_rows.map(|row| [row; MATRIX_ROWS]), &row_sets);
        for _ in 0..MAX_ORDER_ATTEMPTS {
            // With more than eight rows, the two sides omit different ones.
            let right_start = order.len().saturating_sub(MATRIX_ROWS);
            let sides =
                [0, right_start].map(|start| std::array::from_fn(|i| order[(start + i) % order.len()]));
            let pass = MatrixPass::new(sides, &row_sets);
            if pass.uncovered.len() < best.uncovered.len() {
                best = pass;
            }
            if best.uncovered.is_empty() {
                break;
            }
            random.shuffle(&mut order);
        }
        passes.push(std::array::from_fn(|lane| Lane {
            rows: best.sides.map(|side| side[lane / 4]),
            row_set: best.outputs[lane].map(|(row_set, _)| row_set),
            product: best.outputs[lane].map_or(0, |(_, product)| product),
            ..Lane::default()
        }));
        row_sets = best.uncovered;
    }
    passes
}

struct MatrixPass {
    sides: [[u8; MATRIX_ROWS]; 2],
    /// Lane `4 * i + j / 2` receives the product of left row i and right row j, as its number `j % 2`.
    outputs: [Option<(RowSet, u8)>; WARP_SIZE],
    uncovered: Vec<RowSet>,
}

impl MatrixPass {
    fn new(sides: [[u8; MATRIX_ROWS]; 2], row_sets: &[RowSet]) -> MatrixPass {
        // Bit 8 * i + j stands for the product of left row i and right row j.
        let (mut as_left, mut as_right) = ([0_u64; 32], [0_u64; 32]);
        for index in 0..MATRIX_ROWS {
            as_left[usize::from(sides[0][index])] |= 0xff << (8 * index);
            as_right[usize::from(sides[1][index])] |= 0x0101_0101_0101_0101 << index;
        }
        let get_products = |row_set: &RowSet| {
            let [upper, lower] = row_set.suffix_rows.map(usize::from);
            as_left[upper] & as_right[lower] | as_left[lower] & as_right[upper]
        };
        let mut pass = MatrixPass { sides, outputs: [None; WARP_SIZE], uncovered: Vec::new() };
        let mut available = u64::MAX;
        // Row sets without a choice go first.
        for has_choice in [false, true] {
            for row_set in
                row_sets.iter().filter(|row_set| (get_products(row_set).count_ones() > 1) == has_choice)
            {
                match (get_products(row_set) & available).lowest_one() {
                    Some(product) => {
                        pass.outputs[product as usize / 2] = Some((*row_set, product as u8 % 2));
                        available &= !(3 << (product & !1));
                    }
                    None => pass.uncovered.push(*row_set),
                }
            }
        }
        pass
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_row_set_is_counted_and_written_exactly_once() {
        let mut random = fastrand::Rng::with_seed(1);
        for _ in 0..300 {
            let all_pairs =
                HalfSet((1 << random.u32(2..=16)) - 1).pairs().map(|rows| rows.map(|row| row as u8));
            let row_set_count = random.usize(1..=70);
            let pairs = random.choose_multiple(all_pairs, row_set_count);
            let row_sets: Vec<_> =
                (0..).zip(pairs).map(|(index, suffix_rows)| RowSet { index, suffix_rows }).collect();

            for passes in [assign_to_word_lanes(&row_sets), assign_to_matrix_lanes(row_sets.clone())] {
                // How often each row set's word 15 is added to the table for column pair 27.
                let mut write_counts = vec![0; row_sets.len()];
                for lanes in &passes {
                    let outputs = assign_outputs(lanes).into_iter();
                    for output in outputs.filter(|output| output.first_pair == 27 % output.pair_step) {
                        for parity in (0..2).filter(|&parity| output.allowed_distances[parity] != 0) {
                            let source = usize::from(output.source_lanes[parity]);
                            let (lane, index) = (lanes[source], output.row_set as usize + parity);
                            let mut rows = lane.rows;
                            if lane.word_step == 0 {
                                rows[1] = lanes[4 * (source % 4 * 2 + usize::from(lane.product))].rows[1];
                                rows.sort_unstable();
                            }
                            assert_eq!(rows, row_sets[index].suffix_rows);
                            write_counts[index] += usize::from(lane.first_word == 15 % lane.word_step.max(1));
                        }
                    }
                }
                assert_eq!(write_counts, vec![1; row_sets.len()]);
            }
        }
    }
}
