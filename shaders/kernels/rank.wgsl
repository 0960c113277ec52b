// The ordered dead list. A list is a bit for each slot, and ranking it gives the weight of the bits
// before each group. List 0 is the pool's taken slots; from it the k-th birth finds the k-th lowest
// free slot. The others are the events that the emitter listens to, weighted by their counts. No
// result depends on the order of threads.
//
// A rank is the sum of three parts: within a stretch of groups, which one thread sums; within a
// block of stretches, which one workgroup sums; and the blocks before, which `spawn` sums. No
// workgroup waits for another. In a small pool each list is one stretch, and the other two parts
// stay 0.

// Shared with Rust.
/// The groups in a stretch.
const FX_STRETCH: u32 = 8u;
/// The groups in a block.
const FX_BLOCK: u32 = 256u * FX_STRETCH;
/// A pool is small if none of its lists has more groups than this.
const FX_SHORT_LIST: u32 = 128u;
/// The words that come before the stretches of a list of so many groups.
fn fx_stretches_offset(groups: u32) -> u32 {
    return 2u * ((groups + FX_BLOCK - 1u) / FX_BLOCK);
}
/// The words that come before its pairs.
fn fx_pairs_offset(groups: u32) -> u32 {
    return fx_stretches_offset(groups) + (groups + FX_STRETCH - 1u) / FX_STRETCH;
}

/// Where the parts of one list lie in `fx_ranks`.
struct FxList {
    index: u32,
    groups: u32,
    /// For each block: its weight (after `spawn`, the weight before it), and one past its last
    /// group with a bit set.
    blocks: u32,
    stretches: u32,
    /// For each group: its bits as they were ranked, and the weight before it in its stretch.
    pairs: u32,
}

/// List 0 of the entered row.
var<private> fx_own_list: FxList;

fn fx_list(index: u32) -> FxList {
    var groups = fx_pool.groups;
    var start = fx_row * fx_pool.ranks_stride;
    if FX_INLETS > 0u && index > 0u {
        groups = fx_inlet(index - 1u).groups;
        start += fx_inlet(index - 1u).ranks;
    }
    let stretches = start + fx_stretches_offset(groups);
    return FxList(index, groups, start, stretches, start + fx_pairs_offset(groups));
}

/// The groups that can have a bit set.
fn fx_groups_to_rank(list: FxList) -> u32 {
    return select(list.groups, fx_tallies[fx_row].extent, list.index == 0u);
}

fn fx_ranked_bits(list: FxList, group: u32) -> u32 {
    return fx_ranks[list.pairs + 2u * group];
}

fn fx_weight_before(list: FxList, group: u32) -> u32 {
    var weight = fx_ranks[list.pairs + 2u * group + 1u];
    if !FX_IS_SMALL {
        weight = fx_saturating_add(weight, fx_ranks[list.stretches + group / FX_STRETCH]);
        weight = fx_saturating_add(weight, fx_ranks[list.blocks + 2u * (group / FX_BLOCK)]);
    }
    return weight;
}

/// A small pool's team takes the events of its inlets side by side, because each one's count is a
/// load of its own. It leaves each group's bits and own weight in its pair.
fn fx_weigh_inlets(lane: u32, lanes: u32) {
    for (var inlet = 0u; inlet < FX_INLETS; inlet++) {
        let list = fx_list(inlet + 1u);
        for (var group = lane; group < list.groups; group += lanes) {
            let taken = fx_take_events(fx_inlet(inlet), group);
            fx_ranks[list.pairs + 2u * group] = taken.x;
            fx_ranks[list.pairs + 2u * group + 1u] = taken.y;
        }
    }
}

