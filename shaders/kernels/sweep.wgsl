// The sweep kernel: initialize and update in one dispatch, over the slots in order.
//
// A team of threads takes a tile of groups, and goes through it side by side. It updates the old
// particles of the whole tile first, and then starts the newborn. Births are rare and scattered, so
// this runs the initialize context once or twice for a tile, not once for each turn.
//
// The long loops test at their end. A CPU driver runs a loop's whole body under a mask, even on the
// turn that leaves at its start.

// Shared with Rust.
/// The threads of a workgroup.
const FX_SWEEP_THREADS: u32 = 128u;

/// What this thread has to add to the row's tally.
var<private> fx_died: u32;
var<private> fx_freed: u32;

/// The taken slots before `slot`, when the step began.
fn fx_held_before(slot: u32) -> u32 {
    let group = slot / 32u;
    let is_ranked = group < fx_births.ranked;
    let groups_before = select(fx_births.held, fx_weight_before(fx_own_list, group), is_ranked);
    return groups_before + countOneBits(fx_held_bits(group) & ((1u << (slot % 32u)) - 1u));
}

/// Which of this step's births would take a free slot, given the taken slots before it.
fn fx_birth_number(slot: u32, held_before: u32) -> u32 {
    if FX_RIBBON {
        let from_head = (slot + fx_pool.capacity - fx_births.ring_head) % fx_pool.capacity;
        return select(0xffffffffu, from_head, slot < fx_pool.capacity);
    }
    return slot - held_before;
}

fn fx_live_through_step(slot: u32) {
    fx_start_position = position;
    fx_start_velocity = velocity;
    fx_start_age = age;
    fx_death_ago = 0.0;
    fx_motion = vec3f();
    fx_random_state = hash(seed ^ hash(frame));
    fx_forget_impacts(hash(slot ^ hash(frame ^ fx_stream)));
    fx_update();
    fx_step_travel = distance(position, fx_start_position);
    fx_send_events(slot);
    fx_send_reports();
    fx_travelled += fx_step_travel;
    if FX_TRAIL_POINTS > 0u {
        fx_extend_trail(slot);
    }
}

fn fx_update_old(slot: u32) {
    let bit = 1u << (slot % 32u);
    fx_reset_attributes();
    fx_load_attributes(slot);
    seed = fx_seed_of(particle_id);
    if FX_RIBBON {
        let oldest = fx_held_before(fx_births.ring_head);
        particle_index_in_strip = (fx_held_before(slot) + fx_births.held - oldest) % fx_births.held;
    } else {
        particle_index_in_strip = select(0u, slot, FX_RIBS);
    }
    simulated_frame_fraction = 0.0;
    delta_time = simulation_step;
    let ticks = select(0u, fx_step_end.y - fx_step_start.y, simulation_step < 0.5);
    fx_age_ticks = vec2u(fx_step_start.y, ticks);
    alive = FX_TRAIL_POINTS == 0u
        || (atomicLoad(&fx_bits[fx_alive_address(slot / 32u)]) & bit) != 0u;
    if alive {
        fx_live_through_step(slot);
        if !alive {
            atomicAnd(&fx_bits[fx_alive_address(slot / 32u)], ~bit);
            fx_died++;
        }
    } else {
        fx_trail_gone += simulation_step;
    }
    if FX_TRAIL_POINTS > 0u && !alive && fx_trail_has_run_out() {
        atomicAnd(&fx_bits[fx_held_address(slot / 32u)], ~bit);
        fx_freed++;
    }
    fx_store_changing_attributes(slot);
}

fn fx_start_newborn(slot: u32) {
    let number = fx_birth_number(slot, fx_held_before(slot));
    let at_step_end = instance;
    fx_reset_attributes();
    particle_id = fx_births.first_id + number;
    seed = fx_seed_of(particle_id);
    let rib = select(0u, slot, FX_RIBS);
    particle_index_in_strip = select(rib, fx_births.held + number, FX_RIBBON);
    fx_begin_life(fx_births.count - 1u - number);
    fx_random_state = seed;
    // Nothing of this thread's last particle may show in init.
    fx_forget_impacts(0u);
    fx_point = 0u;
    fx_initialize();
    fx_leave_instance_space();
    instance = at_step_end;

    fx_age_ticks = vec2u();
    let born_alive = alive;
    if born_alive {
        if FX_TRAIL_POINTS > 0u {
            fx_begin_trail(slot);
        }
        fx_live_through_step(slot);
        fx_store_changing_attributes(slot);
        fx_store_fixed_attributes(slot);
    }
    let held = alive || (born_alive && !fx_trail_has_run_out());
    if held {
        atomicOr(&fx_bits[fx_held_address(slot / 32u)], 1u << (slot % 32u));
    }
    if FX_TRAIL_POINTS > 0u && alive {
        atomicOr(&fx_bits[fx_alive_address(slot / 32u)], 1u << (slot % 32u));
    }
    fx_died += u32(!alive);
    fx_freed += u32(!held);
}

/// Sweeps slots `first..end`, of which this thread takes number `lane` of each `lanes`, and at most
/// 32 in all.
fn fx_sweep_tile(first: u32, end: u32, lane: u32, lanes: u32) {
    let moves_old = fx_step.late_pass == 0u;
    var held = fx_held_before(first);
    var newborn = 0u;
    var turn = 0u;
    loop {
        let start = first + turn * lanes;
        let bits = (fx_held_bits(start / 32u) >> (start % 32u)) & (0xffffffffu >> (32u - lanes));
        let taken = ((bits >> lane) & 1u) != 0u;
        if taken && moves_old {
            fx_update_old(start + lane);
        }
        let held_before = held + countOneBits(bits & ((1u << lane) - 1u));
        let number = fx_birth_number(start + lane, held_before);
        newborn |= u32(!taken && number < fx_births.count) << turn;
        held += countOneBits(bits);
        turn++;
        if start + lanes >= end {
            break;
        }
    }
    loop {
        if newborn != 0u {
            fx_start_newborn(first + countTrailingZeros(newborn) * lanes + lane);
        }
        newborn &= newborn - 1u;
        if newborn == 0u {
            break;
        }
    }
}

@compute @workgroup_size(FX_SWEEP_THREADS)
fn fx_sweep_kernel(
    @builtin(workgroup_id) workgroup: vec3u,
    @builtin(local_invocation_index) thread: u32,
) {
    let lanes = fx_pool.work.lanes;
    let team = fx_workgroup_index(workgroup) * (FX_SWEEP_THREADS / lanes) + thread / lanes;
    let row = min(team / fx_pool.work.teams, fx_pool.work.rows - 1u);
    fx_enter_row(row);
    fx_own_list = fx_list(0u);
    fx_births = fx_spawners[row].births;
    fx_place_instance(0.0);
    let extent = select(0u, fx_births.extent, team / fx_pool.work.teams == row);
    let tile = fx_pool.work.tile;
    let stride = fx_pool.work.teams * tile;
    // The host sends as many teams as the row needed when it last heard. This loop covers any
    // growth since.
    var first = (team % fx_pool.work.teams) * tile;
    loop {
        if first < extent {
            fx_sweep_tile(32u * first, 32u * min(first + tile, extent), thread % lanes, lanes);
        }
        first += stride;
        if first >= extent {
            break;
        }
    }
    if fx_died > 0u {
        atomicAdd(&fx_tallies[row].died, fx_died);
    }
    if FX_TRAIL_POINTS > 0u && fx_freed > 0u {
        atomicAdd(&fx_tallies[row].freed, fx_freed);
    }
}
