// A ribbon joins the points of each strip in the order of their birth. Its emitter hands out slots
// as a ring, so that order is known and nothing has to be sorted: `list/ring.wgsl` has each point's
// place. The dead leave gaps among the places, which the order pass closes.

const FX_DRAWS_THE_DEAD: bool = false;

fn fx_list_particle(slot: u32) {
    fx_output();
    // Instances have the same ids, and their strips must not join.
    let strip = fx_strip + hash(fx_marked_place(0u));
    if alive {
        // A tiled ribbon is measured once its ribs are in order.
        let centre = fx_world_point(position);
        fx_add_rib(FxRib(strip, fx_ring_point.place, centre, 0.0, FX_HAS_AXES, true));
    }
}
