// Deaths and impacts on their way to the host, in world space. They lie at the end of `fx_events`,
// because a simulation has only one storage binding to spare.
//
// An emitter has a count, and then room for `FX_REPORT_ROOM` reports of three vectors. The count
// goes on past the room, so the host knows how many were dropped.

// Shared with Rust.
/// The 32-bit words of one report.
const FX_REPORT_WORDS: u32 = 12u;

/// `impacts` is how many it stands for. A death has none.
fn fx_report(impact: FxImpact, impacts: u32) {
    let first = arrayLength(&fx_events) - FX_REPORTS_FROM_END;
    let index = atomicAdd(&fx_events[first], 1u);
    if index < FX_REPORT_ROOM {
        var world = impact;
        if !FX_WORLD_SPACE {
            world.position = to_world_point(impact.position) - instance.velocity * impact.ago;
            world.velocity_before = to_world_vector(impact.velocity_before) + instance.velocity;
            let stretched = impact.normal * instance.scale.yxx * instance.scale.zzy;
            world.normal = normalize_or(to_world_direction(stretched), vec3f());
        }
        let at = first + 1u + FX_REPORT_WORDS * index;
        fx_store_event_vector(at, vec4u(bitcast<vec3u>(world.position), fx_row));
        let velocity_bits = bitcast<vec3u>(world.velocity_before);
        fx_store_event_vector(at + 4u, vec4u(velocity_bits, fx_instance.generation));
        fx_store_event_vector(at + 8u, vec4u(bitcast<vec3u>(world.normal), impacts));
    }
}

fn fx_report_death() {
    if !alive {
        fx_report(FxImpact(position, vec3f(), velocity, velocity, fx_death_ago), 0u);
    }
}

fn fx_report_impacts(event: u32) {
    if fx_impacts_in(event) > 0u {
        fx_report(fx_impact_of(event), fx_impacts_in(event));
    }
}
