// Putting the shapes of one job that have equal keys in the order of their particles' births.
//
// A key has no bits to spare for that, and longer keys would double the time of every sort. In a
// scene with depth, ties are few and short, and one thread settles each. Only if a long one is out
// of order, as in a flat scene, is the list sorted twice more: by birth, and then by tie. Otherwise
// the count of pairs becomes 0, and those sorts do nothing.

struct FxPair {
    key: u32,
    /// Where it begins in `fx_shapes`.
    shape: u32,
}

/// The start of `fx_ranks`.
struct FxSorting {
    pairs: u32,
    /// 1 if a long tie is out of order.
    is_unsettled: u32,
}

@group(0) @binding(5) var<storage, read_write> fx_shapes: array<vec4u>;
/// The order pass is done with it, so it holds the tie of each pair.
@group(0) @binding(6) var<storage, read_write> fx_places: array<u32>;
@group(0) @binding(7) var<storage, read_write> fx_sorting: FxSorting;
@group(0) @binding(8) var<storage, read_write> fx_order: array<FxPair>;

// Shared with Rust.
/// The threads in a workgroup.
const FX_TIE_THREADS: u32 = 64u;

/// The most pairs that one thread puts in order.
const FX_SHORT_TIE: u32 = 16u;

fn fx_job_of(shape: u32) -> u32 {
    return fx_shapes[shape + 1u].w & FX_JOB_BITS;
}

/// Whether shape `a` must be drawn before `b`, which has the same key.
fn fx_precedes(a: u32, b: u32) -> bool {
    return fx_job_of(a) == fx_job_of(b) && fx_shapes[a + 2u].w < fx_shapes[b + 2u].w;
}

fn fx_insertion_sort(first: u32, end: u32) {
    for (var index = first + 1u; index < end; index++) {
        let shape = fx_order[index].shape;
        var hole = index;
        for (; hole > first && fx_precedes(shape, fx_order[hole - 1u].shape); hole--) {
            fx_order[hole].shape = fx_order[hole - 1u].shape;
        }
        fx_order[hole].shape = shape;
    }
}

/// For a pair that has the key of the next. Its extent is found from the keys alone, which no
/// thread changes.
fn fx_settle(index: u32, pairs: u32) {
    let key = fx_order[index].key;
    var first = index;
    var end = index + 2u;
    while end - first <= FX_SHORT_TIE && first > 0u && fx_order[first - 1u].key == key {
        first--;
    }
    while end - first <= FX_SHORT_TIE && end < pairs && fx_order[end].key == key {
        end++;
    }
    if end - first > FX_SHORT_TIE {
        if fx_precedes(fx_order[index + 1u].shape, fx_order[index].shape) {
            fx_sorting.is_unsettled = 1u;
        }
    } else if index == first {
        fx_insertion_sort(first, end);
    }
}

@compute @workgroup_size(FX_TIE_THREADS)
fn fx_settle_ties(
    @builtin(global_invocation_id) thread: vec3u,
    @builtin(num_workgroups) workgroups: vec3u,
) {
    let pairs = fx_sorting.pairs;
    for (var index = thread.x; index + 1u < pairs; index += workgroups.x * FX_TIE_THREADS) {
        if fx_order[index].key == fx_order[index + 1u].key {
            fx_settle(index, pairs);
        }
    }
}

/// The pairs that have to be sorted again.
fn fx_unsettled_pairs() -> u32 {
    return fx_sorting.pairs * fx_sorting.is_unsettled;
}

/// The first pair that has the key and the job of pair `index`. Jobs rise among equal keys.
fn fx_tie_start(index: u32) -> u32 {
    let own = fx_order[index];
    let job = fx_job_of(own.shape);
    var low = 0u;
    var high = index;
    while low < high {
        let middle = (low + high) / 2u;
        let other = fx_order[middle];
        if other.key == own.key && fx_job_of(other.shape) == job {
            high = middle;
        } else {
            low = middle + 1u;
        }
    }
    return low;
}

@compute @workgroup_size(FX_TIE_THREADS)
fn fx_number_ties(
    @builtin(global_invocation_id) thread: vec3u,
    @builtin(num_workgroups) workgroups: vec3u,
) {
    let pairs = fx_unsettled_pairs();
    for (var index = thread.x; index < pairs; index += workgroups.x * FX_TIE_THREADS) {
        fx_places[index] = fx_tie_start(index);
    }
    if thread.x == 0u {
        // The other threads get the same product before and after.
        fx_sorting.pairs = pairs;
    }
}

/// Makes a pair's key the word that ends vector 2 of its shape, and leaves `kept` there.
fn fx_exchange_key(index: u32, kept: u32) {
    let address = fx_order[index].shape + 2u;
    fx_order[index].key = fx_shapes[address].w;
    fx_shapes[address].w = kept;
}

@compute @workgroup_size(FX_TIE_THREADS)
fn fx_key_by_birth(
    @builtin(global_invocation_id) thread: vec3u,
    @builtin(num_workgroups) workgroups: vec3u,
) {
    let pairs = fx_sorting.pairs;
    for (var index = thread.x; index < pairs; index += workgroups.x * FX_TIE_THREADS) {
        fx_exchange_key(index, fx_places[index]);
    }
}

/// It also gives each shape its own word back.
@compute @workgroup_size(FX_TIE_THREADS)
fn fx_key_by_tie(
    @builtin(global_invocation_id) thread: vec3u,
    @builtin(num_workgroups) workgroups: vec3u,
) {
    let pairs = fx_sorting.pairs;
    for (var index = thread.x; index < pairs; index += workgroups.x * FX_TIE_THREADS) {
        fx_exchange_key(index, fx_order[index].key);
    }
}
