// The birth kernel: each birth of the step finds its slot, runs init, and lives to the step's end.

/// The slot of birth number `number`: the next of a ribbon's ring, and otherwise the free one that
/// has so many free ones below it.
fn fx_slot_of_birth(number: u32) -> u32 {
    if FX_RIBBON {
        return (fx_births.ring_head + number) % fx_pool.capacity;
    }
    let ranked = fx_births.ranked;
    let is_in_gap = number < 32u * ranked - fx_births.held;
    var group = 0u;
    var free_before = 0u;
    var stride = select(0u, 1u << firstLeadingBit(max(ranked, 1u)), is_in_gap);
    loop {
        let next = min(group + stride, max(ranked, 1u) - 1u);
        let free = 32u * next - fx_weight_before(fx_own_list, next);
        free_before = select(free_before, free, free <= number);
        group = select(group, next, free <= number);
        stride /= 2u;
        if stride == 0u {
            break;
        }
    }
    let in_gap = 32u * group + fx_nth_bit(~fx_held_bits(group), number - free_before);
    return select(fx_births.held + number, in_gap, is_in_gap);
}

/// The place of the set bit that has `below` set bits below it.
fn fx_nth_bit(bits: u32, below: u32) -> u32 {
    var place = 0u;
    for (var width = 16u; width > 0u; width /= 2u) {
        let count = countOneBits(bits & ((1u << (place + width)) - 1u));
        place += select(0u, width, count <= below);
    }
    return place;
}

fn fx_start_newborn(number: u32) {
    let slot = fx_slot_of_birth(number);
    let at_step_end = instance;
    fx_reset_attributes();
    particle_id = fx_births.first_id + number;
    let rib = select(0u, slot, FX_RIBS);
    particle_index_in_strip = select(rib, fx_births.held + number, FX_RIBBON);
    fx_begin_life(fx_births.count - 1u - number);
    fx_random_state = seed;
    // Nothing of this thread's last particle may show in init.
    fx_forget_impacts();
    fx_earlier_impacts = 0u;
    fx_point = 0u;
    fx_run_init();
    fx_leave_instance_space();
    instance = at_step_end;

    fx_age_ticks = vec2u();
    let born_alive = alive;
    if born_alive {
        if FX_TRAIL_POINTS > 0u {
            fx_begin_trail(slot);
        }
        if FX_INTERPOLATES {
            fx_measure();
        }
        fx_live_through_step(slot, 32u * fx_pool.groups + number);
        fx_store_changing_attributes(slot);
        fx_store_fixed_attributes(slot);
    }
    let held = alive || (born_alive && !fx_trail_has_run_out());
    if held {
        fx_measure();
        atomicOr(&fx_bits[fx_held_address(slot / 32u)], 1u << (slot % 32u));
    }
    if FX_TRAIL_POINTS > 0u && alive {
        atomicOr(&fx_bits[fx_alive_address(slot / 32u)], 1u << (slot % 32u));
    }
    fx_died += u32(!alive);
    fx_freed += u32(!held);
}

/// Starts a thread's share of the entered row's births.
fn fx_start_births(seat: FxSeat) {
    let count = select(0u, fx_births.count, seat.is_needed);
    var number = seat.team * fx_pool.work.lanes + seat.lane;
    loop {
        if number < count {
            fx_start_newborn(number);
        }
        number += fx_pool.work.teams * fx_pool.work.lanes;
        if number >= count {
            break;
        }
    }
    fx_count_deaths();
    // In the step kernel these include what the thread measured in the update.
    fx_report_bounds();
}

@compute @workgroup_size(FX_TEAM_THREADS)
fn fx_birth_kernel(
    @builtin(workgroup_id) workgroup: vec3u,
    @builtin(local_invocation_index) thread: u32,
) {
    fx_start_births(fx_take_seat(workgroup, thread, FX_TEAM_THREADS));
}
