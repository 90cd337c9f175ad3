// The data that the host sends and receives. `../layout.rs` documents each field.

using u8 = unsigned char;
using u32 = unsigned int;
using u64 = unsigned long long;

constexpr u32 ALL = 0xffffffffu;
constexpr u32 NO_COLUMN = 255;
constexpr u32 PADDING_START = 1;
constexpr u32 PADDING_LEN = 16;
constexpr u32 SEGMENT_LEN = 32;
constexpr int DIAGONAL_COUNT = 40;
constexpr u32 TABLE_LANES = 16;
constexpr u32 COUNTER_SLOTS = 256;
constexpr u32 AUDIT_BLOCK_LEN = 8192;
constexpr int MAX_CLIQUE_SIZE = 11;

constexpr u32 STALE_INPUT = 1;
constexpr u32 COUNT_OVERFLOW = 2;

struct Results {
  u32 sequence_number, flags, pool_used, has_overflowed;
  u32 finished[COUNTER_SLOTS], checksum[COUNTER_SLOTS];
};

struct Buffers {
  const u32* tile;
  const u32* batch;
  Results* results;
  uint4* pool;
  u32* tables;
};

struct SequenceNumbers {
  u32 submission, tile;
};

struct LayerArguments {
  SequenceNumbers sequence_numbers;
  u32 nodes, parents, max_variances, cliques;
  u32 set_count, parent_count;
  u32 pool_start, pool_capacity;
  u32 table, table_stride;
};

struct AuditArguments {
  SequenceNumbers sequence_numbers;
  u32 start, end;
};

struct TableView {
  u32 column_sets, start, stride;
};

struct ProductArguments {
  SequenceNumbers sequence_numbers;
  u32 sums, splits, split_count, tie_counts, first_tie_count;
  TableView white, black;
};

struct alignas(16) Node {
  u32 parent_lists, min_variance, diagonals, allowed_columns;
  u32 output, pass_count, first_sibling, sibling_count;
};

struct alignas(16) SlotInput {
  u32 diagonals, allowed_columns;
  u8 first_word, word_step, product;
};

struct alignas(16) SlotOutput {
  u32 row_set, allowed_distances[2];
  u8 source_lanes[2], first_pair, pair_step;
};

struct Slot {
  SlotInput input;
  SlotOutput output;
};

struct alignas(16) Split {
  u32 white_row_set, black_row_set, orbit_size, tie_count;
};

// Followed by an entry for each pair of its columns.
struct alignas(16) Clique {
  u32 columns[3];
  u32 size_and_next;
};

// Loads a 16-byte struct with one instruction, even if it has bytes for fields.
template <class T>
__device__ __forceinline__ T load_vector(const T* pointer) {
  const uint4 words = __ldg((const uint4*)pointer);
  T value;
  static_assert(sizeof(value) == sizeof(words));
  memcpy(&value, &words, sizeof(words));
  return value;
}

__device__ __forceinline__ u32 get_byte(u32 word, int index) { return __byte_perm(word, 0, 0x4440 + index); }

// Offset of a row set's count for column set 0, in a table whose groups of row sets are `stride` apart.
__device__ __forceinline__ u32 get_table_offset(u32 row_set, u32 stride) {
  return row_set / TABLE_LANES * stride + row_set % TABLE_LANES;
}
