//! A group's counts in the dense join, one for each lane.

use fearless_simd::prelude::*;

/// A counter for each byte lane, which sticks at [`LaneCounters::MOST`].
pub trait LaneCounters<S: Simd>: Copy {
    const MOST: u16;
    fn zero(simd: S) -> Self;
    fn add(&mut self, counts: S::u8s);
    /// The lower half of the lanes, then the upper.
    fn widened(self) -> (S::u16s, S::u16s);
}

#[derive(Clone, Copy)]
pub struct NarrowCounters<S: Simd>(S::u8s);

/// The even lanes, then the odd ones, which need no shuffle to add to.
#[derive(Clone, Copy)]
pub struct WideCounters<S: Simd>([S::u16s; 2]);

impl<S: Simd> LaneCounters<S> for NarrowCounters<S> {
    const MOST: u16 = u8::MAX as u16;

    #[inline(always)]
    fn zero(simd: S) -> Self {
        NarrowCounters(S::u8s::splat(simd, 0))
    }

    #[inline(always)]
    fn add(&mut self, counts: S::u8s) {
        self.0 = self.0.saturating_add(counts);
    }

    #[inline(always)]
    fn widened(self) -> (S::u16s, S::u16s) {
        self.0.widen()
    }
}

impl<S: Simd> LaneCounters<S> for WideCounters<S> {
    const MOST: u16 = u16::MAX;

    #[inline(always)]
    fn zero(simd: S) -> Self {
        WideCounters([S::u16s::splat(simd, 0); 2])
    }

    #[inline(always)]
    fn add(&mut self, counts: S::u8s) {
        let counts: S::u16s = counts.bitcast();
        self.0 = [self.0[0].saturating_add(counts & 255), self.0[1].saturating_add(counts >> 8)];
    }

    #[inline(always)]
    fn widened(self) -> (S::u16s, S::u16s) {
        self.0[0].interleave(self.0[1])
    }
}
