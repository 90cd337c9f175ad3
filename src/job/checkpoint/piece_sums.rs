//! What recorded pieces of one shard add up to, however they overlap.
//!
//! A piece says by how much the running total rises between two positions. Pieces that meet at
//! their ends chain up, and two chains between the same positions must rise equally.

use std::collections::BTreeMap;
use std::ops::Range;

/// The subtotal of some neighbouring positions of a shard.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Piece {
    pub positions: Range<u64>,
    /// In two's complement, as a puzzle's count subtracts some units.
    pub subtotal: u128,
}

/// For each position at which a piece starts or ends, but the first of its chain: an earlier one of
/// that chain, and the rise from there.
#[derive(Default)]
pub struct PieceSums(BTreeMap<u64, (u64, u128)>);

impl PieceSums {
    /// Returns whether the piece agrees with those before. If not, it is left out.
    #[must_use]
    pub fn add(&mut self, piece: &Piece) -> bool {
        let (start, rise_to_start) = self.chain(piece.positions.start);
        let (end, rise_to_end) = self.chain(piece.positions.end);
        let rise = rise_to_start.wrapping_add(piece.subtotal).wrapping_sub(rise_to_end);
        if start != end {
            self.0.insert(
                start.max(end),
                (start.min(end), if start < end { rise } else { rise.wrapping_neg() }),
            );
        }
        start != end || rise == 0
    }

    /// Long pieces that do not overlap, in order.
    pub fn known(&mut self) -> Vec<Piece> {
        let positions: Vec<_> = self.0.keys().copied().collect();
        // In rising order, so that each chain is left with its last position.
        let longest: BTreeMap<_, _> = positions
            .into_iter()
            .map(|end| (self.chain(end), end))
            .map(|((start, rise), end)| (start, (end, rise)))
            .collect();
        let mut known: Vec<Piece> = Vec::new();
        for (start, (end, subtotal)) in longest {
            if known.last().is_none_or(|last| last.positions.end <= start) {
                known.push(Piece { positions: start..end, subtotal });
            }
        }
        known
    }

    /// The subtotal of the first `positions`, if it is known.
    pub fn total(&mut self, positions: u64) -> Option<u128> {
        Some(self.chain(positions)).filter(|&(start, _)| start == 0).map(|(_, rise)| rise)
    }

    /// The first position of the chain through `position`, and the rise from there.
    fn chain(&mut self, position: u64) -> (u64, u128) {
        let (mut first, mut rise) = (position, 0u128);
        while let Some(&(earlier, step)) = self.0.get(&first) {
            (first, rise) = (earlier, rise.wrapping_add(step));
        }
        // Everything on the way can point straight at the first, which keeps later walks short.
        let (mut at, mut left) = (position, rise);
        while let Some(link) = self.0.get_mut(&at) {
            let (earlier, step) = std::mem::replace(link, (first, left));
            (at, left) = (earlier, left.wrapping_sub(step));
        }
        (first, rise)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use proptest::collection::vec;
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(5), ..ProptestConfig::default() })]

        #[test]
        fn overlapping_pieces_give_only_true_sums_and_catch_a_false_repeat(
            values in vec(0..1u128 << 100, 12),
            ranges in vec((0..12u64).prop_flat_map(|start| (Just(start), start + 1..=12)), 0..12),
        ) {
            let piece = |positions: Range<u64>| Piece {
                subtotal: values[positions.start as usize..positions.end as usize].iter().sum(),
                positions,
            };
            let mut sums = PieceSums::default();
            for (start, end) in ranges {
                prop_assert!(sums.add(&piece(start..end)));
            }
            let known = sums.known();
            prop_assert!(known.iter().all(|known| *known == piece(known.positions.clone())));
            prop_assert!(known.array_windows().all(|[left, right]| left.positions.end <= right.positions.start));

            for gap in (0..12).filter(|gap| !known.iter().any(|known| known.positions.contains(gap))) {
                prop_assert!(sums.add(&piece(gap..gap + 1)));
            }
            prop_assert_eq!(sums.total(12), Some(values.iter().sum()));
            let false_repeat = Piece { subtotal: piece(0..12).subtotal + 1, positions: 0..12 };
            prop_assert!(!sums.add(&false_repeat));
        }
    }
}
