// Builds one list of partial placements with one warp, by stream compaction of its parent lists.
//
// A partial placement is two masks: the sums and the differences that its queens use. Lists consist of whole
// segments. In one step, each quarter of the warp loads a segment, and each lane tests four placements.

constexpr u32 SEGMENTS_PER_STEP = 4;
constexpr u32 STEP_LEN = SEGMENTS_PER_STEP * SEGMENT_LEN;
constexpr u32 PLACEMENT_BYTES = sizeof(uint2);
constexpr u32 VECTORS_PER_SEGMENT = SEGMENT_LEN * PLACEMENT_BYTES / sizeof(uint4);
// A list has at most 14 parents, and one more source ends the sequence.
constexpr u32 MAX_SOURCES = 16;

// A parent list's range of segments, and the diagonals of the queen to add to its placements.
struct alignas(16) Source {
  u32 start, end, sum, difference;
};

__device__ __forceinline__ u32 get_lane() { return threadIdx.x % 32; }

// Returns the greatest `value` of any lane, in a form that the compiler can keep in a uniform register.
__device__ __forceinline__ u32 make_uniform(u32 value) { return __reduce_max_sync(ALL, value); }

// Writes the `sources` of the list of column set `set`, and returns their total length in segments.
__device__ __forceinline__ u32 load_sources(const Buffers& buffers, const LayerArguments& layer, const Node& node,
                                            u32 set, Source* sources) {
  const bool has_parent = get_lane() < layer.parent_count;
  const u32 max_variance = __ldg(buffers.tile + (layer.max_variances + set));
  const u32 parent = __ldg(buffers.tile + (layer.parents + set * layer.parent_count + (has_parent ? get_lane() : 0)));
  const uint2 list = __ldg((const uint2*)buffers.pool + (node.parent_lists + (parent >> 8)));
  const u32 column = parent & 255, bit = column != NO_COLUMN;
  const bool is_used = has_parent & max_variance >= node.min_variance & node.allowed_columns >> column % 32;
  const u32 len = is_used ? list.y : 0;
  const Source source{list.x, list.x + len, bit << (node.diagonals + column) % 32,
                      bit << ((node.diagonals >> 8) + column) % 32};
  __syncwarp();
  if (get_lane() < MAX_SOURCES) sources[get_lane()] = has_parent ? source : Source{PADDING_START, ALL, ALL, ALL};
  __syncwarp();
  return __reduce_add_sync(ALL, len);
}

// A lane's four placements of one step, and the queen to add to them.
struct Candidates {
  uint4 first, second;
  u32 sum, difference;
};

// A lane's position in the concatenation of the sources. Short parents share a step that way.
struct Cursor {
  const uint4* pool;
  SharedAddress next_source;
  u32 segment;
  uint4 source;

  __device__ __forceinline__ Candidates load_next() {
    while (segment >= source.y) {
      segment -= source.y;
      source = load_shared(next_source);
      next_source += sizeof(Source);
      segment += source.x;
    }
    Candidates candidates{{}, {}, source.z, source.w};
    load_segment(pool, segment, candidates.first, candidates.second);
    segment += SEGMENTS_PER_STEP;
    return candidates;
  }
};

// The same placements, with the queen's diagonals added as numbers. An addition clears a bit that was set,
// so conflicts can be found later. It also runs on another pipeline than logic operations, which are scarcer.
struct Extended {
  uint2 placements[4];
  u32 sum, difference;
};

__device__ __forceinline__ Extended add_queen(const Candidates& candidates) {
  const uint4 first = candidates.first, second = candidates.second;
  const auto add = [&](u32 sums, u32 differences) {
    return make_uint2(add_now(sums, candidates.sum), add_now(differences, candidates.difference));
  };
  return {{add(first.x, first.y), add(first.z, first.w), add(second.x, second.y), add(second.z, second.w)},
          candidates.sum,
          candidates.difference};
}

// Stores the warp's placements that have no conflict at `end`, and returns the new end.
__device__ __forceinline__ SharedAddress append_valid(SharedAddress end, const Extended& extended) {
  u32 conflicts[4], rank = 0;
#pragma unroll
  for (int i = 0; i < 4; i++) {
    const uint2 placement = extended.placements[i];
    conflicts[i] = and_not_or(extended.sum, placement.x, extended.difference & ~placement.y);
    rank += __popc(__ballot_sync(ALL, !conflicts[i]) & get_lower_lanes());
  }
  // A lane's placements are stored together, so the last lane finds the new end without further popcounts.
  SharedAddress address = end + PLACEMENT_BYTES * rank;
#pragma unroll
  for (int i = 0; i < 4; i++) {
    if (!conflicts[i]) store_shared(address, extended.placements[i]);
    address += conflicts[i] ? 0 : PLACEMENT_BYTES;
  }
  return __shfl_sync(ALL, address, 31);
}

// Calls `consume(extended, position)` for each step from segment `position` to the `total`.
// If that returns false, stops and returns that step's position. Otherwise returns at least `total`.
template <u32 STEPS_IN_FLIGHT, class Consume>
__device__ __forceinline__ u32 for_each_step(const uint4* pool, SharedAddress sources, u32 position, u32 total,
                                             Consume consume) {
  static_assert(SEGMENTS_PER_STEP * STEPS_IN_FLIGHT <= PADDING_LEN, "loads past the last parent must read padding");
  Cursor cursor{pool + get_lane() % 8, sources, position + get_lane() / 8, {}};
  Candidates in_flight[STEPS_IN_FLIGHT];
#pragma unroll
  for (Candidates& candidates : in_flight) candidates = cursor.load_next();
  while (true) {
    // A wait for one load is a wait for all. So all are used up before the next ones are issued.
    Extended steps[STEPS_IN_FLIGHT];
#pragma unroll
    for (u32 i = 0; i < STEPS_IN_FLIGHT; i++) steps[i] = add_queen(in_flight[i]);
    if (position + SEGMENTS_PER_STEP * STEPS_IN_FLIGHT < total) {
#pragma unroll
      for (Candidates& candidates : in_flight) candidates = cursor.load_next();
    }
#pragma unroll
    for (const Extended& extended : steps) {
      if (!consume(extended, position)) return position;
      position += SEGMENTS_PER_STEP;
      if (position >= total) return position;
    }
  }
}
