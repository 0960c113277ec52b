// These work in the box's own space, where it is centred and upright. `reach` is half its size.

/// 1 on the axis whose value is greatest, and 0 on the others.
fn fx_greatest_axis(values: vec3f) -> vec3f {
    let on_x = values.x > max(values.y, values.z);
    let on_y = !on_x && values.y >= values.z;
    return vec3f(f32(on_x), f32(on_y), f32(!(on_x || on_y)));
}

/// -1 or 1, and never 0.
fn fx_sides(values: vec3f) -> vec3f {
    return select(vec3f(-1.0), vec3f(1.0), values >= vec3f());
}

fn fx_meet_solid_box(path: FxPath, reach: vec3f) -> FxHit {
    let gaps = abs(path.origin) - reach;
    let nearest = fx_greatest_axis(gaps);
    let start = vec4f(nearest * fx_sides(path.origin), dot(nearest, gaps));

    let heading = fx_sides(path.velocity);
    let pace = 1.0 / max(abs(path.velocity), vec3f(1e-15));
    let enters = (-reach - path.origin * heading) * pace;
    let leaves = (reach - path.origin * heading) * pace;
    let face = fx_greatest_axis(enters);
    let entry = dot(face, enters);
    let seconds = select(FX_NEVER, entry, entry <= min(leaves.x, min(leaves.y, leaves.z)));
    let normal = -face * heading;
    let there = vec4f(normal, dot(fx_along(path, seconds), normal) - dot(face, reach));
    return fx_meet_convex(path, start, seconds, there);
}

/// The two walls across `axis`. A particle can touch three walls at once, so each is a plane of its
/// own.
fn fx_meet_walls(path: FxPath, reach: vec3f, axis: vec3f) -> FxHit {
    return fx_earlier(fx_meet_plane(path, -reach, axis), fx_meet_plane(path, reach, -axis));
}

fn fx_sweep_box(center: vec3f, widths: vec3f, rotation: vec3f, inside: bool) -> FxHit {
    let turn = euler_rotation(rotation);
    let reach = 0.5 * abs(widths);
    var path = fx_path(center, reach.x + reach.y + reach.z);
    path.origin = rotate_back(turn, path.origin - center);
    path.velocity = rotate_back(turn, path.velocity);
    var hit: FxHit;
    if inside {
        let room = max(reach, vec3f(fx_collider.particle_radius + 4.0 * path.skin));
        hit = fx_meet_walls(path, room, vec3f(0.0, 1.0, 0.0));
        hit = fx_earlier(hit, fx_meet_walls(path, room, vec3f(1.0, 0.0, 0.0)));
        hit = fx_earlier(hit, fx_meet_walls(path, room, vec3f(0.0, 0.0, 1.0)));
        hit.clearance = 0.0;
    } else {
        // With no thickness at all, a particle on one face would also be on the other.
        let grown = max(reach + fx_collider.particle_radius, vec3f(4.0 * path.skin));
        hit = fx_meet_solid_box(path, grown);
    }
    hit.surface = vec4f(rotate(turn, hit.surface.xyz), hit.surface.w);
    return hit;
}

/// Whether the particle hits a box in the rest of this step, from outside or from `inside`.
/// `widths` is its whole size, and `rotation` its Euler angles in degrees.
fn hit_box(center: vec3f, widths: vec3f, rotation: vec3f, inside: bool) -> bool {
    return fx_tell(fx_sweep_box(center, widths, rotation, inside));
}
