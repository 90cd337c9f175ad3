//! The choice of vector instructions, made at run time, and the steps that all kernels share.

use super::error::{Error, Result};
use super::instruction_set::InstructionSet;
use fearless_simd::{Level, prelude::*, u8x32};

impl InstructionSet {
    /// Those that this processor has, fastest first.
    pub fn available() -> impl Iterator<Item = InstructionSet> + Clone {
        [Self::Avx512, Self::Avx2, Self::Neon, Self::Plain].into_iter().filter(|set| set.level().is_ok())
    }

    pub(crate) fn level(self) -> Result<Level> {
        let level = match self {
            #[cfg(target_arch = "x86_64")]
            Self::Avx512 => Level::new().as_avx512().map(Level::Avx512),
            #[cfg(target_arch = "x86_64")]
            Self::Avx2 => Level::new().as_avx2().map(Level::Avx2),
            #[cfg(target_arch = "aarch64")]
            Self::Neon => Level::new().as_neon().map(Level::Neon),
            Self::Plain => Some(Level::fallback()),
            _ => None,
        };
        level.ok_or(Error::MissingInstructions(self))
    }
}

/// The fastest that this processor has.
impl Default for InstructionSet {
    fn default() -> InstructionSet {
        InstructionSet::available().next().unwrap_or(InstructionSet::Plain)
    }
}

/// Evaluates `$body` with `$simd` as the token of a level from [`InstructionSet::level`]. The
/// library's own macro would compile every kernel twice more, for SSE levels that are never chosen.
macro_rules! dispatch {
    ($level:expr, $simd:ident => $body:expr) => {
        match $level {
            #[cfg(target_arch = "x86_64")]
            fearless_simd::Level::Avx512($simd) => $body,
            #[cfg(target_arch = "x86_64")]
            fearless_simd::Level::Avx2($simd) => $body,
            #[cfg(target_arch = "aarch64")]
            fearless_simd::Level::Neon($simd) => $body,
            _ => {
                let $simd = $crate::common::simd::plain();
                $body
            }
        }
    };
}
pub(crate) use dispatch;

/// The token for [`InstructionSet::Plain`].
#[cfg(not(all(target_arch = "wasm32", target_feature = "simd128")))]
pub fn plain() -> fearless_simd::Fallback {
    fearless_simd::Fallback::new()
}

/// WebAssembly has no choice at run time: a build with vectors runs only where they are. So its plain code
/// uses them, and no kernel is compiled twice.
#[cfg(all(target_arch = "wasm32", target_feature = "simd128"))]
pub fn plain() -> fearless_simd::WasmSimd128 {
    Level::new().as_wasm_simd128().expect("this build has vectors")
}

/// Room for vectors. One that lies across two lines takes longer to load or store, and across two pages far longer.
#[derive(Clone, Copy, Default, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C, align(64))]
pub struct CacheLine([u32; 16]);

/// The `kept` lanes of `values`, and then arbitrary ones.
#[inline(always)]
pub fn packed<S: Simd, V: SimdBase<S>>(values: V, kept: V::Mask) -> V {
    #[cfg(target_arch = "x86_64")]
    if let (Level::Avx2(token), 32, 8) = (values.token().level(), size_of::<V>(), V::LEN) {
        let packed = avx2::pack(token, values.to_bytes().as_slice(), kept.to_bitmask() as u8);
        return V::from_bytes(V::ByteVector::from_slice(values.token(), &packed));
    }
    // On Zen 5, the AVX-512 form that zeroes the other lanes has a false dependency: 3 times slower.
    if size_of::<V>() == 64 { values.compress_merge(kept, values) } else { values.compress(kept) }
}

/// Writes [`packed`] lanes at `room[at]`.
#[inline(always)]
pub fn pack<S: Simd, V: SimdBase<S>>(values: V, kept: V::Mask, room: &mut [V::Element], at: usize) {
    packed(values, kept).store_slice(&mut room[at..at + V::LEN]);
}

#[inline(always)]
pub fn count<S: Simd>(lanes: impl SimdMask<S>) -> usize {
    lanes.to_bitmask().count_ones() as usize
}

#[inline(always)]
pub fn first_lanes<S: Simd>(simd: S, count: usize) -> S::mask32s {
    S::u32s::from_fn(simd, |lane| lane as u32).simd_lt(count as u32)
}

/// Interleaves the lower 16 bytes of two vectors, and by themselves the upper 16.
#[inline(always)]
pub fn interleave_within_blocks<S: Simd>(first: u8x32<S>, second: u8x32<S>) -> [u8x32<S>; 2] {
    #[cfg(target_arch = "x86_64")]
    if let Some(token) = first.token().level().as_avx2() {
        let [low, high] = avx2::interleave(token, first.to_array(), second.to_array());
        return [u8x32::load_array(first.token(), low), u8x32::load_array(first.token(), high)];
    }
    let (first, second) = (first.split(), second.split());
    let (lower, upper) = (first.0.interleave(second.0), first.1.interleave(second.1));
    [lower.0.combine(upper.0), lower.1.combine(upper.1)]
}

/// Asks for the cache line of `values[index]`, which need not exist.
#[inline(always)]
pub fn prefetch<T>(values: &[T], index: usize) {
    let address = values.as_ptr().wrapping_add(index);
    #[cfg(target_arch = "x86_64")]
    // SAFETY: a prefetch reads nothing and cannot fault, and every x86-64 has SSE.
    unsafe {
        std::arch::x86_64::_mm_prefetch::<{ std::arch::x86_64::_MM_HINT_T0 }>(address.cast());
    }
    #[cfg(not(target_arch = "x86_64"))]
    let _ = address;
}

/// The steps that the library takes longer over.
#[cfg(target_arch = "x86_64")]
mod avx2 {
    use fearless_simd::{Avx2, prelude::*, u8x32, u32x8};
    use std::arch::x86_64::{_mm256_permutevar8x32_epi32, _mm256_unpackhi_epi8, _mm256_unpacklo_epi8};

    /// For each set of lanes, its members.
    #[repr(align(64))]
    struct Orders([[u32; 8]; 256]);

    const ORDERS: &Orders = &{
        let (mut orders, mut at) = ([[0; 8]; 256], 0usize);
        while at < 256 * 8 {
            let (kept, lane) = (at / 8, at as u32 % 8);
            if kept >> lane & 1 == 1 {
                orders[kept][(kept % (1 << lane)).count_ones() as usize] = lane;
            }
            at += 1;
        }
        Orders(orders)
    };

    // AVX2 has no instruction that packs eight lanes. The library looks up a permutation as we do, but then
    // clears the other lanes, which we do not need.
    fearless_simd::kernel!(
        #[inline(always)]
        pub fn pack(token: Avx2, values: &[u8], kept: u8) -> [u8; 32] {
            let order = u32x8::load_array_ref(token, &ORDERS.0[usize::from(kept)]);
            let packed = _mm256_permutevar8x32_epi32(u8x32::from_slice(token, values).into(), order.into());
            u8x32::<Avx2>::simd_from(token, packed).to_array()
        }
    );

    fearless_simd::kernel!(
        #[inline(always)]
        pub fn interleave(token: Avx2, first: [u8; 32], second: [u8; 32]) -> [[u8; 32]; 2] {
            let (first, second) =
                (u8x32::load_array(token, first).into(), u8x32::load_array(token, second).into());
            let (low, high) = (_mm256_unpacklo_epi8(first, second), _mm256_unpackhi_epi8(first, second));
            [u8x32::simd_from(token, low).to_array(), u8x32::simd_from(token, high).to_array()]
        }
    );
}
