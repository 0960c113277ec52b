// An output's kernel: the particles of one pool, for one view. The primitive's file supplies
// `fx_list_particle`.

@group(0) @binding(0) var<uniform> fx_given_view: FxView;
@group(0) @binding(1) var<uniform> fx_given_job: FxJob;

// Shared with Rust.
/// The threads of a workgroup, which is a whole number of teams.
const FX_LIST_THREADS: u32 = 128u;
/// On a CPU it is one team, so that a small job has no idle vectors and still uses every core.
const FX_CPU_LIST_THREADS: u32 = 8u;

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

/// Whether the particles are the points of a ribbon. A trail has points of its own.
const FX_IS_IN_RING: bool = FX_RIBBON && !FX_DRAWS_THE_DEAD;

/// Reads a slot, ready for the output's blocks.
fn fx_take_particle(slot: u32) {
    fx_read_particle(slot);
    fx_note_birth();
    // A segment beam is measured from its first rib, and a ribbon from its youngest point.
    particle_index_in_strip = select(0u, slot, FX_RIBS);
    strip_fraction = f32(particle_index_in_strip) / f32(max(fx_pool.capacity, 2u) - 1u);
    if FX_IS_IN_RING {
        fx_ring_point = fx_point_in_ring(slot);
        let last = fx_ring_point.count - 1u;
        particle_index_in_strip = fx_ring_point.index;
        strip_fraction = f32(last - fx_ring_point.index) / f32(max(last, 1u));
    }
}

fn fx_list_share(workgroup: vec3u, thread: u32, threads: u32) {
    fx_copy_uniforms(workgroup.z);
    let index = fx_workgroup_index(workgroup) * threads + thread;
    // A second entry point would be a second pipeline to build for each ribbon.
    if FX_IS_IN_RING && (fx_job.flags & FX_SURVEYS) != 0u {
        fx_survey(index);
        return;
    }
    let team = index / fx_job.lanes;
    let row = team / fx_job.teams;
    if row >= fx_job.rows {
        return;
    }
    if !fx_enter_job_row(row) {
        return;
    }
    fx_place_camera();
    fx_mirror_default_axes();
    let end = min(32u * fx_extent(), fx_job.first_slot + fx_job.row_places / FX_SLOT_PLACES);
    let tile_slots = 32u * fx_job.tile;
    var tile_end = fx_job.first_slot + (team % fx_job.teams + 1u) * tile_slots;
    var slot = tile_end - tile_slots + index % fx_job.lanes;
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

@compute @workgroup_size(FX_LIST_THREADS)
fn fx_list_kernel(
    @builtin(workgroup_id) workgroup: vec3u,
    @builtin(local_invocation_index) thread: u32,
) {
    fx_list_share(workgroup, thread, FX_LIST_THREADS);
}

@compute @workgroup_size(FX_CPU_LIST_THREADS)
fn fx_cpu_list_kernel(
    @builtin(workgroup_id) workgroup: vec3u,
    @builtin(local_invocation_index) thread: u32,
) {
    fx_list_share(workgroup, thread, FX_CPU_LIST_THREADS);
}
