// Builds the list of a leaf in shared memory, a chunk at a time, and counts its completions by two queens.
//
// A Counter gives the layout of the slices, and `count_clique`.

// These kernels have few warps to hide the latency of loads with, so each has more loads in flight.
constexpr u32 COUNT_STEPS_IN_FLIGHT = 2;

template <class Counter>
struct alignas(128) CountMemory {
  // First a chunk of placements, with space for a step that exceeds it. Then their slices.
  u32 buffer[Counter::BUFFER_LEN];
  Source sources[MAX_SOURCES];
  PairCounts counts;

  static_assert(sizeof(buffer) >= (CHUNK_LEN + STEP_LEN) * PLACEMENT_BYTES);
};

// Fills the buffer from segment `position` on, and advances that. Returns the number of placements.
template <class Counter>
__device__ __forceinline__ u32 fill_chunk(const uint4* pool, CountMemory<Counter>& memory, u32& position, u32 total) {
  const SharedAddress start = get_shared_address(memory.buffer), sources = get_shared_address(memory.sources);
  SharedAddress end = start;
  const auto append_if_it_fits = [&](const Extended& extended, u32) {
    const SharedAddress new_end = append_valid(end, extended);
    if (new_end > start + CHUNK_LEN * PLACEMENT_BYTES) return false;
    end = new_end;
    return true;
  };
  position = for_each_step<COUNT_STEPS_IN_FLIGHT>(pool, sources, position, total, append_if_it_fits);
  return (end - start) / PLACEMENT_BYTES;
}

// Adds to `checksum` the counts that this lane adds to the table.
template <class Counter>
__device__ __forceinline__ void count_list(const Buffers& buffers, const LayerArguments& layer, const Node& node,
                                           u32 set, CountMemory<Counter>& memory, u32& checksum) {
  const u32 clique_offset = __ldg(buffers.tile + (layer.cliques + set));
  const u32 total = load_sources(buffers, layer, node, set, memory.sources);
  const u32 first_clique = layer.cliques + make_uniform(clique_offset);
  const u32 first_slot = make_uniform(node.output), pass_count = make_uniform(node.pass_count);
  prefetch(buffers.tile + (first_clique + 2 * get_lane()));
  for (u32 position = 0; position < total;) {
    const u32 len = fill_chunk(buffers.pool, memory, position, total);
    if (len == 0) break;
    slice_chunk<Counter>(memory.buffer, len);
#pragma unroll 1
    for (u32 pass = 0; pass < pass_count; pass++) {
      const Slot* slot = (const Slot*)(buffers.tile + first_slot) + (32 * pass + get_lane());
      for (const Clique* clique = (const Clique*)(buffers.tile + first_clique);;) {
        const CliqueWriter writer{buffers, layer, clique, load_header(clique), slot, memory.counts, checksum};
        Counter::count_clique(memory.buffer, len, load_vector(&slot->input), writer);
        if (!writer.get_distance_to_next()) break;
        clique += writer.get_distance_to_next();
      }
    }
  }
}
