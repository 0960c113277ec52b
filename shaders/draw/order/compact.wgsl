// From the marked places to a list with no gaps, and the arguments that draw it.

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

const FX_THREAD_WORDS: u32 = 16u;
const FX_BLOCK_WORDS: u32 = FX_THREADS * FX_THREAD_WORDS;

fn fx_blocks() -> u32 {
    return fx_view.mark_words / FX_BLOCK_WORDS + 1u;
}

/// The marks before a word, which may be the one past the last.
fn fx_rank(word: u32) -> u32 {
    return fx_ranks[1u + word / FX_BLOCK_WORDS] + fx_ranks[1u + fx_blocks() + word];
}

@compute @workgroup_size(FX_THREADS)
fn fx_count_marks(@builtin(workgroup_id) block: vec3u, @builtin(local_invocation_index) thread: u32) {
    let first = block.x * FX_BLOCK_WORDS + thread * FX_THREAD_WORDS;
    var count = 0u;
    for (var word = first; word < min(first + FX_THREAD_WORDS, fx_view.mark_words); word++) {
        count += countOneBits(fx_marks[word]);
    }
    var before = fx_sum_before(thread, count);
    if thread == FX_THREADS - 1u {
        fx_ranks[1u + block.x] = before + count;
    }
    for (var word = first; word < min(first + FX_THREAD_WORDS, fx_view.mark_words + 1u); word++) {
        fx_ranks[1u + fx_blocks() + word] = before;
        before += countOneBits(fx_marks[word]);
    }
}

fn fx_fill_batch(number: u32) {
    let first = fx_rank(fx_batches[number].first_word);
    let count = fx_rank(fx_batches[number].end_word) - first;
    let is_fitted = fx_marks[fx_view.mark_words + FX_SAVINGS + number] > count;
    let mesh_indices = fx_batches[number].mesh_indices;
    fx_batches[number].index_count = select(min(count, FX_RUN) * select(6u, 18u, is_fitted), mesh_indices, mesh_indices > 0u);
    fx_batches[number].instance_count = select((count + FX_RUN - 1u) / FX_RUN, count, mesh_indices > 0u);
    fx_batches[number].first_index = select(0u, 6u * FX_RUN, is_fitted);
    fx_batches[number].first = first;
    fx_batches[number].count = count;
    fx_batches[number].is_fitted = u32(is_fitted);
}

/// One workgroup.
@compute @workgroup_size(FX_THREADS)
fn fx_fill_batches(@builtin(local_invocation_index) thread: u32) {
    let share = (fx_blocks() + FX_THREADS - 1u) / FX_THREADS;
    let end = min((thread + 1u) * share, fx_blocks());
    var count = 0u;
    for (var block = thread * share; block < end; block++) {
        count += fx_ranks[1u + block];
    }
    var before = fx_sum_before(thread, count);
    for (var block = thread * share; block < end; block++) {
        let own = fx_ranks[1u + block];
        fx_ranks[1u + block] = before;
        before += own;
    }
    storageBarrier();
    for (var number = thread; number < fx_view.batches; number += FX_THREADS) {
        fx_fill_batch(number);
    }
    if thread == 0u {
        fx_ranks[0] = fx_rank(fx_view.sorted_words);
    }
}

/// A thread for each word.
@compute @workgroup_size(64)
fn fx_gather(@builtin(global_invocation_id) id: vec3u) {
    let word = id.x + id.y * 32768u * 64u;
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
