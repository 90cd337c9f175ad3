// What every kernel has. `../layout.rs` documents the buffers, and the host prepends its constants.
// Each kernel defines THREAD_COUNT and its `Arguments`, which start with the two sequence numbers.

const ALL = 0xffffffffu;

var<immediate> arguments: Arguments;

@group(0) @binding(0) var<storage> tile: array<u32>;
@group(0) @binding(1) var<storage> batch: array<u32>;
@group(0) @binding(2) var<storage, read_write> results: Results;

struct Results {
    sequence_number: atomic<u32>,
    flags: atomic<u32>,
    pool_used: atomic<u32>,
    has_overflowed: atomic<u32>,
    finished: array<atomic<u32>, COUNTER_SLOTS>,
    checksum: array<atomic<u32>, COUNTER_SLOTS>,
    sums: array<atomic<u32>>,
}

// Thread 0 must clear it, before a barrier.
var<workgroup> group_checksum: atomic<u32>;

// Offset of a row set's count for column set 0, in a table whose groups of row sets are `stride` apart.
fn get_table_offset(row_set: u32, stride: u32) -> u32 {
    return row_set / TABLE_LANES * stride + row_set % TABLE_LANES;
}

// Every thread ends with this. It reports the workgroup as finished, and adds the thread's `checksum`.
fn report_finished(group: vec3<u32>, thread: u32, checksum: u32) {
    // Once a thread has run 65,535 iterations, lavapipe silently ends all its loops after one.
    // This loop has two iterations or three, so that no compiler can unroll it.
    var iterations = 2u + arguments.sequence_number % 2u;
    while iterations > 0u {
        iterations--;
    }
    if iterations > 0u {
        atomicOr(&results.flags, LOOP_TRUNCATED);
    }
    if checksum != 0u {
        atomicAdd(&group_checksum, checksum);
    }
    workgroupBarrier();
    if thread == 0u {
        let slot = (group.x + group.y) % COUNTER_SLOTS;
        atomicAdd(&results.checksum[slot], atomicLoad(&group_checksum));
        atomicAdd(&results.finished[slot], 1u);
        if group.x + group.y == 0u {
            atomicStore(&results.sequence_number, arguments.sequence_number);
            if tile[0] != arguments.tile_sequence_number {
                atomicOr(&results.flags, STALE_INPUT);
            }
        }
    }
}
