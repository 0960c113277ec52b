// The update kernel: the particles that were there when the step began, in the order of their
// slots. It comes before the births, so that a slot which falls free serves in the same step.
//
// A team of threads takes a tile of groups, and goes through it side by side. The long loops test
// at their end, because a CPU driver runs a loop's whole body under a mask, even on the turn that
// leaves at its start.

// Shared with Rust.
/// The threads of a workgroup that is made of teams.
const FX_TEAM_THREADS: u32 = 128u;

/// A thread's place among the teams of a row.
struct FxSeat {
    /// False for the threads that fill up the last workgroup.
    is_needed: bool,
    team: u32,
    lane: u32,
}

/// Enters the row of a thread's team, in a workgroup of so many `threads`.
fn fx_take_seat(workgroup: vec3u, thread: u32, threads: u32) -> FxSeat {
    let work = fx_pool.work;
    let team = fx_workgroup_index(workgroup) * (threads / work.lanes) + thread / work.lanes;
    let row = team / work.teams;
    fx_enter_listed_row(row);
    fx_own_list = fx_list(0u);
    fx_births = fx_spawners[fx_row].births;
    fx_place_instance(0.0);
    return FxSeat(row < work.rows, team % work.teams, thread % work.lanes);
}

/// The taken slots before `slot`, as they were last ranked.
fn fx_held_before(slot: u32) -> u32 {
    let group = slot / 32u;
    let is_ranked = group < fx_births.ranked;
    let groups_before = select(fx_births.held, fx_weight_before(fx_own_list, group), is_ranked);
    return groups_before + countOneBits(fx_held_bits(group) & ((1u << (slot % 32u)) - 1u));
}

/// A ribbon point's place from the oldest, by the ranks and the births of the last step.
fn fx_place_in_ring(slot: u32) -> u32 {
    let from_head = (slot + fx_pool.capacity - fx_births.ring_head) % fx_pool.capacity;
    let oldest = fx_held_before(fx_births.ring_head);
    let ranked = (fx_held_before(slot) + fx_births.held - oldest) % max(fx_births.held, 1u);
    return select(ranked, fx_births.held + from_head, from_head < fx_births.count);
}

fn fx_update_old(slot: u32) {
    let bit = 1u << (slot % 32u);
    fx_reset_attributes();
    fx_load_attributes(slot);
    fx_seed_particle();
    particle_index_in_strip = select(0u, slot, FX_RIBS);
    if FX_RIBBON {
        particle_index_in_strip = fx_place_in_ring(slot);
    }
    simulated_frame_fraction = 0.0;
    delta_time = simulation_step;
    let ticks = select(0u, fx_step_end.y - fx_step_start.y, simulation_step < 0.5);
    fx_age_ticks = vec2u(fx_step_start.y, ticks);
    alive = FX_TRAIL_POINTS == 0u
        || (atomicLoad(&fx_bits[fx_alive_address(slot / 32u)]) & bit) != 0u;
    if alive {
        fx_live_through_step(slot, slot);
        if !alive {
            atomicAnd(&fx_bits[fx_alive_address(slot / 32u)], ~bit);
            fx_died++;
        }
    } else {
        fx_trail_gone += simulation_step;
        fx_remember();
    }
    if FX_TRAIL_POINTS > 0u && !alive && fx_trail_has_run_out() {
        atomicAnd(&fx_bits[fx_held_address(slot / 32u)], ~bit);
        fx_freed++;
    }
    if alive || !fx_trail_has_run_out() {
        fx_measure();
    }
    fx_store_changing_attributes(slot);
}

/// Updates a thread's share of the entered row.
fn fx_update_row(seat: FxSeat) {
    let work = fx_pool.work;
    let takes_step = seat.is_needed && simulation_step > 0.0 && !fx_row_is_stale();
    let end = select(0u, 32u * fx_tallies[fx_row].extent, takes_step);
    let tile_slots = 32u * work.tile;
    var tile_end = (seat.team + 1u) * tile_slots;
    var slot = tile_end - tile_slots + seat.lane;
    loop {
        let bits = select(0u, atomicLoad(&fx_bits[fx_held_address(slot / 32u)]), slot < end);
        // A team of fewer than 32 threads takes a group in several turns.
        loop {
            if ((bits >> (slot % 32u)) & 1u) != 0u {
                fx_update_old(slot);
            }
            slot += work.lanes;
            if slot % 32u < work.lanes {
                break;
            }
        }
        // The host sends as many teams as the row needed when it last heard. Further tiles cover
        // any growth since.
        let next_tile = select(0u, work.teams * tile_slots, slot >= tile_end);
        slot += select(0u, next_tile - tile_slots, slot >= tile_end);
        tile_end += next_tile;
        if slot >= end {
            break;
        }
    }
    fx_count_deaths();
}

@compute @workgroup_size(FX_TEAM_THREADS)
fn fx_update_kernel(
    @builtin(workgroup_id) workgroup: vec3u,
    @builtin(local_invocation_index) thread: u32,
) {
    fx_update_row(fx_take_seat(workgroup, thread, FX_TEAM_THREADS));
    fx_report_bounds();
}
