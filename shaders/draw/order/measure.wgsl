// Gives each rib of a tiled ribbon its distance from the ribbon's head. A workgroup takes one
// ribbon.

const FX_MEASURERS: u32 = 32u;

var<workgroup> fx_lengths: array<f32, FX_MEASURERS>;

/// The length of the segment that ends at a rib.
fn fx_segment_length(first: u32, rib: u32) -> f32 {
    let start = fx_shapes[fx_order[max(rib, first + 1u) - 1u].y].xyz;
    return distance(bitcast<vec3f>(start), bitcast<vec3f>(fx_shapes[fx_order[rib].y].xyz));
}

/// The rank of the first rib of one of the job's rows, or of the row past its last.
fn fx_first_rib(row: u32) -> u32 {
    return fx_rank((fx_job.first_place + min(row, fx_job.rows) * fx_job.row_places) / 32u);
}

@compute @workgroup_size(FX_MEASURERS)
fn fx_measure_ribbons(
    @builtin(workgroup_id) workgroup: vec3u,
    @builtin(local_invocation_index) thread: u32,
) {
    let row = fx_workgroup_index(workgroup);
    let first = fx_first_rib(row);
    let end = fx_first_rib(row + 1u);
    let share = (end - first + FX_MEASURERS - 1u) / FX_MEASURERS;
    let own_end = min(first + (thread + 1u) * share, end);
    var travelled = 0.0;
    for (var rib = first + thread * share; rib < own_end; rib++) {
        travelled += fx_segment_length(first, rib);
    }
    fx_lengths[thread] = travelled;
    workgroupBarrier();
    travelled = 0.0;
    for (var other = 0u; other < thread; other++) {
        travelled += fx_lengths[other];
    }
    for (var rib = first + thread * share; rib < own_end; rib++) {
        travelled += fx_segment_length(first, rib);
        let address = fx_order[rib].y + 2u;
        let vector = fx_shapes[address];
        let is_tiled = vector.z != 0u;
        let along = select(vector.y, bitcast<u32>(travelled), is_tiled);
        fx_shapes[address] = vec4u(vector.x, along, vector.zw);
    }
}
