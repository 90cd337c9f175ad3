//! Counts the ways to add the last two queens to a list of cores, without placing them.
//!
//! ```text
//! bit-slice the cores, 16 at a time
//! for each pass of the star:
//!     for each free column:
//!         upper[column], lower[column] = for each lane, the cores that leave its spokes free there
//!     for each two free columns, left and right:
//!         count of that form += ones(upper[left] & lower[right]) + ones(lower[left] & upper[right])
//! ```

use super::cores::Cores;
use super::counter::Counter;
use super::lanes::Lanes;
use super::slices::{Octet, attackers, has_nibbles, step};
use crate::common::{Result, memory};
use crate::count::forms::{ColumnForms, Fork, LANES, SlidSquare};
use crate::count::half_set::HalfSet;
use fearless_simd::{prelude::*, u8x16, u8x32, u8x64};

/// So many steps fit the first-level cache.
const MOST_STEPS: usize = 31;

pub struct Pairs<S: Simd> {
    simd: S,
    octets: Vec<Octet>,
    /// For each column and step: `upper` for each half of the step, then `lower` for each.
    free: Box<[[u8x64<S>; MOST_STEPS]; 32]>,
}

/// Where the hits of some lists go.
pub struct Target<'a, S: Simd, C> {
    pub passes: &'a [Lanes<S>],
    pub columns: &'a ColumnForms,
    /// The counts of each column form and one idle form, for each [`LANES`] lanes.
    pub table: &'a mut [[C; LANES]],
}

impl<S: Simd> Pairs<S> {
    pub fn new(simd: S) -> Self {
        Pairs { simd, octets: Vec::new(), free: Box::new([[u8x64::splat(simd, 0); MOST_STEPS]; 32]) }
    }

    /// Counts the pairs of `cores`, which has the lists of the last layer's sets from `first` on.
    #[inline(never)]
    pub fn count<C: Counter>(
        &mut self,
        cores: &Cores,
        first: usize,
        target: &mut Target<S, C>,
    ) -> Result<()> {
        let mut octets = std::mem::take(&mut self.octets);
        if let Some(more) = (cores.len() / 8).checked_sub(octets.len()) {
            memory::reserve(&mut octets, more)?;
            octets.resize(cores.len() / 8, Octet::EMPTY);
        }
        self.simd.vectorize(
            #[inline(always)]
            || {
                let [sums, differences] = cores.masks().map(|masks| masks.as_chunks().0);
                for ((octet, sums), differences) in octets.iter_mut().zip(sums).zip(differences) {
                    octet.set(self.simd, [sums, differences]);
                }
                let per_step = step::<S>() / 8;
                for (list, set) in (0..cores.lists()).zip(first..) {
                    let list = cores.list(list);
                    let mut left = &octets[list.start / 8..list.end / 8];
                    // A loop of a known length is unrolled, and short lists would spend most of their time on loops.
                    match left.len() / per_step {
                        0 => {}
                        1 => self.count_steps(&left[..per_step], set, target),
                        2 => self.count_steps(&left[..2 * per_step], set, target),
                        3 => self.count_steps(&left[..3 * per_step], set, target),
                        4 => self.count_steps(&left[..4 * per_step], set, target),
                        _ => {
                            while !left.is_empty() {
                                let (steps, most) = (left.len() / per_step, MOST_STEPS / per_step);
                                // Two middling parts are faster than a full one and a short one.
                                let steps = if steps > most { most.min(steps / 2) } else { steps };
                                self.count_steps(&left[..steps * per_step], set, target);
                                left = &left[steps * per_step..];
                            }
                        }
                    }
                }
            },
        );
        self.octets = octets;
        Ok(())
    }

    #[inline(always)]
    fn count_steps<C: Counter>(&mut self, octets: &[Octet], set: usize, target: &mut Target<S, C>) {
        let (forks, open) = (target.columns.forks(set), target.columns.open[set]);
        let forms = target.columns.sets.len() + 1;
        for lanes in target.passes {
            let counts = &mut target.table[lanes.first_lane / LANES * forms..][..forms];
            if lanes.is_half {
                self.find_free::<true>(octets, open, lanes);
                self.add_half_pass(octets.len(), forks, lanes, counts);
            } else {
                self.find_free::<false>(octets, open, lanes);
                self.add_pass(octets.len(), forks, lanes, counts);
            }
        }
    }

