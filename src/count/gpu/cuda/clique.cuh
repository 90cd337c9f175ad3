// Reads a clique of free columns, and adds the counts of its pairs to the table.
//
// The lanes' counts pass through shared memory, where they are regrouped so that one atomic instruction
// serves several column pairs, and each lane of it two row sets.

// The pairs among a clique's first eight columns are written together, and then the others.
constexpr int FIRST_GROUP_SIZE = 8;

// Index among a clique's entries of the pair of its columns `high` > `low`.
__device__ constexpr int get_pair_index(int high, int low) { return high * (high - 1) / 2 + low; }

constexpr int GROUP_PAIR_COUNT = get_pair_index(FIRST_GROUP_SIZE, 0);
static_assert(get_pair_index(MAX_CLIQUE_SIZE, 0) <= 2 * GROUP_PAIR_COUNT, "the second group must fit too");

using PairCounts = unsigned short[GROUP_PAIR_COUNT][32];

__device__ __forceinline__ uint4 load_header(const Clique* clique) {
  const uint4 words = __ldg((const uint4*)clique);
  return {make_uniform(words.x), make_uniform(words.y), make_uniform(words.z), make_uniform(words.w)};
}

struct CliqueWriter {
  const Buffers& buffers;
  const LayerArguments& layer;
  const Clique* clique;
  uint4 header;
  const Slot* slot;
  PairCounts& counts;
  u32& checksum;

  __device__ __forceinline__ int get_size() const { return header.w & 255; }

  // In units of 16 bytes, or zero for the last clique of a column set.
  __device__ __forceinline__ u32 get_distance_to_next() const { return header.w >> 8; }

  __device__ __forceinline__ u32 get_column(int index) const {
    return get_byte(index < 4 ? header.x : index < 8 ? header.y : header.z, index % 4);
  }

  __device__ __forceinline__ void set_count(int high, int low, u32 count) const {
    counts[get_pair_index(high, low) % GROUP_PAIR_COUNT][get_lane()] = count;
  }

  // Adds the counts of the first (0) or second (1) `group` of pairs to the table.
  __device__ __forceinline__ void flush(int group) const {
    const SlotOutput output = load_vector(&slot->output);
    const u32 size = group == 0 ? min(get_size(), FIRST_GROUP_SIZE) : get_size();
    const u32 pair_count = size * (size - 1) / 2 - group * GROUP_PAIR_COUNT;
    const u32* entries = (const u32*)(clique + 1) + group * GROUP_PAIR_COUNT;
    const u32 row_sets = layer.table + get_table_offset(output.row_set, layer.table_stride);
    __syncwarp();
#pragma unroll 1
    for (u32 pair = output.first_pair; pair < pair_count; pair += output.pair_step) {
      // A count is dropped if the two suffix queens would attack each other, or if the entry is unused.
      const u32 entry = __ldg(entries + pair);
      const u32 even = counts[pair][output.source_lanes[0]], odd = counts[pair][output.source_lanes[1]];
      const uint2 valid{entry & output.allowed_distances[0] ? even : 0, entry & output.allowed_distances[1] ? odd : 0};
      checksum += valid.x + valid.y;
      if (valid.x | valid.y) add_global(buffers.tables + (row_sets + (entry >> 16) * TABLE_LANES), valid);
    }
    __syncwarp();
  }
};
