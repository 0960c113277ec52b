// The spawn kernel: a thread for each instance decides who is born in this step.

// Shared with Rust.
/// The threads of a workgroup.
const FX_SPAWN_THREADS: u32 = 64u;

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
    for (var name = 0u; FX_HOST_EVENTS > 0u && name < FX_HOST_EVENTS; name++) {
        fx_spawners[fx_row].runs[name] = FxRun(0u, 0.0, 0.0, 0.0, 0.0, hash(fx_stream + name), 0u);
    }
}

/// The bits of a group's taken slots, as they were ranked: after the deaths, before the births.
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
    fx_tallies[fx_row].extent = max(top, (last_slot + 31u) / 32u);
    fx_tallies[fx_row].spawned = fx_births.first_id + fx_births.count;
    let dropped = asked - fx_births.count;
    fx_tallies[fx_row].dropped = fx_saturating_add(fx_tallies[fx_row].dropped, dropped);
}

/// Lists the births of this step's host events, and returns how many there are.
fn fx_list_host_births(name: u32) -> u32 {
    var run = fx_spawners[fx_row].runs[name];
    run.mark = run.loop_index;
    run.size = fx_thinned(fx_bounded(fx_scaled_count(fx_host_event_sizes[name], FX_BIRTH_SCALE)));
    let births = fx_host_births(run, fx_host_event_total(name));
    run.count = births.x;
    run.loop_index = births.y;
    fx_spawners[fx_row].runs[name] = run;
    return run.count;
}

/// Decides who is born in the entered row, and how many of them get a slot.
fn fx_spawn_row() {
    let exists = fx_has_emitter();
    fx_own_list = fx_list(0u);
    let held = fx_finish_ranking(fx_own_list);
    fx_births = FxBirths(fx_tallies[fx_row].extent, held.x, 0u, 0u, 0u, FX_FIRST_TIMED_RUN, 0u, 0u);
    var asked = 0u;
    for (var inlet = 0u; FX_INLETS > 0u && inlet < FX_INLETS; inlet++) {
        let count = select(0u, fx_finish_ranking(fx_list(inlet + 1u)).x, exists);
        fx_spawners[fx_row].runs[FX_HOST_EVENTS + inlet].count = count;
        asked = fx_saturating_add(asked, count);
    }

    fx_timeline = fx_spawners[fx_row].timeline;
    fx_load_states();
    if FX_MEASURED_FACES > 0u {
        fx_advance_window();
    }
    if fx_row_is_stale() {
        fx_clear_row();
    }
    if simulation_step > 0.0 {
        let is_replayed = fx_tallies[fx_row].plays != fx_instance.plays;
        fx_run_timeline(exists && is_replayed && !fx_is(FX_FINISHED));
        fx_tallies[fx_row].plays = fx_instance.plays;
    }
    let spent = select(FX_SPENT, FX_FADED, !FX_IS_MORTAL && fx_has_faded());
    fx_tallies[fx_row].spent = select(spent, FX_EMITTING, fx_timeline.running != 0u);
    fx_spawners[fx_row].timeline = fx_timeline;
    fx_store_states();

    for (var name = 0u; FX_HOST_EVENTS > 0u && name < FX_HOST_EVENTS; name++) {
        asked = fx_saturating_add(asked, fx_list_host_births(name));
    }
    fx_grant_births(fx_within_budget(fx_saturating_add(asked, fx_births.asked), held.x), held.y);
    fx_spawners[fx_row].births = fx_births;
}

@compute @workgroup_size(FX_SPAWN_THREADS)
fn fx_spawn_kernel(
    @builtin(workgroup_id) workgroup: vec3u,
    @builtin(local_invocation_index) lane: u32,
) {
    let row = fx_workgroup_index(workgroup) * FX_SPAWN_THREADS + lane;
    if row < fx_pool.work.rows {
        fx_enter_listed_row(row);
        fx_place_instance(0.0);
        fx_spawn_row();
    }
}
