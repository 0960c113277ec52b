// From the marked places to a list with no gaps, and the arguments that draw it.
//
// A shape's index in that list is its rank: the number of marks before its own. `fx_count_marks`
// scans each block of words, `fx_fill_batches` scans the blocks, and `fx_gather` writes the list.

@group(0) @binding(1) var<uniform> fx_job: FxJob;
@group(0) @binding(2) var<storage, read_write> fx_shapes: array<vec4u>;
@group(0) @binding(3) var<storage, read_write> fx_marks: array<u32>;
@group(0) @binding(4) var<storage, read_write> fx_places: array<u32>;
/// The number of sorted shapes, then the marks before each block, then those in its block before
/// each word.
@group(0) @binding(5) var<storage, read_write> fx_ranks: array<u32>;
/// Each shape's key, and where it begins in `fx_shapes`.
@group(0) @binding(6) var<storage, read_write> fx_order: array<vec2u>;
@group(0) @binding(7) var<storage, read_write> fx_batches: array<FxBatch>;

// Shared with Rust.
/// The words of marks that one workgroup counts.
const FX_BLOCK_WORDS: u32 = 4096u;
/// The threads in a workgroup of `fx_gather`.
const FX_GATHER_THREADS: u32 = 64u;
/// The blocks that hold `words` words of marks, and one word more.
fn fx_blocks_of(words: u32) -> u32 {
    return words / FX_BLOCK_WORDS + 1u;
}
/// Where `fx_ranks` has the marks in its block before `word`, which is one of `words`.
fn fx_word_rank_address(word: u32, words: u32) -> u32 {
    return 1u + fx_blocks_of(words) + word;
}

const FX_THREAD_WORDS: u32 = FX_BLOCK_WORDS / FX_SCAN_THREADS;

/// The marks before a word, which may be the one past the last.
fn fx_rank(word: u32) -> u32 {
    let in_block = fx_ranks[fx_word_rank_address(word, fx_view.mark_words)];
    return fx_ranks[1u + word / FX_BLOCK_WORDS] + in_block;
}

@compute @workgroup_size(FX_SCAN_THREADS)
fn fx_count_marks(
    @builtin(workgroup_id) block: vec3u,
    @builtin(local_invocation_index) thread: u32,
) {
    let first = block.x * FX_BLOCK_WORDS + thread * FX_THREAD_WORDS;
    var count = 0u;
    for (var word = first; word < min(first + FX_THREAD_WORDS, fx_view.mark_words); word++) {
        count += countOneBits(fx_marks[word]);
    }
    var before = fx_scan(thread, count);
    if thread == FX_SCAN_THREADS - 1u {
        fx_ranks[1u + block.x] = before + count;
    }
    for (var word = first; word < min(first + FX_THREAD_WORDS, fx_view.mark_words + 1u); word++) {
        fx_ranks[fx_word_rank_address(word, fx_view.mark_words)] = before;
        before += countOneBits(fx_marks[word]);
    }
}

fn fx_fill_batch(number: u32) {
    let first = fx_rank(fx_batches[number].first_word);
    let count = fx_rank(fx_batches[number].end_word) - first;
    let counter = fx_marks[fx_view.mark_words + FX_SAVINGS + number];
    let mesh_indices = fx_batches[number].mesh_indices;
    let is_fitted = mesh_indices == 0u && counter > count;
    if mesh_indices > 0u {
        // The mesh's reversed copy follows it, and the counter has the instances that need that.
        let needs_both = counter != 0u && counter != count;
        fx_batches[number].index_count = select(1u, 2u, needs_both) * mesh_indices;
        fx_batches[number].instance_count = count;
        fx_batches[number].first_index = select(0u, mesh_indices, counter == count);
    } else {
        let quad_indices = select(FX_RECTANGLE_INDICES, FX_OCTAGON_INDICES, is_fitted);
        fx_batches[number].index_count = min(count, FX_RUN) * quad_indices;
        fx_batches[number].instance_count = (count + FX_RUN - 1u) / FX_RUN;
        fx_batches[number].first_index = select(0u, FX_RECTANGLE_INDICES * FX_RUN, is_fitted);
    }
    fx_batches[number].first = first;
    fx_batches[number].count = count;
    fx_batches[number].is_fitted = u32(is_fitted);
}

/// One workgroup.
@compute @workgroup_size(FX_SCAN_THREADS)
fn fx_fill_batches(@builtin(local_invocation_index) thread: u32) {
    let blocks = fx_blocks_of(fx_view.mark_words);
    let share = (blocks + FX_SCAN_THREADS - 1u) / FX_SCAN_THREADS;
    let end = min((thread + 1u) * share, blocks);
    var count = 0u;
    for (var block = thread * share; block < end; block++) {
        count += fx_ranks[1u + block];
    }
    var before = fx_scan(thread, count);
    for (var block = thread * share; block < end; block++) {
        let own = fx_ranks[1u + block];
        fx_ranks[1u + block] = before;
        before += own;
    }
    storageBarrier();
    for (var number = thread; number < fx_view.batches; number += FX_SCAN_THREADS) {
        fx_fill_batch(number);
    }
    if thread == 0u {
        fx_ranks[0] = fx_rank(fx_view.sorted_words);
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
        let shape = fx_places[word * 32u + countTrailingZeros(bits)];
        fx_order[rank] = vec2u(fx_shapes[shape + 2u].w, shape);
        rank++;
    }
}
