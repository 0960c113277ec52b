// Strips that interleave in a ring. Each point gets its rank among all points, counted strip by
// strip and from the oldest, without being compared with another or moved.
//
// A hash table gives each strip its oldest point, which is the root of a tree. A point's way down
// that tree is its turn, five bits at each level. A node is a word with a bit for each branch that
// some point takes, so the bits before a branch count the nodes before it on the next level. A
// point's node on the last level is its rank. Nothing depends on the order of threads.

/// At first the hash table, whose entries are 0 or the complement of a note. Then a word for each
/// node of one level.
@group(0) @binding(3) var<storage, read_write> fx_branches: array<atomic<u32>>;

// Shared with Rust.
/// The threads in a workgroup that has one for each note.
const FX_POINT_THREADS: u32 = 128u;
/// The entries of the hash table for each note, which keeps it at most half full.
const FX_TABLE_WORDS: u32 = 2u;
/// The bits of a turn that choose a branch.
const FX_BRANCH_BITS: u32 = 5u;

fn fx_marks_of(word: u32) -> u32 {
    return atomicLoad(&fx_branches[word]);
}

/// The note of a thread's point, or `FX_NO_POINT`.
fn fx_point_of(workgroup: vec3u, thread: u32) -> u32 {
    let note = fx_workgroup_index(workgroup) * FX_POINT_THREADS + thread;
    let exists = note < fx_view.mixed_places && fx_note(note, FX_ROW) != FX_NO_POINT;
    return select(FX_NO_POINT, note, exists);
}

/// What the points of one strip have in common.
fn fx_strip_key(point: u32) -> vec2u {
    return vec2u(fx_note(point, FX_STRIP), fx_note(point, FX_ROW));
}

fn fx_scrambled(value: u32) -> u32 {
    let product = (value ^ (value >> 16u)) * 0x9e3779b1u;
    return product ^ (product >> 15u);
}

/// Finds each point's entry in the table, which ends up holding its strip's oldest point.
@compute @workgroup_size(FX_POINT_THREADS)
fn fx_hash_strips(
    @builtin(workgroup_id) workgroup: vec3u,
    @builtin(local_invocation_index) thread: u32,
) {
    let point = fx_point_of(workgroup, thread);
    if point == FX_NO_POINT {
        return;
    }
    let key = fx_strip_key(point);
    let entries = FX_TABLE_WORDS * fx_view.mixed_places;
    var entry = fx_scrambled(fx_scrambled(key.x) + key.y) % entries;
    loop {
        let held = atomicLoad(&fx_branches[entry]);
        if held == 0u {
            // Whoever gets it, the next round sees.
            atomicCompareExchangeWeak(&fx_branches[entry], 0u, ~point);
        } else if any(fx_strip_key(~held) != key) {
            entry = (entry + 1u) % entries;
        } else {
            if point < ~held {
                atomicMax(&fx_branches[entry], ~point);
            }
            break;
        }
    }
    fx_set_note(point, FX_NODE, entry);
}

/// Puts each point at its strip's root, and counts it there.
@compute @workgroup_size(FX_POINT_THREADS)
fn fx_join_strips(
    @builtin(workgroup_id) workgroup: vec3u,
    @builtin(local_invocation_index) thread: u32,
) {
    let point = fx_point_of(workgroup, thread);
    if point == FX_NO_POINT {
        return;
    }
    let oldest = ~fx_marks_of(fx_note(point, FX_NODE));
    fx_set_note(point, FX_STRIP, oldest);
    fx_set_note(point, FX_NODE, oldest);
    atomicAdd(&fx_places[fx_note_address(oldest, FX_LENGTH)], 1u);
    if point == oldest {
        atomicMax(&fx_places[fx_note_address(fx_note(point, FX_ROW), FX_ROW_START)], ~point);
    }
}

/// The bit of the branch that a point takes from its node.
fn fx_branch(point: u32) -> u32 {
    return 1u << (fx_note(point, FX_PATH) >> (32u - FX_BRANCH_BITS));
}

@compute @workgroup_size(FX_POINT_THREADS)
fn fx_mark_branches(
    @builtin(workgroup_id) workgroup: vec3u,
    @builtin(local_invocation_index) thread: u32,
) {
    let point = fx_point_of(workgroup, thread);
    if point == FX_NO_POINT {
        return;
    }
    let node = fx_note(point, FX_NODE);
    // Near the root of a long strip nearly every point finds its bit set.
    if (fx_marks_of(node) & fx_branch(point)) == 0u {
        atomicOr(&fx_branches[node], fx_branch(point));
    }
}

@compute @workgroup_size(FX_SCAN_THREADS)
fn fx_count_branches(
    @builtin(workgroup_id) block: vec3u,
    @builtin(local_invocation_index) thread: u32,
) {
    fx_count_block(block.x, thread, fx_view.mixed_places);
}

/// One workgroup.
@compute @workgroup_size(FX_SCAN_THREADS)
fn fx_sum_branches(@builtin(local_invocation_index) thread: u32) {
    fx_sum_blocks(thread, fx_view.mixed_places);
}

@compute @workgroup_size(FX_POINT_THREADS)
fn fx_descend(
    @builtin(workgroup_id) workgroup: vec3u,
    @builtin(local_invocation_index) thread: u32,
) {
    let point = fx_point_of(workgroup, thread);
    if point == FX_NO_POINT {
        return;
    }
    let node = fx_note(point, FX_NODE);
    let beside = countOneBits(fx_marks_of(node) & (fx_branch(point) - 1u));
    fx_set_note(point, FX_NODE, fx_marks_before(node, fx_view.mixed_places) + beside);
    fx_set_note(point, FX_PATH, fx_note(point, FX_PATH) << FX_BRANCH_BITS);
}
