//! Counts units on the CPU's vector unit.

mod dense;
mod star;
mod transpose;

#[cfg(not(target_family = "wasm"))]
pub use star::BaseLister;

use super::plan::Unit;
use super::recount::recount;
use super::workers::{Backend, Worker};
use crate::common::simd::dispatch;
use crate::common::{Options, Result, Stop};
use dense::Dense;
use fearless_simd::Simd;
use star::StarJoin;
use std::time::Instant;

/// Up to here no unit takes more than a second or so, and estimates can time whole ones.
const LARGEST_TIMED_WHOLE: usize = 24;

/// What all threads of a count share.
pub struct Cpu {
    n: usize,
    options: Options,
    dense: dense::Shared,
}

impl Cpu {
    pub fn new(n: usize, options: &Options) -> Cpu {
        Cpu { n, options: options.clone(), dense: dense::Shared::new(n) }
    }
}

impl Backend for Cpu {
    fn workers(&self) -> usize {
        self.options.threads.get()
    }

    fn worker<'a>(&'a self, _: usize, stop: &'a Stop) -> Result<Box<dyn Worker + 'a>> {
        Ok(dispatch!(self.options.instruction_set.level()?, simd => Box::new(CpuWorker {
            n: self.n,
            stop,
            dense: Dense::new(simd, &self.dense),
            star: StarJoin::new(simd),
        }) as Box<dyn Worker>))
    }
}

struct CpuWorker<'a, S: Simd> {
    n: usize,
    stop: &'a Stop,
    dense: Dense<'a, S>,
    star: StarJoin<S>,
}

impl<S: Simd> Worker for CpuWorker<'_, S> {
    fn subtotal(&mut self, unit: &Unit) -> Result<u128> {
        if let Unit::Families(families) = unit
            && let Some(subtotal) = self.dense.subtotal(families, self.stop)?
        {
            return Ok(subtotal);
        }
        let tile = unit.tile();
        self.star.subtotal(&tile, self.stop)?.map_or_else(|| recount(&tile, self.stop), Ok)
    }

    fn time(&mut self, unit: &Unit, deadline: Instant) -> Result<f64> {
        if self.n > LARGEST_TIMED_WHOLE {
            return self.star.time(&unit.tile(), deadline, self.stop);
        }
        let start = Instant::now();
        self.subtotal(unit).map(|_| start.elapsed().as_secs_f64())
    }
}

#[cfg(test)]
mod tests;
