//! A reward from 0 to 1, for training a model on its answers.

use super::ruling::Ruling;

/// Returns the reward of an answer that has `queen_count` queens on a board of size `n`, and keeps to its
/// puzzle's constraints.
///
/// Each missing queen and each attacking pair costs 1/`n`, so neither an empty board nor a crowded one pays.
#[inline(always)]
pub fn compute_reward(ruling: Ruling, queen_count: u32, attacking_pairs: i32, n: u32) -> f32 {
    let points = queen_count.min(n).saturating_sub(attacking_pairs as u32);
    // Above n = 2^24 the quotient can round to 1.
    let fraction = (points as f32 / n.max(1) as f32).min(1f32.next_down());
    match ruling {
        Ruling::Solution => 1.0,
        Ruling::Partial | Ruling::Attack => fraction,
        _ => 0.0,
    }
}