    /// A half pass stores only `upper`, which has both spokes of its forms.
    #[inline(always)]
    fn find_free<const IS_HALF: bool>(&mut self, octets: &[Octet], columns: HalfSet, lanes: &Lanes<S>) {
        let (simd, spokes, top_row, free) = (self.simd, lanes.spokes, lanes.top_row, &mut *self.free);
        let steps = octets.chunks_exact(step::<S>() / 8);
        for column in columns.members() {
            let (top, allowed) = (SlidSquare::new(top_row, column), lanes.allowed[column % 32]);
            for (free, step) in free[column % 32][..steps.len()].iter_mut().zip(steps.clone()) {
                let by_row = !attackers(simd, step, top) & allowed;
                if IS_HALF {
                    by_row
                        .swizzle_dyn_within_blocks(spokes.split().0)
                        .store_slice(&mut free.as_mut_slice()[..32]);
                } else {
                    *free = by_row.combine(by_row).swizzle_dyn_within_blocks(spokes);
                }
            }
        }
    }

    #[inline(always)]
    fn add_pass<C: Counter>(
        &self,
        octets: usize,
        forks: &[Fork],
        lanes: &Lanes<S>,
        counts: &mut [[C; LANES]],
    ) {
        let (simd, free, steps) = (self.simd, &*self.free, octets * 8 / step::<S>());
        for fork in forks {
            let of = |column: u8| &free[usize::from(column) % 32][..steps];
            let mut hits = [u8x64::splat(simd, 0); 2];
            for ((shared, first), second) in
                of(fork.shared).iter().zip(of(fork.others[0])).zip(of(fork.others[1]))
            {
                let (upper, lower) = shared.split();
                let crossed = lower.combine(upper);
                hits = [hits[0] + ones(crossed & *first), hits[1] + ones(crossed & *second)];
            }
            for way in 0..2 {
                let (one_way, other_way) = hits[way].split();
                let (hits, peaceful) =
                    (one_way + other_way, lanes.peaceful[usize::from(fork.apart[way]) % 16]);
                let hits = if octets <= 4 {
                    let (low, high) = hits.split();
                    let (low, high) = ((low + high) & peaceful.split().0).widen();
                    low.combine(high)
                } else {
                    let (low, high) = (hits & peaceful).widen();
                    low + high
                };
                C::add_hits(&mut counts[usize::from(fork.forms[way])], hits);
            }
        }
    }

    #[inline(always)]
    fn add_half_pass<C: Counter>(
        &self,
        octets: usize,
        forks: &[Fork],
        lanes: &Lanes<S>,
        counts: &mut [[C; LANES]],
    ) {
        let (simd, free, steps) = (self.simd, &*self.free, octets * 8 / step::<S>());
        let half = lanes.first_lane / (LANES / 2) % 2;
        let other_way_up = u8x32::from_fn(simd, |lane| ((lane + LANES / 2) % LANES) as u8);
        for fork in forks {
            let of = |column: u8| &free[usize::from(column) % 32][..steps];
            let mut hits = [u8x32::splat(simd, 0); 2];
            for ((shared, first), second) in
                of(fork.shared).iter().zip(of(fork.others[0])).zip(of(fork.others[1]))
            {
                let lower = shared.split().0.swizzle_dyn_within_blocks(other_way_up);
                hits = [hits[0] + ones(lower & first.split().0), hits[1] + ones(lower & second.split().0)];
            }
            for way in 0..2 {
                let (low, high) = hits[way].split();
                let (one_way, other_way) =
                    ((low + high) & lanes.peaceful[usize::from(fork.apart[way]) % 16].split().0).widen();
                C::add_half(
                    &mut counts[usize::from(fork.forms[way])].as_chunks_mut().0[half],
                    one_way + other_way,
                );
            }
        }
    }
}

#[inline(always)]
fn ones<S: Simd, V: SimdInt<S, Element = u8, Block = u8x16<S>, ByteVector = V>>(bits: V) -> V {
    if has_nibbles::<S>() {
        V::block_splat(u8x16::from_fn(bits.token(), |nibble| nibble.count_ones() as u8))
            .swizzle_dyn_within_blocks(bits)
    } else {
        bits.count_ones()
    }
}
