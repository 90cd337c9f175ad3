//! Lists of **cores**: peaceful placements on a base and on some rows of a hub.
//!
//! There is a list for each set of columns that those rows use. With one more row, a set's list is
//! made of its parents' lists: for each of its columns, the cores of the set without that column that
//! leave the new square free. So where backtracking branches, this only filters vectors.

use crate::common::simd::{CacheLine, count, packed};
use crate::common::{Result, memory};
use crate::count::forms::Layer;
use fearless_simd::prelude::*;
use std::ops::Range;

/// No vector has more lanes than this.
const WIDEST: usize = size_of::<CacheLine>() / size_of::<u32>();
/// Lists are filled up to whole vectors with this, a core that uses every diagonal.
const FILLER: u32 = u32::MAX;

/// Lists, one after the other. A core is the sums and the differences that it uses, a bit for each.
#[derive(Default)]
pub struct Cores {
    /// The sums, then the differences.
    lines: [Vec<CacheLine>; 2],
    /// Where each list starts, and where the last one ends. All are multiples of the vector's length.
    bounds: Vec<u32>,
    longest: usize,
}

/// One more row for the cores.
pub struct Growth<'a> {
    /// The column sets with that row.
    pub layer: &'a Layer,
    /// For each of them, the greatest spread that it leads to. Those below `least_spread` are left out.
    pub widest: &'a [u32],
    pub least_spread: u32,
    /// The diagonals of the row's square in each column.
    pub squares: &'a [[u32; 2]; 32],
}

impl Cores {
    pub fn lists(&self) -> usize {
        self.bounds.len() - 1
    }

    /// The cores of all lists, and their filler.
    pub fn len(&self) -> usize {
        self.bounds[self.lists()] as usize
    }

    #[inline(always)]
    pub fn list(&self, index: usize) -> Range<usize> {
        self.bounds[index] as usize..self.bounds[index + 1] as usize
    }

    /// The sums and the differences of all lists.
    #[inline(always)]
    pub fn masks(&self) -> [&[u32]; 2] {
        self.room().map(|masks| &masks[..self.len()])
    }

    pub fn without_filler(&self) -> impl Iterator<Item = [u32; 2]> {
        let [sums, differences] = self.masks();
        sums.iter()
            .zip(differences)
            .map(|(&sums, &differences)| [sums, differences])
            .filter(|core| core[0] != FILLER)
    }

    /// Starts afresh with one list.
    pub fn set(&mut self, cores: &[[u32; 2]]) -> Result<()> {
        self.make_room(cores.len())?;
        let [sums, differences] = self.room_mut();
        for (at, core) in cores.iter().enumerate() {
            [sums[at], differences[at]] = *core;
        }
        self.fill_from(cores.len());
        self.longest = cores.len().next_multiple_of(WIDEST);
        self.bounds.splice(.., [0, self.longest as u32]);
        Ok(())
    }

    /// Starts afresh with a list for each set of a layer. `parents` has the layer before.
    #[inline(never)]
    pub fn grow_all<S: Simd>(&mut self, simd: S, parents: &Cores, growth: &Growth) -> Result<()> {
        // A parent of at least one vector saves its children a branch that is hard to predict.
        let filled = |len: usize| len.max(1).next_multiple_of(S::u32s::LEN);
        simd.vectorize(
            #[inline(always)]
            || self.grow(simd, parents, growth, 0, usize::MAX, filled),
        )
    }

    /// The same for the sets from `first` on, until there are `enough` cores. These have no children.
    #[inline(never)]
    pub fn grow_some<S: Simd>(
        &mut self,
        simd: S,
        parents: &Cores,
        growth: &Growth,
        first: usize,
        enough: usize,
    ) -> Result<()> {
        let filled = |len: usize| len.next_multiple_of(super::slices::step::<S>());
        simd.vectorize(
            #[inline(always)]
            || self.grow(simd, parents, growth, first, enough, filled),
        )
    }

