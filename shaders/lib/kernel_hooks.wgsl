// What blocks ask of the simulation's kernels. The compiler writes these functions anew for the
// simulation, so what they touch there does not count as touched by the effect.

/// Brackets a force that varies from place to place or over time.
fn fx_begin_field() {}

fn fx_end_field() {}

/// Says that the particle's path turns where it stands now.
fn fx_pass_corner() {}
