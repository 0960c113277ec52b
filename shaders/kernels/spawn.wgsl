// The spawn kernel: a thread for each instance decides who is born in this step.

// Shared with Rust.
/// The threads of a workgroup.
const FX_SPAWN_THREADS: u32 = 64u;
/// A longer step takes two passes: first the old particles live through it, and then the births
/// come. Slots that fall free during the step can then be used in it, so a very long step ends in
/// the steady state.
const FX_LONG_STEP: f32 = 0.25;

fn fx_clear_row() {
    fx_tallies[fx_row].generation = fx_instance.generation;
    fx_tallies[fx_row].plays = 0u;
    fx_tallies[fx_row].spawned = 0u;
    fx_tallies[fx_row].dropped = 0u;
    fx_tallies[fx_row].ring_head = 0u;
    atomicStore(&fx_tallies[fx_row].died, 0u);
    atomicStore(&fx_tallies[fx_row].freed, 0u);
    fx_timeline = FxTimeline();
    fx_states = FxStates();
}

/// The bits of a group's taken slots, as they were when the step began.
fn fx_held_bits(group: u32) -> u32 {
    return select(0u, fx_ranked_bits(fx_own_list, group), group < fx_births.ranked);
}

/// A ribbon hands out slots as a ring. This counts the free ones in a row from its head, up to
/// `wanted`.
fn fx_free_in_ring(wanted: u32) -> u32 {
    var free = 0u;
    var slot = fx_births.ring_head;
    while free < wanted {
        let reach = min(32u - slot % 32u, fx_pool.capacity - slot);
        let gap = min(countTrailingZeros(fx_held_bits(slot / 32u) >> (slot % 32u)), reach);
        free += gap;
        slot = (slot + gap) % fx_pool.capacity;
        if gap < reach {
            break;
        }
    }
    return min(free, wanted);
}

/// Gives slots to as many of the births as there is room for. `top` is one past the last group in
/// use.
fn fx_grant_births(asked: u32, top: u32) {
    fx_births.first_id = fx_tallies[fx_row].spawned;
    fx_births.count = min(asked, fx_pool.capacity - fx_births.held);
    // The lowest free slots are taken, so none of them lies beyond the number of slots then in use.
    var last_slot = fx_births.held + fx_births.count;
    if FX_RIBBON {
        fx_births.ring_head = fx_tallies[fx_row].ring_head;
        fx_births.count = fx_free_in_ring(fx_births.count);
        let head = fx_births.ring_head + fx_births.count;
        last_slot = select(0u, min(head, fx_pool.capacity), fx_births.count > 0u);
        fx_tallies[fx_row].ring_head = head % fx_pool.capacity;
    }
    fx_births.extent = max(top, (last_slot + 31u) / 32u);
    fx_tallies[fx_row].extent = fx_births.extent;
    fx_tallies[fx_row].spawned = fx_births.first_id + fx_births.count;
    let dropped = asked - fx_births.count;
    fx_tallies[fx_row].dropped = fx_saturating_add(fx_tallies[fx_row].dropped, dropped);
}

@compute @workgroup_size(FX_SPAWN_THREADS)
fn fx_spawn_kernel(
    @builtin(workgroup_id) workgroup: vec3u,
    @builtin(local_invocation_index) lane: u32,
) {
    let row = fx_workgroup_index(workgroup) * FX_SPAWN_THREADS + lane;
    if row >= fx_pool.work.rows {
        return;
    }
    fx_enter_row(row);
    fx_place_instance(0.0);
    let exists = fx_has_emitter();
    fx_own_list = fx_list(0u);
    let held = fx_finish_ranking(fx_own_list);
    fx_births = FxBirths(0u, fx_tallies[row].extent, held.x, 0u, 0u, 0u, FX_FIRST_TIMED_RUN, 0u);
    var asked = 0u;
    for (var inlet = 0u; FX_INLETS > 0u && inlet < FX_INLETS; inlet++) {
        let count = select(0u, fx_finish_ranking(fx_list(inlet + 1u)).x, exists);
        fx_spawners[row].runs[FX_HOST_EVENTS + inlet].count = count;
        asked = fx_saturating_add(asked, count);
    }

    fx_timeline = fx_spawners[row].timeline;
    fx_load_states();
    if fx_row_is_stale() {
        fx_clear_row();
    }
    let late = fx_step.late_pass != 0u;
    let long = simulation_step > FX_LONG_STEP;
    if simulation_step > 0.0 && late == long {
        fx_run_timeline(exists && fx_tallies[row].plays != fx_instance.plays);
        fx_tallies[row].plays = fx_instance.plays;
    }
    fx_tallies[row].spent = u32(fx_timeline.running == 0u);
    fx_spawners[row].timeline = fx_timeline;
    fx_store_states();

    for (var name = 0u; FX_HOST_EVENTS > 0u && name < FX_HOST_EVENTS; name++) {
        let size = fx_host_event_sizes[name];
        let total = fx_host_event_total(name);
        let fits = size * f32(total) < FX_MOST_BIRTHS;
        let count = select(u32(FX_MOST_BIRTHS), u32(size) * total, fits);
        let run = FxRun(count, size, simulation_step, 0.0, 0.0, fx_timeline.loop_index);
        fx_spawners[row].runs[name] = run;
        asked = fx_saturating_add(asked, count);
    }
    fx_grant_births(fx_saturating_add(asked, fx_births.asked), held.y);
    fx_births.extent = select(0u, fx_births.extent, simulation_step > 0.0 && (long || !late));
    fx_spawners[row].births = fx_births;
}
