//! Lists the peaceful placements on a base.
//!
//! They are grown as [cores](super::cores) are, with a list for each set of the base's columns. That
//! holds all partial placements at once, so a large base has its first rows filled by backtracking.

use super::cores::{Cores, Growth};
use crate::common::simd::dispatch;
use crate::common::{Result, memory};
use crate::count::forms::Layer;
use crate::count::half_set::HalfSet;
use fearless_simd::Level;
use std::sync::LazyLock;

const MOST_GROWN_ROWS: usize = 8;

/// For each number of columns, all sets of them.
static LAYERS: LazyLock<[Vec<Layer>; MOST_GROWN_ROWS + 1]> =
    LazyLock::new(|| std::array::from_fn(Layer::of_all_sets));

pub struct BaseLister {
    level: Level,
    grown: Cores,
    parents: Cores,
    placements: Vec<[u32; 2]>,
}

impl BaseLister {
    pub fn new(level: Level) -> BaseLister {
        BaseLister { level, grown: Cores::default(), parents: Cores::default(), placements: Vec::new() }
    }

    /// The sums and the differences of each placement. `get_square` gives those of a row and a column.
    pub fn list(
        &mut self,
        get_square: impl Fn(usize, usize) -> [u32; 2],
        rows: HalfSet,
        columns: HalfSet,
    ) -> Result<&[[u32; 2]]> {
        self.placements.clear();
        self.backtrack(&get_square, rows, columns, [0; 2])?;
        Ok(&self.placements)
    }

    fn backtrack(
        &mut self,
        get_square: &impl Fn(usize, usize) -> [u32; 2],
        rows: HalfSet,
        columns: HalfSet,
        used: [u32; 2],
    ) -> Result<()> {
        if rows.len() <= MOST_GROWN_ROWS {
            return self.grow(get_square, rows, columns, used);
        }
        let row = rows.0.trailing_zeros() as usize;
        for column in columns.members() {
            let [sum, difference] = get_square(row, column);
            if used[0] & sum | used[1] & difference == 0 {
                let used = [used[0] | sum, used[1] | difference];
                self.backtrack(get_square, rows.without(row), columns.without(column), used)?;
            }
        }
        Ok(())
    }

    fn grow(
        &mut self,
        get_square: &impl Fn(usize, usize) -> [u32; 2],
        rows: HalfSet,
        columns: HalfSet,
        used: [u32; 2],
    ) -> Result<()> {
        self.grown.set(&[used])?;
        let (mut squares, no_spreads) = ([[0; 2]; 32], &[0; 1 << MOST_GROWN_ROWS]);
        for (row, layer) in rows.members().zip(&LAYERS[columns.len()][1..]) {
            // A layer's column `i` is the `i`-th of these columns.
            for (square, column) in squares.iter_mut().zip(columns.members()) {
                *square = get_square(row, column);
            }
            let growth =
                Growth { layer, widest: &no_spreads[..layer.sets.len()], least_spread: 0, squares: &squares };
            std::mem::swap(&mut self.grown, &mut self.parents);
            dispatch!(self.level, simd => self.grown.grow_all(simd, &self.parents, &growth))?;
        }
        memory::reserve(&mut self.placements, self.grown.len())?;
        self.placements.extend(self.grown.without_filler());
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::common::InstructionSet;
    use crate::count::forms::{Frame, RowForms, column_runs};
    use crate::count::lines::Colour;
    use crate::count::plan::Plan;
    use crate::count::testing::{levels, random_tile};

    fn by_backtracking(frame: &Frame, rows: HalfSet, columns: HalfSet, used: [u32; 2]) -> Vec<[u32; 2]> {
        let Some(row) = rows.members().next() else { return vec![used] };
        let squares = columns.members().map(|column| (column, frame.base_square(row, column)));
        let free = squares.filter(|(_, square)| square[0].is_power_of_two());
        free.filter(|(_, square)| used[0] & square[0] == 0 && used[1] & square[1] == 0)
            .flat_map(|(column, square)| {
                let used = [used[0] | square[0], used[1] | square[1]];
                by_backtracking(frame, rows.without(row), columns.without(column), used)
            })
            .collect()
    }

    #[test]
    fn bases_of_every_size_equal_backtracking_at_every_vector_width() {
        let mut random = fastrand::Rng::with_seed(1);
        let masks = std::array::from_fn(|_| (random.u32(..) | random.u32(..) | random.u32(..)) >> 7);
        let mut sizes = Vec::new();
        for plan in [None, Some(masks)].map(|masks| Plan::of_board(25, masks, 0)) {
            for (_, units) in levels(&plan) {
                let tile = random_tile(&plan, &units, &mut random);
                for colour in Colour::BOTH {
                    let (forms, run) = (RowForms::new(&tile, colour), &column_runs(&tile, colour, 1)[0]);
                    let (frame, rows) = (Frame::new(tile.masks.as_ref(), &forms, run), forms.bases[0].rows);
                    let mut expected = by_backtracking(&frame, rows, run.base, [0; 2]);
                    expected.sort_unstable();
                    for set in InstructionSet::available() {
                        let mut lister = BaseLister::new(set.level().unwrap());
                        let mut found = lister
                            .list(|row, column| frame.base_square(row, column), rows, run.base)
                            .unwrap()
                            .to_vec();
                        found.sort_unstable();
                        assert!(found == expected, "{} queens, {set}", rows.len());
                    }
                    sizes.extend((!expected.is_empty()).then_some(rows.len()));
                }
            }
        }
        assert!((3..=MOST_GROWN_ROWS + 2).all(|size| sizes.contains(&size)), "{sizes:?}");
    }
}
