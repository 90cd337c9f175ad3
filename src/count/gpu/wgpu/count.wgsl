// Builds the list of a leaf in workgroup memory, and counts its completions by the two suffix queens.
//
//     until the parents are used up:
//         collect a chunk of placements
//         bit-slice it: for each diagonal, a bit for each placement that uses it
//         for each pass and clique, with some words of the slices on each thread:
//             count[a, b] += popcount(upper[a] & lower[b]) + popcount(lower[a] & upper[b])

@group(0) @binding(3) var<storage, read_write> pool: array<vec4<u32>>;
@group(0) @binding(4) var<storage, read_write> tables: array<atomic<u32>>;

// Each thread transposes the sums or the differences of 32 placements.
const CHUNK_LEN = 32u * THREAD_COUNT / 2u;
// With a stride of 2 modulo 4, two words of 16 consecutive diagonals fall in 32 banks.
const STRIDE = CHUNK_LEN / 32u + 2u;
const DIFFERENCES = DIAGONAL_COUNT * STRIDE;
const_assert MAX_CLIQUE_SIZE == 11u && DIAGONAL_COUNT == 40u;

// First the sums and the differences of each placement, then their slices.
var<workgroup> buffer: array<u32, 2u * DIFFERENCES>;
// The placements that threads have tried to append. Those that did not fit are tried again.
var<workgroup> requested_len: atomic<u32>;

fn load_vector(index: u32) -> vec4<u32> {
    return pool[index];
}

@compute @workgroup_size(THREAD_COUNT)
fn main(@builtin(workgroup_id) group: vec3<u32>, @builtin(local_invocation_index) thread: u32) {
    if thread == 0u {
        atomicStore(&group_checksum, 0u);
        atomicStore(&requested_len, 0u);
    }
    let node = load_node(group);
    load_sources(node, group, thread);
    var cursor = Cursor(thread, 0u, Source());
    loop {
        workgroupBarrier();
        fill_chunk(&cursor);
        let requested = workgroupUniformLoad(&requested_len);
        if requested == 0u {
            break;
        }
        let word_count = slice_chunk(min(requested, CHUNK_LEN), thread);
        for (var pass_index = 0u; pass_index < node.pass_count; pass_index++) {
            count_pass(node.output + SLOT_WORDS * (WARP_SIZE * pass_index + thread), group.x, word_count);
        }
        if requested <= CHUNK_LEN {
            break;
        }
    }
    report_finished(group, thread, checksum);
}

fn fill_chunk(cursor: ptr<function, Cursor>) {
    for (; find_source(cursor); cursor.index += THREAD_COUNT) {
        let placements = load_vector(cursor.index);
        let kept = test_placements(placements, cursor.source.queen);
        if kept.x + kept.y == 0u {
            continue;
        }
        let index = atomicAdd(&requested_len, kept.x + kept.y);
        if index + kept.x + kept.y > CHUNK_LEN {
            if index < CHUNK_LEN {
                store_placement(index, vec2(ALL));
            }
            return;
        }
        store_placement(index, select(placements.zw, placements.xy, kept.x == 1u) | cursor.source.queen);
        if kept.x + kept.y == 2u {
            store_placement(index + 1u, placements.zw | cursor.source.queen);
        }
    }
}

fn store_placement(index: u32, placement: vec2<u32>) {
    buffer[2u * index] = placement.x;
    buffer[2u * index + 1u] = placement.y;
}

// The rows of a 32 x 32 bit matrix. Constant indices keep it in registers, as they do the arrays below.
var<private> rows: array<vec4<u32>, 8>;

