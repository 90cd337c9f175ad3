// Counts the completions of a chunk with 1-bit matrix products on tensor cores.
//
// A pass has eight left and eight right suffix rows. For a column a, let L(a) be the bit matrix whose row i
// marks the placements that leave square (left row i, a) free, and R(a) the same for the right rows. Then
//
//     counts of the column pair {a, b} = L(a) x transpose(R(b)) + L(b) x transpose(R(a))
//
// for all 64 pairs of a left and a right row. Each lane receives two of them, and keeps one.

struct TensorCounter {
  // A diagonal's sums lie in banks 0 to 15, and its differences in banks 16 to 31.
  static constexpr u32 STRIDE = 32, DIFFERENCES = 16;
  static constexpr u32 BUFFER_LEN = DIAGONAL_COUNT * STRIDE;

  // A lane's 16-byte load yields two words of each block.
  static __device__ __forceinline__ u32 get_word_offset(u32 block, u32 word) {
    return word / 2 * 4 + 2 * block + word % 2;
  }

  static __device__ __forceinline__ void count_clique(u32* buffer, u32 len, const SlotInput& slot,
                                                      const CliqueWriter& clique) {
    const auto get_address = [&](u32 side, u32 is_difference) {
      const u32 diagonal = slot.diagonals >> 8 * (2 * side + is_difference) & 255;
      return get_shared_address(buffer) + 4 * (STRIDE * diagonal + DIFFERENCES * is_difference) + 16 * (get_lane() % 4);
    };
    // Odd rows load the differences first, which keeps each quarter warp free of bank conflicts.
    const u32 swap = get_lane() / 4 % 2, first_placement = get_lane() % 4 * WORD_PAIR_LEN;
    TensorCounter counter{
        clique,
        {{get_address(0, swap), get_address(0, !swap)}, {get_address(1, swap), get_address(1, !swap)}},
        {len > first_placement ? ALL : 0, len > BLOCK_LEN + first_placement ? ALL : 0},
        slot.product != 0};
    counter.add_columns<0, FIRST_GROUP_SIZE>();
    clique.flush(0);
    if (clique.get_size() <= FIRST_GROUP_SIZE) return;
    counter.add_columns<FIRST_GROUP_SIZE, MAX_CLIQUE_SIZE>();
    clique.flush(1);
  }

  const CliqueWriter& clique;
  // The two diagonals of column 0, for the lane's left row and for its right row.
  SharedAddress addresses[2][2];
  // For each block, zero if the lane's words are past the end of the chunk.
  uint2 masks;
  bool keeps_odd_product;
  uint4 left[MAX_CLIQUE_SIZE + 1] = {}, right[MAX_CLIQUE_SIZE] = {};

  __device__ __forceinline__ void load_column(int index) {
    const u32 offset = 4 * STRIDE * clique.get_column(index);
    const auto load_free = [&](int side, uint2 mask) {
      const uint4 a = load_shared(addresses[side][0] + offset), b = load_shared(addresses[side][1] + offset);
      return make_uint4(~(a.x | b.x) & mask.x, ~(a.y | b.y) & mask.x, ~(a.z | b.z) & mask.y, ~(a.w | b.w) & mask.y);
    };
    left[index] = load_free(0, masks), right[index] = load_free(1, {ALL, ALL});
  }

  // Multiplies the left rows of the columns `first` and `second` by the right rows of `other`.
  __device__ __forceinline__ uint2 multiply(int first, int second, int other) const {
    const uint4 top = left[first], bottom = left[second], b = right[other];
    uint4 sums = multiply_bits({top.x, top.y}, {bottom.x, bottom.y}, {b.x, b.y}, {0, 0, 0, 0});
    sums = multiply_bits({top.z, top.w}, {bottom.z, bottom.w}, {b.z, b.w}, sums);
    return {keeps_odd_product ? sums.y : sums.x, keeps_odd_product ? sums.w : sums.z};
  }

  // Counts the pairs of each column from B to END with those before it. One product takes two columns.
  template <int B, int END>
  __device__ __forceinline__ void add_columns() {
    load_column(B);
    if (B + 1 == END || (B > 0 && B + 1 == clique.get_size())) {
      left[B + 1] = get_arbitrary_vector();
#pragma unroll
      for (int a = 0; a < B; a += 2) {
        const uint2 by_b = multiply(a, a + 1, B);
        clique.set_count(B, a, by_b.x + multiply(B, B + 1, a).x);
        clique.set_count(B, a + 1, by_b.y + multiply(B, B + 1, a + 1).x);
      }
    } else if constexpr (B + 1 < END) {
      load_column(B + 1);
#pragma unroll
      for (int a = 0; a < B; a += 2) {
        const uint2 by_b = multiply(a, a + 1, B), by_next_b = multiply(a, a + 1, B + 1);
        const uint2 by_a = multiply(B, B + 1, a), by_next_a = multiply(B, B + 1, a + 1);
        clique.set_count(B, a, by_b.x + by_a.x);
        clique.set_count(B, a + 1, by_b.y + by_next_a.x);
        clique.set_count(B + 1, a, by_next_b.x + by_a.y);
        clique.set_count(B + 1, a + 1, by_next_b.y + by_next_a.y);
      }
      clique.set_count(B + 1, B, multiply(B, B + 1, B).y + multiply(B, B + 1, B + 1).x);
      if constexpr (B + 2 < END) {
        if (B + 2 < clique.get_size()) add_columns<B + 2, END>();
      }
    }
  }
};
