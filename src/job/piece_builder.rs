//! Coalesces finished units into **pieces**: ranges of adjacent units, which take one line of a checkpoint.

use super::checkpoint::piece_sums::Piece;
use crate::common::Timing;
use std::collections::BTreeMap;
use std::time::Duration;

/// A piece grows to an eighth of the work so far, within these bounds. Even a short count then has
/// several pieces to recheck, and none takes long.
const PIECE_TIME_BOUNDS: [Duration; 2] = [Duration::from_millis(20), Duration::from_secs(60)];

#[derive(Default)]
pub struct PieceBuilder {
    /// By first position. Units finish out of order, so several pieces grow at once.
    pieces: BTreeMap<u64, (Piece, Timing)>,
    total_time: Duration,
}

impl PieceBuilder {
    pub fn is_empty(&self) -> bool {
        self.pieces.is_empty()
    }

    /// Removes the pieces so far, in order.
    pub fn take_pieces(&mut self) -> impl Iterator<Item = (Piece, Timing)> + use<> {
        std::mem::take(&mut self.pieces).into_values()
    }

    /// `piece` must overlap none of the pieces that have not been taken.
    pub fn add(&mut self, mut piece: Piece, mut time: Timing) {
        self.total_time += time.wall;
        let max_time = (self.total_time / 8).clamp(PIECE_TIME_BOUNDS[0], PIECE_TIME_BOUNDS[1]);
        let previous = self.pieces.range(..piece.positions.start).next_back();
        let previous = previous.filter(|(_, (other, _))| other.positions.end == piece.positions.start);
        for start in [previous.map(|(&start, _)| start), Some(piece.positions.end)].into_iter().flatten() {
            if self.pieces.get(&start).is_some_and(|(_, other_time)| time.wall + other_time.wall <= max_time)
                && let Some((other, other_time)) = self.pieces.remove(&start)
            {
                piece.positions =
                    piece.positions.start.min(start)..piece.positions.end.max(other.positions.end);
                piece.subtotal = piece.subtotal.wrapping_add(other.subtotal);
                time += other_time;
            }
        }
        self.pieces.insert(piece.positions.start, (piece, time));
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn pieces_cover_every_unit_once_and_take_at_most_a_minute() {
        let mut random = fastrand::Rng::with_seed(6);
        let time = Timing { wall: Duration::from_secs(1), cpu: Duration::from_millis(500) };
        for thread_count in [1, 2, 64] {
            let mut order: Vec<u64> = (0..36_000).collect();
            order.chunks_mut(thread_count).for_each(|concurrent| random.shuffle(concurrent));
            let mut builder = PieceBuilder::default();
            for &position in &order {
                builder.add(Piece { positions: position..position + 1, subtotal: 1 }, time);
            }
            let (mut end, mut piece_count) = (0, 0);
            for (piece, piece_time) in builder.take_pieces() {
                let unit_count = (piece.positions.end - end) as u32;
                assert_eq!((piece.positions.start, piece.subtotal), (end, unit_count.into()));
                assert_eq!(piece_time, Timing { wall: time.wall * unit_count, cpu: time.cpu * unit_count });
                assert!(unit_count <= 60);
                (end, piece_count) = (piece.positions.end, piece_count + 1);
            }
            assert!(end == 36_000 && piece_count <= 1300, "{piece_count} pieces on {thread_count} threads");
        }
    }
}
