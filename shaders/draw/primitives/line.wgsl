const FX_SHAPE_VECTORS: u32 = 4u;
const FX_DRAWS_THE_DEAD: bool = false;

fn fx_list_particle(slot: u32) {
    fx_output();
    let start = fx_world_point(position);
    let end = fx_world_point(target_position);
    if alive {
        fx_draw_quad(slot, fx_span(start, end, fx_across(start, end - start)));
    }
}
