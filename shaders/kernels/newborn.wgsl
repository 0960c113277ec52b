// When, where and from what a particle is born.

/// Moves `instance` to where it was `ago` seconds before the step's end.
fn fx_place_instance(ago: f32) {
    let shared_motion = vec2f(fx_step.motion_after, fx_step.motion_share);
    let motion = select(shared_motion, vec2f(0.0, 1.0), fx_is(FX_OWN_CLOCK));
    let seconds = select(fx_step.seconds, fx_instance.seconds, fx_is(FX_OWN_CLOCK));
    let back = motion.x + motion.y * ago / max(seconds, 1e-12);
    instance.position = fx_instance.position - fx_instance.moved * back;
    instance.scale = fx_instance.scale - fx_instance.grown * back;
    let half_angle = -0.5 * length(fx_instance.turned) * back;
    let undo = vec4f(normalize_or(fx_instance.turned, vec3f()) * sin(half_angle), cos(half_angle));
    let end = fx_instance.rotation;
    let turned = vec4f(
        undo.w * end.xyz + end.w * undo.xyz + cross(undo.xyz, end.xyz),
        undo.w * end.w - dot(undo.xyz, end.xyz),
    );
    instance.rotation = select(turned, end, half_angle == 0.0);
}

/// Starts the life of the particle that has `later` births after it in this step, and sets
/// `source`, `seed` and the strip that it belongs to.
fn fx_begin_life(later: u32) {
    // The search runs from the latest birth back, because the earliest were the ones dropped.
    var index = fx_births.runs - 1u;
    var later_in_run = later;
    if FX_HAS_MANY_RUNS || FX_HOST_EVENTS > 0u || FX_INLETS > 0u {
        for (; index > 0u; index--) {
            let count = fx_spawners[fx_row].runs[fx_run_place(index)].count;
            if later_in_run < count {
                break;
            }
            later_in_run -= count;
        }
    }
    let run = fx_spawners[fx_row].runs[fx_run_place(index)];
    let place = run.count - 1u - later_in_run;
    var ago = fx_run_ago(run, later_in_run);
    spawn_count = f32(fx_births.asked);
    spawn_time = max(run.loop_time - (ago - run.ago), 0.0);
    spawner.loop_index = run.loop_index;
    fx_birth_key = particle_id;
    var breaks = run.mark;
    var has_parent = false;

    fx_reset_source();
    source.spawn_count = spawn_count;
    source.spawn_time = spawn_time;
    if FX_FIRST_TIMED_RUN > 0u && index < FX_FIRST_TIMED_RUN {
        var origin: FxOrigin;
        if FX_HOST_EVENTS > 0u && index < FX_HOST_EVENTS {
            origin = fx_find_host_event(index, place, run);
            breaks = fx_spawners[fx_row].timeline.breaks;
            fx_event_ago = simulation_step;
        } else if FX_INLETS > 0u {
            origin = fx_find_event(index - FX_HOST_EVENTS, place);
            has_parent = true;
        }
        fx_event_spacing = 0.0;
        fx_event_drift = vec3f();
        fx_event_bounces = FxBounces();
        source.spawn_count = f32(origin.count);
        fx_load_source(index, origin.record);
        fx_rewind_source(f32(origin.later) * fx_event_spacing);
        ago = fx_event_ago + f32(origin.later) * fx_event_spacing;
        fx_bend_source(ago);
        let number = fx_event_number + origin.count - 1u - origin.later;
        fx_birth_key = select(fx_birth_key, hash(number) ^ fx_event_parent, has_parent);
        spawn_count = f32(origin.count);
        let phase_start = fx_spawners[fx_row].timeline.phase_start;
        spawn_time = max(fx_exact_excess(fx_step_end, phase_start) - ago, 0.0);
        spawner.loop_index = fx_spawners[fx_row].timeline.loop_index;
    }
    spawner = Spawner(false, true, spawn_time, spawner.loop_index, false);
    fx_seed_particle();
    // In local space a teleport takes the whole strip along.
    let jumps = select(0u, fx_instance.jumps, FX_WORLD_SPACE);
    let stretch = hash(hash(jumps + hash(fx_instance.plays)) + breaks);
    fx_strip = select(stretch, fx_event_parent, has_parent);

    let drawn = simulation_step * (1.0 - fx_fraction(hash(seed + 2u)));
    let within_step = select(min(ago, simulation_step), drawn, FX_RANDOM_BIRTHS);
    delta_time = select(within_step, simulation_step, FX_BIRTHS_AT_START);
    simulated_frame_fraction = 1.0 - delta_time / simulation_step;
    fx_place_instance(delta_time);
    fx_local_anchor = vec3f();
    fx_world_anchor = instance.position;
    fx_source_to_local(index);
}
