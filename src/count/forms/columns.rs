//! One colour's column forms, and the smaller column sets that lead to them.

use super::Slid;
use super::given::Given;
use crate::count::half_set::{HalfSet, spread};
use crate::count::lines::Colour;
use crate::count::tile::Tile;
use std::ops::Range;

/// Each window adds about half as many forms as the first has, and forms are numbered in 16 bits.
pub const MOST_WINDOWS: usize = 6;

/// Neighbouring first columns of a tile that give one colour the same base, and so one table.
///
/// Each sees the star side through a **window**: the second columns, moved up by 0, 1, 2 ...
pub struct ColumnRun {
    /// Indices of the tile's first columns.
    pub firsts: Range<usize>,
    /// The window of each of them.
    pub window_of: Vec<usize>,
    pub windows: usize,
    pub base: HalfSet,
    /// The star side's column `i` is line `2 * (i - lead) + 1`.
    pub lead: usize,
    /// The column of the board that became column 0, if nothing slides.
    pub origin: usize,
}

/// Cuts a tile's first columns into runs of at most so many windows.
pub fn column_runs(tile: &Tile, colour: Colour, most_windows: usize) -> Vec<ColumnRun> {
    let slid = |first: usize| {
        Slid::new(tile.columns_of(colour, tile.first_columns[first].0, HalfSet(0)), tile.masks.is_none())
    };
    let (mut runs, mut start) = (Vec::new(), 0);
    while start < tile.first_columns.len() {
        let Slid { origin, base, lead } = slid(start);
        let (mut least, mut most, mut end) = (lead, lead, start + 1);
        while let Some(next) = (end < tile.first_columns.len()).then(|| slid(end))
            && next.base == base
            && (tile.masks.is_none() || next.origin == origin)
            && most.max(next.lead) - least.min(next.lead) < most_windows
        {
            (least, most, end) = (least.min(next.lead), most.max(next.lead), end + 1);
        }
        let window_of = (start..end).map(|first| most - slid(first).lead).collect();
        runs.push(ColumnRun {
            firsts: start..end,
            window_of,
            windows: most - least + 1,
            base,
            lead: most,
            origin,
        });
        start = end;
    }
    runs
}

/// All that a [`ColumnForms`] depends on.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct ColumnSpec {
    /// The extension's columns for each second column set of the tile, without those of given queens.
    seconds: Vec<HalfSet>,
    width: usize,
    windows: usize,
}

impl ColumnSpec {
    pub fn new(tile: &Tile, colour: Colour, windows: usize) -> ColumnSpec {
        let (first, given) = (tile.first_columns[0].0, Given::new(tile, colour).columns);
        let get_columns = |&(set, _): &_| tile.columns_of(colour, first, set).star.set.less(given);
        let seconds = tile.second_columns.iter().map(get_columns).collect();
        ColumnSpec { seconds, width: (!first.parity).width(tile.n) + windows - 1, windows }
    }
}

/// The star side's column sets in any of some windows.
pub struct ColumnForms {
    /// In numeric order. A form's number is its index here.
    pub sets: Vec<HalfSet>,
    /// For each window, the form of each of the tile's second columns.
    pub form_of: Vec<Vec<u16>>,
    /// The subsets with no column, with one, and so on up to two short of a form.
    pub layers: Vec<Layer>,
    /// For each set of the last layer, where its forks end.
    fork_ends: Vec<u32>,
    /// For each of them, the columns of its forks.
    pub open: Vec<HalfSet>,
    forks: Vec<Fork>,
}

/// Column sets of one size, in numeric order.
pub struct Layer {
    pub sets: Vec<HalfSet>,
    pub size: usize,
    parents: Vec<Parent>,
}

/// A set without one of its columns.
#[derive(Clone, Copy)]
pub struct Parent {
    /// In the layer before.
    pub index: u16,
    pub column: u8,
}

impl Layer {
    /// The `index` must have numbered the sets with one column fewer.
    fn new(size: usize, sets: Vec<HalfSet>, index: &Index) -> Layer {
        let mut parents = Vec::with_capacity(sets.len() * size);
        for set in &sets {
            parents.extend(
                set.members()
                    .map(|column| Parent { index: index.of(set.without(column)), column: column as u8 }),
            );
        }
        Layer { parents, sets, size }
    }

    /// The layers of every set of so many columns, from the empty one to the full one.
    pub fn of_all_sets(width: usize) -> Vec<Layer> {
        let mut index = Index(vec![0; 1 << width]);
        (0..=width).map(|size| Layer::new(size, index.number(HalfSet::all(size, width)), &index)).collect()
    }

    /// For each column of a set, the index in the layer before of the set without it.
    #[inline(always)]
    pub fn parents(&self, index: usize) -> &[Parent] {
        &self.parents[index * self.size..][..self.size]
    }
}

/// Two ways to make a form of a set that is two columns short: with the `shared` column and either
/// of the `others`. They are taken together so that the shared column is loaded once.
#[derive(Clone, Copy)]
pub struct Fork {
    pub shared: u8,
    /// If there is only one way, the second is the shared column, with the first's form.
    pub others: [u8; 2],
    /// How far each is from the shared column.
    pub apart: [u8; 2],
    pub forms: [u16; 2],
}

