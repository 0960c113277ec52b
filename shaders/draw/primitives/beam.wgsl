// A beam is straight, so one quad between its ends draws it at any length. Its texture repeats and
// scrolls along it, which takes a fifth vector in its shape. That is why it is not batched with
// plain quads, and is neither splatted nor cut to an outline.

const FX_DRAWS_THE_DEAD: bool = false;

fn fx_list_particle(slot: u32) {
    fx_output();
    let ends = fx_beam_ends();
    let run = ends.end - ends.start;
    var across = fx_across(ends.start, run);
    if FX_FLAT_BEAM {
        // Not normalised: the beam narrows as it tilts upwards.
        let sideways = fx_turned(vec3f(-run.z, 0.0, run.x));
        across = sideways / max(length(run), 1e-20) + ends.displacement;
    }
    var shape = fx_span(ends.start, ends.end, across);
    shape.extra = fx_tiling(length(run));
    if alive && fx_shows(shape, vec3f()) {
        fx_add(slot, shape, vec2u(fx_job.number, fx_sort_key(shape.centre)));
    }
}
