// A stable radix sort of the first `fx_sorted` pairs by their keys, a byte in each of four passes.
//
// A pass cuts the pairs into `fx_view.sort_tiles` tiles. One dispatch counts the digits of each
// tile, and a second moves its pairs. Counts are also summed over bundles of tiles, so a tile finds
// what lies before it with few loads, and no dispatch is needed between the two.

@group(0) @binding(1) var<uniform> fx_pass: u32;
@group(0) @binding(2) var<storage> fx_sorted: u32;
@group(0) @binding(3) var<storage> fx_from: array<vec2u>;
@group(0) @binding(4) var<storage, read_write> fx_to: array<vec2u>;
/// Rows of a count for each digit: one for each pass and bundle, which start at 0, and then one for
/// each tile.
@group(0) @binding(5) var<storage, read_write> fx_digit_counts: array<atomic<u32>>;

const FX_BUNDLE: u32 = 32u;

/// A count, or the next free index, for each digit.
var<workgroup> fx_tally: array<atomic<u32>, 256>;
/// For each digit, a bit for each thread that holds it in this round. A word's digits lie together.
var<workgroup> fx_holders: array<atomic<u32>, 2048>;

fn fx_digit(key: u32) -> u32 {
    return (key >> (8u * fx_pass)) & 255u;
}

fn fx_bundles() -> u32 {
    return (fx_view.sort_tiles + FX_BUNDLE - 1u) / FX_BUNDLE;
}

fn fx_bundle_row(bundle: u32) -> u32 {
    return 256u * (fx_pass * fx_bundles() + bundle);
}

fn fx_tile_row(tile: u32) -> u32 {
    return 256u * (4u * fx_bundles() + tile);
}

/// The first pair of a tile, and the one past its last.
fn fx_tile_range(tile: u32) -> vec2u {
    let rounds = (fx_sorted + fx_view.sort_tiles * FX_THREADS - 1u) / (fx_view.sort_tiles * FX_THREADS);
    return min(vec2u(tile, tile + 1u) * rounds * FX_THREADS, vec2u(fx_sorted));
}

@compute @workgroup_size(FX_THREADS)
fn fx_count_digits(@builtin(workgroup_id) tile: vec3u, @builtin(local_invocation_index) thread: u32) {
    let range = fx_tile_range(tile.x);
    atomicStore(&fx_tally[thread], 0u);
    workgroupBarrier();
    for (var index = range.x + thread; index < range.y; index += FX_THREADS) {
        atomicAdd(&fx_tally[fx_digit(fx_from[index].x)], 1u);
    }
    workgroupBarrier();
    let count = atomicLoad(&fx_tally[thread]);
    atomicStore(&fx_digit_counts[fx_tile_row(tile.x) + thread], count);
    atomicAdd(&fx_digit_counts[fx_bundle_row(tile.x / FX_BUNDLE) + thread], count);
}

/// Where a tile's first pair with the digit `thread` goes.
fn fx_first_index(tile: u32, thread: u32) -> u32 {
    var total = 0u;
    var before = 0u;
    for (var bundle = 0u; bundle < fx_bundles(); bundle++) {
        let count = atomicLoad(&fx_digit_counts[fx_bundle_row(bundle) + thread]);
        total += count;
        before += select(0u, count, bundle < tile / FX_BUNDLE);
    }
    for (var earlier = tile - tile % FX_BUNDLE; earlier < tile; earlier++) {
        before += atomicLoad(&fx_digit_counts[fx_tile_row(earlier) + thread]);
    }
    return before + fx_sum_before(thread, total);
}

@compute @workgroup_size(FX_THREADS)
fn fx_move_pairs(@builtin(workgroup_id) tile: vec3u, @builtin(local_invocation_index) thread: u32) {
    let range = fx_tile_range(tile.x);
    atomicStore(&fx_tally[thread], fx_first_index(tile.x, thread));
    for (var word = 0u; word < 8u; word++) {
        atomicStore(&fx_holders[256u * word + thread], 0u);
    }
    for (var first = range.x; first < range.y; first += FX_THREADS) {
        let has_pair = first + thread < range.y;
        let pair = fx_from[min(first + thread, range.y - 1u)];
        let digit = fx_digit(pair.x);
        let own_word = 256u * (thread / 32u) + digit;
        workgroupBarrier();
        atomicOr(&fx_holders[own_word], u32(has_pair) << (thread % 32u));
        workgroupBarrier();
        var index = atomicLoad(&fx_tally[digit]);
        index += countOneBits(atomicLoad(&fx_holders[own_word]) & ((1u << (thread % 32u)) - 1u));
        for (var word = digit; word < own_word; word += 256u) {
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
