// The prefix join on NVIDIA GPUs. `scripts/build_ptx.py` compiles this file to `kernels.ptx`.
//
// The host launches each kernel with the block size of its launch bounds.

#include "layout.cuh"
#ifdef __CUDACC__
#include "ptx.cuh"
#endif
#include "filter.cuh"
#include "extend.cuh"
#include "slices.cuh"
#include "clique.cuh"
#include "count.cuh"
#include "count_alu.cuh"
#include "count_tensor.cuh"

// Warps per block, and the blocks per multiprocessor that bound each kernel's registers. A block's shared
// memory stays within the 48 KB that every device gives without being asked.
constexpr u32 EXTEND_WARPS = 16, EXTEND_BLOCKS = 2;
constexpr u32 ALU_WARPS = 6, ALU_BLOCKS = 2;
constexpr u32 TENSOR_WARPS = 4, TENSOR_BLOCKS = 4;
constexpr u32 REDUCTION_THREADS = 256;

// Returns the sequence number to the host. Returns false if an upload has not arrived.
__device__ __forceinline__ bool acknowledge(const Buffers& buffers, SequenceNumbers expected, bool reads_pool) {
  const bool is_current = buffers.tile[0] == expected.tile && (!reads_pool || buffers.pool[0].x == expected.submission);
  if (blockIdx.x + blockIdx.y + threadIdx.x == 0) {
    buffers.results->sequence_number = expected.submission;
    if (!is_current) atomicOr(&buffers.results->flags, STALE_INPUT);
  }
  return __all_sync(ALL, is_current);
}

// Every warp ends with this. `finished` is the warp's count of work items, and `checksum` the lane's share.
__device__ __forceinline__ void report_finished(const Buffers& buffers, u32 finished, u32 checksum) {
  const u32 warp_checksum = __reduce_add_sync(ALL, checksum), slot = (blockIdx.x + blockIdx.y) % COUNTER_SLOTS;
  if (get_lane() == 0) {
    if (finished) atomicAdd(&buffers.results->finished[slot], finished);
    if (warp_checksum) atomicAdd(&buffers.results->checksum[slot], warp_checksum);
  }
}

// Calls `process(node, set)` for the warp's share of the lists, and returns their number.
//
// A block takes consecutive column sets, and each set for all siblings in a row. Those have many parent
// lists in common, which then hit the L1 cache. Warps draw lists one by one, as their lengths vary widely.
template <class Process>
__device__ __forceinline__ u32 for_each_list(const Buffers& buffers, const LayerArguments& layer, Process process) {
  __shared__ u32 next_list;
  if (!acknowledge(buffers, layer.sequence_numbers, true)) return 0;
  const Node* nodes = (const Node*)(buffers.batch + layer.nodes);
  const u32 first_sibling = make_uniform(nodes[blockIdx.y].first_sibling);
  const u32 sibling_count = make_uniform(nodes[blockIdx.y].sibling_count);
  const u32 offset = (blockIdx.y - first_sibling) * layer.set_count;
  const u32 reciprocal = make_uniform(0x80000000u / sibling_count);
  const u32 end = make_uniform(offset + layer.set_count * (blockIdx.x + 1) / gridDim.x);
  if (threadIdx.x == 0) next_list = offset + layer.set_count * blockIdx.x / gridDim.x;
  // After an overflow the table must stay unchanged, so that the host can retry with a smaller batch.
  const bool has_overflowed = make_uniform(buffers.results->has_overflowed);
  __syncthreads();
  for (u32 finished = 0;; finished++) {
    // The compiler would wrap atomicAdd in code that combines the lanes' calls.
    const u32 list = make_uniform(get_lane() == 0 ? atomicInc(&next_list, 0x7fffffff) : 0);
    if (list >= end) return finished;
    // Equals list / sibling_count while list * sibling_count < 2^30.
    const u32 set = __umulhi(2 * list + 1, reciprocal);
    if (!has_overflowed) process(Node(nodes[first_sibling + list - set * sibling_count]), set);
  }
}

// Builds the lists of inner nodes.
extern "C" __global__ void __launch_bounds__(32 * EXTEND_WARPS, EXTEND_BLOCKS)
    extend_lists(const Buffers buffers, const LayerArguments layer) {
  __shared__ ExtendMemory memories[EXTEND_WARPS];
  ExtendMemory& memory = memories[make_uniform(threadIdx.x / 32)];
  const u32 finished =
      for_each_list(buffers, layer, [&](const Node& node, u32 set) { extend_list(buffers, layer, node, set, memory); });
  report_finished(buffers, finished, 0);
}

