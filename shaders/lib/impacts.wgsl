// What the colliders did to the particle in this step, for events and for the statements after
// them.

/// Whether the last test found a hit, or the last run of collider blocks had an impact.
var<private> has_hit: bool;
/// Where the particle's centre is at that hit. Its normal is the attribute `hit_normal`.
var<private> hit_position: vec3f;
/// The part of the step from where the particle stood before the test or the colliders to that hit.
var<private> hit_frame_fraction: f32;

struct FxImpact {
    position: vec3f,
    normal: vec3f,
    velocity_before: vec3f,
    velocity_after: vec3f,
    /// Seconds from it to the end of the step.
    ago: f32,
}

/// written by: collider
var<private> fx_impacts: u32;
var<private> fx_first_impact: FxImpact;
var<private> fx_last_impact: FxImpact;
/// Random bits for scattering. Only a collider that has a `roughness` sets them, so that others
/// need no seed in memory.
var<private> fx_scatter_seed: u32;
/// Whether the particle dies when its age reaches its lifetime.
var<private> fx_is_mortal: bool;

fn fx_forget_impacts() {
    has_hit = false;
    hit_position = vec3f();
    hit_frame_fraction = 0.0;
    fx_impacts = 0u;
    fx_first_impact = FxImpact();
    fx_last_impact = FxImpact();
}

/// The impacts that event 0 or event 1 of a step stands for: the first, and all the later ones.
fn fx_impacts_in(event: u32) -> u32 {
    return select(fx_impacts - min(fx_impacts, 1u), min(fx_impacts, 1u), event == 0u);
}

fn fx_impact_of(event: u32) -> FxImpact {
    if event == 0u {
        return fx_first_impact;
    }
    return fx_last_impact;
}
