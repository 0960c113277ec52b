// Counting the marks before each word of an array of bits, in two dispatches: one for the words of
// each block, and one for the blocks. The file that links this supplies `fx_marks_of(word)`.

/// Two words for the sort, then the marks before each block, then those in its block before each
/// word.
@group(0) @binding(5) var<storage, read_write> fx_ranks: array<u32>;

// Shared with Rust.
/// The words of marks that one workgroup counts.
const FX_BLOCK_WORDS: u32 = 4096u;
/// Where `fx_ranks` has the marks before the first block.
const FX_BLOCK_RANKS: u32 = 2u;
/// The blocks that hold `words` words of marks, and one word more.
fn fx_blocks_of(words: u32) -> u32 {
    return words / FX_BLOCK_WORDS + 1u;
}
/// Where `fx_ranks` has the marks in its block before `word`, which is one of `words`.
fn fx_word_rank_address(word: u32, words: u32) -> u32 {
    return FX_BLOCK_RANKS + fx_blocks_of(words) + word;
}

const FX_THREAD_WORDS: u32 = FX_BLOCK_WORDS / FX_SCAN_THREADS;

/// The marks before one of `words`, or before the one past the last.
fn fx_marks_before(word: u32, words: u32) -> u32 {
    let in_block = fx_ranks[fx_word_rank_address(word, words)];
    return fx_ranks[FX_BLOCK_RANKS + word / FX_BLOCK_WORDS] + in_block;
}

/// Every thread of the block's workgroup must call it.
fn fx_count_block(block: u32, thread: u32, words: u32) {
    let first = block * FX_BLOCK_WORDS + thread * FX_THREAD_WORDS;
    var count = 0u;
    for (var word = first; word < min(first + FX_THREAD_WORDS, words); word++) {
        count += countOneBits(fx_marks_of(word));
    }
    var before = fx_scan(thread, count);
    if thread == FX_SCAN_THREADS - 1u {
        fx_ranks[FX_BLOCK_RANKS + block] = before + count;
    }
    for (var word = first; word < min(first + FX_THREAD_WORDS, words + 1u); word++) {
        fx_ranks[fx_word_rank_address(word, words)] = before;
        before += countOneBits(fx_marks_of(word));
    }
}

/// Every thread of one workgroup must call it.
fn fx_sum_blocks(thread: u32, words: u32) {
    let blocks = fx_blocks_of(words);
    let share = (blocks + FX_SCAN_THREADS - 1u) / FX_SCAN_THREADS;
    let end = min((thread + 1u) * share, blocks);
    var count = 0u;
    for (var block = thread * share; block < end; block++) {
        count += fx_ranks[FX_BLOCK_RANKS + block];
    }
    var before = fx_scan(thread, count);
    for (var block = thread * share; block < end; block++) {
        let own = fx_ranks[FX_BLOCK_RANKS + block];
        fx_ranks[FX_BLOCK_RANKS + block] = before;
        before += own;
    }
}
