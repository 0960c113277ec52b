// From the marked places to a list with no gaps, and the arguments that draw it.
//
// A shape's index in that list is its rank: the number of marks before its own. `fx_count_marks`
// scans each block of words, `fx_fill_batches` scans the blocks, and `fx_gather` writes the list.

@group(0) @binding(1) var<uniform> fx_job: FxJob;
@group(0) @binding(2) var<storage, read_write> fx_shapes: array<vec4u>;
@group(0) @binding(3) var<storage, read_write> fx_marks: array<u32>;
@group(0) @binding(4) var<storage, read_write> fx_places: array<u32>;
/// Each shape's key, and where it begins in `fx_shapes`.
@group(0) @binding(6) var<storage, read_write> fx_order: array<vec2u>;

// Shared with Rust.
/// The threads in a workgroup of `fx_gather`.
const FX_GATHER_THREADS: u32 = 64u;

fn fx_marks_of(word: u32) -> u32 {
    return fx_marks[word];
}

/// The marks before a word, which may be the one past the last.
fn fx_rank(word: u32) -> u32 {
    return fx_marks_before(word, fx_view.mark_words);
}

@compute @workgroup_size(FX_SCAN_THREADS)
fn fx_count_marks(
    @builtin(workgroup_id) block: vec3u,
    @builtin(local_invocation_index) thread: u32,
) {
    fx_count_block(block.x, thread, fx_view.mark_words);
}

fn fx_fill_batch(number: u32) {
    let first = fx_rank(fx_batches[number].first_word);
    let count = fx_rank(fx_batches[number].end_word) - first;
    let counter = fx_marks[fx_view.mark_words + FX_SAVINGS + number];
    let mesh_indices = fx_batches[number].mesh_indices;
    fx_set_quads(number, first, count, mesh_indices == 0u && counter > count);
    if mesh_indices > 0u {
        // The index buffer has a run of the mesh, a run of its reversed copy, and a run of both in
        // turn. The counter has the shapes that need the reversed one.
        let run = fx_batches[number].mesh_run;
        let needs_both = counter != 0u && counter != count;
        let runs_before = select(u32(counter == count), select(0u, 2u, run > 1u), needs_both);
        let indices = select(1u, 2u, needs_both) * mesh_indices;
        fx_batches[number].index_count = min(count, run) * indices;
        fx_batches[number].instance_count = (count + run - 1u) / run;
        fx_batches[number].first_index = runs_before * run * mesh_indices;
    }
}

/// One workgroup.
@compute @workgroup_size(FX_SCAN_THREADS)
fn fx_fill_batches(@builtin(local_invocation_index) thread: u32) {
    fx_sum_blocks(thread, fx_view.mark_words);
    storageBarrier();
    for (var number = thread; number < fx_view.batches; number += FX_SCAN_THREADS) {
        fx_fill_batch(number);
    }
    if thread == 0u {
        // An `FxSorting`.
        fx_ranks[0] = fx_rank(fx_view.sorted_words);
        fx_ranks[1] = 0u;
    }
}

/// A thread for each word.
@compute @workgroup_size(FX_GATHER_THREADS)
fn fx_gather(
    @builtin(workgroup_id) workgroup: vec3u,
    @builtin(local_invocation_index) thread: u32,
) {
    let word = fx_workgroup_index(workgroup) * FX_GATHER_THREADS + thread;
    if word >= fx_view.mark_words {
        return;
    }
    var rank = fx_rank(word);
    for (var bits = fx_marks[word]; bits != 0u; bits &= bits - 1u) {
        let place = word * 32u + countTrailingZeros(bits);
        var key = 0u;
        if word < fx_view.sorted_words {
            key = fx_places[32u * fx_view.mark_words + place];
        }
        fx_order[rank] = vec2u(key, fx_places[place]);
        rank++;
    }
}
