// Runs the spawn blocks in continuous time: the step is cut wherever a loop or a delay ends.

const FX_NEW_LOOP: u32 = 0u;
const FX_DELAY_BEFORE: u32 = 1u;
const FX_PLAYING: u32 = 2u;
const FX_DELAY_AFTER: u32 = 3u;
/// A cut that stands for many whole loops, and runs no block.
const FX_ON_SKIP: u32 = 3u;

/// A duration or count of this or more has no end.
const FX_ENDLESS: f32 = 1e9;
const FX_ONE_ENDLESS_LOOP: FxLoop = FxLoop(FX_ENDLESS, FX_ENDLESS, 0.0, 0.0);
/// Longer than the tolerance, so that every loop takes time.
const FX_SHORTEST_LOOP: f32 = 1e-5;

// These bound the work of one step, whatever its length.
const FX_MOST_CUTS: u32 = 256u;
const FX_MOST_REPEATS: u32 = 256u;
/// A step of very many loops runs this many, repeats their result for most of the rest, and runs
/// the last ones.
const FX_SAMPLE_LOOPS: u32 = 16u;

var<private> fx_timeline: FxTimeline;

fn fx_is_skipping() -> bool {
    return FX_HAS_LOOPS && fx_hook == FX_ON_SKIP;
}

/// Takes the whole particles out of the carry, once `amount` has joined it. `estimate` is `amount`
/// as a float, which tells when the exact one has overflowed.
fn fx_take_births(amount: vec3u, estimate: f32, allowance: f32) -> u32 {
    if estimate >= FX_MOST_BIRTHS {
        return u32(FX_MOST_BIRTHS);
    }
    // A debt from a birth that came early takes nothing from a burst.
    let owed = fx_exact_add(fx_timeline.carry, amount);
    let due = select(owed, amount, allowance == 0.0 && i32(fx_timeline.carry.x) < 0);
    let births = fx_exact_add(due, vec3u(0u, u32(allowance * 0x1p32f), 0u)).x;
    let whole = u32(max(i32(births), 0));
    fx_timeline.carry = vec3u(owed.x - whole, owed.yz);
    return whole;
}

fn fx_timed_run(count: u32, size: f32, last: vec3u, before_last: f32, spacing: f32) -> FxRun {
    let ago = fx_exact_excess(fx_step_end, fx_exact_add(fx_timeline.phase_start, last));
    let loop_time = fx_exact_to_float(last) - before_last;
    let index = fx_timeline.loop_index;
    return FxRun(count, size, ago + before_last, spacing, loop_time, index, fx_timeline.breaks);
}

/// The bursts that a block has just asked for.
fn fx_burst_run() -> FxRun {
    let size = fx_thinned(fx_scaled_count(fx_bursts.size, FX_BIRTH_SCALE));
    let amount = fx_exact_times(fx_exact(size), fx_bursts.bursts);
    let count = fx_take_births(amount, size * f32(fx_bursts.bursts), 0.0);
    let spacing = select(0.0, fx_bursts.spacing, fx_bursts.bursts > 1u);
    return fx_timed_run(count, size, fx_bursts.last, 0.0, spacing);
}

/// The births of `spawn_count`, each at the moment when the count, growing evenly through the cut,
/// became whole.
fn fx_flow_run(skipped: vec3u) -> FxRun {
    let scale = select(FX_BIRTH_SCALE * fx_flow_share(), 1.0, fx_is_skipping());
    let estimate = fx_bounded(spawn_count) * scale;
    let by_rate = fx_exact_multiply(fx_rate, fx_exact_subtract(fx_cut_end, fx_cut_start));
    let is_exact = spawn_count == fx_rate_count && fx_flow_share() == 1.0;
    var asked = select(fx_exact(spawn_count * fx_flow_share()), by_rate, is_exact);
    if FX_BIRTH_SCALE != 1.0 {
        asked = fx_exact_multiply(asked, fx_exact(FX_BIRTH_SCALE));
    }
    let amount = select(asked, skipped, fx_is_skipping());
    let spacing = delta_time / max(estimate, 1e-12);
    // What the tolerance is worth at this rate, but never enough to change the count of a fast
    // emitter.
    let allowance = min(estimate * FX_TOLERANCE / max(delta_time, 1e-12), 0.001);
    let count = fx_take_births(amount, estimate, allowance);
    let left_over = select(fx_exact_to_float(fx_timeline.carry), 0.0, i32(fx_timeline.carry.x) < 0);
    return fx_timed_run(count, 1.0, fx_cut_end, min(left_over * spacing, delta_time), spacing);
}

/// Calls one block, and keeps what it must remember. Returns whether it is done.
fn fx_call_block(block: u32, loop_stream: u32) -> bool {
    let starts_over = spawner.new_loop || fx_hook == FX_ON_PLAY;
    var progress = select(fx_spawners[fx_row].blocks[block], 0u, starts_over);
    spawner.done = (progress & 1u) != 0u;
    fx_field_stream = hash(hash(loop_stream + block) + progress / 2u);
    fx_body_stream = hash(fx_body_stream);
    fx_random_state = fx_field_stream;
    let added = spawn_count - fx_rate_count;
    fx_spawn(block);
    let emitted = fx_bursts.bursts > 0u || spawn_count - fx_rate_count != added;
    progress = (progress & ~1u) + 2u * u32(fx_again || fx_redraw || emitted) + u32(spawner.done);
    fx_spawners[fx_row].blocks[block] = progress;
    return spawner.done;
}

