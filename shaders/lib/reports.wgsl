// Deaths and impacts on their way to the host, in world space. They lie at the end of `fx_events`,
// because a simulation has only one storage binding to spare.
//
// An emitter has a count, and then room for `FX_REPORT_ROOM` reports of three vectors. The count
// goes on past the room, so the host knows how many were dropped.

/// One event as the host reads it.
struct FxReport {
    position: vec3f,
    row: u32,
    velocity: vec3f,
    generation: u32,
    normal: vec3f,
    /// How many impacts it stands for. A death has none.
    impacts: u32,
}

// Shared with Rust.
/// The 32-bit words of an `FxReport`.
const FX_REPORT_WORDS: u32 = 12u;

fn fx_report(impact: FxImpact, impacts: u32) {
    if fx_is(FX_SILENT) {
        return;
    }
    let first = arrayLength(&fx_events) - FX_REPORTS_FROM_END;
    let index = atomicAdd(&fx_events[first], 1u);
    if index >= FX_REPORT_ROOM {
        return;
    }
    var report = FxReport(
        impact.position,
        fx_row,
        impact.velocity_before,
        fx_instance.generation,
        impact.normal,
        impacts,
    );
    if !FX_WORLD_SPACE {
        report.position = to_world_point(impact.position) - instance.velocity * impact.ago;
        report.velocity = to_world_vector(impact.velocity_before) + instance.velocity;
        let stretched = impact.normal * abs(instance.scale.yxx * instance.scale.zzy);
        report.normal = normalize_or(to_world_direction(stretched), vec3f());
    }
    let at = first + 1u + FX_REPORT_WORDS * index;
    fx_store_event_vector(at, vec4u(bitcast<vec3u>(report.position), report.row));
    fx_store_event_vector(at + 4u, vec4u(bitcast<vec3u>(report.velocity), report.generation));
    fx_store_event_vector(at + 8u, vec4u(bitcast<vec3u>(report.normal), report.impacts));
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
