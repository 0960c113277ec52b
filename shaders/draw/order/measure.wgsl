// Gives each rib of a tiled ribbon its distance from the ribbon's head. A workgroup takes one
// ribbon.

const FX_MEASURERS: u32 = 32u;

var<workgroup> fx_lengths: array<f32, FX_MEASURERS>;

/// The length of the segment that ends at a rib.
fn fx_segment_length(first: u32, rib: u32) -> f32 {
    let start = fx_shapes[fx_order[max(rib, first + 1u) - 1u].y].xyz;
    return distance(bitcast<vec3f>(start), bitcast<vec3f>(fx_shapes[fx_order[rib].y].xyz));
}

@compute @workgroup_size(FX_MEASURERS)
fn fx_measure_ribbons(@builtin(workgroup_id) workgroup: vec3u, @builtin(local_invocation_index) thread: u32) {
    let row = workgroup.x + workgroup.y * 32768u;
    let first = fx_rank((fx_job.first_place + min(row, fx_job.rows) * fx_job.row_places) / 32u);
    let end = fx_rank((fx_job.first_place + min(row + 1u, fx_job.rows) * fx_job.row_places) / 32u);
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
        let vector = fx_shapes[fx_order[rib].y + 2u];
        fx_shapes[fx_order[rib].y + 2u] = vec4u(vector.x, select(vector.y, bitcast<u32>(travelled), vector.z != 0u), vector.zw);
    }
}
