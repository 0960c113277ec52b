/// When a path from `offset` enters and leaves a ball around the origin. One that misses enters
/// never.
fn fx_ball_span(offset: vec3f, heading: vec3f, radius: f32) -> vec2f {
    let squared = max(dot(heading, heading), 1e-20);
    let middle = -dot(offset, heading) / squared;
    // Measured at the nearest point, which stays precise for a small ball far away.
    let nearest = offset + heading * middle;
    let depth = radius * radius - dot(nearest, nearest);
    let crossings = middle + vec2f(-1.0, 1.0) * sqrt(max(depth, 0.0) / squared);
    return select(vec2f(FX_NEVER, -FX_NEVER), crossings, depth >= 0.0);
}

/// The outside of a ball around the origin. From the very centre, `outward` is the way out.
fn fx_ball_surface(offset: vec3f, radius: f32, outward: vec3f) -> vec4f {
    let away = length(offset);
    return vec4f(select(outward, offset / max(away, 1e-15), away > 1e-15), away - radius);
}

/// The radius that the particle's centre meets.
fn fx_reach(radius: f32, inside: bool) -> f32 {
    return max(radius + select(1.0, -1.0, inside) * fx_collider.particle_radius, 0.0);
}

/// When a path meets a round shape, from its `span`.
fn fx_round_crossing(path: FxPath, span: vec2f, inside: bool) -> f32 {
    return select(span.x, select(span.y, path.seconds, path.is_sliding), inside);
}

/// `start` and `there` are the shape's outside.
fn fx_meet_round(path: FxPath, start: vec4f, seconds: f32, there: vec4f, inside: bool) -> FxHit {
    if inside {
        return fx_meet_hollow(path, -start, seconds, -there, path.is_sliding);
    }
    return fx_meet_convex(path, start, seconds, there);
}

fn fx_sweep_sphere(center: vec3f, radius: f32, inside: bool) -> FxHit {
    let path = fx_path(center, radius);
    let reach = fx_reach(radius, inside);
    let span = fx_ball_span(path.origin - center, path.velocity, reach);
    let seconds = fx_round_crossing(path, span, inside);
    let start = fx_ball_surface(path.origin - center, reach, vec3f(0.0, 1.0, 0.0));
    let there = fx_ball_surface(fx_along(path, seconds) - center, reach, start.xyz);
    return fx_meet_round(path, start, seconds, there, inside);
}

/// Whether the particle hits a sphere in the rest of this step, from outside or from `inside`.
fn hit_sphere(center: vec3f, radius: f32, inside: bool) -> bool {
    return fx_tell(fx_sweep_sphere(center, radius, inside));
}
