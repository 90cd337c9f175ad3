//! Bit-slicing: from a mask of diagonals for each core, to a mask of cores for each diagonal.

use crate::common::simd::interleave_within_blocks;
use crate::count::forms::SlidSquare;
use fearless_simd::{prelude::*, u8x16, u8x32, u32x8};

/// AVX2 has no instruction that counts ones, but can look up four bits at a time. So there a byte
/// of a step holds four cores, and elsewhere eight.
#[inline(always)]
pub const fn has_nibbles<S: Simd>() -> bool {
    S::u8s::LEN == 32
}

/// The cores of a **step**: two bytes' worth.
#[inline(always)]
pub const fn step<S: Simd>() -> usize {
    if has_nibbles::<S>() { 8 } else { 16 }
}

/// Eight cores. For sums and then differences, byte `d` says which of them use diagonal `d % 32`.
#[derive(Clone, Copy)]
#[repr(align(32))]
pub struct Octet([[u8; 48]; 2]);

impl Octet {
    pub const EMPTY: Octet = Octet([[0; 48]; 2]);

    #[inline(always)]
    pub fn set<S: Simd>(&mut self, simd: S, masks: [&[u32; 8]; 2]) {
        let [sums, differences] = masks.map(|masks| u32x8::load_array_ref(simd, masks).to_bytes().split());
        // Both vectors have sums in their lower half, and differences in their upper.
        let four_cores_each = [sums.0.combine(differences.0), sums.1.combine(differences.1)];
        let [low, high] = transposed(four_cores_each);
        let bytes = self.0.as_flattened_mut();
        low.split().0.combine(high.split().0).store_slice(&mut bytes[..32]);
        low.store_slice(&mut bytes[32..64]);
        high.split().1.combine(low.split().1).store_slice(&mut bytes[64..]);
    }

    #[inline(always)]
    fn windows<S: Simd>(&self, simd: S, top: SlidSquare) -> [u8x16<S>; 2] {
        let (sum, difference) = (top.sum % 32, top.difference % 32);
        [
            u8x16::from_slice(simd, &self.0[0][sum..sum + 16]),
            u8x16::from_slice(simd, &self.0[1][difference..difference + 16]),
        ]
    }
}

/// For each half of a step, and each of the 16 squares from `top` down: the cores that attack it.
/// With [nibbles](has_nibbles), each byte's upper four bits are arbitrary.
#[inline(always)]
pub fn attackers<S: Simd>(simd: S, step: &[Octet], top: SlidSquare) -> u8x32<S> {
    let [sums, differences] = step[0].windows(simd, top);
    if has_nibbles::<S>() {
        let twice = u8x32::block_splat(sums) | u8x32::block_splat(differences);
        (twice.bitcast::<u32x8<S>>() >> u32x8::from_fn(simd, |at| at as u32 & 4)).to_bytes()
    } else {
        let [more_sums, more_differences] = step[1].windows(simd, top);
        sums.combine(more_sums) | differences.combine(more_differences)
    }
}

/// In each half, four masks of each vector become 16 bytes of each: byte `d` has bit `d` of all eight masks.
#[inline(always)]
fn transposed<S: Simd>(mut vectors: [u8x32<S>; 2]) -> [u8x32<S>; 2] {
    for (distance, lower_bits) in [(4, 0x0f0f_0f0f), (2, 0x3333_3333), (1, 0x5555_5555u32)] {
        // The upper bits of the first vector trade places with the lower ones of the second.
        let [first, second]: [u32x8<S>; 2] = [vectors[0].bitcast(), vectors[1].bitcast()];
        let differing = (first >> distance ^ second) & lower_bits;
        let (first, second) = (first ^ differing << distance, second ^ differing);
        // Then their bytes take turns, so that the next round pairs other masks.
        vectors = interleave_within_blocks(first.to_bytes(), second.to_bytes());
    }
    vectors
}
