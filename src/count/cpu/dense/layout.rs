//! Which joins a tile needs, and where each cell finds its two counts.
//!
//! Sliding a colour's queens along the board does not change who attacks whom. So an even board
//! needs a count only for each **form**: a set of lines slid back until it starts at line 0. That
//! is a quarter to two fifths of the counts.
//!
//! A form starts with one of its two half-sets, which then lies on the even lines. The forms that
//! start with the same half are a product of two lists, which is what a join computes. On an odd
//! board, or one that is not empty, nothing slides, and the second half is always the even one. Both
//! colours then give the columns of a cell the same number.

use super::quarter::Quarter;
use crate::board::RowMasks;
use crate::count::half_set::HalfSet;
use crate::count::plan::families::{Family, FamilyTile, set_count, widths};
use std::ops::Range;

/// The counts for so many second halves of columns stand side by side, and are written at once.
pub const ROW_ALIGNMENT: usize = 16;
/// In [`FormOrder::ByFamily`], the counts for a family of first halves are padded to a multiple of this.
const FAMILY_ALIGNMENT: usize = 32;

/// How forms are numbered.
#[derive(Clone, Copy, PartialEq)]
enum FormOrder {
    /// By first half, then by second. For rows.
    Packed,
    /// By family of first halves, by first half, then by second. For columns that slide.
    ByFamily,
    /// By run of [`ROW_ALIGNMENT`] second halves, by first half, then by second. For other columns,
    /// as a join writes them in that order.
    ByRun,
}

/// For white and for black, the number of a form.
pub type FormPair = [u32; 2];

/// The forms whose even lines are the same half: each first half with each second half.
#[derive(Default)]
struct Product {
    halves: [Vec<HalfSet>; 2],
    /// Form `(i, j)` has number `offsets[0][i] + offsets[1][j]`.
    offsets: [Vec<u32>; 2],
}

/// One colour's forms along one direction.
#[derive(Default)]
pub struct SlidForms {
    /// By which half is the even one.
    products: [Product; 2],
    len: usize,
    /// In [`FormOrder::ByFamily`], the form numbers that each family of first halves leads to.
    pub by_family: Vec<Range<usize>>,
}

/// The rows or the columns of a tile.
pub struct AxisLayout {
    /// White, then black.
    pub forms: [SlidForms; 2],
    /// Each way to share the lines between the colours, by first family and then by second.
    pub splits: Vec<FormPair>,
}

/// Each colour has a table for each row form, with a count for each column form.
pub struct Layout {
    n: usize,
    masks: Option<RowMasks>,
    pub rows: AxisLayout,
    pub columns: AxisLayout,
}

/// Two quarters of one colour, and where the count for each two groups belongs.
pub struct QuarterPair<'a> {
    /// The quarter on the first columns, then the one on the second.
    pub quarters: [Quarter<'a>; 2],
    /// For each quarter, each row set's share of a group's offset.
    row_offsets: [Vec<usize>; 2],
    /// The same for column sets.
    column_offsets: [&'a [u32]; 2],
}

impl QuarterPair<'_> {
    /// The count for two groups stands in its colour's tables at the sum of their offsets.
    #[inline(always)]
    pub fn offset(&self, quarter: usize, row_set: usize, column_set: usize) -> usize {
        self.row_offsets[quarter][row_set] + self.column_offsets[quarter][column_set] as usize
    }
}

impl Layout {
    pub fn new(tile: &FamilyTile) -> Layout {
        let column_order = if tile.slides() { FormOrder::ByFamily } else { FormOrder::ByRun };
        Layout {
            n: tile.n,
            masks: tile.masks.copied(),
            rows: AxisLayout::new(tile, tile.rows.map(std::slice::from_ref), FormOrder::Packed),
            columns: AxisLayout::new(tile, tile.columns, column_order),
        }
    }

