// A pool as the renderer and the host's shaders see it: read-only, in any shader stage.

/// The plain twin of `FxTally`; atomics cannot be bound read-only.
struct FxCounts {
    generation: u32,
    plays: u32,
    spent: u32,
    spawned: u32,
    dropped: u32,
    died: u32,
    freed: u32,
    extent: u32,
    ring_head: u32,
    signature: u32,
    bounds: array<u32, FX_FACES>,
}

@group(FX_GROUP) @binding(4) var<storage> fx_attributes: array<vec4u>;
@group(FX_GROUP) @binding(5) var<storage> fx_bits: array<u32>;
@group(FX_GROUP) @binding(6) var<storage> fx_counts: array<FxCounts>;

/// The groups of the entered row past which no slot is taken. It is 0 for a row that has not been
/// stepped since it changed hands, whatever its bits say, and for one that is hidden.
fn fx_extent() -> u32 {
    let is_own = fx_counts[fx_row].generation == fx_instance.generation;
    return select(0u, fx_counts[fx_row].extent, is_own && !fx_is(FX_HIDDEN));
}

/// Whether a slot of the entered row holds a live particle.
fn fx_is_alive(slot: u32) -> bool {
    let group = slot / 32u;
    return group < fx_extent() && ((fx_bits[fx_alive_address(group)] >> (slot % 32u)) & 1u) != 0u;
}

/// Sets every attribute from a slot of the entered row. `random` then gives the same numbers on
/// every frame.
fn fx_read_particle(slot: u32) {
    fx_reset_attributes();
    fx_load_attributes(slot);
    fx_seed_particle();
    fx_go_back(fx_lag());
    fx_random_state = hash(seed + 1u);
    delta_time = simulation_step;
}
