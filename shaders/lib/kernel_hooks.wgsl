// What blocks ask of the simulation's kernels. The compiler writes these functions anew for the
// simulation, so what they touch there does not count as touched by the effect.

/// Whether anything but the built-in forces and colliders may write `position` or `velocity`. If
/// not, a driver drops the code that looks for such changes.
fn fx_is_steered() -> bool {
    return true;
}

/// Brackets a force that varies from place to place or over time.
fn fx_begin_field() {}

fn fx_end_field() {}

/// Says that the particle's path turns where it stands now.
fn fx_pass_corner() {}

/// Brackets one reading of an event block's rate, at an earlier moment of the step.
fn fx_begin_sample() {}

fn fx_end_sample() {}

/// Stores `fx_event_sum` as the parent's sum of this number.
fn fx_keep_sum(number: u32) {}
