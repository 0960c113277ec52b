// What a spawn block sees and calls. The step is cut at the ends of loops and delays, and a block
// runs once for each cut.

/// Where an emitter is in its loops.
struct Spawner {
    /// True in the first cut of a loop, even if that cut is part of `delay_before`.
    new_loop: bool,
    /// False during the delays.
    playing: bool,
    /// Seconds in this phase (a delay, or the loop itself) at the end of the cut.
    total_time: f32,
    /// Loops completed since the emitter was played.
    loop_index: u32,
    /// A block sets this when it will emit no more in this loop.
    done: bool,
}

/// The loop that is spawning. In init, it is as it was at the moment of birth.
/// context: spawn, init
/// instead: copy what you need into an attribute in `init`
var<private> spawner: Spawner;

/// Which function of the blocks runs.
var<private> fx_hook: u32;
const FX_ON_UPDATE: u32 = 0u;
const FX_ON_PLAY: u32 = 1u;
const FX_ON_STOP: u32 = 2u;

/// The cut, as exact seconds since its phase began.
var<private> fx_cut_start: vec3u;
var<private> fx_cut_end: vec3u;
/// When that phase began, on the instance's clock.
var<private> fx_phase_start: vec3u;

/// Evenly spaced bursts that one call of a block asks for.
struct FxBursts {
    size: f32,
    bursts: u32,
    /// The last one's time in the phase.
    last: vec3u,
    spacing: f32,
}

/// context: spawn
/// called: emitting
var<private> fx_bursts: FxBursts;

/// The sum of this cut's rates, and what they added to `spawn_count`. While no block has changed
/// `spawn_count` further, the exact rate stands for it.
/// context: spawn
/// called: emitting
var<private> fx_rate: vec3u;
var<private> fx_rate_count: f32;
/// The part of the cut that a rate holds for.
var<private> fx_rate_share: f32 = 1.0;

/// context: spawn
/// called: `run_again`
var<private> fx_again: bool;
/// Asks for new draws of the block's fields in its next call.
var<private> fx_redraw: bool;
/// The times that blocks may still run again in this step.
var<private> fx_repeats_left: u32;
/// The stream from which a block's fields draw. It changes only when the block has used its last
/// draws, so the births do not depend on the frame rate.
var<private> fx_field_stream: u32;
/// The stream from which a block's body draws, which is new in every call.
var<private> fx_body_stream: u32;
var<private> fx_fields_are_random: bool;

/// One loop's times in seconds, and the number of loops.
struct FxLoop {
    duration: f32,
    count: f32,
    delay_before: f32,
    delay_after: f32,
}

var<private> fx_loop: FxLoop;

/// Separates the draws of a block's fields from those of its body.
fn fx_enter_block() {
    fx_fields_are_random = fx_random_state != fx_field_stream;
    fx_random_state = fx_body_stream;
}

/// Emits at a steady rate all through this cut. It adds to `spawn_count`, and does not drift as a
/// plain sum would.
fn emit_rate(per_second: f32) {
    let mean = fx_bounded(per_second) * fx_rate_share;
    let count = mean * delta_time;
    spawn_count += count;
    fx_rate_count += count;
    fx_rate = fx_exact_add(fx_rate, fx_exact(mean));
}

/// Emits `count` particles together, at the moment when `spawner.total_time` was `moment`. Several
/// bursts in one call all take the last one's moment; `run_again` keeps them apart.
fn emit_burst(count: f32, moment: f32) {
    let ago = fx_exact(min(spawner.total_time - moment, delta_time));
    let within_cut = fx_exact_subtract(fx_cut_end, ago);
    let last = select(within_cut, vec3u(), fx_exact_less(fx_cut_end, within_cut));
    fx_bursts = FxBursts(fx_bursts.size + fx_bounded(count), 1u, last, 0.0);
}

/// Asks for this block to run once more in this cut, with its ranges redrawn.
fn run_again() {
    fx_again = true;
}