/// Copies the bits of groups `first..end`, which `birth` is about to change, and ranks them among
/// themselves. Returns their weight, and one past the last group with a bit set.
fn fx_rank_stretch(list: FxList, first: u32, end: u32) -> vec2u {
    let stale = fx_row_is_stale();
    var found: vec2u;
    for (var group = first; group < end; group++) {
        var taken: vec2u;
        if FX_IS_SMALL && FX_INLETS > 0u && list.index > 0u {
            taken = vec2u(fx_ranked_bits(list, group), fx_ranks[list.pairs + 2u * group + 1u]);
        } else if !FX_IS_SMALL && FX_INLETS > 0u && list.index > 0u {
            taken = fx_take_events(fx_inlet(list.index - 1u), group);
        } else if stale {
            atomicStore(&fx_bits[fx_held_address(group)], 0u);
            if FX_TRAIL_POINTS > 0u {
                atomicStore(&fx_bits[fx_alive_address(group)], 0u);
            }
        } else {
            let bits = atomicLoad(&fx_bits[fx_held_address(group)]);
            taken = vec2u(bits, countOneBits(bits));
        }
        fx_ranks[list.pairs + 2u * group] = taken.x;
        fx_ranks[list.pairs + 2u * group + 1u] = found.x;
        let top = select(found.y, group + 1u, taken.x != 0u);
        found = vec2u(fx_saturating_add(found.x, taken.y), top);
    }
    return found;
}

fn fx_join_stretches(a: vec2u, b: vec2u) -> vec2u {
    return vec2u(fx_saturating_add(a.x, b.x), max(a.y, b.y));
}

/// Does what `rank` left to do, and returns what `fx_rank_stretch` does for the whole list.
fn fx_finish_ranking(list: FxList) -> vec2u {
    let groups = fx_groups_to_rank(list);
    var found: vec2u;
    if FX_IS_SMALL {
        found = fx_rank_stretch(list, 0u, groups);
    } else {
        for (var block = 0u; block * FX_BLOCK < groups; block++) {
            let at = list.blocks + 2u * block;
            let own = vec2u(fx_ranks[at], fx_ranks[at + 1u]);
            fx_ranks[at] = found.x;
            found = fx_join_stretches(found, own);
        }
    }
    return found;
}

var<workgroup> fx_shared_groups: u32;
var<workgroup> fx_partial: array<vec2u, 256>;

@compute @workgroup_size(256)
fn fx_rank_kernel(
    @builtin(workgroup_id) workgroup: vec3u,
    @builtin(local_invocation_index) lane: u32,
) {
    let team = fx_workgroup_index(workgroup);
    let teams = fx_pool.work.rank_teams;
    let lists = 1u + FX_INLETS;
    let row = team / teams / lists;
    fx_enter_listed_row(row);
    let list = fx_list((team / teams) % lists);
    if lane == 0u {
        fx_shared_groups = select(0u, fx_groups_to_rank(list), row < fx_pool.work.rows);
    }
    let groups = workgroupUniformLoad(&fx_shared_groups);
    for (var block = team % teams; block * FX_BLOCK < groups; block += teams) {
        let first = block * FX_BLOCK + lane * FX_STRETCH;
        var sum = fx_rank_stretch(list, first, min(first + FX_STRETCH, groups));
        var before = 0u;
        // Each round joins four neighbours, which halves the barriers of the usual doubling.
        for (var stride = 1u; stride < 256u; stride *= 4u) {
            fx_partial[lane] = sum;
            workgroupBarrier();
            // FXC refuses a barrier after a loop whose end depends on the thread.
            for (var back = stride; back < 4u * stride; back += stride) {
                let earlier = select(vec2u(), fx_partial[(lane - back) % 256u], back <= lane);
                sum = fx_join_stretches(sum, earlier);
                before = fx_saturating_add(before, earlier.x);
            }
            workgroupBarrier();
        }
        if first < groups {
            fx_ranks[list.stretches + first / FX_STRETCH] = before;
        }
        if lane == 255u {
            fx_ranks[list.blocks + 2u * block] = sum.x;
            fx_ranks[list.blocks + 2u * block + 1u] = sum.y;
        }
    }
}
