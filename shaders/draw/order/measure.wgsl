// Gives each rib of a tiled ribbon its distance from the head of its strip. A team takes one
// instance's ribs, and each of its threads a share of them.

// Shared with Rust.
/// The words of places that a thread takes, unless the ribbon is very long.
const FX_MEASURED_WORDS: u32 = 1u;

/// For each thread, the length of the last strip in its share, and 1 if that began in an earlier
/// share.
var<workgroup> fx_lengths: array<vec2f, FX_ROW_THREADS>;

/// The rank of the first rib of one of the job's rows, or of the row past its last.
fn fx_first_rib(row: u32) -> u32 {
    return fx_rank((fx_job.first_place + min(row, fx_job.rows) * fx_job.row_places) / 32u);
}

/// The shape of a rib, counted from the youngest of those whose ranks are within `ranks`.
fn fx_rib_shape(ranks: vec2u, rib: u32) -> u32 {
    let is_youngest_first = (fx_job.flags & FX_FIRST_COVERS) != 0u;
    return fx_order[select(ranks.y - 1u - rib, ranks.x + rib, is_youngest_first)].y;
}

/// The length of the segment that ends at a rib, and 1. Both are 0 at the head of a strip.
fn fx_segment(ranks: vec2u, rib: u32) -> vec2f {
    let start = fx_rib_shape(ranks, max(rib, 1u) - 1u);
    let end = fx_rib_shape(ranks, rib);
    let span = distance(bitcast<vec3f>(fx_shapes[start].xyz), bitcast<vec3f>(fx_shapes[end].xyz));
    return select(vec2f(), vec2f(span, 1.0), fx_shapes[start + 2u].w == fx_shapes[end + 2u].w);
}

/// Two neighbouring stretches as one. Each is a length, and 1 if it continues what lies before it.
fn fx_extended(before: vec2f, after: vec2f) -> vec2f {
    return vec2f(before.x * after.y + after.x, before.y * after.y);
}

@compute @workgroup_size(FX_ROW_THREADS)
fn fx_measure_ribbons(
    @builtin(workgroup_id) workgroup: vec3u,
    @builtin(local_invocation_index) thread: u32,
) {
    let member = fx_join_team(workgroup, thread, FX_MEASURED_WORDS);
    let ranks = vec2u(fx_first_rib(member.team), fx_first_rib(member.team + 1u));
    let share = fx_share_of(member, ranks.y - ranks.x);
    var own = vec2f(0.0, 1.0);
    for (var rib = share.x; rib < share.y; rib++) {
        own = fx_extended(own, fx_segment(ranks, rib));
    }
    fx_lengths[thread] = own;
    workgroupBarrier();
    var travelled = vec2f();
    for (var other = thread - member.lane; other < thread; other++) {
        travelled = fx_extended(travelled, fx_lengths[other]);
    }
    for (var rib = share.x; rib < share.y; rib++) {
        travelled = fx_extended(travelled, fx_segment(ranks, rib));
        let address = fx_rib_shape(ranks, rib) + 2u;
        let is_tiled = fx_shapes[address].z != 0u;
        if is_tiled {
            fx_shapes[address].y = bitcast<u32>(travelled.x);
        }
    }
}
