// A ribbon is one strip through all of an instance's particles, in the order of their birth. Its
// emitter hands out slots as a ring, so a slot's distance from the ring's head is that order, and
// nothing has to be sorted. The dead leave gaps among the places, which the order pass closes.

const FX_DRAWS_THE_DEAD: bool = false;

fn fx_list_particle(slot: u32) {
    fx_output();
    // Newest first, as in a trail. A tiled ribbon is measured once its ribs are in order.
    let place = (fx_counts[fx_row].ring_head + fx_pool.capacity - 1u - slot) % fx_pool.capacity;
    if alive {
        fx_add_rib(0u, place, fx_world_point(position), 0.0, FX_HAS_AXES);
    }
}
