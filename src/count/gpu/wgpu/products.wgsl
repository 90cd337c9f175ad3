// Sums white count * black count * multiplicity over the row splits. Workgroup x takes second column set x.

const THREAD_COUNT = 64u;

struct Arguments {
    sequence_number: u32,
    tile_sequence_number: u32,
    sums: u32,
    splits: u32,
    split_count: u32,
    tie_counts: u32,
    first_tie_count: u32,
    white_column_sets: u32,
    white_start: u32,
    white_stride: u32,
    black_column_sets: u32,
    black_start: u32,
    black_stride: u32,
}

struct Split {
    white_row_set: u32,
    black_row_set: u32,
    orbit_size: u32,
    tie_count: u32,
}

@group(0) @binding(4) var<storage, read_write> tables: array<u32>;

// Not every device has 64-bit integers, so a sum is four digits to the base 65,536, without carries.
var<workgroup> group_digits: array<atomic<u32>, 4>;

@compute @workgroup_size(THREAD_COUNT)
fn main(@builtin(workgroup_id) group: vec3<u32>, @builtin(local_invocation_index) thread: u32) {
    if thread < 4u {
        atomicStore(&group_checksum, 0u);
        atomicStore(&group_digits[thread], 0u);
    }
    workgroupBarrier();
    let whites = arguments.white_start + TABLE_LANES * tile[arguments.white_column_sets + group.x];
    let blacks = arguments.black_start + TABLE_LANES * tile[arguments.black_column_sets + group.x];
    let column_tie_count = arguments.first_tie_count + tile[arguments.tie_counts + group.x];
    var digits = vec4(0u);
    for (var index = thread; index < arguments.split_count; index += THREAD_COUNT) {
        let at = arguments.splits + 4u * index;
        let split = Split(tile[at], tile[at + 1u], tile[at + 2u], tile[at + 3u]);
        let multiplicity = WEIGHT_SCALE / (column_tie_count + split.tie_count) * split.orbit_size;
        let white = tables[whites + get_table_offset(split.white_row_set, arguments.white_stride)];
        let black = tables[blacks + get_table_offset(split.black_row_set, arguments.black_stride)];
        if countLeadingZeros(white) + countLeadingZeros(multiplicity) < 32u {
            atomicOr(&results.flags, COUNT_OVERFLOW);
        }
        digits += multiply_to_digits(white * multiplicity, black);
    }
    for (var digit = 0u; digit < 4u; digit++) {
        atomicAdd(&group_digits[digit], digits[digit]);
    }
    workgroupBarrier();
    if thread < 4u {
        atomicStore(&results.sums[4u * (arguments.sums + group.x) + thread], atomicLoad(&group_digits[thread]));
    }
    report_finished(group, thread, 0u);
}

// Each digit is below 3 * 65,536.
fn multiply_to_digits(left: u32, right: u32) -> vec4<u32> {
    let parts = vec2(left & 0xffffu, left >> 16u).xxyy * vec2(right & 0xffffu, right >> 16u).xyxy;
    let low = parts & vec4(0xffffu);
    let high = parts >> vec4(16u);
    return vec4(low.x, high.x + low.y + low.z, high.y + high.z + low.w, high.w);
}
