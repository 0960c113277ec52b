const FX_DRAWS_THE_DEAD: bool = false;

fn fx_list_particle(slot: u32) {
    fx_output();
    let ends = fx_beam_ends();
    let run = ends.end - ends.start;
    if alive && any(run != vec3f()) {
        fx_add_rib(0u, slot, ends.start + run * strip_fraction + ends.displacement, length(run) * strip_fraction, false);
    }
}
