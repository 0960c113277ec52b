// Gives each rib of a tiled ribbon its distance from the head of its strip. A workgroup takes one
// instance's ribs, and each thread a share of them.

const FX_MEASURERS: u32 = 32u;

/// For each thread, the length of the last strip in its share, and 1 if that began in an earlier
/// share.
var<workgroup> fx_lengths: array<vec2f, FX_MEASURERS>;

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

@compute @workgroup_size(FX_MEASURERS)
fn fx_measure_ribbons(
    @builtin(workgroup_id) workgroup: vec3u,
    @builtin(local_invocation_index) thread: u32,
) {
    let row = fx_workgroup_index(workgroup);
    let ranks = vec2u(fx_first_rib(row), fx_first_rib(row + 1u));
    let ribs = ranks.y - ranks.x;
    let share = (ribs + FX_MEASURERS - 1u) / FX_MEASURERS;
    let end = min((thread + 1u) * share, ribs);
    var own = vec2f(0.0, 1.0);
    for (var rib = thread * share; rib < end; rib++) {
        own = fx_extended(own, fx_segment(ranks, rib));
    }
    fx_lengths[thread] = own;
    workgroupBarrier();
    var travelled = vec2f();
    for (var other = 0u; other < thread; other++) {
        travelled = fx_extended(travelled, fx_lengths[other]);
    }
    for (var rib = thread * share; rib < end; rib++) {
        travelled = fx_extended(travelled, fx_segment(ranks, rib));
        let address = fx_rib_shape(ranks, rib) + 2u;
        let is_tiled = fx_shapes[address].z != 0u;
        if is_tiled {
            fx_shapes[address].y = bitcast<u32>(travelled.x);
        }
    }
}
