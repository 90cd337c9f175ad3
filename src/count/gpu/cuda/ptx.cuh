// Inline PTX: matrix instructions, and predicated accesses that the compiler would turn into branches.
// The emulator in `tests/cuda` replaces this file.

using SharedAddress = u32;

__device__ __forceinline__ SharedAddress get_shared_address(void* pointer) { return __cvta_generic_to_shared(pointer); }

__device__ __forceinline__ uint4 load_shared(SharedAddress address) {
  uint4 value;
  asm volatile("ld.shared.v4.b32 {%0, %1, %2, %3}, [%4];"
               : "=r"(value.x), "=r"(value.y), "=r"(value.z), "=r"(value.w)
               : "r"(address)
               : "memory");
  return value;
}

__device__ __forceinline__ u32 load_shared_word(SharedAddress address) {
  u32 value;
  asm volatile("ld.shared.b32 %0, [%1];" : "=r"(value) : "r"(address) : "memory");
  return value;
}

__device__ __forceinline__ void store_shared(SharedAddress address, uint2 value) {
  *(uint2*)__cvta_shared_to_generic(address) = value;
}

// A bit for each lane below this one.
__device__ __forceinline__ u32 get_lower_lanes() {
  u32 mask;
  asm("mov.u32 %0, %%lanemask_lt;" : "=r"(mask));
  return mask;
}

// Loads the vectors 0 and 8 of a 256-byte `segment`, counted from `base`.
__device__ __forceinline__ void load_segment(const uint4* base, u32 segment, uint4& first, uint4& second) {
  asm volatile(
      "{ .reg .u64 a; mad.wide.u32 a, %9, 256, %8;"
      "  ld.global.nc.v4.b32 {%0, %1, %2, %3}, [a]; ld.global.nc.v4.b32 {%4, %5, %6, %7}, [a + 128]; }"
      : "=r"(first.x), "=r"(first.y), "=r"(first.z), "=r"(first.w), "=r"(second.x), "=r"(second.y), "=r"(second.z),
        "=r"(second.w)
      : "l"(__cvta_generic_to_global(base)), "r"(segment));
}

// Volatile, so that the registers of a load are free before the next load is issued.
__device__ __forceinline__ u32 add_now(u32 left, u32 right) {
  u32 sum;
  asm volatile("add.u32 %0, %1, %2;" : "=r"(sum) : "r"(left), "r"(right));
  return sum;
}

// Atomically adds to two neighbouring counts.
__device__ __forceinline__ void add_global(u32* counts, uint2 terms) {
  asm volatile("{ .reg .b64 v; mov.b64 v, {%1, %2}; red.global.add.u64 [%0], v; }"
               :
               : "l"(__cvta_generic_to_global(counts)), "r"(terms.x), "r"(terms.y));
}

// Any value, at no cost.
__device__ __forceinline__ uint4 get_arbitrary_vector() {
  uint4 value;
  asm("" : "=r"(value.x), "=r"(value.y), "=r"(value.z), "=r"(value.w));
  return value;
}

__device__ __forceinline__ void prefetch(const void* pointer) {
  asm volatile("prefetch.global.L1 [%0];" : : "l"(__cvta_generic_to_global(pointer)));
}

// a & ~b | c
__device__ __forceinline__ u32 and_not_or(u32 a, u32 b, u32 c) {
  u32 result;
  asm("lop3.b32 %0, %1, %2, %3, 0xba;" : "=r"(result) : "r"(a), "r"(b), "r"(c));
  return result;
}

// mask ? if_set : if_clear, for each bit.
__device__ __forceinline__ u32 select_bits(u32 mask, u32 if_set, u32 if_clear) {
  u32 result;
  asm("lop3.b32 %0, %1, %2, %3, 0xca;" : "=r"(result) : "r"(mask), "r"(if_set), "r"(if_clear));
  return result;
}

// mask ? ~if_set : if_clear, for each bit.
__device__ __forceinline__ u32 select_inverted(u32 mask, u32 if_set, u32 if_clear) {
  u32 result;
  asm("lop3.b32 %0, %1, %2, %3, 0x3a;" : "=r"(result) : "r"(mask), "r"(if_set), "r"(if_clear));
  return result;
}

// Loads four 8 x 8 matrices of 16-bit elements. Lane 8m + r passes the `address` of row r of matrix m.
// Lane 4g + t receives, for each matrix, column g of rows 2t and 2t + 1.
__device__ __forceinline__ uint4 load_transposed(SharedAddress address) {
  uint4 value;
  asm volatile("ldmatrix.sync.aligned.m8n8.x4.trans.shared.b16 {%0, %1, %2, %3}, [%4];"
               : "=r"(value.x), "=r"(value.y), "=r"(value.z), "=r"(value.w)
               : "r"(address)
               : "memory");
  return value;
}

// c + popcount(a & b), for a 16 x 256 bit matrix a and an 8 x 256 bit matrix b.
// Lane 4g + t passes two words of each of: row g of a (`top`), row g + 8 of a (`bottom`), and row g of b.
// It receives columns 2t and 2t + 1 of row g in x and y, and of row g + 8 in z and w.
__device__ __forceinline__ uint4 multiply_bits(uint2 top, uint2 bottom, uint2 b, uint4 c) {
  asm("mma.sync.aligned.m16n8k256.row.col.s32.b1.b1.s32.and.popc"
      " {%0, %1, %2, %3}, {%4, %5, %6, %7}, {%8, %9}, {%0, %1, %2, %3};"
      : "+r"(c.x), "+r"(c.y), "+r"(c.z), "+r"(c.w)
      : "r"(top.x), "r"(bottom.x), "r"(top.y), "r"(bottom.y), "r"(b.x), "r"(b.y));
  return c;
}