fn fx_loop_stream() -> u32 {
    return hash(hash(fx_stream + fx_instance.plays) + fx_timeline.loop_index);
}

/// Runs every block from the cursor to `end`, and lists their births. Returns whether all are done.
fn fx_run_cut(end: vec3u, new_loop: bool, skipped: vec3u) -> bool {
    fx_phase_start = fx_timeline.phase_start;
    fx_cut_start = fx_exact_subtract(fx_timeline.cursor, fx_timeline.phase_start);
    fx_cut_end = fx_exact_subtract(end, fx_timeline.phase_start);
    delta_time = fx_exact_excess(end, fx_timeline.cursor);
    let is_playing = fx_timeline.phase == FX_PLAYING;
    let total_time = fx_exact_to_float(fx_cut_end);
    spawner = Spawner(new_loop, is_playing, total_time, fx_timeline.loop_index, false);
    fx_rate = vec3u();
    fx_rate_count = 0.0;
    var all_done = true;
    // Where there are bursts, `spawn_count` takes one more turn. So the list is added to in one
    // place, which keeps the kernel small once its calls are inlined.
    const TURNS: u32 = FX_SPAWN_BLOCKS + u32(FX_BURSTS && FX_FLOWS);
    var block = select(0u, FX_SPAWN_BLOCKS, fx_is_skipping());
    loop {
        fx_bursts = FxBursts();
        fx_again = false;
        fx_redraw = false;
        var run: FxRun;
        var done = true;
        if FX_SPAWN_BLOCKS > 0u && block < FX_SPAWN_BLOCKS {
            done = fx_call_block(block, fx_loop_stream());
            if FX_BURSTS {
                run = fx_burst_run();
            }
        } else if FX_BURSTS && FX_FLOWS {
            run = fx_flow_run(skipped);
        }
        if FX_BURSTS {
            fx_add_run(run);
        }
        let again = FX_REPEATS && fx_again && fx_repeats_left > 0u;
        fx_repeats_left -= u32(again);
        block += u32(!again);
        all_done = all_done && (again || done);
        spawner.new_loop = new_loop && !again;
        if (TURNS <= 1u && !FX_REPEATS) || block >= TURNS {
            break;
        }
    }
    if FX_FLOWS && !FX_BURSTS {
        fx_add_run(fx_flow_run(skipped));
    }
    fx_timeline.cursor = end;
    return all_done;
}

fn fx_begin_loop() {
    fx_loop = FX_ONE_ENDLESS_LOOP;
    fx_random_state = hash(~fx_loop_stream());
    spawner.loop_index = fx_timeline.loop_index;
    fx_draw_loop();
    fx_loop.duration = max(fx_bounded(fx_loop.duration), FX_SHORTEST_LOOP);
    let drawn = round(fx_bounded(fx_loop.count));
    fx_loop.count = select(fx_timeline.timing.count, drawn, fx_timeline.loop_index == 0u);
    fx_timeline.timing = fx_loop;
    fx_timeline.phase = select(FX_PLAYING, FX_DELAY_BEFORE, fx_loop.delay_before > 0.0);
}

/// The loops still to run, the present one included.
fn fx_loops_left() -> f32 {
    let count = fx_timeline.timing.count;
    return select(count - f32(fx_timeline.loop_index), 1e30, count >= FX_ENDLESS);
}

fn fx_phase_seconds() -> f32 {
    let timing = fx_timeline.timing;
    let is_before = fx_timeline.phase == FX_DELAY_BEFORE;
    let delay = select(timing.delay_after, timing.delay_before, is_before);
    return select(delay, timing.duration, fx_timeline.phase == FX_PLAYING);
}

fn fx_end_phase() {
    fx_timeline.breaks += u32(fx_timeline.phase != FX_PLAYING);
    fx_timeline.phase_start = fx_timeline.cursor;
    let skips_delay = fx_timeline.phase == FX_PLAYING && !(fx_timeline.timing.delay_after > 0.0);
    fx_timeline.phase += select(1u, 2u, skips_delay);
    if fx_timeline.phase > FX_DELAY_AFTER {
        fx_timeline.phase = FX_NEW_LOOP;
        fx_timeline.loop_index++;
        fx_timeline.running = u32(fx_loops_left() > 0.0);
    }
}

/// Everything asked for so far in this step, with the fraction.
fn fx_exact_asked() -> vec3u {
    return fx_exact_add(fx_timeline.carry, vec3u(fx_births.asked, 0u, 0u));
}

