//! The kernels' tables of column sets: each set's parents, and the column pairs that complete it.

use super::layout::{Clique, MAX_CLIQUE_SIZE, NO_COLUMN, Words};
use crate::count::forms::{ColumnForms, ColumnSpec, Layer};
use crate::count::half_set::HalfSet;
use std::collections::HashMap;
use std::sync::{Arc, Mutex, OnceLock, PoisonError};

/// Bounds the host memory of [`ColumnCache`].
const MAX_CACHED_BYTES: usize = 512 << 20;

pub struct ColumnTable {
    pub sets: ColumnForms,
    /// Part of the tile buffer. The offsets below are relative to its start.
    pub words: Words,
    /// For each layer, [`LayerArguments::parents`](super::layout::LayerArguments::parents).
    pub parents: Vec<u32>,
    pub cliques: u32,
    /// For each window, [`TableView::column_sets`](super::layout::TableView::column_sets).
    pub column_sets: Vec<u32>,
}

impl ColumnTable {
    fn new(spec: &ColumnSpec) -> ColumnTable {
        let (sets, mut words) = (ColumnForms::from_spec(spec), Words::default());
        let parents = sets.layers.iter().map(|layer| words.append(&list_parents(layer))).collect();
        let widen = |indices: &[u16]| indices.iter().map(|&index| index.into()).collect::<Vec<u32>>();
        let column_sets = sets.form_of.iter().map(|indices| words.append(&widen(indices))).collect();
        let cliques = words.append(&vec![0_u32; sets.open.len()]);
        for set in 0..sets.open.len() {
            let first_clique = PairGraph::new(&sets, set).append_cliques(&mut words);
            words.0[cliques as usize + set] = first_clique - cliques;
        }
        ColumnTable { sets, words, parents, cliques, column_sets }
    }
}

fn list_parents(layer: &Layer) -> Vec<u32> {
    let parents = (0..layer.sets.len()).flat_map(|set| layer.parents(set));
    let parents = parents.map(|parent| u32::from(parent.index) << 8 | u32::from(parent.column));
    // Without prefix rows, the partial placements are those of the base.
    parents.chain((layer.size == 0).then_some(NO_COLUMN)).collect()
}

/// The column pairs that complete one set of the last layer, and that no clique has covered yet.
struct PairGraph {
    neighbours: [u32; 32],
    /// For each pair, the index of the complete set.
    column_sets: [[u16; 32]; 32],
}

impl PairGraph {
    fn new(sets: &ColumnForms, set: usize) -> PairGraph {
        let mut graph = PairGraph { neighbours: [0; 32], column_sets: [[0; 32]; 32] };
        for group in sets.forks(set) {
            for (other, column_set) in group.others.into_iter().zip(group.forms) {
                let [low, high] =
                    [group.shared.min(other), group.shared.max(other)].map(|c| usize::from(c) % 32);
                if low != high {
                    graph.neighbours[low] |= 1 << high;
                    graph.neighbours[high] |= 1 << low;
                    graph.column_sets[high][low] = column_set;
                }
            }
        }
        graph
    }

    /// Covers all pairs, of which there must be one at least. Returns the offset of the first clique.
    fn append_cliques(mut self, words: &mut Words) -> u32 {
        let start = words.append::<u32>(&[]);
        let mut next = self.choose_clique();
        while let Some(members) = next {
            let (mut columns, size) = ([0; 12], members.len());
            columns.iter_mut().zip(members.members()).for_each(|(slot, column)| *slot = column as u8);
            let header = words.append(&[Clique { columns, size_and_next: size as u32 }]) as usize;
            for (index, high) in members.members().enumerate() {
                let (neighbours, column_sets) = (self.neighbours[high], &self.column_sets[high]);
                words.0.extend(columns[..index].iter().map(|&low| {
                    let entry =
                        u32::from(column_sets[usize::from(low) % 32]) << 16 | 1 << (high - usize::from(low));
                    entry * (neighbours >> low & 1)
                }));
                self.neighbours[high] &= !members.0;
            }
            let end = words.append::<u32>(&[]) as usize;
            next = self.choose_clique();
            if next.is_some() {
                words.0[header + 3] |= ((end - header) as u32 / 4) << 8;
            }
        }
        start
    }

    /// Drops the column of least degree repeatedly, and picks the set that covers most pairs per unit of cost.
    fn choose_clique(&self) -> Option<HalfSet> {
        let mut members: HalfSet = (0..32).filter(|&column| self.neighbours[column] != 0).collect();
        let (open_count, mut best) = (members.len(), (0.0, None));
        while members.len() >= 2 {
            let get_degree = |column: usize| (self.neighbours[column] & members.0).count_ones() as usize;
            let (size, pair_count) = (members.len(), members.members().map(get_degree).sum::<usize>() / 2);
            let max_pair_count = size * (size - 1) / 2;
            if size == open_count && size <= MAX_CLIQUE_SIZE && 2 * pair_count > max_pair_count {
                return Some(members);
            }
            // Loading a column costs about as much as testing two pairs.
            let ratio = pair_count as f64 / (max_pair_count + 2 * size + 3) as f64;
            if size <= MAX_CLIQUE_SIZE && ratio > best.0 {
                best = (ratio, Some(members));
            }
            members = members.without(members.members().min_by_key(|&column| get_degree(column))?);
        }
        best.1
    }
}

/// Column tables depend only on the second column sets, which many units share, and take milliseconds to build.
#[derive(Default)]
pub struct ColumnCache(Mutex<HashMap<ColumnSpec, Arc<CacheEntry>>>);

type CacheEntry = OnceLock<Arc<ColumnTable>>;

impl ColumnCache {
    pub fn get_or_build(&self, spec: ColumnSpec) -> Arc<ColumnTable> {
        let lock = || self.0.lock().unwrap_or_else(PoisonError::into_inner);
        let entry = Arc::clone(lock().entry(spec.clone()).or_default());
        // Other threads that need this table wait here, without holding the map.
        Arc::clone(entry.get_or_init(|| {
            // A table's host-side sets take about as much memory again as its words.
            let get_bytes = |table: &Arc<ColumnTable>| 2 * size_of_val(table.words.0.as_slice());
            let (table, mut total_bytes) = (Arc::new(ColumnTable::new(&spec)), 0);
            // Eviction in hash order is in effect random, which suits the plan's cyclic order of ranks.
            lock().retain(|_, entry| {
                total_bytes += entry.get().map_or(0, get_bytes);
                total_bytes <= MAX_CACHED_BYTES
            });
            table
        }))
    }
}
