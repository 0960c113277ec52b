const FX_SHAPE_VECTORS: u32 = 5u;
const FX_DRAWS_THE_DEAD: bool = false;

fn fx_list_particle(slot: u32) {
    fx_output();
    let edges = fx_box_edges(false);
    let centre = fx_world_point(position) - edges * pivot;
    let tone = fx_tone(centre);
    let reach = fx_job.mesh_reach;
    if alive && fx_shows(FxShape(centre, reach * edges[0], reach * edges[1], tone, vec4f()), reach * edges[2]) {
        fx_add(slot, FxShape(centre, edges[0], edges[1], tone, vec4f(edges[2], 0.0)), vec2u(fx_job.number, fx_sort_key(centre)));
    }
}
