// Builds the lists of inner nodes. It allocates the parents' total length, so that one pass suffices.

@group(0) @binding(3) var<storage, read_write> pool: array<vec2<u32>>;

var<workgroup> list_start: u32;
var<workgroup> list_len: atomic<u32>;

fn load_vector(index: u32) -> vec4<u32> {
    return vec4(pool[2u * index], pool[2u * index + 1u]);
}

@compute @workgroup_size(THREAD_COUNT)
fn main(@builtin(workgroup_id) group: vec3<u32>, @builtin(local_invocation_index) thread: u32) {
    let node = load_node(group);
    load_sources(node, group, thread);
    workgroupBarrier();
    if thread == 0u {
        atomicStore(&group_checksum, 0u);
        atomicStore(&list_len, 0u);
        list_start = allocate_list();
    }
    let start = workgroupUniformLoad(&list_start);
    var cursor = Cursor(thread, 0u, Source());
    for (; start > 0u && find_source(&cursor); cursor.index += THREAD_COUNT) {
        let placements = load_vector(cursor.index);
        let kept = test_placements(placements, cursor.source.queen);
        if kept.x + kept.y > 0u {
            let index = SEGMENT_LEN * start + atomicAdd(&list_len, kept.x + kept.y);
            pool[index] = select(placements.zw, placements.xy, kept.x == 1u) | cursor.source.queen;
            if kept.x + kept.y == 2u {
                pool[index + 1u] = placements.zw | cursor.source.queen;
            }
        }
    }
    workgroupBarrier();
    let len = atomicLoad(&list_len);
    let segment_count = (len + SEGMENT_LEN - 1u) / SEGMENT_LEN;
    if len + thread < SEGMENT_LEN * segment_count {
        pool[SEGMENT_LEN * start + len + thread] = vec2(ALL);
    }
    if thread == 0u {
        pool[node.output + group.x] = vec2(start, segment_count);
    }
    report_finished(group, thread, 0u);
}

// Returns the list's first segment, or zero if it is empty or does not fit.
fn allocate_list() -> u32 {
    var len = 0u;
    for (var parent = 0u; parent < arguments.parent_count; parent++) {
        len += (sources[parent].end - sources[parent].start) / VECTORS_PER_SEGMENT;
    }
    if len == 0u {
        return 0u;
    }
    let used = atomicAdd(&results.pool_used, len);
    if used > arguments.pool_capacity || len > arguments.pool_capacity - used {
        atomicStore(&results.has_overflowed, 1u);
        return 0u;
    }
    return arguments.pool_start + used;
}
