// A stable radix sort of (key, value) pairs, in one pass for each byte of the key.
//
// A pass cuts the pairs into tiles, one for each workgroup that the host dispatches. One kernel
// counts the digits of each tile, and a second moves its pairs. Counts are also summed over bundles
// of tiles, so a tile finds what lies before it with few loads, and no dispatch is needed between
// the two. A workgroup has one thread for each digit.

/// Which byte of the key this pass sorts by, from the lowest.
@group(0) @binding(0) var<uniform> fx_pass: u32;
@group(0) @binding(1) var<storage> fx_pair_count: u32;
@group(0) @binding(2) var<storage> fx_from: array<vec2u>;
@group(0) @binding(3) var<storage, read_write> fx_to: array<vec2u>;
/// Rows of a count for each digit: one for each pass and bundle, which start at 0, and then one for
/// each tile.
@group(0) @binding(4) var<storage, read_write> fx_digit_counts: array<atomic<u32>>;

// Shared with Rust.
/// The passes of a sort. They are even in number, so the pairs end where they began.
const FX_SORT_PASSES: u32 = 4u;
/// The values of one digit.
const FX_DIGITS: u32 = 256u;
/// The tiles in a bundle.
const FX_BUNDLE_TILES: u32 = 32u;
/// The bundles that hold `tiles`, of which there is at least one.
fn fx_bundles(tiles: u32) -> u32 {
    return (tiles - 1u) / FX_BUNDLE_TILES + 1u;
}
/// Where the row of one of `tiles` begins in `fx_digit_counts`.
fn fx_tile_row(tile: u32, tiles: u32) -> u32 {
    return FX_DIGITS * (FX_SORT_PASSES * fx_bundles(tiles) + tile);
}

const_assert FX_DIGITS == FX_SCAN_THREADS;

/// The words that hold a bit for each thread of a workgroup.
const FX_HOLDER_WORDS: u32 = FX_SCAN_THREADS / 32u;

/// A count, or the next free index, for each digit.
var<workgroup> fx_tally: array<atomic<u32>, FX_DIGITS>;
/// For each digit, a bit for each thread that holds it in this round. A word's digits lie together.
var<workgroup> fx_holders: array<atomic<u32>, FX_DIGITS * FX_HOLDER_WORDS>;

fn fx_digit(key: u32) -> u32 {
    return (key >> (8u * fx_pass)) % FX_DIGITS;
}

fn fx_bundle_row(bundle: u32, tiles: u32) -> u32 {
    return FX_DIGITS * (fx_pass * fx_bundles(tiles) + bundle);
}

/// The first pair of a tile, and the one past its last.
fn fx_tile_range(tile: u32, tiles: u32) -> vec2u {
    let threads = tiles * FX_SCAN_THREADS;
    let rounds = (fx_pair_count + threads - 1u) / threads;
    return min(vec2u(tile, tile + 1u) * rounds * FX_SCAN_THREADS, vec2u(fx_pair_count));
}

@compute @workgroup_size(FX_SCAN_THREADS)
fn fx_count_digits(
    @builtin(workgroup_id) tile: vec3u,
    @builtin(num_workgroups) tiles: vec3u,
    @builtin(local_invocation_index) thread: u32,
) {
    if fx_pair_count == 0u {
        return;
    }
    let range = fx_tile_range(tile.x, tiles.x);
    atomicStore(&fx_tally[thread], 0u);
    workgroupBarrier();
    for (var index = range.x + thread; index < range.y; index += FX_SCAN_THREADS) {
        atomicAdd(&fx_tally[fx_digit(fx_from[index].x)], 1u);
    }
    workgroupBarrier();
    let count = atomicLoad(&fx_tally[thread]);
    atomicStore(&fx_digit_counts[fx_tile_row(tile.x, tiles.x) + thread], count);
    atomicAdd(&fx_digit_counts[fx_bundle_row(tile.x / FX_BUNDLE_TILES, tiles.x) + thread], count);
}

/// Where a tile's first pair with the digit `thread` goes.
fn fx_first_index(tile: u32, tiles: u32, thread: u32) -> u32 {
    var total = 0u;
    var before = 0u;
    for (var bundle = 0u; bundle < fx_bundles(tiles); bundle++) {
        let count = atomicLoad(&fx_digit_counts[fx_bundle_row(bundle, tiles) + thread]);
        total += count;
        before += select(0u, count, bundle < tile / FX_BUNDLE_TILES);
    }
    for (var earlier = tile - tile % FX_BUNDLE_TILES; earlier < tile; earlier++) {
        before += atomicLoad(&fx_digit_counts[fx_tile_row(earlier, tiles) + thread]);
    }
    return before + fx_scan(thread, total);
}

@compute @workgroup_size(FX_SCAN_THREADS)
fn fx_move_pairs(
    @builtin(workgroup_id) tile: vec3u,
    @builtin(num_workgroups) tiles: vec3u,
    @builtin(local_invocation_index) thread: u32,
) {
    if fx_pair_count == 0u {
        return;
    }
    let range = fx_tile_range(tile.x, tiles.x);
    atomicStore(&fx_tally[thread], fx_first_index(tile.x, tiles.x, thread));
    for (var word = 0u; word < FX_HOLDER_WORDS; word++) {
        atomicStore(&fx_holders[FX_DIGITS * word + thread], 0u);
    }
    // In each round a thread takes one pair, and puts it after those of lower threads that have the
    // same digit. That is what keeps the sort stable.
    for (var first = range.x; first < range.y; first += FX_SCAN_THREADS) {
        let has_pair = first + thread < range.y;
        let pair = fx_from[min(first + thread, range.y - 1u)];
        let digit = fx_digit(pair.x);
        let own_word = FX_DIGITS * (thread / 32u) + digit;
        workgroupBarrier();
        atomicOr(&fx_holders[own_word], u32(has_pair) << (thread % 32u));
        workgroupBarrier();
        var index = atomicLoad(&fx_tally[digit]);
        index += countOneBits(atomicLoad(&fx_holders[own_word]) & ((1u << (thread % 32u)) - 1u));
        for (var word = digit; word < own_word; word += FX_DIGITS) {
            index += countOneBits(atomicLoad(&fx_holders[word]));
        }
        workgroupBarrier();
        atomicStore(&fx_holders[own_word], 0u);
        if has_pair {
            atomicAdd(&fx_tally[digit], 1u);
            fx_to[index] = pair;
        }
    }
}
