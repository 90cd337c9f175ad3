//! A model of what units cost, to weigh progress and to choose samples. No result depends on it.

use crate::common::Shard;
use crate::count::plan::{self, Plan};
use crate::count::work::Work;
use std::ops::Range;

/// A run of units that each cost the same.
struct CostedRun {
    units: Range<u64>,
    cost_before: f64,
    each: f64,
}

pub struct Costs {
    runs: Vec<CostedRun>,
    pub total: f64,
}

impl Costs {
    /// For the units of some plans, one plan after the other.
    pub fn new(plans: &[Plan]) -> Costs {
        let (mut runs, mut total, mut first) = (Vec::new(), 0.0, 0);
        for plan in plans {
            for plan::Run { units, crowd, size } in plan.runs() {
                let (cost, len) = (size * cell_cost(plan.n(), crowd), units.end - units.start);
                runs.push(CostedRun {
                    units: first..first + len,
                    cost_before: total,
                    each: cost / len as f64,
                });
                (total, first) = (total + cost, first + len);
            }
        }
        Costs { runs, total }
    }

    pub fn of_work(work: &Work) -> Costs {
        match work {
            Work::Tiles(terms) => Costs::new(terms.plans()),
            Work::Branches(branches) => Costs::equal(branches.units()),
        }
    }

    pub fn equal(units: u64) -> Costs {
        Costs { runs: vec![CostedRun { units: 0..units, cost_before: 0.0, each: 1.0 }], total: units as f64 }
    }

    /// The cost of some positions of a shard: its share of the rounds in which they are dealt.
    pub fn of(&self, shard: Shard, positions: Range<u64>) -> f64 {
        let of = u64::from(shard.of());
        (self.before(positions.end * of) - self.before(positions.start * of)) / of as f64
    }

    /// The unit that is under way when a `fraction` of the total is done, and its cost.
    pub fn unit_at(&self, fraction: f64) -> Option<(u64, f64)> {
        let cost = fraction * self.total;
        let run = self.runs[..self.runs.partition_point(|run| run.cost_before <= cost)].last()?;
        Some((
            (run.units.start + ((cost - run.cost_before) / run.each) as u64).min(run.units.end - 1),
            run.each,
        ))
    }

    fn before(&self, unit: u64) -> f64 {
        let run = self.runs.get(self.runs.partition_point(|run| run.units.end <= unit));
        run.map_or(self.total, |run| run.cost_before + run.each * (unit - run.units.start) as f64)
    }
}

/// As measured from n = 21 to 30: two more queens on the crowded colour cost 1.4 times as much.
fn cell_cost(n: usize, crowd: usize) -> f64 {
    1.4f64.powf((crowd as f64 - n as f64 / 2.0) / 2.0)
}
