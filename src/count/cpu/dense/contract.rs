//! Multiplies each cell's two counts and sums the products.
//!
//! Where nothing slides, a cell has the same place in white's table as in black's. Otherwise,
//! neighbouring column splits find their counts all over a table, but at the same places in every
//! table. So there a vector holds one count from the tables of each of many row splits.

use super::layout::{FormPair, Layout};
use crate::common::simd::prefetch;
use crate::count::cpu::transpose;
use crate::count::plan::families::FamilyTile;
use fearless_simd::prelude::*;

/// How far ahead to prefetch. Each lane reads another table, and the processor cannot follow so many.
const AHEAD: usize = 128;

/// The largest count that is multiplied rightly, as signed products are faster.
pub const MOST_COUNT: u16 = i16::MAX as u16;
/// So many products of such counts can be added up in 32 bits, which is faster than in 64.
const PRODUCTS_IN_32_BITS: usize = (u32::MAX / (MOST_COUNT as u32).pow(2)) as usize;

pub struct Contraction<S: Simd> {
    simd: S,
    /// For each colour and each form of one family of columns, a lane for each row split.
    by_form: [Vec<S::u16s>; 2],
    /// For each form of columns that do not slide, the products of all row splits.
    sums: Vec<u64>,
}

impl<S: Simd> Contraction<S> {
    pub fn new(simd: S) -> Self {
        Contraction { simd, by_form: [Vec::new(), Vec::new()], sums: Vec::new() }
    }

    /// No count in the `tables` may be above [`MOST_COUNT`].
    pub fn subtotal(&mut self, tile: &FamilyTile, layout: &Layout, tables: [&[u16]; 2]) -> u128 {
        let families = 0..tile.columns[0].len();
        if tile.slides() {
            return families.map(|family| self.slid_subtotal(tile, layout, tables, family)).sum();
        }
        self.sum_in_place(layout, tables);
        let runs = families.flat_map(|family| layout.equal_weight_runs(tile, family));
        let sum = |splits: &[FormPair]| splits.iter().map(|split| self.sums[split[0] as usize]).sum::<u64>();
        runs.map(|(splits, weight)| u128::from(weight) * u128::from(sum(splits))).sum()
    }

    #[inline(never)]
    fn sum_in_place(&mut self, layout: &Layout, tables: [&[u16]; 2]) {
        let len = layout.columns.forms[0].len();
        self.sums.clear();
        self.sums.resize(len, 0);
        let (sums, zeros) = (&mut self.sums[..len], vec![0; len]);
        self.simd.vectorize(
            #[inline(always)]
            move || {
                for splits in layout.rows.splits.chunks(PRODUCTS_IN_32_BITS) {
                    let mut counts = [[&zeros[..len]; 2]; PRODUCTS_IN_32_BITS];
                    for (counts, split) in counts.iter_mut().zip(splits) {
                        *counts = [0, 1].map(|colour| &tables[colour][split[colour] as usize * len..][..len]);
                    }
                    for (form, sum) in sums.iter_mut().enumerate() {
                        let product =
                            |[white, black]: &[&[u16]; 2]| u32::from(white[form]) * u32::from(black[form]);
                        *sum += u64::from(counts.iter().map(product).sum::<u32>());
                    }
                }
            },
        );
    }

    /// That of the cells of one `family` of first columns.
    #[inline(never)]
    fn slid_subtotal(
        &mut self,
        tile: &FamilyTile,
        layout: &Layout,
        tables: [&[u16]; 2],
        family: usize,
    ) -> u128 {
        let simd = self.simd;
        simd.vectorize(
            #[inline(always)]
            move || {
                let runs = layout.equal_weight_runs(tile, family);
                let firsts = [0, 1].map(|colour| layout.columns.forms[colour].by_family[family].start);
                let mut subtotal = 0;
                for row_splits in layout.rows.splits.chunks(S::u16s::LEN) {
                    for (colour, tables) in tables.into_iter().enumerate() {
                        self.gather(layout, tables, colour, family, row_splits);
                    }
                    let [whites, blacks] = [&self.by_form[0][..], &self.by_form[1][..]];
                    let live = S::u16s::from_fn(simd, |lane| if lane < row_splits.len() { !0 } else { 0 });
                    for &(column_splits, weight) in &runs {
                        let mut sums = S::u64s::splat(simd, 0);
                        for &[white, black] in column_splits {
                            let (white, black) = (
                                whites[white as usize - firsts[0]] & live,
                                blacks[black as usize - firsts[1]],
                            );
                            let products = white.cast_signed().pairwise_dot_product(black.cast_signed());
                            sums += products.cast_unsigned().pairwise_widening_add();
                        }
                        subtotal += u128::from(weight) * u128::from(sums.reduce_sum());
                    }
                }
                subtotal
            },
        )
    }

    #[inline(always)]
    fn gather(
        &mut self,
        layout: &Layout,
        tables: &[u16],
        colour: usize,
        family: usize,
        row_splits: &[FormPair],
    ) {
        let (simd, lanes) = (self.simd, S::u16s::LEN);
        let (forms, by_form) = (&layout.columns.forms[colour], &mut self.by_form[colour]);
        let numbers = forms.by_family[family].clone();
        // Spare lanes repeat the last split.
        let starts: [usize; 32] = std::array::from_fn(|lane| {
            row_splits[lane.min(row_splits.len() - 1)][colour] as usize * forms.len()
        });
        if by_form.len() < numbers.len() {
            by_form.resize(numbers.len(), S::u16s::splat(simd, 0));
        }
        for (first, by_form) in numbers.step_by(lanes).zip(by_form.chunks_exact_mut(lanes)) {
            transpose::square(
                #[inline(always)]
                |lane| {
                    prefetch(tables, starts[lane] + first + AHEAD);
                    S::u16s::from_slice(simd, &tables[starts[lane] + first..][..lanes])
                },
                #[inline(always)]
                |form, counts| by_form[form] = counts,
            );
        }
    }
}
