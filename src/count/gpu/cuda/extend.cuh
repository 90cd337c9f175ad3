// Stores the list of an inner node in the pool. It is collected in shared memory, and written in whole segments.

constexpr u32 FLUSH_SEGMENTS = 6;
constexpr u32 EXTEND_STEPS_IN_FLIGHT = 1;

struct ExtendMemory {
  Source sources[MAX_SOURCES];
  uint4 staging[(FLUSH_SEGMENTS + SEGMENTS_PER_STEP) * VECTORS_PER_SEGMENT];
};

// Returns the first of `len` new segments in the pool, or zero after flagging an overflow.
__device__ __forceinline__ u32 allocate_list(const Buffers& buffers, const LayerArguments& layer, u32 len) {
  const u32 used = make_uniform(get_lane() == 0 ? atomicAdd(&buffers.results->pool_used, len) : 0);
  if (used <= layer.pool_capacity && len <= layer.pool_capacity - used) return layer.pool_start + used;
  buffers.results->has_overflowed = 1;
  return 0;
}

__device__ __forceinline__ void extend_list(const Buffers& buffers, const LayerArguments& layer, const Node& node,
                                            u32 set, ExtendMemory& memory) {
  constexpr u32 FLUSH_VECTORS = FLUSH_SEGMENTS * VECTORS_PER_SEGMENT, FLUSH_BYTES = FLUSH_VECTORS * sizeof(uint4);
  const u32 total = load_sources(buffers, layer, node, set, memory.sources), lane = get_lane();
  const SharedAddress staging = get_shared_address(memory.staging);
  SharedAddress end = staging;
  u32 start = 0, len = 0;
  const auto append_and_flush = [&](const Extended& extended, u32 position) {
    end = append_valid(end, extended);
    if (end < staging + FLUSH_BYTES) return true;
    // One pass suffices, as a long list reserves space for all remaining candidates.
    if (!start) start = allocate_list(buffers, layer, FLUSH_SEGMENTS + total - position);
    if (!start) return false;
    __syncwarp();
    uint4* output = buffers.pool + u64(start + len) * VECTORS_PER_SEGMENT + lane;
#pragma unroll
    for (u32 i = 0; i < FLUSH_VECTORS; i += 32) output[i] = memory.staging[i + lane];
    len += FLUSH_SEGMENTS, end -= FLUSH_BYTES;
#pragma unroll
    for (u32 i = 0; i < SEGMENTS_PER_STEP * VECTORS_PER_SEGMENT; i += 32)
      if (staging + u32(sizeof(uint4)) * (i + lane) < end)
        memory.staging[i + lane] = memory.staging[FLUSH_VECTORS + i + lane];
    __syncwarp();
    return true;
  };
  if (total && for_each_step<EXTEND_STEPS_IN_FLIGHT>(buffers.pool, get_shared_address(memory.sources), 0, total,
                                                     append_and_flush) < total)
    return;

  const u32 remainder = (end - staging) / PLACEMENT_BYTES, segment_count = (remainder + SEGMENT_LEN - 1) / SEGMENT_LEN;
  if (remainder) {
    if (!start) start = allocate_list(buffers, layer, segment_count);
    if (!start) return;
    ((uint2*)memory.staging)[remainder + lane] = make_uint2(ALL, ALL);
    __syncwarp();
    uint4* output = buffers.pool + u64(start + len) * VECTORS_PER_SEGMENT + lane;
#pragma unroll
    for (u32 i = 0; i < FLUSH_VECTORS; i += 32)
      if (i + lane < segment_count * VECTORS_PER_SEGMENT) output[i] = memory.staging[i + lane];
  }
  if (lane == 0) ((uint2*)buffers.pool)[node.output + set] = make_uint2(start, len + segment_count);
}
