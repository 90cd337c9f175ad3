// Bit-slices a chunk of placements in shared memory: from two masks for each placement to one bit string
// for each diagonal. A block of 256 placements gives eight words of each string.

constexpr u32 WORD_PAIR_LEN = 64;
constexpr u32 BLOCK_LEN = 4 * WORD_PAIR_LEN;
constexpr u32 CHUNK_LEN = 2 * BLOCK_LEN;

// Transposes the two 16 x 16 bit matrices in the halves of `rows`.
__device__ __forceinline__ void transpose_halves(u32 (&rows)[16]) {
#pragma unroll
  for (int step = 8; step; step /= 2) {
#pragma unroll
    for (int i = 0; i < 16; i++) {
      if (i & step) continue;
      const u32 a = rows[i], b = rows[i + step], mask = step == 4 ? 0x0f0f0f0f : step == 2 ? 0x33333333 : 0x55555555;
      rows[i] = step == 8 ? __byte_perm(a, b, 0x6240) : select_bits(mask, a, b << step);
      rows[i + step] = step == 8 ? __byte_perm(a, b, 0x7351) : select_bits(mask, a >> step, b);
    }
  }
}

// Each lane receives 16 diagonals of 32 placements. Words 2t and 2t + 1 hold placements 64t to 64t + 63.
__device__ __forceinline__ void load_block(u32* block, u32 (&rows)[16]) {
  // The rotation by the matrix row avoids bank conflicts. The order within a word does not matter.
  const u32 matrix = get_lane() / 8, row = get_lane() % 8;
  const SharedAddress address = get_shared_address(block) + row / 2 * 512 + (2 * matrix + row) % 8 * 16;
#pragma unroll
  for (int i = 0; i < 4; i++) {
    const uint4 loaded = load_transposed(address + 128 * i);
    rows[4 * i] = loaded.x, rows[4 * i + 1] = loaded.y, rows[4 * i + 2] = loaded.z, rows[4 * i + 3] = loaded.w;
  }
}

// Diagonals from 32 on repeat the first ones, so that no address has to wrap round.
template <class Layout>
__device__ __forceinline__ void store_block(u32* buffer, u32 block, u32 (&rows)[16]) {
  const u32 lane = get_lane(), first_diagonal = lane / 4 % 2 * 16, word = lane % 4 * 2 + lane / 16;
  u32* slices = buffer + first_diagonal * Layout::STRIDE + lane / 8 % 2 * Layout::DIFFERENCES +
                Layout::get_word_offset(block, word);
  transpose_halves(rows);
#pragma unroll
  for (int i = 0; i < 16; i++) {
    slices[i * Layout::STRIDE] = rows[i];
    if (32 + i < DIAGONAL_COUNT && first_diagonal == 0) slices[(32 + i) * Layout::STRIDE] = rows[i];
  }
}

// Replaces the `len` placements in `buffer` by their slices. They are padded to fill a pair of words, with
// placements that use every diagonal. The words after that are undefined.
template <class Layout>
__device__ __forceinline__ void slice_chunk(u32* buffer, u32 len) {
  // The padding overwrites what other lanes stored in a step that did not fit.
  __syncwarp();
  uint2* padding = (uint2*)buffer + len + get_lane();
  padding[0] = padding[32] = make_uint2(ALL, ALL);
  __syncwarp();
  u32 first[16], second[16];
  load_block(buffer, first);
  load_block(buffer + 2 * BLOCK_LEN, second);
  __syncwarp();
  store_block<Layout>(buffer, 0, first);
  if (len > BLOCK_LEN) store_block<Layout>(buffer, 1, second);
  __syncwarp();
}