// Replaces `len` placements by their slices, and returns the words of each slice.
// Placement k goes to word k % word_count, so that the reads have no bank conflicts.
fn slice_chunk(len: u32, thread: u32) -> u32 {
    let word_count = (len + 31u) / 32u;
    if len + thread < 32u * word_count {
        store_placement(len + thread, vec2(ALL));
    }
    workgroupBarrier();
    let step = 2u * word_count;
    rows = array(
        load_rows(thread, step, 0u), load_rows(thread, step, 4u), load_rows(thread, step, 8u),
        load_rows(thread, step, 12u), load_rows(thread, step, 16u), load_rows(thread, step, 20u),
        load_rows(thread, step, 24u), load_rows(thread, step, 28u),
    );
    workgroupBarrier();
    swap_blocks(0u, 4u); swap_blocks(1u, 5u); swap_blocks(2u, 6u); swap_blocks(3u, 7u);
    swap_blocks(0u, 2u); swap_blocks(1u, 3u); swap_blocks(4u, 6u); swap_blocks(5u, 7u);
    swap_blocks(0u, 1u); swap_blocks(2u, 3u); swap_blocks(4u, 5u); swap_blocks(6u, 7u);
    let start = thread % 2u * DIFFERENCES + thread / 2u;
    store_rows(start, 0u); store_rows(start, 4u); store_rows(start, 8u); store_rows(start, 12u);
    store_rows(start, 16u); store_rows(start, 20u); store_rows(start, 24u); store_rows(start, 28u);
    // The first diagonals are repeated, so that no index has to wrap round.
    store_rows(start, 32u); store_rows(start, 36u);
    if thread == 0u {
        atomicStore(&requested_len, 0u);
    }
    workgroupBarrier();
    return word_count;
}

fn load_rows(start: u32, step: u32, first_row: u32) -> vec4<u32> {
    let indices = start + step * (first_row + vec4(0u, 1u, 2u, 3u));
    return vec4(buffer[indices.x], buffer[indices.y], buffer[indices.z], buffer[indices.w]);
}

// One step of the transposition, between two groups of four rows.
fn swap_blocks(first: u32, second: u32) {
    let shift = 4u * (second - first);
    let difference = ((rows[first] >> vec4(shift)) ^ rows[second]) & vec4(ALL / ((1u << shift) + 1u));
    rows[first] ^= difference << vec4(shift);
    rows[second] ^= difference;
}

// Finishes the transposition within four rows, and stores them as the slices from diagonal `first` on.
fn store_rows(start: u32, first: u32) {
    var four = rows[first / 4u % 8u];
    var difference = ((four.xy >> vec2(2u)) ^ four.zw) & vec2(0x33333333u);
    four ^= vec4(difference << vec2(2u), difference);
    difference = ((four.xz >> vec2(1u)) ^ four.yw) & vec2(0x55555555u);
    four ^= vec4(difference << vec2(1u), difference).xzyw;
    let indices = start + STRIDE * (first + vec4(0u, 1u, 2u, 3u));
    buffer[indices.x] = four.x;
    buffer[indices.y] = four.y;
    buffer[indices.z] = four.z;
    buffer[indices.w] = four.w;
}

// The thread's slot: where the two diagonals of column 0 are in `buffer`, for the upper and the lower row.
var<private> slice_offsets: vec4<u32>;
var<private> allowed_columns: u32;
var<private> allowed_distances: u32;
var<private> table_offset: u32;
// The clique: its offset in the tile, its size, and its columns as bytes.
var<private> clique: u32;
var<private> clique_size: u32;
var<private> clique_columns: vec3<u32>;
// For each column, the placements that leave its square free on the upper and on the lower row.
var<private> free: array<vec2<u32>, MAX_CLIQUE_SIZE>;
var<private> counts: array<u32, MAX_CLIQUE_SIZE * (MAX_CLIQUE_SIZE - 1u) / 2u>;
var<private> checksum: u32;

fn unpack_bytes(word: u32) -> vec4<u32> {
    return (vec4(word) >> vec4(0u, 8u, 16u, 24u)) & vec4(0xffu);
}

