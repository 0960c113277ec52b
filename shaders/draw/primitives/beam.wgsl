// A beam is straight, so one quad between its ends draws it at any length. Its texture repeats and
// scrolls along it, which takes a fifth vector in its shape. That is why it is not batched with
// plain quads, and is neither splatted nor cut to an outline.

const FX_DRAWS_THE_DEAD: bool = false;

fn fx_list_particle(slot: u32) {
    fx_output();
    let ends = fx_beam_ends();
    let run = ends.end - ends.start;
    var across = fx_facing_across(ends.start, ends.end);
    if FX_FLAT_BEAM {
        let unmirrored = run * fx_mirror();
        let sideways = fx_turned(vec3f(-unmirrored.z, 0.0, unmirrored.x)) * fx_mirror();
        // The width that multiplies this has the instance's scale in it too.
        let lean = ends.displacement / max(fx_width_scale(), 1e-12);
        // Not normalised: the beam narrows as it tilts upwards.
        across = sideways / max(length(run), 1e-20) + lean;
    }
    var shape = fx_span(ends.start, ends.end, across);
    shape.extra = fx_tiling(length(run));
    if alive && fx_shows(shape, vec3f()) {
        fx_note_occluder(shape, vec3f());
        fx_add(slot, shape, fx_job.number);
    }
}
