/// A capsule that runs from the origin for `span` along the unit vector `axis`.
fn fx_capsule_surface(offset: vec3f, axis: vec3f, span: f32, radius: f32) -> vec4f {
    let nearest = axis * clamp(dot(offset, axis), 0.0, span);
    return fx_ball_surface(offset - nearest, radius, perpendicular(axis));
}

fn fx_sweep_capsule(start: vec3f, end: vec3f, radius: f32, inside: bool) -> FxHit {
    let span = distance(start, end);
    let axis = normalize_or(end - start, vec3f(0.0, 1.0, 0.0));
    let path = fx_path(start, span + radius);
    let reach = fx_reach(radius, inside);
    let offset = path.origin - start;

    // Seen along the axis the tube is a ball. A crossing of it counts only between the ends.
    let height = dot(offset, axis);
    let climb = dot(path.velocity, axis);
    let endless = fx_ball_span(offset - axis * height, path.velocity - axis * climb, reach);
    let heights = height + climb * clamp(endless, vec2f(-1e9), vec2f(1e9));
    let between_ends = (heights > vec2f()) & (heights < vec2f(span));
    let tube = select(vec2f(FX_NEVER, -FX_NEVER), endless, between_ends);
    let first = fx_ball_span(offset, path.velocity, reach);
    let last = fx_ball_span(path.origin - end, path.velocity, reach);
    let whole = vec2f(min(tube.x, min(first.x, last.x)), max(tube.y, max(first.y, last.y)));

    let seconds = fx_round_crossing(path, whole, inside);
    let there = fx_capsule_surface(fx_along(path, seconds) - start, axis, span, reach);
    let here = fx_capsule_surface(offset, axis, span, reach);
    return fx_meet_round(path, here, seconds, there, inside);
}

/// Whether the particle hits a capsule in the rest of this step, from outside or from `inside`.
fn hit_capsule(start: vec3f, end: vec3f, radius: f32, inside: bool) -> bool {
    return fx_tell(fx_sweep_capsule(start, end, radius, inside));
}