fn count_pass(slot: u32, column_set: u32, word_count: u32) {
    let diagonals = unpack_bytes(tile[slot]);
    let first_word = unpack_bytes(tile[slot + 2u]).x;
    let word_step = unpack_bytes(tile[slot + 2u]).y;
    if first_word >= word_count {
        return;
    }
    allowed_columns = tile[slot + 1u];
    allowed_distances = 0xffffu & ~(1u << (diagonals.z - diagonals.x));
    table_offset = arguments.table + get_table_offset(tile[slot + 3u], arguments.table_stride);
    clique = arguments.cliques + tile[arguments.cliques + column_set];
    loop {
        clique_columns = vec3(tile[clique], tile[clique + 1u], tile[clique + 2u]);
        clique_size = tile[clique + 3u] & 0xffu;
        counts = array<u32, MAX_CLIQUE_SIZE * (MAX_CLIQUE_SIZE - 1u) / 2u>();
        for (var word = first_word; word < word_count; word += word_step) {
            slice_offsets = STRIDE * diagonals + vec4(0u, DIFFERENCES, 0u, DIFFERENCES) + word;
            visit_clique(false);
        }
        visit_clique(true);
        let distance_to_next = tile[clique + 3u] >> 8u;
        if distance_to_next == 0u {
            break;
        }
        clique += 4u * distance_to_next;
    }
}

// Counts one word for each column pair, or if `is_writing`, adds the pairs' counts to the table.
// The loops are unrolled by hand, as compilers do not unroll those that wgpu has bounded.
fn visit_clique(is_writing: bool) {
    if clique_size > 0u { visit_column(0u, is_writing); }
    if clique_size > 1u { visit_column(1u, is_writing); }
    if clique_size > 2u { visit_column(2u, is_writing); }
    if clique_size > 3u { visit_column(3u, is_writing); }
    if clique_size > 4u { visit_column(4u, is_writing); }
    if clique_size > 5u { visit_column(5u, is_writing); }
    if clique_size > 6u { visit_column(6u, is_writing); }
    if clique_size > 7u { visit_column(7u, is_writing); }
    if clique_size > 8u { visit_column(8u, is_writing); }
    if clique_size > 9u { visit_column(9u, is_writing); }
    if clique_size > 10u { visit_column(10u, is_writing); }
}

fn visit_column(high: u32, is_writing: bool) {
    if !is_writing {
        let column = unpack_bytes(clique_columns[high / 4u])[high % 4u];
        let indices = slice_offsets + STRIDE * column;
        free[high] = ~vec2(buffer[indices.x] | buffer[indices.y], buffer[indices.z] | buffer[indices.w]);
        if HAS_BLOCKED_SQUARES {
            free[high] *= (vec2(allowed_columns) >> (column + vec2(0u, 16u))) & vec2(1u);
        }
    }
    if high > 0u { visit_pair(high, 0u, is_writing); }
    if high > 1u { visit_pair(high, 1u, is_writing); }
    if high > 2u { visit_pair(high, 2u, is_writing); }
    if high > 3u { visit_pair(high, 3u, is_writing); }
    if high > 4u { visit_pair(high, 4u, is_writing); }
    if high > 5u { visit_pair(high, 5u, is_writing); }
    if high > 6u { visit_pair(high, 6u, is_writing); }
    if high > 7u { visit_pair(high, 7u, is_writing); }
    if high > 8u { visit_pair(high, 8u, is_writing); }
    if high > 9u { visit_pair(high, 9u, is_writing); }
}

fn visit_pair(high: u32, low: u32, is_writing: bool) {
    let pair = high * (high - 1u) / 2u + low;
    if !is_writing {
        let completions = countOneBits(free[high] & free[low].yx);
        counts[pair] += completions.x + completions.y;
        return;
    }
    // The count is dropped if the two suffix queens would attack each other, or if the entry is unused.
    let entry = tile[clique + 4u + pair];
    if (entry & allowed_distances) != 0u && counts[pair] > 0u {
        atomicAdd(&tables[table_offset + TABLE_LANES * (entry >> 16u)], counts[pair]);
        checksum += counts[pair];
    }
}
