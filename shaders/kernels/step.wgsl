// The step kernel: a whole step of a small pool in one dispatch, with one team for each
// instance. For such a pool a dispatch costs more than the particles do.

// Shared with Rust.
/// The threads of a workgroup on a GPU.
const FX_STEP_THREADS: u32 = 64u;
/// On a CPU they fill one vector, because each further one would go through the spawn blocks too.
const FX_CPU_STEP_THREADS: u32 = 8u;

fn fx_step_row(workgroup: vec3u, thread: u32, threads: u32) {
    let seat = fx_take_seat(workgroup, thread, threads);
    fx_update_row(seat);
    if FX_INLETS > 0u && seat.is_needed {
        fx_weigh_inlets(seat.lane, fx_pool.work.lanes);
    }
    storageBarrier();
    if seat.is_needed && seat.lane == 0u {
        fx_spawn_row();
    }
    storageBarrier();
    fx_births = fx_spawners[fx_row].births;
    fx_start_births(seat);
}

@compute @workgroup_size(FX_STEP_THREADS)
fn fx_step_kernel(
    @builtin(workgroup_id) workgroup: vec3u,
    @builtin(local_invocation_index) thread: u32,
) {
    fx_step_row(workgroup, thread, FX_STEP_THREADS);
}

@compute @workgroup_size(FX_CPU_STEP_THREADS)
fn fx_cpu_step_kernel(
    @builtin(workgroup_id) workgroup: vec3u,
    @builtin(local_invocation_index) thread: u32,
) {
    fx_step_row(workgroup, thread, FX_CPU_STEP_THREADS);
}
