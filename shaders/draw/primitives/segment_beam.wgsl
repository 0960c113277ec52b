// A segment beam is one strip from the instance to its target, and each particle is one rib of it.
// The rib stands at its share of the way, moved by the particle's position. So ordinary blocks bend
// the beam, and its ends still follow the instance and the target at once. Its joints are not
// mitred, because a mitre would make spikes at the sharp bends of lightning.

const FX_DRAWS_THE_DEAD: bool = false;

fn fx_list_particle(slot: u32) {
    fx_output();
    let ends = fx_beam_ends();
    let run = ends.end - ends.start;
    if alive && any(run != vec3f()) {
        let centre = ends.start + run * strip_fraction + ends.displacement;
        let travelled = length(run) * strip_fraction;
        fx_add_rib(FxRib(fx_marked_place(0u), slot, centre, travelled, false, false));
    }
}