// Counts the completions of the leaves' lists.
template <class Counter, u32 WARP_COUNT>
__device__ __forceinline__ void count_completions(const Buffers& buffers, const LayerArguments& layer) {
  __shared__ CountMemory<Counter> memories[WARP_COUNT];
  CountMemory<Counter>& memory = memories[make_uniform(threadIdx.x / 32)];
  u32 checksum = 0;
  const auto count = [&](const Node& node, u32 set) { count_list(buffers, layer, node, set, memory, checksum); };
  const u32 finished = for_each_list(buffers, layer, count);
  report_finished(buffers, finished, checksum);
}

extern "C" __global__ void __launch_bounds__(32 * ALU_WARPS, ALU_BLOCKS)
    count_with_alu(const Buffers buffers, const LayerArguments layer) {
  count_completions<AluCounter<false>, ALU_WARPS>(buffers, layer);
}

extern "C" __global__ void __launch_bounds__(32 * ALU_WARPS, ALU_BLOCKS)
    count_with_blocked_squares(const Buffers buffers, const LayerArguments layer) {
  count_completions<AluCounter<true>, ALU_WARPS>(buffers, layer);
}

extern "C" __global__ void __launch_bounds__(32 * TENSOR_WARPS, TENSOR_BLOCKS)
    count_with_tensor_cores(const Buffers buffers, const LayerArguments layer) {
  count_completions<TensorCounter, TENSOR_WARPS>(buffers, layer);
}

// Subtracts a finished table's counts from the checksum, to which the counting kernels added them.
extern "C" __global__ void __launch_bounds__(REDUCTION_THREADS)
    audit_table(const Buffers buffers, const AuditArguments audit) {
  if (!acknowledge(buffers, audit.sequence_numbers, false)) return;
  const u32 start = audit.start + blockIdx.x * AUDIT_BLOCK_LEN;
  u32 sum = 0;
#pragma unroll
  for (u32 offset = 0; offset < AUDIT_BLOCK_LEN; offset += 4 * REDUCTION_THREADS) {
    const u32 index = start + offset + 4 * threadIdx.x;
    const uint4 counts = index < audit.end ? *(const uint4*)(buffers.tables + index) : make_uint4(0, 0, 0, 0);
    sum += counts.x + counts.y + counts.z + counts.w;
  }
  report_finished(buffers, threadIdx.x < 32, -sum);
}

// Sums white count * black count * multiplicity over the row splits. Block x takes second column set x.
extern "C" __global__ void __launch_bounds__(REDUCTION_THREADS)
    sum_products(const Buffers buffers, const ProductArguments products) {
  __shared__ u32 block_digits[4];
  if (!acknowledge(buffers, products.sequence_numbers, false)) return;
  if (threadIdx.x < 4) block_digits[threadIdx.x] = 0;
  __syncthreads();
  const auto get_counts = [&](const TableView& table) {
    return buffers.tables + table.start + TABLE_LANES * buffers.tile[table.column_sets + blockIdx.x];
  };
  const u32 *whites = get_counts(products.white), *blacks = get_counts(products.black);
  const u32 column_tie_count = products.first_tie_count + buffers.tile[products.tie_counts + blockIdx.x];
  u64 low = 0, high = 0;
  u32 excess = 0;
#pragma unroll 4
  for (u32 index = threadIdx.x; index < products.split_count; index += REDUCTION_THREADS) {
    const Split split = ((const Split*)(buffers.tile + products.splits))[index];
    // Nibble t of the constant is 12 / t.
    const u32 multiplicity = (0x346c0 >> 4 * (column_tie_count + split.tie_count) & 15) * split.orbit_size;
    const u64 white = u64(whites[get_table_offset(split.white_row_set, products.white.stride)]) * multiplicity;
    const u64 product = u64(u32(white)) * blacks[get_table_offset(split.black_row_set, products.black.stride)];
    excess |= white >> 32;
    low += u32(product), high += product >> 32;
  }
  if (excess) atomicOr(&buffers.results->flags, COUNT_OVERFLOW);
  const u32 digits[4] = {u32(low) & 0xffff, u32(low >> 16), u32(high) & 0xffff, u32(high >> 16)};
#pragma unroll
  for (int i = 0; i < 4; i++) {
    const u32 sum = __reduce_add_sync(ALL, digits[i]);
    if (get_lane() == 0) atomicAdd(&block_digits[i], sum);
  }
  __syncthreads();
  u32* sums = (u32*)(buffers.results + 1) + 4 * (products.sums + blockIdx.x);
  if (threadIdx.x < 4) sums[threadIdx.x] = block_digits[threadIdx.x];
  report_finished(buffers, threadIdx.x < 32, 0);
}
