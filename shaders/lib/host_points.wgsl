/// A field that names a buffer of points of the host's.
struct PointsName {
    unused: u32,
}

/// In words. `count` is 0 while the host has given no buffer.
struct FxPointsLayout {
    count: u32,
    stride: u32,
    position: u32,
    /// `0xffffffff` if the points have no normals.
    normal: u32,
}

/// context: init, update, event
/// called: a buffer of points
/// input: points
@group(1) @binding(1) var<storage> fx_points: array<f32>;
@group(1) @binding(2) var<uniform> fx_points_layout: FxPointsLayout;

/// Three floats of the point that the `points` block chose, from `bytes` into its record: a colour,
/// for example.
fn point_data(bytes: u32) -> vec3f {
    let last = arrayLength(&fx_points) - 1u;
    let words = min(vec3u(fx_point + bytes / 4u) + vec3u(0u, 1u, 2u), vec3u(last));
    return vec3f(fx_points[words.x], fx_points[words.y], fx_points[words.z]);
}

fn fx_place_at_point(index: u32, world: bool) {
    fx_point = index * fx_points_layout.stride;
    let given = point_data(4u * fx_points_layout.position);
    let has_normal = fx_points_layout.normal != 0xffffffffu;
    let given_normal = select(vec3f(), point_data(4u * fx_points_layout.normal), has_normal);
    let normal = normalize_or(given_normal, vec3f(0.0, 0.0, 1.0));
    position = select(given, to_local_point(given), world);
    direction = select(normal, to_local_direction(normal), world && has_normal);
    alive = alive && fx_points_layout.count > 0u;
}