    /// The size of all of a colour's tables together.
    pub fn counts(&self, colour: usize) -> usize {
        self.rows.forms[colour].len() * self.columns.forms[colour].len()
    }

    /// The column splits of one `family` of first columns, in runs that each have one weight.
    pub fn equal_weight_runs(&self, tile: &FamilyTile, family: usize) -> Vec<(&[FormPair], u32)> {
        let [firsts, seconds] = tile.columns;
        let weight = |second: &Family| tile.weight([&firsts[family], second]);
        let splits = |firsts, seconds| set_count(firsts) * set_count(seconds) * tile.first_parities().len();
        let mut rest = &self.columns.splits[splits(&firsts[..family], seconds)..];
        let run = |alike| {
            let run;
            (run, rest) = rest.split_at(splits(&firsts[family..=family], alike));
            (run, weight(&alike[0]))
        };
        seconds.chunk_by(|left, right| weight(left) == weight(right)).map(run).collect()
    }

    /// The joins that fill a colour's tables. White's first rows go with its first columns, and
    /// black's with its second.
    pub fn joins(&self, colour: usize) -> impl Iterator<Item = QuarterPair<'_>> {
        let table_len = self.columns.forms[colour].len();
        let joins = [[0, 0], [0, 1], [1, 0], [1, 1]].map(|[even_rows, even_columns]| {
            let rows = &self.rows.forms[colour].products[even_rows];
            let columns = &self.columns.forms[colour].products[even_columns];
            QuarterPair {
                quarters: [0, 1].map(|half| Quarter {
                    n: self.n,
                    masks: self.masks.as_ref(),
                    row_parity: half ^ colour ^ even_rows,
                    column_parity: half ^ even_columns,
                    row_sets: &rows.halves[half ^ colour],
                    column_sets: &columns.halves[half],
                }),
                row_offsets: [0, 1].map(|half| {
                    rows.offsets[half ^ colour].iter().map(|&form| form as usize * table_len).collect()
                }),
                column_offsets: columns.offsets.each_ref().map(Vec::as_slice),
            }
        });
        joins.into_iter().filter(|join| join.quarters.iter().all(|quarter| quarter.groups() > 0))
    }
}

impl AxisLayout {
    fn new(tile: &FamilyTile, families: [&[Family]; 2], order: FormOrder) -> AxisLayout {
        let (widths, slides) = (widths(tile.n), tile.slides());
        let mut splits =
            vec![[0; 2]; set_count(families[0]) * set_count(families[1]) * tile.first_parities().len()];
        let forms = [0, 1].map(|colour| {
            // The families name white's lines; black has the others.
            let own = |half: usize, family: &Family| -> Vec<_> {
                family
                    .sets
                    .iter()
                    .map(|&set| if colour == 0 { set } else { set.complement(widths[half]) })
                    .collect()
            };
            let firsts: Vec<_> = families[0].iter().map(|family| own(0, family)).collect();
            let seconds: Vec<_> = families[1].iter().flat_map(|family| own(1, family)).collect();
            // Equally spread sets have about equally many placements, which keeps lanes full. Where
            // nothing slides, the colour with fewer queens keeps to the order of the other.
            let follows = !slides && colour == usize::from(2 * families[1][0].sets[0].len() >= widths[1]);
            let mut by_spread = seconds.clone();
            by_spread
                .sort_by_cached_key(|set| if follows { set.complement(widths[1]) } else { *set }.spread());
            let forms = SlidForms::new(&firsts, &by_spread, slides, order);
            let shares = forms.products.each_ref().map(|product| product.shares(widths[1]));
            let mut numbers = splits.iter_mut().map(|split| &mut split[colour]);
            for family in &firsts {
                for &second in &seconds {
                    for &parity in tile.first_parities() {
                        for (&first, number) in family.iter().zip(&mut numbers) {
                            let (even, [first, second]) = if slides {
                                slid_back([first, second], parity as usize)
                            } else {
                                (1, [first, second])
                            };
                            *number = shares[even][0][first.0 as usize] + shares[even][1][second.0 as usize];
                        }
                    }
                }
            }
            forms
        });
        AxisLayout { forms, splits }
    }
}

