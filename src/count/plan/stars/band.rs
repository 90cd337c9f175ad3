//! The rows and the first columns of a level's units.
//!
//! The lower the first columns rank, the fewer row sets go with them, and stars would be left half
//! empty. So the ranks are cut into **bands**, and each band has stars of its own.

use super::cover::{Cover, Member};
use super::shape::Shape;
use super::walk::Station;
use crate::count::half_set::HalfSet;
use std::ops::Range;

#[derive(Debug)]
pub struct Band {
    /// Blocks of white's first rows. Their spokes are black's, and so not among them.
    pub first_rows: Vec<Vec<Member>>,
    /// Blocks of white's second rows.
    pub second_rows: Vec<Vec<Member>>,
    pub first_columns: Vec<Part>,
}

/// Some first columns of one rank.
#[derive(Debug)]
pub struct Part {
    pub rank: usize,
    pub stations: Vec<Station>,
    /// How many second columns go with them.
    pub second_columns: usize,
}

impl Band {
    pub fn all(shape: &Shape) -> Vec<Band> {
        let ranks = shape.ranks.as_ref().map_or(1, |ranks| ranks.walks.len());
        let bands = shape.sizes.bands;
        // The high ranks have most of the work, so their bands are narrower.
        let mut bounds: Vec<_> = (0..=bands).map(|band| (ranks * ranks * band / bands).isqrt()).collect();
        bounds.dedup();
        let classes = first_row_classes(shape);
        bounds.array_windows().map(|&[start, end]| Band::new(shape, start..end, &classes)).collect()
    }

    fn new(shape: &Shape, ranks: Range<usize>, classes: &[u16]) -> Band {
        let (n, sizes, top) = (shape.n, shape.sizes, ranks.end - 1);
        let [first_width, second_width] =
            [&shape.first_rows, &shape.second_rows].map(|axis| axis.parity.width(n));
        let second_columns = |rank: usize| shape.below(&shape.second_columns, rank).count();

        let seconds: Vec<_> = shape.below(&shape.second_rows, top).map(|set| (set, set.0 as u16)).collect();
        let second_stars =
            Cover::new(&seconds, second_width, sizes.second_rows, sizes.edge_extra, sizes.growth).stars();
        let second_rows = blocks(second_stars, sizes.second_rows);

        // What one first row set and one first column set bring to a unit.
        let cells_each = seconds.len().div_ceil(second_rows.len())
            * shape.row_steps.min(sizes.arc_steps)
            * second_columns(top);
        let room = sizes.cells / cells_each;
        // A unit has at least the first columns that share one of white's tables: about two.
        let most_firsts = (room / 2).clamp(4, sizes.first_rows);
        let firsts: Vec<_> = shape
            .below(&shape.first_rows, top)
            .map(|set| (set.complement(first_width), classes[set.0 as usize]))
            .collect();
        // If a unit takes a whole walk, every row comes to the edge in turn, so none is a dearer hub row.
        let edge_extra = if shape.row_steps == 1 { sizes.edge_extra } else { 0.0 };
        let mut first_stars = Cover::new(&firsts, first_width, most_firsts, edge_extra, sizes.growth).stars();
        first_stars.iter_mut().flatten().for_each(|member| member.set = member.set.complement(first_width));
        let first_rows = blocks(first_stars, most_firsts);

        let most_stations = (room / first_rows.iter().map(Vec::len).fold(1, usize::max)).max(1);
        let parts = |rank: usize| {
            let second_columns = second_columns(rank);
            column_parts(shape, rank, most_stations).into_iter().map(move |stations| Part {
                rank,
                stations,
                second_columns,
            })
        };
        Band { first_rows, second_rows, first_columns: ranks.flat_map(parts).collect() }
    }
}

/// For each set of first rows, a number that it shares with those that its walk stands for.
fn first_row_classes(shape: &Shape) -> Vec<u16> {
    let axis = &shape.first_rows;
    let mut classes = vec![None; 1 << axis.parity.width(shape.n)];
    for &set in &axis.sets {
        if classes[set.0 as usize].is_none() {
            for station in shape.row_walk(set) {
                for image in shape.row_flips.images(station.half, shape.n) {
                    classes[image.set.0 as usize] = Some(set.0 as u16);
                }
            }
        }
    }
    classes.into_iter().map(Option::unwrap_or_default).collect()
}

/// Joins neighbouring stars for as long as they have at most so many sets.
fn blocks(stars: Vec<Vec<Member>>, most_sets: usize) -> Vec<Vec<Member>> {
    let mut blocks: Vec<Vec<Member>> = Vec::new();
    for star in stars {
        match blocks.last_mut() {
            Some(block) if block.len() + star.len() <= most_sets => block.extend(star),
            _ => blocks.push(star),
        }
    }
    blocks
}

/// The first columns of a `rank`, in parts of about `most_stations`. They are cut only where white needs
/// a new table anyway.
fn column_parts(shape: &Shape, rank: usize, most_stations: usize) -> Vec<Vec<Station>> {
    let axis = &shape.first_columns;
    let alone = |&set: &HalfSet| Station { step: 0, half: set.on(axis.parity), copies: 1 };
    let stations = shape
        .ranks
        .as_ref()
        .map_or_else(|| axis.sets.iter().map(alone).collect(), |ranks| ranks.walks[rank].clone());
    let form = |station: &Station| station.half.set.0 >> station.half.set.0.trailing_zeros();
    let runs: Vec<_> = stations.chunk_by(|left, right| form(left) == form(right)).collect();
    let parts = stations.len().div_ceil(most_stations).min(runs.len());
    (0..parts).map(|part| runs[part * runs.len() / parts..(part + 1) * runs.len() / parts].concat()).collect()
}
