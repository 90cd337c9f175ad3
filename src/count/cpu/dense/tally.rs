//! Counts each lane's hits without looking at any of them.

use super::class::Octet;
use super::counters::LaneCounters;
use super::octet::{LaneColumns, Rows, peaceful};
use fearless_simd::prelude::*;

/// Keeps score of whether [`single_hits`] is worth a try. On a crowded colour it nearly always succeeds.
pub struct Shortcut {
    score: isize,
}

impl Shortcut {
    /// A failure wastes about as much time as so many successes save.
    const FAILURE: isize = 6;

    pub fn new() -> Shortcut {
        Shortcut { score: 10 * Shortcut::FAILURE }
    }
}

/// Tests each octet against all `steps`, and adds each placement's hits to the counters of its group.
#[inline(always)]
pub fn tally<S: Simd, C: LaneCounters<S>, const QUEENS: usize>(
    simd: S,
    octets: &[Octet],
    rows: &Rows<S>,
    steps: &[LaneColumns<S, QUEENS>],
    by_group: &mut [C],
    shortcut: &mut Shortcut,
) {
    for steps in steps.chunks(60) {
        if steps.len() < 1 << 4 {
            tally_in_bits::<S, C, QUEENS, 4>(simd, octets, rows, steps, by_group, shortcut);
        } else {
            tally_in_bits::<S, C, QUEENS, 6>(simd, octets, rows, steps, by_group, shortcut);
        }
    }
}

/// Each bit of a test has a counter of `BITS` bits, which must hold the number of steps. Plane `i`
/// has bit `i` of them all.
#[inline(never)]
fn tally_in_bits<S: Simd, C: LaneCounters<S>, const QUEENS: usize, const BITS: usize>(
    simd: S,
    octets: &[Octet],
    rows: &Rows<S>,
    steps: &[LaneColumns<S, QUEENS>],
    by_group: &mut [C],
    shortcut: &mut Shortcut,
) {
    simd.vectorize(
        #[inline(always)]
        move || {
            let zero = S::u32s::splat(simd, 0);
            let (fours, rest) = steps.as_chunks::<4>();
            let rows = *rows;
            for Octet { free, groups } in octets {
                let tables = &rows.tables(simd, free);
                if shortcut.score > 0 {
                    if let Some(hits) = single_hits(simd, tables, steps) {
                        for (placement, &group) in (0..8).zip(groups) {
                            by_group[group as usize].add((hits >> placement & 0x0101_0101).to_bytes());
                        }
                        shortcut.score += 1;
                        continue;
                    }
                    shortcut.score -= Shortcut::FAILURE;
                }
                let mut planes = [zero; 8];
                for step in rest {
                    let carry = add::<S>(&mut planes[0], peaceful(simd, tables, step), zero);
                    planes[1] |= carry;
                }
                for [first, second, third, fourth] in fours {
                    let twos = [
                        add::<S>(
                            &mut planes[0],
                            peaceful(simd, tables, first),
                            peaceful(simd, tables, second),
                        ),
                        add::<S>(
                            &mut planes[0],
                            peaceful(simd, tables, third),
                            peaceful(simd, tables, fourth),
                        ),
                    ];
                    let mut carry = add::<S>(&mut planes[1], twos[0], twos[1]);
                    for plane in &mut planes[2..BITS] {
                        carry = add::<S>(plane, carry, zero);
                    }
                }
                // Transposed byte by byte, plane `j` has the counts of the octet's placement `j`.
                swap_bits::<S, 1>(&mut planes);
                swap_bits::<S, 2>(&mut planes);
                swap_bits::<S, 4>(&mut planes);
                for (counts, &group) in planes.into_iter().zip(groups) {
                    by_group[group as usize].add(counts.to_bytes());
                }
            }
        },
    );
}

/// The hits of all `steps` as one bit each, with no adders. `None` if a placement may have two in one lane.
#[inline(always)]
fn single_hits<S: Simd, const QUEENS: usize>(
    simd: S,
    tables: &[S::u8s; QUEENS],
    steps: &[LaneColumns<S, QUEENS>],
) -> Option<S::u32s> {
    let (mut any, mut sum) = (S::u8s::splat(simd, 0), S::u8s::splat(simd, 0));
    for step in steps {
        let hits = peaceful(simd, tables, step).to_bytes();
        (any, sum) = (any | hits, sum.saturating_add(hits));
    }
    // A bit that comes twice makes the sum larger than the OR, unless both are at a byte's limit.
    (sum.simd_gt(any) | any.simd_eq(u8::MAX)).all_false().then_some(any.bitcast())
}

/// A full adder on every bit. Returns the carries.
#[inline(always)]
fn add<S: Simd>(sum: &mut S::u32s, first: S::u32s, second: S::u32s) -> S::u32s {
    let before = *sum;
    *sum = before ^ first ^ second;
    // AVX-512 does the first form in one instruction. The second reuses a step of the sum.
    if S::u8s::LEN == 64 {
        before & first | (before | first) & second
    } else {
        before & first | (before ^ first) & second
    }
}

/// The upper `BITS` of each `2 * BITS` in a plane trade places with the lower ones of the plane
/// `BITS` further on.
#[inline(always)]
fn swap_bits<S: Simd, const BITS: usize>(planes: &mut [S::u32s; 8]) {
    let low = u32::MAX / ((1 << BITS) + 1);
    for pair in 0..4 {
        let index = pair / BITS * 2 * BITS + pair % BITS;
        let (first, second) = (planes[index], planes[index + BITS]);
        planes[index] = first & low | (second << BITS as u32) & !low;
        planes[index + BITS] = (first >> BITS as u32) & low | second & !low;
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::common::InstructionSet;
    use crate::common::simd::dispatch;

    fn single_hits_of<S: Simd>(simd: S, tests: &[u8]) -> Option<u8> {
        // With one queen, the test of a step is the table's byte for that queen's column.
        let table = S::u8s::from_fn(simd, |lane| tests.get(lane % 16).copied().unwrap_or(0));
        let steps: Vec<_> = (0..tests.len()).map(|column| [S::u8s::splat(simd, column as u8)]).collect();
        single_hits(simd, &[table], &steps).map(|hits| hits.to_bytes()[0])
    }

    #[test]
    fn the_shortcut_never_takes_several_hits_for_one() {
        for set in InstructionSet::available() {
            dispatch!(set.level().unwrap(), simd => {
                assert_eq!(single_hits_of(simd, &[0x01, 0, 0x84]), Some(0x85), "{set}");
                for tests in [&[0x01, 0x01][..], &[0x80, 0x80, 0x80], &[0xf0, 0x0f, 0x01], &[0x03, 0x40, 0x02]] {
                    assert_eq!(single_hits_of(simd, tests), None, "{tests:?}, {set}");
                }
            });
        }
    }
}
