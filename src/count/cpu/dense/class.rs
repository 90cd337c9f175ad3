//! The classed side of the dense join.

use super::octet::{FreeOctet, bit_sliced};
use fearless_simd::{prelude::*, u64x8};

/// Eight members of a class, bit-sliced, and their groups.
#[derive(Clone, Copy, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C)]
pub struct Octet {
    pub free: FreeOctet,
    pub groups: [u32; 8],
}

/// The members of one class.
#[derive(Default)]
pub struct Class {
    /// Each member's sums, differences and group. [`Class::slice`] turns each eight into an [`Octet`].
    members: Vec<[u32; 3]>,
}

impl Class {
    pub fn clear(&mut self) {
        self.members.clear();
    }

    pub fn is_empty(&self) -> bool {
        self.members.is_empty()
    }

    #[inline(always)]
    pub fn push(&mut self, sums: u32, differences: u32, group: u32) {
        self.members.push([sums, differences, group]);
    }

    #[inline(always)]
    pub fn slice<S: Simd>(&mut self, simd: S) {
        // The last octet is filled up with placements that use every diagonal.
        self.members.resize(self.members.len().next_multiple_of(8), [!0, !0, 0]);
        for members in self.members.as_chunks_mut::<8>().0 {
            let words =
                u64x8::from_fn(simd, |at| u64::from(members[at][0]) | u64::from(members[at][1]) << 32);
            let groups = std::array::from_fn(|at| members[at][2]);
            *members = bytemuck::cast(Octet { free: bit_sliced(simd, words).to_bytes().to_array(), groups });
        }
    }

    #[inline(always)]
    pub fn octets(&self) -> &[Octet] {
        bytemuck::cast_slice(&self.members)
    }
}
