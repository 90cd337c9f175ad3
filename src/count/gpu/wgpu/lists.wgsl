// Reads the parent lists of one list. Workgroup (x, y) builds the list of column set x for node y.
//
// The kernel defines `load_vector`, which reads 16 bytes of the pool: two placements, or two list headers.

const THREAD_COUNT = WARP_SIZE;
const VECTORS_PER_SEGMENT = SEGMENT_LEN / 2u;

struct Arguments {
    sequence_number: u32,
    tile_sequence_number: u32,
    nodes: u32,
    parents: u32,
    max_variances: u32,
    cliques: u32,
    set_count: u32,
    parent_count: u32,
    pool_start: u32,
    pool_capacity: u32,
    table: u32,
    table_stride: u32,
}

struct Node {
    parent_lists: u32,
    min_variance: u32,
    diagonals: u32,
    allowed_columns: u32,
    output: u32,
    pass_count: u32,
}

// A parent list's range of vectors, and the diagonals of the queen to add to its placements.
struct Source {
    start: u32,
    end: u32,
    queen: vec2<u32>,
}

var<workgroup> sources: array<Source, 16>;

fn load_node(group: vec3<u32>) -> Node {
    let at = arguments.nodes + NODE_WORDS * group.y;
    return Node(batch[at], batch[at + 1u], batch[at + 2u], batch[at + 3u], batch[at + 4u], batch[at + 5u]);
}

// Fills `sources`, before a barrier. They are empty after an overflow, so that the table stays unchanged.
fn load_sources(node: Node, group: vec3<u32>, thread: u32) {
    if thread >= arguments.parent_count {
        return;
    }
    let is_current = load_vector(0u).x == arguments.sequence_number;
    if !is_current {
        atomicOr(&results.flags, STALE_INPUT);
    }
    let parent = tile[arguments.parents + group.x * arguments.parent_count + thread];
    let header = node.parent_lists + (parent >> 8u);
    let headers = load_vector(header / 2u);
    let list = VECTORS_PER_SEGMENT * select(headers.xy, headers.zw, header % 2u == 1u);
    let column = parent & 0xffu;
    let is_used = is_current && atomicLoad(&results.has_overflowed) == 0u
        && tile[arguments.max_variances + group.x] >= node.min_variance
        && ((node.allowed_columns >> (column % 32u)) & 1u) == 1u;
    let diagonals = (vec2(node.diagonals, node.diagonals >> 8u) + column) % 32u;
    sources[thread] = Source(list.x, list.x + select(0u, list.y, is_used), vec2(u32(column != NO_COLUMN)) << diagonals);
}

// A thread's position in the concatenation of the sources.
struct Cursor {
    index: u32,
    next_source: u32,
    source: Source,
}

// Moves an index that is past its source on to a later one. Returns false after the last.
fn find_source(cursor: ptr<function, Cursor>) -> bool {
    while cursor.index >= cursor.source.end && cursor.next_source < arguments.parent_count {
        let source = sources[cursor.next_source];
        *cursor = Cursor(cursor.index - cursor.source.end + source.start, cursor.next_source + 1u, source);
    }
    return cursor.index < cursor.source.end;
}

// For each of two placements, 1 if it leaves the `queen`'s square free, and otherwise 0.
fn test_placements(placements: vec4<u32>, queen: vec2<u32>) -> vec2<u32> {
    let conflicts = placements & queen.xyxy;
    return vec2<u32>((conflicts.xz | conflicts.yw) == vec2(0u));
}
