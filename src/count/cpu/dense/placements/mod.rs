//! What the dense join works on: a quarter's placements, by row set and column set.

mod builder;
mod entries;
mod groups;

pub use groups::Placements;

use super::quarter::Quarter;
use crate::count::half_set::HalfSet;
use builder::Builder;
use fearless_simd::prelude::*;
use std::sync::OnceLock;

/// Every placement on a quarter this wide takes about 100 MB.
const WIDEST_STOCKED: usize = 10;
/// The stock is far larger than the cache, so a group is asked for so many turns before it is copied.
const GROUPS_AHEAD: usize = 4;

/// The placements of a narrow quarter, kept for all threads. Its groups are so small that finding
/// them again for each unit would cost as much as the joins.
pub struct Stock {
    width: usize,
    /// For each row set, on the quarter of even rows and even columns, a group for each column set.
    by_rows: Vec<OnceLock<Placements>>,
    /// Each column set's place among those of its size.
    group_of: Vec<u16>,
}

impl Stock {
    pub fn new(n: usize) -> Stock {
        let width = if n / 2 > WIDEST_STOCKED { 0 } else { n.div_ceil(2).min(WIDEST_STOCKED) };
        let mut seen = [0; WIDEST_STOCKED + 1];
        let place = |set: u32| {
            seen[HalfSet(set).len()] += 1;
            seen[HalfSet(set).len()] - 1
        };
        Stock {
            width,
            by_rows: (0..1 << width).map(|_| OnceLock::new()).collect(),
            group_of: (0..1 << width).map(place).collect(),
        }
    }
}

/// One thread's source of lists.
pub struct Lister<'a> {
    stock: &'a Stock,
    list: Placements,
    spare: Placements,
}

impl<'a> Lister<'a> {
    pub fn new(stock: &'a Stock) -> Self {
        Lister { stock, list: Placements::default(), spare: Placements::default() }
    }

    /// Hands `visit` the index and the placements of each row set of `quarter`.
    pub fn for_each<S: Simd>(
        &mut self,
        simd: S,
        quarter: &Quarter,
        mut visit: impl FnMut(usize, &Placements),
    ) {
        let is_stocked = |set: &HalfSet| set.0 >> self.stock.width == 0;
        let all_stocked =
            !quarter.is_constrained() && quarter.row_sets.iter().chain(quarter.column_sets).all(is_stocked);
        let builder = (!all_stocked).then(|| Builder::new(*quarter));
        for (index, &rows) in quarter.row_sets.iter().enumerate() {
            match &builder {
                Some(builder) => builder.build(simd, rows, &mut self.list, &mut self.spare),
                None => self.take_from_stock(simd, quarter, rows),
            }
            visit(index, &self.list);
        }
    }

    fn take_from_stock<S: Simd>(&mut self, simd: S, quarter: &Quarter, rows: HalfSet) {
        let base = Quarter { row_parity: 0, column_parity: 0, masks: None, ..*quarter };
        let stocked = self.stock.by_rows[rows.0 as usize].get_or_init(|| {
            let column_sets: Vec<_> = HalfSet::all(rows.len(), self.stock.width).collect();
            Builder::new(Quarter { column_sets: &column_sets, ..base }).build(
                simd,
                rows,
                &mut self.list,
                &mut self.spare,
            );
            self.list.trimmed()
        });
        // The other quarters differ by at most one in the numbers of their diagonals.
        let (from, to) = (base.first_diagonals(0), quarter.first_diagonals(0));
        let [up, down] = [[to, from], [from, to]]
            .map(|[high, low]| [0, 1].map(|kind| high[kind].saturating_sub(low[kind]) as u32));
        let group = |set: &HalfSet| stocked.group(self.stock.group_of[set.0 as usize].into());
        self.list.clear();
        simd.vectorize(
            #[inline(always)]
            || {
                for (index, set) in quarter.column_sets.iter().enumerate() {
                    if let Some(later) = quarter.column_sets.get(index + GROUPS_AHEAD) {
                        group(later).prefetch();
                    }
                    self.list.push_changed(
                        simd,
                        group(set),
                        #[inline(always)]
                        |[sums, differences, tags]| {
                            [sums << up[0] >> down[0], differences << up[1] >> down[1], tags]
                        },
                    );
                }
            },
        );
    }
}
