// A line is a quad from `position` to `target_position`, turned about that axis to face the camera.
// A GPU's own lines are one pixel wide and take no texture. As a quad, a line has any width, and is
// sorted, batched and splatted with the other quads.

// Shared with Rust.
/// The vectors of one of its shapes.
const FX_SHAPE_VECTORS: u32 = 4u;

const FX_DRAWS_THE_DEAD: bool = false;

fn fx_list_particle(slot: u32) {
    fx_output();
    let start = fx_world_point(position);
    let end = fx_world_point(target_position);
    if alive {
        fx_draw_quad(slot, fx_span(start, end, fx_facing_across(start, end)));
    }
}
