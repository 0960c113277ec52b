/// `normal` is a unit vector, and the plane holds `point`.
fn fx_meet_plane(path: FxPath, point: vec3f, normal: vec3f) -> FxHit {
    let gap = dot(path.origin - point, normal) - fx_collider.particle_radius;
    let seconds = gap / max(-dot(path.velocity, normal), 1e-15);
    let left = dot(fx_along(path, seconds) - point, normal) - fx_collider.particle_radius;
    return fx_meet_convex(path, vec4f(normal, gap), seconds, vec4f(normal, left));
}

fn fx_sweep_plane(point: vec3f, normal: vec3f) -> FxHit {
    let unit = normalize_or(normal, vec3f(0.0, 1.0, 0.0));
    // Its point nearest the origin, because a far one would coarsen the gaps.
    let nearest = unit * dot(point, unit);
    return fx_meet_plane(fx_path(nearest, 0.0), nearest, unit);
}

/// Whether the particle hits a plane in the rest of this step. Like every `hit_` function it moves
/// nothing, and sets `has_hit`, `hit_frame_fraction`, `hit_position` and `hit_normal`.
fn hit_plane(point: vec3f, normal: vec3f) -> bool {
    return fx_tell(fx_sweep_plane(point, normal));
}