/// Where the next cut ends, unless its phase does first. Births are spread evenly over a cut, so
/// rates that change with time are cut every 1/64 s.
fn fx_cut_limit() -> vec3u {
    const GRID: u32 = 1u << 26u;
    let cursor = fx_timeline.cursor;
    let next = fx_exact_add(vec3u(cursor.x, cursor.y & ~(GRID - 1u), 0u), vec3u(0u, GRID, 0u));
    let is_near_end = fx_exact_excess(fx_step_end, cursor) < 1.0;
    let is_cut = FX_RATES_CHANGE && is_near_end && fx_exact_less(next, fx_step_end);
    return select(fx_step_end, next, is_cut);
}

/// Takes the emitter from the step's start to its end. `replayed` is whether the host has played it
/// since its last step.
fn fx_run_timeline(replayed: bool) {
    if !FX_HAS_LOOPS {
        // A version with loops may have left it in a delay.
        fx_timeline.phase = select(FX_PLAYING, FX_NEW_LOOP, fx_timeline.phase == FX_NEW_LOOP);
        fx_timeline.timing = FX_ONE_ENDLESS_LOOP;
    }
    fx_repeats_left = FX_MOST_REPEATS;
    fx_body_stream = fx_stream ^ hash(frame);
    var must_play = replayed;
    var updated = false;
    // The loops begun in this step since the sample began, and the time and count at its beginning.
    var sampled = 0u;
    var sample_start: vec3u;
    var sample_asked: vec3u;
    for (var cuts = 0u; must_play || fx_timeline.running != 0u; cuts++) {
        // A play that is stopped in the same frame still has its first moment.
        let is_last_moment = fx_hook == FX_ON_PLAY && !fx_is(FX_PLAYS);
        let stops = must_play || !(fx_is(FX_PLAYS) || is_last_moment);
        let limit = select(fx_cut_limit(), fx_timeline.cursor, is_last_moment);
        fx_hook = select(FX_ON_UPDATE, FX_ON_STOP, stops);
        if fx_timeline.running == 0u {
            fx_hook = FX_ON_PLAY;
            must_play = false;
            let start = fx_step_start;
            fx_timeline = FxTimeline(start, FX_NEW_LOOP, start, 0u, vec3u(), 1u, FxLoop(), 0u);
        }
        spawn_count = 0.0;
        var end = fx_timeline.cursor;
        var skipped: vec3u;
        var ends_phase = false;
        let new_loop = fx_hook == FX_ON_UPDATE && fx_timeline.phase == FX_NEW_LOOP;
        if FX_HAS_LOOPS && new_loop && sampled == FX_SAMPLE_LOOPS {
            let sample_time = fx_exact_subtract(end, sample_start);
            let sample_count = fx_exact_subtract(fx_exact_asked(), sample_asked);
            let fitting = fx_exact_excess(fx_step_end, end) / fx_exact_to_float(sample_time);
            let samples_left = min(fitting, fx_loops_left() / f32(FX_SAMPLE_LOOPS));
            let samples = u32(fx_bounded(0.99999 * samples_left - 0.5));
            fx_hook = FX_ON_SKIP;
            sampled = 0u;
            end = fx_exact_add(end, fx_exact_times(sample_time, samples));
            let is_debt = i32(sample_count.x) < 0;
            skipped = select(fx_exact_times(sample_count, samples), vec3u(), is_debt);
            spawn_count = select(fx_exact_to_float(sample_count) * f32(samples), 0.0, is_debt);
            fx_timeline.loop_index += samples * FX_SAMPLE_LOOPS;
        } else if fx_hook == FX_ON_UPDATE {
            if new_loop {
                sample_start = select(sample_start, end, sampled == 0u);
                sample_asked = select(sample_asked, fx_exact_asked(), sampled == 0u);
                sampled++;
                fx_begin_loop();
                if FX_HAS_LOOPS && fx_loops_left() <= 0.0 {
                    fx_timeline.running = 0u;
                    break;
                }
            }
            let phase_end = fx_exact_add(fx_timeline.phase_start, fx_exact(fx_phase_seconds()));
            let reach = fx_exact_add(limit, FX_EXACT_TOLERANCE);
            let has_end = FX_HAS_LOOPS && fx_phase_seconds() < FX_ENDLESS;
            ends_phase = has_end && !fx_exact_less(reach, phase_end);
            end = fx_exact_max(end, select(limit, phase_end, ends_phase));
        }
        fx_first_cut = (fx_hook == FX_ON_UPDATE || fx_hook == FX_ON_STOP) && !updated;
        updated = updated || fx_first_cut;
        let all_done = fx_run_cut(end, new_loop, skipped);
        if fx_hook == FX_ON_STOP {
            fx_timeline.running = 0u;
        } else if fx_is_skipping() {
            fx_timeline.phase_start = end;
        } else if FX_HAS_LOOPS && ends_phase {
            fx_end_phase();
        } else if fx_hook == FX_ON_UPDATE {
            fx_timeline.running = u32(!all_done || fx_timeline.timing.duration < FX_ENDLESS);
            if !fx_exact_less(end, fx_step_end) {
                break;
            }
        }
        if cuts >= FX_MOST_CUTS {
            // The rest of the step is given up, so that no backlog grows.
            fx_timeline.cursor = fx_exact_max(fx_timeline.cursor, fx_step_end);
            fx_timeline.phase_start = fx_timeline.cursor;
            break;
        }
    }
}
