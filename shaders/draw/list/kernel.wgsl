// An output's kernel: the particles of one pool, for one view. The primitive's file supplies
// `fx_list_particle`.

@group(0) @binding(0) var<uniform> fx_given_view: FxView;
@group(0) @binding(1) var<uniform> fx_given_job: FxJob;

// Shared with Rust.
/// The threads of a workgroup, which is a whole number of teams.
const FX_LIST_THREADS: u32 = 128u;

/// Copies, because a software driver pays for each read of a uniform inside a loop.
var<private> fx_view: FxView;
var<private> fx_job: FxJob;

/// `zero` must be one that the driver cannot foresee. Lavapipe compiles a kernel again on every
/// dispatch, and leaks it, if a large branch depends on uniforms alone.
fn fx_copy_uniforms(zero: u32) {
    fx_view = fx_given_view;
    fx_job = fx_given_job;
    fx_view.depth_test += f32(zero);
    fx_job.flags |= zero;
}

/// The direction of the instance's space that is drawn along `world`.
fn fx_local_heading(world: vec3f) -> vec3f {
    return normalize_or(to_local_vector(world), to_local_direction(world));
}

fn fx_place_camera() {
    let axes = fx_facing_axes();
    camera = Camera(fx_view.eye, axes[0], axes[1], axes[2], fx_view.is_orthographic != 0u);
    if !FX_WORLD_SPACE {
        camera.position = to_local_point(camera.position);
        camera.right = fx_local_heading(camera.right);
        camera.up = fx_local_heading(camera.up);
        camera.back = fx_local_heading(camera.back);
    }
}

/// No birth has mirrored an axis that nothing writes. Reading a particle sets all the others.
fn fx_mirror_default_axes() {
    axis_x = fx_mirrored(axis_x);
    axis_y = fx_mirrored(axis_y);
    axis_z = fx_mirrored(axis_z);
}

fn fx_live_in_row() -> u32 {
    return fx_counts[fx_row].spawned - fx_counts[fx_row].died;
}

/// Reads a slot, ready for the output's blocks.
fn fx_take_particle(slot: u32) {
    fx_read_particle(slot);
    particle_index_in_strip = select(0u, slot, FX_RIBS);
    if FX_RIBBON {
        particle_index_in_strip = fx_index_in_ring(slot);
    }
    // A segment beam is measured from its first rib, and a ribbon from its newest point.
    let last = select(fx_live_in_row(), fx_pool.capacity, FX_RIBS) - 1u;
    let along = f32(select(last - particle_index_in_strip, slot, FX_RIBS)) / f32(max(last, 1u));
    strip_fraction = select(0.0, along, FX_RIBBON || FX_RIBS);
}

/// A thread visits its slots in order, so it counts the live ones before them as it goes.
var<private> fx_counted_groups: u32;
var<private> fx_counted: u32;
var<private> fx_live_before_head: u32;

fn fx_live_before(slot: u32) -> u32 {
    for (; fx_counted_groups < min(slot / 32u, fx_extent()); fx_counted_groups++) {
        fx_counted += countOneBits(fx_bits[fx_alive_address(fx_counted_groups)]);
    }
    let below = fx_bits[fx_alive_address(slot / 32u)] & ((1u << (slot % 32u)) - 1u);
    return fx_counted + select(0u, countOneBits(below), slot / 32u < fx_extent());
}

/// A live slot's index, counted from the ribbon's oldest live point.
fn fx_index_in_ring(slot: u32) -> u32 {
    let wrapped = select(0u, fx_live_in_row(), slot < fx_counts[fx_row].ring_head);
    return fx_live_before(slot) + wrapped - fx_live_before_head;
}

@compute @workgroup_size(FX_LIST_THREADS)
fn fx_list_kernel(
    @builtin(workgroup_id) workgroup: vec3u,
    @builtin(local_invocation_index) thread: u32,
) {
    fx_copy_uniforms(workgroup.z);
    let team = (fx_workgroup_index(workgroup) * FX_LIST_THREADS + thread) / fx_job.lanes;
    let row = team / fx_job.teams;
    if row >= fx_job.rows {
        return;
    }
    fx_enter_row(row);
    fx_place_camera();
    fx_mirror_default_axes();
    if FX_RIBBON {
        fx_live_before_head = fx_live_before(fx_counts[row].ring_head);
        fx_counted_groups = 0u;
        fx_counted = 0u;
    }
    let end = 32u * fx_extent();
    let tile_slots = 32u * fx_job.tile;
    var tile_end = (team % fx_job.teams + 1u) * tile_slots;
    var slot = tile_end - tile_slots + thread % fx_job.lanes;
    if slot >= end {
        return;
    }
    loop {
        let group = slot / 32u;
        let address = select(fx_alive_address(group), fx_held_address(group), FX_DRAWS_THE_DEAD);
        if ((fx_bits[address] >> (slot % 32u)) & 1u) != 0u {
            fx_take_particle(slot);
            // Between fixed steps, a newborn may not have been born yet.
            if alive {
                fx_list_particle(slot);
            }
        }
        slot += fx_job.lanes;
        // The host sends as many teams as the row needed when it last heard. Further tiles cover
        // any growth since.
        if slot >= tile_end {
            slot += (fx_job.teams - 1u) * tile_slots;
            tile_end += fx_job.teams * tile_slots;
        }
        if slot >= end {
            break;
        }
    }
}
