//! From subtotals to numbers of solutions, with the checks that a total must pass.

use super::cpu::Cpu;
use super::plan::{Edition, Plan};
use super::share_out::LoneWorker;
use super::symmetric::{count_fixed, count_half_turn};
use super::tile::WEIGHT_SCALE;
use super::workers::drive;
use crate::common::{Error, Options, Result, Stop};

/// Up to here, one thread finds the symmetric solutions before a second could start.
const LARGEST_ON_ONE_THREAD: usize = 16;

/// A count that is too short to save or to report on.
pub fn total(n: usize, options: &Options) -> Result<u128> {
    let (plan, mut subtotal) = (Plan::new(n, Edition::CURRENT), 0);
    drive(
        &Cpu::new(n, options),
        LoneWorker::IsCaller(Stop::new()),
        (0..plan.units()).map(|unit| ((), plan.unit(unit))),
        |done| {
            subtotal += done.map_or(0, |done| done.subtotal);
            Ok(())
        },
    )?;
    empty_board_solutions(n, subtotal)
}

/// `subtotal` is in two's complement, and fails if it is negative or fractional.
pub fn whole_solutions(subtotal: u128) -> Result<u128> {
    if subtotal.is_multiple_of(WEIGHT_SCALE) && subtotal.cast_signed() >= 0 {
        Ok(subtotal / WEIGHT_SCALE)
    } else {
        Err(Error::NotWhole(subtotal))
    }
}

/// [`whole_solutions`] with a parity check: from n = 2, no solution is its own mirror image.
pub fn empty_board_solutions(n: usize, subtotal: u128) -> Result<u128> {
    let total = whole_solutions(subtotal)?;
    ensure_congruent(total, u128::from(n <= 1), 2).map(|()| total)
}

/// The total of an empty board, verified against its half-turn solutions. Every other solution has
/// eight distinct images, so the two numbers are congruent modulo 8.
#[derive(Clone, Copy)]
pub struct VerifiedTotal {
    n: usize,
    pub total: u128,
    half_turn_count: u128,
}

impl VerifiedTotal {
    /// `lone` and `on_progress` are as for [`count_half_turn`].
    pub fn new(
        (n, total): (usize, u128),
        options: &Options,
        lone: LoneWorker,
        on_progress: impl FnMut(f64) -> Result<()>,
    ) -> Result<VerifiedTotal> {
        let thread_count = if n <= LARGEST_ON_ONE_THREAD { 1 } else { options.threads.get() };
        let half_turn_count = count_half_turn(n, (thread_count, lone), on_progress)?;
        ensure_congruent(total, half_turn_count, 8)?;
        Ok(VerifiedTotal { n, total, half_turn_count })
    }

    /// [`VerifiedTotal::new`] without progress.
    pub fn with_stop(n: usize, total: u128, options: &Options, stop: &Stop) -> Result<VerifiedTotal> {
        VerifiedTotal::new((n, total), options, LoneWorker::IsCaller(stop.clone()), |_| stop.check())
    }

    /// The number of symmetry classes. By Burnside's lemma, that is the mean number of solutions that
    /// the eight symmetries fix.
    pub fn count_classes(self, stop: &Stop) -> Result<u128> {
        let mirrored = if self.n <= 1 { self.total } else { 0 };
        Ok((self.total + self.half_turn_count + 2 * count_fixed(self.n, 1, stop)? + 4 * mirrored) / 8)
    }
}

/// The number of symmetry classes of an empty board that has `total` solutions.
pub fn classes(n: usize, total: u128, options: &Options, stop: &Stop) -> Result<u128> {
    VerifiedTotal::with_stop(n, total, options, stop)?.count_classes(stop)
}

fn ensure_congruent(total: u128, reference: u128, modulus: u8) -> Result<()> {
    let [actual, expected] = [total, reference].map(|number| (number % u128::from(modulus)) as u8);
    if actual == expected { Ok(()) } else { Err(Error::ImpossibleTotal { modulus, actual, expected }) }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::common::InstructionSet;
    use crate::count::plan::Unit;

    #[test]
    fn star_join_gives_a_published_total() {
        let plan = Plan::new(18, Edition::CURRENT);
        assert!((0..plan.units()).all(|unit| matches!(plan.unit(unit), Unit::Stars(..))));
        for set in InstructionSet::available() {
            assert_eq!(total(18, &Options::default().instruction_set(set)).unwrap(), 666_090_624, "{set}");
        }
    }

    #[test]
    fn fractional_negative_and_odd_totals_are_refused() {
        // The second is a multiple of 12 as an unsigned number.
        for subtotal in [13, (-4i128).cast_unsigned()] {
            assert!(matches!(whole_solutions(subtotal), Err(Error::NotWhole(_))));
        }
        assert!(matches!(empty_board_solutions(8, 12 * 93), Err(Error::ImpossibleTotal { modulus: 2, .. })));
        assert_eq!(empty_board_solutions(1, 12).unwrap(), 1);
    }
}
