const FX_SHAPE_VECTORS: u32 = 4u;
const FX_DRAWS_THE_DEAD: bool = false;

fn fx_list_particle(slot: u32) {
    fx_output();
    let edges = fx_box_edges(!FX_HAS_AXES);
    let centre = fx_world_point(position) - edges * pivot;
    let widening = vec2f(fx_widening(centre, 0.5 * length(edges[0])), fx_widening(centre, 0.5 * length(edges[1])));
    let tone = fx_faded(fx_tone(centre), 1.0 / (widening.x * widening.y), fx_job.flags);
    if alive {
        fx_draw_quad(slot, FxShape(centre, 0.5 * widening.x * edges[0], 0.5 * widening.y * edges[1], tone, vec4f()));
    }
}
