// Subtracts a finished table's counts from the checksum, to which the counting kernel added them.

const THREAD_COUNT = 64u;

struct Arguments {
    sequence_number: u32,
    tile_sequence_number: u32,
    start: u32,
    end: u32,
}

@group(0) @binding(4) var<storage, read_write> tables: array<vec4<u32>>;

@compute @workgroup_size(THREAD_COUNT)
fn main(@builtin(workgroup_id) group: vec3<u32>, @builtin(local_invocation_index) thread: u32) {
    if thread == 0u {
        atomicStore(&group_checksum, 0u);
    }
    workgroupBarrier();
    let start = arguments.start + group.x * AUDIT_BLOCK_LEN;
    let end = min(start + AUDIT_BLOCK_LEN, arguments.end);
    var sums = vec4(0u);
    for (var index = start / 4u + thread; index < end / 4u; index += THREAD_COUNT) {
        sums += tables[index];
    }
    report_finished(group, thread, 0u - dot(sums, vec4(1u)));
}
