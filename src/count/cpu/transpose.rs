//! Transposes a square of vectors.

use fearless_simd::prelude::*;

/// Element `i` of vector `j` becomes element `j` of vector `i`. There are as many vectors as one
/// has elements, from 8 to 64: `read` gives them and `write` takes them.
#[inline(always)]
pub fn square<S: Simd, V: SimdBase<S>>(read: impl Fn(usize) -> V, mut write: impl FnMut(usize, V)) {
    // Interleaving the two halves of the list, log2(n) times, transposes it. Three rounds at a
    // time fit the registers.
    let first = read(0);
    let mut between = [first; 64];
    let rest = V::LEN / 8;
    for start in 0..rest {
        let mut vectors = [first; 8];
        for (index, vector) in vectors.iter_mut().enumerate() {
            *vector = read(start + index * rest);
        }
        between[8 * start..][..8].copy_from_slice(&interleaved(vectors, 8));
    }
    for start in 0..8 {
        let mut vectors = [first; 8];
        for index in 0..rest {
            vectors[index] = between[start + index * 8];
        }
        let vectors = interleaved(vectors, rest);
        for (index, &vector) in vectors[..rest].iter().enumerate() {
            write(rest * start + index, vector);
        }
    }
}

#[inline(always)]
fn interleaved<S: Simd, V: SimdBase<S>>(mut vectors: [V; 8], len: usize) -> [V; 8] {
    for _ in 0..len.ilog2() {
        let before = vectors;
        for index in 0..len / 2 {
            (vectors[2 * index], vectors[2 * index + 1]) = before[index].interleave(before[index + len / 2]);
        }
    }
    vectors
}