impl ColumnForms {
    /// The star side must have two queens or more.
    pub fn new(tile: &Tile, colour: Colour, windows: usize) -> ColumnForms {
        ColumnForms::from_spec(&ColumnSpec::new(tile, colour, windows))
    }

    pub fn from_spec(&ColumnSpec { ref seconds, width, windows }: &ColumnSpec) -> ColumnForms {
        let in_window = |window: usize| seconds.iter().map(move |set| HalfSet(set.0 << window));
        let mut index = Index(vec![0; 1 << width]);
        let sets = index.number((0..windows).flat_map(in_window));
        let form_of =
            (0..windows).map(|window| in_window(window).map(|set| index.of(set)).collect()).collect();

        let mut subsets = |sets: &[HalfSet]| {
            index.number(sets.iter().flat_map(|&set| set.members().map(move |column| set.without(column))))
        };
        let mut by_size = vec![subsets(&sets)];
        for _ in 1..seconds[0].len() {
            by_size.push(subsets(&by_size[by_size.len() - 1]));
        }
        let layer = |(size, sets)| Layer::new(size, sets, &index);
        let layers: Vec<_> = by_size.into_iter().skip(1).rev().enumerate().map(layer).collect();

        let (mut forks, mut fork_ends, mut open) = (Vec::new(), Vec::new(), Vec::new());
        for &set in &layers[layers.len() - 1].sets {
            open.push(add_forks(set, set.complement(width), &index, &mut forks));
            fork_ends.push(forks.len() as u32);
        }
        ColumnForms { sets, form_of, layers, fork_ends, open, forks }
    }

    /// The ways to finish a set of the last layer.
    #[inline(always)]
    pub fn forks(&self, index: usize) -> &[Fork] {
        let start = index.checked_sub(1).map_or(0, |before| self.fork_ends[before]);
        &self.forks[start as usize..self.fork_ends[index] as usize]
    }

    /// For each layer and set, the greatest spread of any form that it leads to, with the base of `run`.
    pub fn widest(&self, run: &ColumnRun) -> Vec<Vec<u32>> {
        let base = run.base.members().map(|column| 2 * (column + run.lead));
        let lines = |set: &HalfSet| base.clone().chain(set.members().map(|column| 2 * column + 1));
        let of_forms: Vec<_> = self.sets.iter().map(|set| spread(lines(set)) as u32).collect();
        let mut widest: Vec<_> = self.layers.iter().map(|layer| vec![0; layer.sets.len()]).collect();
        for (index, widest) in widest[self.layers.len() - 1].iter_mut().enumerate() {
            *widest = self
                .forks(index)
                .iter()
                .flat_map(|fork| fork.forms)
                .map(|form| of_forms[usize::from(form)])
                .fold(0, u32::max);
        }
        for size in (1..self.layers.len()).rev() {
            let (smaller, larger) = widest.split_at_mut(size);
            for (index, &spread) in larger[0].iter().enumerate() {
                for &parent in self.layers[size].parents(index) {
                    let parent = &mut smaller[size - 1][usize::from(parent.index)];
                    *parent = spread.max(*parent);
                }
            }
        }
        widest
    }
}

/// Adds a fork for each two ways to finish `set` with two `free` columns. Returns the columns that they have.
fn add_forks(set: HalfSet, free: HalfSet, index: &Index, forks: &mut Vec<Fork>) -> HalfSet {
    let (mut partners, mut open) = ([HalfSet(0); 32], HalfSet(0));
    for shared in free.members() {
        let later = HalfSet(free.0 & !1 << shared).members();
        let later =
            later.fold(0, |all, other| all | u32::from(index.has(set.with(shared).with(other))) << other);
        let mut others = HalfSet(partners[shared].0 | later);
        // An odd one out can still be half of a later column's fork.
        if let Some(next) = HalfSet(later).members().next().filter(|_| others.len() % 2 == 1) {
            (others, partners[next]) = (others.without(next), partners[next].with(shared));
        }
        let mut members = others.members();
        while let Some(first) = members.next() {
            let second = members.next();
            let forms = [first, second.unwrap_or(first)].map(|other| index.of(set.with(shared).with(other)));
            let others = [first, second.unwrap_or(shared)];
            let apart = others.map(|other| other.abs_diff(shared) as u8);
            forks.push(Fork { shared: shared as u8, others: others.map(|other| other as u8), apart, forms });
            open = open.with(shared).with(others[0]).with(others[1]);
        }
    }
    open
}

/// For each set that has been numbered, one more than its index among those of its size.
struct Index(Vec<u16>);

impl Index {
    /// Numbers `sets` of one new size, which may repeat, and returns them in that order.
    fn number(&mut self, sets: impl Iterator<Item = HalfSet>) -> Vec<HalfSet> {
        let mut sets: Vec<_> =
            sets.filter(|set| std::mem::replace(&mut self.0[set.0 as usize], 1) == 0).collect();
        assert!(sets.len() < usize::from(u16::MAX));
        sets.sort_unstable();
        sets.iter().zip(1..).for_each(|(set, number)| self.0[set.0 as usize] = number);
        sets
    }

    fn has(&self, set: HalfSet) -> bool {
        self.0[set.0 as usize] > 0
    }

    fn of(&self, set: HalfSet) -> u16 {
        self.0[set.0 as usize] - 1
    }
}