impl SlidForms {
    fn new(
        first_families: &[Vec<HalfSet>],
        seconds: &[HalfSet],
        slides: bool,
        order: FormOrder,
    ) -> SlidForms {
        let belongs = |even: usize, half: usize, set: &HalfSet| {
            if slides { half != even || set.0 & 1 == 1 } else { even == 1 }
        };
        let mut forms = SlidForms::default();
        for (even, Product { halves, .. }) in forms.products.iter_mut().enumerate() {
            halves[0] =
                first_families.iter().flatten().copied().filter(|set| belongs(even, 0, set)).collect();
            halves[1] = seconds.iter().copied().filter(|set| belongs(even, 1, set)).collect();
        }
        match order {
            FormOrder::Packed => forms.products.iter_mut().for_each(|product| product.pack(&mut forms.len)),
            FormOrder::ByRun => forms.len = forms.products[1].number_by_run(),
            FormOrder::ByFamily => {
                forms
                    .products
                    .iter_mut()
                    .for_each(|product| product.offsets[1] = (0..product.halves[1].len() as u32).collect());
                for family in first_families {
                    let start = forms.len;
                    for (even, product) in forms.products.iter_mut().enumerate() {
                        for _ in family.iter().filter(|set| belongs(even, 0, set)) {
                            product.offsets[0].push(forms.len as u32);
                            forms.len += product.halves[1].len().next_multiple_of(ROW_ALIGNMENT);
                        }
                    }
                    forms.len = forms.len.next_multiple_of(FAMILY_ALIGNMENT);
                    forms.by_family.push(start..forms.len);
                }
            }
        }
        forms
    }

    pub fn len(&self) -> usize {
        self.len
    }
}

impl Product {
    /// Numbers the forms from `next` on.
    fn pack(&mut self, next: &mut usize) {
        let [firsts, seconds] = self.halves.each_ref().map(Vec::len);
        self.offsets = [
            (0..firsts).map(|first| (*next + first * seconds) as u32).collect(),
            (0..seconds as u32).collect(),
        ];
        *next += firsts * seconds;
    }

    /// Returns how many numbers that takes.
    fn number_by_run(&mut self) -> usize {
        let [firsts, seconds] = self.halves.each_ref().map(Vec::len);
        let run_len = firsts * ROW_ALIGNMENT;
        self.offsets = [
            (0..firsts).map(|first| (first * ROW_ALIGNMENT) as u32).collect(),
            (0..seconds)
                .map(|second| (second / ROW_ALIGNMENT * run_len + second % ROW_ALIGNMENT) as u32)
                .collect(),
        ];
        seconds.div_ceil(ROW_ALIGNMENT) * run_len
    }

    /// For each half and each set, its share of a form's number.
    fn shares(&self, width: usize) -> [Vec<u32>; 2] {
        [0, 1].map(|half| {
            let mut shares = vec![0; 1 << width];
            self.halves[half]
                .iter()
                .zip(&self.offsets[half])
                .for_each(|(set, &offset)| shares[set.0 as usize] = offset);
            shares
        })
    }
}

/// Which half starts the form of `halves`, whose first lies on the lines of `parity`, and that form.
#[inline]
fn slid_back(halves: [HalfSet; 2], parity: usize) -> (usize, [HalfSet; 2]) {
    let parities = [parity as u32, 1 - parity as u32];
    let starts = [0, 1].map(|half| 2 * halves[half].0.trailing_zeros() + parities[half]);
    let start = starts[0].min(starts[1]);
    let slid = [0, 1].map(|half| HalfSet(halves[half].0 >> ((start + 1 - parities[half]) / 2)));
    (usize::from(starts[1] < starts[0]), slid)
}
