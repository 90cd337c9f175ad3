//! A batch: as many base placements as the device can extend at once, with their prefix trees.
//!
//! Prefix groups whose prefixes start alike share those rows' partial placements. So the prefixes of a base
//! form a tree, and each node has a list for each set of columns. One launch builds all nodes of one depth:
//!
//! ```text
//! placements ── row 7 ─┬─ row 5 ─┬─ row 9     The lists of depths 1 and 2 are stored in the pool.
//!                      │         └─ row 4     Those of the leaves are counted as they are built,
//!                      └─ row 8 ─── row 9     and never stored.
//! ```

use super::device::{Command, Kernel};
use super::layout::{LayerArguments, Node, PADDING, PADDING_LEN, SEGMENT_LEN, Words};
use super::rows::{Diagonals, Passes};
use super::submitter::{JoinResult, Submitter};
use super::tables::Table;
use crate::count::forms::Star;

/// Every device allows this many blocks along the second axis of a launch.
const MAX_NODES_PER_LAUNCH: usize = 65_535;
const WORDS_PER_SEGMENT: usize = 2 * SEGMENT_LEN;

/// Some or all placements on one base.
pub struct BasePart {
    /// The index of the base among the table's row sets.
    pub base: usize,
    pub placements: Vec<[u32; 2]>,
}

pub struct Batch<'a> {
    table: &'a Table,
    /// The start of the pool.
    words: Words,
    /// For each depth.
    nodes: Vec<Vec<Node>>,
    /// The end of the list headers in the pool, in headers.
    header_end: usize,
}

impl<'a> Batch<'a> {
    /// Each part's base must have a prefix group for which [`Table::get_min_variance`] gives a value.
    pub fn new(table: &'a Table, parts: &[BasePart]) -> Self {
        let placement_count: usize = parts.iter().map(|part| part.placements.len() + SEGMENT_LEN).sum();
        let mut words = Words(Vec::with_capacity(2 * placement_count + (1 << 14)));
        words.append(&[PADDING; (1 + PADDING_LEN) * SEGMENT_LEN]);
        let append_list = |part: &BasePart| {
            let start = words.append(&part.placements) / WORDS_PER_SEGMENT as u32;
            let len = part.placements.len().div_ceil(SEGMENT_LEN);
            words.0.extend(std::iter::repeat_n(PADDING, len * SEGMENT_LEN - part.placements.len()).flatten());
            [start, len as u32]
        };
        let headers: Vec<_> = parts.iter().map(append_list).collect();
        let first_header = words.append(&headers) / 2;
        let nodes = vec![Vec::new(); table.columns.sets.layers.len()];
        let mut batch = Batch { table, header_end: words.0.len() / 2, words, nodes };
        for (part, header) in parts.iter().zip(first_header..) {
            let (groups, base) = (&table.rows.sets.bases[part.base].stars, &table.rows.bases[part.base]);
            batch.add_children(groups, &base.passes, base.diagonals, 0, header);
        }
        batch
    }

    /// Adds the subtrees below the node that has the first `prefix_len` prefix rows of all the `groups`.
    fn add_children(
        &mut self,
        groups: &[Star],
        mut passes: &[Passes],
        diagonals: Diagonals,
        prefix_len: usize,
        parent_lists: u32,
    ) {
        // Without prefix rows, the leaves have depth 0 and read the base's list unchanged.
        let depth = (prefix_len + 1).min(self.nodes.len() - 1);
        let first_sibling = self.nodes[depth].len();
        for child_groups in
            groups.chunk_by(|left, right| left.hub.get(prefix_len) == right.hub.get(prefix_len))
        {
            let child_passes;
            (child_passes, passes) = passes.split_at(child_groups.len());
            let Some(min_variance) = self.table.get_min_variance(child_groups) else { continue };
            let row = child_groups[0].hub.get(prefix_len).copied();
            let mut node = Node {
                parent_lists,
                min_variance,
                diagonals: row.map_or(0, |row| u16::from_le_bytes(diagonals.of_row(row)).into()),
                allowed_columns: row
                    .map_or(u32::MAX, |row| self.table.frame.star_columns[usize::from(row)].0),
                output: child_passes[0].offset,
                pass_count: child_passes[0].count,
                first_sibling: first_sibling as u32,
                sibling_count: 0,
            };
            if depth + 1 < self.nodes.len() {
                (node.output, node.pass_count) = (self.header_end as u32, 0);
                self.header_end += self.table.columns.sets.layers[depth].sets.len();
                self.add_children(child_groups, child_passes, diagonals, depth, node.output);
            }
            self.nodes[depth].push(node);
        }
        let siblings = &mut self.nodes[depth][first_sibling..];
        let sibling_count = siblings.len() as u32;
        siblings.iter_mut().for_each(|node| node.sibling_count = sibling_count);
    }

    /// Adds the batch's completions to the table, and returns the segments of the pool that it took.
    /// Returns `None`, with the table unchanged, if the batch is too large.
    pub fn submit(mut self, submitter: &mut Submitter) -> JoinResult<Option<usize>> {
        let (table, pool_len) = (self.table, submitter.device.api.config().pool_len);
        let (pool_prefix_len, pool_start) = (self.words.0.len(), self.header_end.div_ceil(SEGMENT_LEN));
        if pool_start > pool_len || self.nodes.iter().any(|nodes| nodes.len() > MAX_NODES_PER_LAUNCH) {
            return Ok(None);
        }
        for (depth, nodes) in self.nodes.iter().enumerate().filter(|(_, nodes)| !nodes.is_empty()) {
            let arguments = LayerArguments {
                sequence_numbers: submitter.sequence_numbers,
                nodes: self.words.append(nodes),
                parents: table.column_offset + table.columns.parents[depth],
                max_variances: table.max_variances[depth],
                cliques: table.column_offset + table.columns.cliques,
                set_count: table.columns.sets.layers[depth].sets.len() as u32,
                parent_count: depth.max(1) as u32,
                pool_start: pool_start as u32,
                pool_capacity: (pool_len - pool_start) as u32,
                table: table.get_range().start as u32,
                table_stride: table.get_stride(),
            };
            let node_count = nodes.len() as u32;
            submitter.push(Command::Launch(if depth + 1 < self.nodes.len() {
                Kernel::Extend { arguments, node_count }
            } else {
                Kernel::Count { arguments, node_count, method: table.rows.pair_method }
            }));
        }
        Ok(submitter.submit_batch(self.words, pool_prefix_len)?.map(|list_len| pool_start + list_len))
    }
}