    #[inline(always)]
    fn grow<S: Simd>(
        &mut self,
        simd: S,
        parents: &Cores,
        growth: &Growth,
        first: usize,
        enough: usize,
        filled: impl Fn(usize) -> usize,
    ) -> Result<()> {
        let (mut start, mut longest) = (0, 0);
        let most = parents.longest * growth.layer.size;
        self.bounds.splice(.., [0]);
        for (set, &widest) in (first..).zip(&growth.widest[first..]) {
            if widest >= growth.least_spread {
                self.make_room(start + most)?;
                let (from, bounds) = (parents.room(), &parents.bounds[..]);
                let (mut to, mut end) = (self.room_mut(), start);
                for parent in growth.layer.parents(set) {
                    let [list_start, list_end] =
                        [0, 1].map(|side| bounds[usize::from(parent.index) + side] as usize);
                    let square = growth.squares[usize::from(parent.column) % 32];
                    // SAFETY: a list is whole vectors, and room for one more was made behind it. The
                    // parents add no more than `most` cores, and `make_room` allows a vector beyond that.
                    end = unsafe { filter(simd, from, list_start..list_end, square, &mut to, end) };
                }
                self.fill_from(end);
                let len = filled(end - start);
                (start, longest) = (start + len, longest.max(len));
            }
            self.bounds.push(start as u32);
            if start >= enough {
                break;
            }
        }
        self.longest = longest;
        Ok(())
    }

    #[inline(always)]
    fn fill_from(&mut self, end: usize) {
        for masks in self.room_mut() {
            masks[end..end + WIDEST].fill(FILLER);
        }
    }

    #[inline(always)]
    fn room(&self) -> [&[u32]; 2] {
        [bytemuck::cast_slice(&self.lines[0]), bytemuck::cast_slice(&self.lines[1])]
    }

    #[inline(always)]
    fn room_mut(&mut self) -> [&mut [u32]; 2] {
        let [sums, differences] = &mut self.lines;
        [bytemuck::cast_slice_mut(sums), bytemuck::cast_slice_mut(differences)]
    }

    /// Makes sure that a vector can be written at any index up to `end`.
    #[inline(always)]
    fn make_room(&mut self, end: usize) -> Result<()> {
        if end + WIDEST <= self.room()[1].len() { Ok(()) } else { self.enlarge(end + end / 8 + 1024) }
    }

    #[cold]
    fn enlarge(&mut self, len: usize) -> Result<()> {
        for lines in &mut self.lines {
            let more = len.div_ceil(WIDEST).saturating_sub(lines.len());
            memory::reserve(lines, more)?;
            lines.resize(lines.len() + more, CacheLine::default());
        }
        Ok(())
    }
}

/// Adds a queen on `square` to those of a `list` of cores that leave it free, and writes them from `end`
/// on. Returns where they end. The list must not be empty.
///
/// # Safety
///
/// `from` must have a vector at the list's start and at each further vector's length within the list.
/// `to` must have room from `end` on for the list and one more vector. Bounds checks add 5 to 7% to
/// the time of a whole count up to n = 26.
#[inline(always)]
unsafe fn filter<S: Simd>(
    simd: S,
    from: [&[u32]; 2],
    list: Range<usize>,
    square: [u32; 2],
    to: &mut [&mut [u32]; 2],
    mut end: usize,
) -> usize {
    let lanes = S::u32s::LEN;
    debug_assert!(!list.is_empty() && list.len().is_multiple_of(lanes));
    let (sum, difference) = (S::u32s::splat(simd, square[0]), S::u32s::splat(simd, square[1]));
    let mut at = list.start;
    loop {
        // SAFETY: the caller's promises, as `end` rises no faster than `at`.
        unsafe {
            let sums = S::u32s::from_slice(simd, from[0].get_unchecked(at..at + lanes));
            let differences = S::u32s::from_slice(simd, from[1].get_unchecked(at..at + lanes));
            let kept = (sums & sum | differences & difference).simd_eq(0);
            packed(sums | sum, kept).store_slice(to[0].get_unchecked_mut(end..end + lanes));
            packed(differences | difference, kept).store_slice(to[1].get_unchecked_mut(end..end + lanes));
            (at, end) = (at + lanes, end + count(kept));
        }
        if at >= list.end {
            return end;
        }
    }
}
