/// The number of the instance's frame that this step produces. Frame 0 is the initial state.
/// pixel: carried
var<private> frame: u32;
/// Seconds since the instance started, at the end of this step.
/// pixel: carried
var<private> time: f32;
/// The number of steps that the engine has taken, this one included.
/// pixel: carried
var<private> global_frame: u32;
/// Seconds since the engine started, at the end of this step.
/// pixel: carried
var<private> global_time: f32;
/// The length of this step, in seconds.
/// pixel: carried
var<private> simulation_step: f32;
/// The seconds of this step that the particle lives through. In a spawn block, the length of this
/// cut.
/// pixel: carried
var<private> delta_time: f32;

/// Seconds by which something may be due after a step's end, and still belong to that step.
const FX_TOLERANCE: f32 = 1e-6;
