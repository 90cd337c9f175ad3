// Runs CUDA kernels on the host. Each thread of a block is a fiber, and each warp intrinsic is a barrier.
//
// A lane runs alone from one barrier to the next, so a missing barrier gives a wrong result in at least one
// of the two lane orders. Include this before the kernels; it replaces `ptx.cuh`.

#include <algorithm>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <functional>
#include <utility>
#include <ucontext.h>

#define __device__
#define __global__
#define __forceinline__ inline
#define __launch_bounds__(...)
#define __shared__ static
#define __align__(bytes) __attribute__((aligned(bytes)))

using u32 = unsigned int;
using u64 = unsigned long long;

struct alignas(8) uint2 {
  u32 x, y;
};

struct alignas(16) uint4 {
  u32 x, y, z, w;
};

inline uint2 threadIdx, blockIdx, gridDim;

namespace emulator {

enum class Barrier { NONE, WARP, SHUFFLE, BALLOT, SUM, MAX, LOAD_MATRIX, MULTIPLY, BLOCK, EXIT };

constexpr u32 MAX_THREADS = 1024;
constexpr size_t STACK_BYTES = 64 << 10;

// What the lanes of a warp exchange at one barrier.
struct Mailbox {
  u64 values[32][4];
  u32 reduction;
};

struct Fiber {
  void* registers[5];
};

struct Warp {
  Fiber lanes[32];
  Barrier barrier;
  // There are two, as the first lanes post to the next barrier while the last still read this one.
  Mailbox mailboxes[2];
  u32 phase;
};

inline Warp warps[MAX_THREADS / 32];
inline Fiber scheduler;
inline const std::function<void()>* kernel;
// 0 for ascending lanes, and 31 for descending ones.
inline u32 first_lane;

[[noreturn]] inline void fail(const char* message) {
  fprintf(stderr, "CUDA emulator: %s\n", message);
  abort();
}

// The compiler's own setjmp is many times faster than swapcontext, which makes a system call.
[[gnu::noinline, gnu::no_sanitize_address]] inline void resume(Fiber& fiber) { __builtin_longjmp(fiber.registers, 1); }

[[gnu::noinline, gnu::no_sanitize_address]] inline void switch_fiber(Fiber& from, Fiber& to) {
  if (!__builtin_setjmp(from.registers)) resume(to);
}

inline bool is_first_lane() { return threadIdx.x % 32 == first_lane; }

// Passes control to the warp's next lane, or after the last to the scheduler.
inline void wait_at(Barrier barrier) {
  Warp& warp = warps[threadIdx.x / 32];
  if (is_first_lane()) warp.barrier = barrier;
  if (warp.barrier != barrier) fail("a warp diverged at a barrier");
  Fiber& current = warp.lanes[threadIdx.x % 32];
  if (threadIdx.x % 32 == (first_lane ^ 31)) return switch_fiber(current, scheduler);
  threadIdx.x += first_lane ? -1 : 1;
  switch_fiber(current, warp.lanes[threadIdx.x % 32]);
}

inline Mailbox& get_mailbox() { return warps[threadIdx.x / 32].mailboxes[warps[threadIdx.x / 32].phase]; }

// Posts the lane's `values`, and returns those of all lanes.
template <class... Values>
const auto& exchange(Barrier barrier, Values... values) {
  Mailbox& mailbox = get_mailbox();
  u64* next = mailbox.values[threadIdx.x % 32];
  ((*next++ = values), ...);
  wait_at(barrier);
  return mailbox.values;
}

template <class Combine>
u32 reduce(Barrier barrier, u32 value, Combine combine) {
  u32& reduction = get_mailbox().reduction;
  reduction = is_first_lane() ? value : combine(reduction, value);
  wait_at(barrier);
  return reduction;
}

// A fiber runs the thread of its index in every block.
inline void run_fiber() {
  switch_fiber(warps[threadIdx.x / 32].lanes[threadIdx.x % 32], scheduler);
  while (true) (*kernel)(), wait_at(Barrier::EXIT);
}

[[gnu::noinline, gnu::no_sanitize_address]] inline void start_fiber(u32 index) {
  static ucontext_t context;
  getcontext(&context);
  // The stagger keeps the tops of the stacks in different cache sets.
  context.uc_stack = {malloc(STACK_BYTES), 0, STACK_BYTES - index % 32 * 576};
  makecontext(&context, run_fiber, 0);
  threadIdx.x = index;
  if (!__builtin_setjmp(scheduler.registers)) setcontext(&context);
}

inline void run_block(u32 thread_count, bool is_reversed, const std::function<void()>& block_kernel) {
  for (static u32 fiber_count; fiber_count < thread_count; fiber_count++) start_fiber(fiber_count);
  kernel = &block_kernel, first_lane = is_reversed ? 31 : 0;
  const u32 warp_count = thread_count / 32;
  for (u32 waiting = warp_count, exited = 0; exited < warp_count;) {
    if (waiting + exited == warp_count) {
      if (exited > 0) fail("a warp exited while others wait at __syncthreads");
      for (u32 index = 0; index < warp_count; index++) warps[index].barrier = Barrier::NONE;
    }
    waiting = exited = 0;
    for (u32 step = 0; step < warp_count; step++) {
      const u32 index = is_reversed ? warp_count - 1 - step : step;
      Warp& warp = warps[index];
      // Warps take turns, so that they interleave and still run ahead of each other.
      for (int turn = 0; turn < 64 && warp.barrier != Barrier::BLOCK && warp.barrier != Barrier::EXIT; turn++) {
        threadIdx.x = 32 * index + first_lane, warp.phase ^= 1;
        switch_fiber(scheduler, warp.lanes[first_lane]);
      }
      waiting += warp.barrier == Barrier::BLOCK, exited += warp.barrier == Barrier::EXIT;
    }
  }
}

}  // namespace emulator

