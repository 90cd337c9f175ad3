//! The exact side of weights: what follows from them once they are rounded to whole numbers.
//!
//! A square **costs** the sum of its lines' weights. A solution has at most one queen on each line, so
//! its squares cost at most the sum of all weights. That holds for any weights, provided that those of
//! lines that may stay empty are not negative. So floating point cannot make a result wrong.
//!
//! The cost of each line's cheapest square is then taken off the line and all its squares. What is left
//! of the sum is the **slack**. A solution spends it on its squares and on the lines that it leaves empty.

use super::remainder::Remainder;

/// So many whole steps make a weight of one.
pub const STEPS: f32 = 256.0;
/// It keeps a square's cost within 32 bits, with every quota that it can be under.
const HEAVIEST: f32 = 16_000.0;

#[derive(Default)]
pub struct Slack {
    /// Below zero, there is no solution.
    pub left: i64,
    /// The sum of all weights, before anything is taken off. It bounds log2 of the number of solutions.
    pub entropy: f32,
    /// Of each square. None is negative.
    pub costs: Vec<i32>,
    /// Of each line: what it costs to leave it empty.
    pub weights: Vec<i32>,
    cheapest: Vec<i32>,
}

impl Slack {
    /// The `remainder` must have been propagated, so that each line that needs a queen has a square.
    pub fn find(&mut self, remainder: &Remainder) {
        let Slack { costs, weights, cheapest, .. } = self;
        weights.clear();
        weights.extend(
            remainder.weights.iter().zip(&remainder.floors).map(|(&weight, &floor)| whole(weight, floor)),
        );
        cheapest.clone_from(weights);
        let mut of_quotas = 0;
        for quota in &remainder.quotas {
            let weight = whole(quota.weight, quota.floor);
            cheapest[quota.lines.clone()].iter_mut().for_each(|total| *total += weight);
            of_quotas += i64::from(weight) * i64::from(quota.queens);
        }
        let sum = |weights: &[i32]| of_quotas + weights.iter().map(|&weight| i64::from(weight)).sum::<i64>();
        self.entropy = sum(weights) as f32 / STEPS;
        costs.clear();
        costs.extend(
            remainder
                .squares
                .iter()
                .map(|square| square.iter().map(|&line| cheapest[line as usize]).sum::<i32>()),
        );

        // A line that may stay empty can give no more than its weight.
        for ((cheapest, &weight), &floor) in cheapest.iter_mut().zip(&*weights).zip(&remainder.floors) {
            *cheapest = if floor < 0.0 { i32::MAX } else { weight };
        }
        let cheapest = &mut cheapest[..];
        for direction in 0..=4 {
            for (square, cost) in remainder.squares.iter().zip(costs.iter_mut()) {
                if direction > 0 {
                    *cost -= cheapest[square[direction - 1] as usize];
                }
                if let Some(&line) = square.get(direction) {
                    cheapest[line as usize] = cheapest[line as usize].min(*cost);
                }
            }
        }
        weights.iter_mut().zip(cheapest).for_each(|(weight, cheapest)| *weight -= *cheapest);
        self.left = sum(weights);
    }

    /// Strikes out the squares that cost more than the slack, and marks the diagonals that cost too much
    /// to leave empty. Returns whether there were any.
    pub fn apply(&self, remainder: &mut Remainder) -> bool {
        let (slack, before) = (self.left.min(i32::MAX.into()) as i32, remainder.squares.len());
        remainder.keep(|index, _| self.costs[index] <= slack);
        let mut is_changed = remainder.squares.len() < before;
        for (line, &weight) in
            self.weights[..remainder.starts[4]].iter().enumerate().skip(remainder.starts[2])
        {
            if (weight > slack) & !remainder.is_needed(line) {
                remainder.need(line);
                is_changed = true;
            }
        }
        is_changed
    }
}

/// Any float gives a whole number within the limits, as NaN casts to zero.
fn whole(weight: f32, floor: f32) -> i32 {
    (weight.max(floor).clamp(-HEAVIEST, HEAVIEST) * STEPS) as i32
}
