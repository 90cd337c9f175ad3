//! Lists of three words an entry, and the vector filter that builds them.

use crate::common::simd::{CacheLine, count, first_lanes, pack, prefetch};
use fearless_simd::prelude::*;
use std::ops::Range;

/// Readable entries past the end of every list, so that its last vectors can be loaded whole.
pub const SLACK: usize = 64;

/// The first `len` entries of three parallel arrays.
#[derive(Clone, Copy)]
pub struct Entries<'a> {
    pub fields: [&'a [u32]; 3],
    pub len: usize,
}

/// Room for entries.
pub type Room<'a> = [&'a mut [u32]; 3];

impl<'a> Entries<'a> {
    #[inline(always)]
    pub fn iter(self) -> impl Iterator<Item = [u32; 3]> + Clone + 'a {
        let [first, second, third] = self.fields.map(|field| &field[..self.len]);
        (0..self.len).map(move |index| [first[index], second[index], third[index]])
    }

    #[inline(always)]
    pub fn prefetch(self) {
        let line = size_of::<CacheLine>() / size_of::<u32>();
        for field in self.fields {
            (0..self.len + line).step_by(line).for_each(|at| prefetch(field, at));
        }
    }

    /// A vector of each field, from entry `at` on.
    #[inline(always)]
    pub fn load<S: Simd>(self, simd: S, at: usize) -> [S::u32s; 3] {
        let [first, second, third] = self.fields.map(|field| &field[at..at + S::u32s::LEN]);
        [
            S::u32s::from_slice(simd, first),
            S::u32s::from_slice(simd, second),
            S::u32s::from_slice(simd, third),
        ]
    }

    /// Copies the first `FIELDS` of the `wanted` entries into `room` from `end` on, with `extra`
    /// added, and returns the new end. There must be room for all entries and [`SLACK`].
    #[inline(always)]
    pub fn filter<S: Simd, const FIELDS: usize>(
        self,
        simd: S,
        wanted: impl Fn(&[S::u32s; 3]) -> S::mask32s,
        extra: [u32; 3],
        room: &mut Room,
        mut end: usize,
    ) -> usize {
        let width = S::u32s::LEN;
        let [first, second, third] =
            self.fields.map(|field| field[..self.len.next_multiple_of(width)].chunks_exact(width));
        // Equal lengths leave one bounds check in the loop.
        let size = room[0].len();
        let room = room.each_mut().map(|field| &mut field[..size]);
        let mut left = self.len;
        for ((first, second), third) in first.zip(second).zip(third) {
            let fields = [
                S::u32s::from_slice(simd, first),
                S::u32s::from_slice(simd, second),
                S::u32s::from_slice(simd, third),
            ];
            let kept = wanted(&fields) & first_lanes(simd, left);
            for field in 0..FIELDS {
                pack(fields[field] + extra[field], kept, room[field], end);
            }
            end += count(kept);
            left = left.wrapping_sub(width);
        }
        end
    }
}

/// Growable room for entries. It never shrinks, so that reuse costs no zeroing.
#[derive(Default)]
pub struct Buffer([Vec<u32>; 3]);

impl Buffer {
    pub fn holding(entries: Entries) -> Buffer {
        Buffer(entries.fields.map(|field| field[..entries.len + SLACK].to_vec()))
    }

    #[inline(always)]
    pub fn room(&mut self, entries: usize) -> Room<'_> {
        if self.0[0].len() < entries + SLACK {
            self.grow(entries + SLACK);
        }
        self.0.each_mut().map(Vec::as_mut_slice)
    }

    #[cold]
    fn grow(&mut self, len: usize) {
        let len = len.max(self.0[0].len() * 9 / 8);
        for field in &mut self.0 {
            field.reserve_exact(len - field.len());
            field.resize(len, 0);
        }
    }

    #[inline(always)]
    pub fn entries(&self, range: Range<usize>) -> Entries<'_> {
        Entries { fields: self.0.each_ref().map(|field| &field[range.start..]), len: range.len() }
    }
}
