// A trail is one strip for each particle, with a rib at the particle and one at each of the past
// positions that the simulation keeps for it. The output's blocks run for every rib, so width and
// colour can vary along it.
//
// Positions are kept at fixed intervals, and a tail that ended on one would shorten in jumps. So
// the last rib is moved up to where the particle was `trail_seconds` ago.

/// A trail runs out after its particle has died.
const FX_DRAWS_THE_DEAD: bool = true;

fn fx_list_particle(slot: u32) {
    let interval = fx_pool.trail_interval;
    // Times are seconds before the particle's last moment. A point taken just then would double the
    // first rib.
    let skipped = u32(fx_trail_since < 1e-3 * interval);
    let first_ago = fx_trail_since + f32(skipped) * interval;
    let kept = min(fx_trail_newest + 1u, FX_TRAIL_POINTS) - skipped;
    let span = min(fx_job.trail_seconds - fx_trail_gone, first_ago + (f32(kept) - 1.0) * interval);
    if kept == 0u || span <= 0.0 {
        return;
    }
    let last = min(u32(max(ceil((span - first_ago) / interval - 1e-3), 0.0)) + 1u, kept);
    let newest = fx_trail_newest - skipped;
    let head = slot * FX_SLOT_PLACES;
    let strip = fx_marked_place(head);

    var before = position;
    var before_ago = 0.0;
    var travelled = 0.0;
    for (var rib = 0u; rib <= last; rib++) {
        fx_read_particle(slot);
        let ago = max(first_ago + (f32(rib) - 1.0) * interval, 0.0) * f32(rib > 0u);
        let address = fx_trail_address(slot, newest + 1u - max(rib, 1u));
        let point = bitcast<vec4f>(fx_attributes[address]).xyz;
        let share = saturate((span - before_ago) / max(ago - before_ago, 1e-20));
        position = select(before, mix(before, point, share), rib > 0u);
        travelled += distance(fx_world_point(position), fx_world_point(before));
        before = position;
        before_ago = ago;
        particle_index_in_strip = last - rib;
        strip_fraction = min(ago / span, 1.0);
        fx_output();
        if alive {
            let centre = fx_world_point(position);
            fx_add_rib(FxRib(strip, head + rib, centre, travelled, FX_HAS_AXES, false));
        }
    }
}