// CUDA's built-in functions.

using std::min;

inline void __syncwarp() { emulator::wait_at(emulator::Barrier::WARP); }

inline void __syncthreads() { emulator::wait_at(emulator::Barrier::BLOCK); }

inline u32 __shfl_sync(u32, u32 value, u32 source_lane) {
  return emulator::exchange(emulator::Barrier::SHUFFLE, value)[source_lane % 32][0];
}

inline u32 __ballot_sync(u32, bool predicate) {
  return emulator::reduce(emulator::Barrier::BALLOT, u32(predicate) << threadIdx.x % 32, std::bit_or());
}

inline bool __all_sync(u32 mask, bool predicate) { return __ballot_sync(mask, predicate) == mask; }

inline u32 __reduce_add_sync(u32, u32 value) { return emulator::reduce(emulator::Barrier::SUM, value, std::plus()); }

inline u32 __reduce_max_sync(u32, u32 value) {
  return emulator::reduce(emulator::Barrier::MAX, value, [](u32 left, u32 right) { return std::max(left, right); });
}

inline uint2 make_uint2(u32 x, u32 y) { return {x, y}; }

inline uint4 make_uint4(u32 x, u32 y, u32 z, u32 w) { return {x, y, z, w}; }

inline u32 __byte_perm(u32 low, u32 high, u32 selector) {
  u32 result = 0;
  for (int i = 0; i < 4; i++) result |= ((low | u64(high) << 32) >> 8 * (selector >> 4 * i & 7) & 255) << 8 * i;
  return result;
}

inline int __popc(u32 bits) { return __builtin_popcount(bits); }

inline u32 __umulhi(u32 left, u32 right) { return u64(left) * right >> 32; }

template <class T>
T __ldg(const T* pointer) {
  return *pointer;
}

inline u32 atomicAdd(u32* target, u32 value) { return std::exchange(*target, *target + value); }

inline u32 atomicInc(u32* target, u32 max) { return std::exchange(*target, *target >= max ? 0 : *target + 1); }

inline u32 atomicOr(u32* target, u32 value) { return std::exchange(*target, *target | value); }

// The functions of `ptx.cuh`.

// An offset from `shared_origin`. All shared memory is static, and so lies near it.
using SharedAddress = u32;

inline char shared_origin;
constexpr intptr_t SHARED_BIAS = 1 << 30;

inline SharedAddress get_shared_address(void* pointer) {
  return intptr_t(pointer) - intptr_t(&shared_origin) + SHARED_BIAS;
}

template <class T>
T& get_shared(SharedAddress address) {
  const intptr_t pointer = intptr_t(&shared_origin) + address - SHARED_BIAS;
  if (pointer % sizeof(T)) emulator::fail("misaligned access to shared memory");
  return *(T*)pointer;
}

inline uint4 load_shared(SharedAddress address) { return get_shared<uint4>(address); }

inline u32 load_shared_word(SharedAddress address) { return get_shared<u32>(address); }

inline void store_shared(SharedAddress address, uint2 value) { get_shared<uint2>(address) = value; }

inline u32 get_lower_lanes() { return (1u << threadIdx.x % 32) - 1; }

inline void load_segment(const uint4* base, u32 segment, uint4& first, uint4& second) {
  first = base[16ull * segment], second = base[16ull * segment + 8];
}

inline u32 add_now(u32 left, u32 right) { return left + right; }

inline void add_global(u32* counts, uint2 terms) { *(u64*)counts += terms.x | u64(terms.y) << 32; }

inline uint4 get_arbitrary_vector() { return {0xdeadbeef, 0xdeadbeef, 0xdeadbeef, 0xdeadbeef}; }

inline u32 and_not_or(u32 a, u32 b, u32 c) { return (a & ~b) | c; }

inline void prefetch(const void*) {}

inline u32 select_bits(u32 mask, u32 if_set, u32 if_clear) { return (mask & if_set) | (~mask & if_clear); }

inline u32 select_inverted(u32 mask, u32 if_set, u32 if_clear) { return select_bits(mask, ~if_set, if_clear); }

inline uint4 load_transposed(SharedAddress address) {
  const uint4 row = load_shared(address);
  const auto& rows = emulator::exchange(emulator::Barrier::LOAD_MATRIX, row.x, row.y, row.z, row.w);
  const u32 column = threadIdx.x % 32 / 4, first_row = threadIdx.x % 4 * 2;
  const auto get_element = [&](u32 lane) { return u32(rows[lane][column / 2] >> column % 2 * 16 & 0xffff); };
  const auto get_pair = [&](u32 matrix) {
    return get_element(8 * matrix + first_row) | get_element(8 * matrix + first_row + 1) << 16;
  };
  return {get_pair(0), get_pair(1), get_pair(2), get_pair(3)};
}

inline uint4 multiply_bits(uint2 top, uint2 bottom, uint2 b, uint4 c) {
  const auto join = [](uint2 words) { return words.x | u64(words.y) << 32; };
  const auto& lanes = emulator::exchange(emulator::Barrier::MULTIPLY, join(top), join(bottom), join(b));
  const u32 row = threadIdx.x % 32 / 4, first_column = threadIdx.x % 4 * 2;
  const auto multiply = [&](u32 half, u32 column) {
    u32 sum = 0;
    for (u32 k = 0; k < 4; k++) sum += __builtin_popcountll(lanes[4 * row + k][half] & lanes[4 * column + k][2]);
    return sum;
  };
  return {c.x + multiply(0, first_column), c.y + multiply(0, first_column + 1), c.z + multiply(1, first_column),
          c.w + multiply(1, first_column + 1)};
}
