// A quad is listed as its centre and two half edges in the world. The output's blocks, the turn
// towards the camera and the culling then run once for each particle, and not for each vertex.
//
// A quad that is thinner than a pixel would flicker as it crosses pixel centres. So it is widened
// to `min_pixels`, and faded by as much, which keeps the light that it gives.

// Shared with Rust.
/// The vectors of one of its shapes.
const FX_SHAPE_VECTORS: u32 = 4u;

const FX_DRAWS_THE_DEAD: bool = false;

fn fx_list_particle(slot: u32) {
    fx_output();
    let edges = fx_box_edges(!FX_HAS_AXES);
    let centre = fx_world_point(position) - edges * pivot;
    let widening = vec2f(
        fx_widening(centre, 0.5 * length(edges[0])),
        fx_widening(centre, 0.5 * length(edges[1])),
    );
    let right = 0.5 * widening.x * edges[0];
    let up = 0.5 * widening.y * edges[1];
    let rgba = fx_faded(fx_color_at(centre), 1.0 / (widening.x * widening.y), fx_job.flags);
    if alive {
        fx_draw_quad(slot, FxShape(centre, right, up, rgba, vec4f()));
    }
}
