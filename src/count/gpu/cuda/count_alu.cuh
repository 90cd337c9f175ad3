// Counts the completions of a chunk with logic operations and popcounts.
//
// A lane takes one pair of suffix rows and every k-th word of the slices, where k lanes share the pair.
// It keeps two words for each column in registers, so m columns cost 4m loads for m(m - 1) tests.

template <bool HAS_BLOCKED_SQUARES>
struct AluCounter {
  // With a stride of 2 modulo 4, two words of 16 consecutive diagonals fall in 32 banks.
  static constexpr u32 STRIDE = CHUNK_LEN / 32 + 2, DIFFERENCES = DIAGONAL_COUNT * STRIDE;
  static constexpr u32 BUFFER_LEN = 2 * DIFFERENCES;
  static constexpr int PAIR_COUNT = MAX_CLIQUE_SIZE * (MAX_CLIQUE_SIZE - 1) / 2;

  static __device__ __forceinline__ u32 get_word_offset(u32 block, u32 word) { return 8 * block + word; }

  static __device__ __forceinline__ void count_clique(u32* buffer, u32 len, const SlotInput& slot,
                                                      const CliqueWriter& clique) {
    const u32 word_count = (len + WORD_PAIR_LEN - 1) / WORD_PAIR_LEN * 2;
    const int size = clique.get_size();
    u32 offsets[MAX_CLIQUE_SIZE];
#pragma unroll
    for (int i = 0; i < MAX_CLIQUE_SIZE; i++) offsets[i] = make_uniform(4 * STRIDE * clique.get_column(i));

    // Each pair's count is popcount(ones) + 2 * twos. Two `twos` share a register.
    u32 ones[PAIR_COUNT] = {}, twos[(PAIR_COUNT + 1) / 2] = {};
    const auto get_address = [&](int row, int is_difference) {
      const u32 diagonal = get_byte(slot.diagonals, 2 * row + is_difference);
      return get_shared_address(buffer) + 4 * (STRIDE * diagonal + DIFFERENCES * is_difference + slot.first_word);
    };
    // The two diagonals of column 0, for the upper and for the lower suffix row.
    SharedAddress addresses[4] = {get_address(0, 0), get_address(0, 1), get_address(1, 0), get_address(1, 1)};
#pragma unroll 1
    for (u32 word = slot.first_word; word < word_count; word += slot.word_step) {
      // The placements that leave a square free.
      const auto load_free = [&](int row, int i) {
        const u32 free = ~(load_shared_word(addresses[2 * row] + offsets[i]) |
                           load_shared_word(addresses[2 * row + 1] + offsets[i]));
        return !HAS_BLOCKED_SQUARES || slot.allowed_columns >> (16 * row + clique.get_column(i)) & 1 ? free : 0;
      };
      u32 upper[MAX_CLIQUE_SIZE], lower[MAX_CLIQUE_SIZE];
#pragma unroll
      for (int i = 0; i < 2; i++) upper[i] = load_free(0, i), lower[i] = load_free(1, i);
#pragma unroll
      for (int i = 1; i < MAX_CLIQUE_SIZE; i++) {
        if (i > 1 && i >= size) continue;
        // Loading one column ahead hides the latency of shared memory.
        if (i + 1 < MAX_CLIQUE_SIZE) upper[i + 1] = load_free(0, i + 1), lower[i + 1] = load_free(1, i + 1);
#pragma unroll
        for (int j = 0; j < i; j++) {
          // A carry-save adder with both ANDs fused into it: three LOP3 and one POPC for two tests.
          const int pair = get_pair_index(i, j);
          const u32 before = ones[pair], middle = before ^ (upper[i] & lower[j]);
          ones[pair] = middle ^ (lower[i] & upper[j]);
          twos[pair / 2] += __popc(select_inverted(middle, ones[pair], before)) << pair % 2 * 16;
        }
      }
#pragma unroll
      for (SharedAddress& address : addresses) address += 4 * slot.word_step;
    }
    const auto write_columns = [&](int first, int end) {
#pragma unroll
      for (int i = first; i < end; i++) {
        if (i > first && i >= size) break;
#pragma unroll
        for (int j = 0; j < i; j++) {
          const int pair = get_pair_index(i, j);
          clique.set_count(i, j, 2 * (twos[pair / 2] >> pair % 2 * 16) + __popc(ones[pair]));
        }
      }
    };
    write_columns(1, FIRST_GROUP_SIZE);
    clique.flush(0);
    if (size <= FIRST_GROUP_SIZE) return;
    write_columns(FIRST_GROUP_SIZE, MAX_CLIQUE_SIZE);
    clique.flush(1);
  }
};
