// From a particle's attributes to a shape in the world.

struct FxShape {
    centre: vec3f,
    right: vec3f,
    up: vec3f,
    color: vec4f,
    /// The fifth vector.
    extra: vec4f,
}

/// The bits of the sizes of `values`. They rise with the size, and are highest for NaN, which some
/// compilers assume that no comparison of floats meets.
fn fx_size_bits(values: vec4f) -> vec4u {
    return bitcast<vec4u>(values) & vec4u(0x7fffffffu);
}

/// Whether `values` are numbers, and far from overflowing.
fn fx_are_modest(values: vec4f) -> bool {
    return all(fx_size_bits(values) < fx_size_bits(vec4f(1e30)));
}

fn fx_world_point(point: vec3f) -> vec3f {
    return select(to_world_point(point), point, FX_WORLD_SPACE);
}

fn fx_turned(vector: vec3f) -> vec3f {
    if FX_HAS_ANGLE {
        return rotate(euler_rotation(angle), vector);
    }
    return vector;
}

/// The axes of a quad that faces the camera. The instance's rotation does not turn them, so only
/// its mirror across Y stands the quad on its head. Each of the other two swaps left and right.
fn fx_facing_axes() -> mat3x3f {
    let signs = fx_mirror();
    return mat3x3f(fx_view.right * signs.x * signs.z, fx_view.up * signs.y, fx_view.back);
}

/// The edges of the particle's unit box, in the world.
fn fx_box_edges(faces_camera: bool) -> mat3x3f {
    var axes = mat3x3f(axis_x, axis_y, axis_z);
    var extent = size * scale * fx_job.particle_scale;
    if faces_camera {
        axes = fx_facing_axes();
    }
    if faces_camera || FX_WORLD_SPACE {
        // The axes are mirrored already.
        extent *= abs(instance.scale);
    } else {
        axes = mat3x3f(to_world_vector(axis_x), to_world_vector(axis_y), to_world_vector(axis_z));
    }
    return mat3x3f(
        axes * fx_turned(vec3f(1.0, 0.0, 0.0)) * extent.x,
        axes * fx_turned(vec3f(0.0, 1.0, 0.0)) * extent.y,
        axes * fx_turned(vec3f(0.0, 0.0, 1.0)) * extent.z,
    );
}

/// The width of a line, beam or rib, before the instance's scale.
fn fx_own_width() -> f32 {
    return abs(size * scale.x * fx_job.particle_scale.x);
}

/// What the instance's scale does to something that turns to the camera around its length.
fn fx_width_scale() -> f32 {
    return abs(instance.scale.x);
}

/// The direction across a line or beam that faces the camera.
fn fx_facing_across(start: vec3f, end: vec3f) -> vec3f {
    return fx_across(start, end - start) * fx_handedness();
}

/// The particle's colour and alpha at `point`, within what a half-float target can hold.
fn fx_color_at(point: vec3f) -> vec4f {
    let most = vec4f(vec3f(6e4), select(1.0, 6e4, (fx_job.flags & FX_ADD) != 0u));
    let tinted = vec4f(color, alpha) * fx_job.tint;
    let numbers = select(vec4f(), tinted, fx_size_bits(tinted) <= vec4u(0x7f800000u));
    let rgba = clamp(numbers, vec4f(vec3f(-6e4), 0.0), most);
    let fade = fx_job.near_fade;
    let nearness = saturate((fx_depth_of(point) - fade.x) / max(fade.y - fade.x, 1e-12));
    return fx_faded(rgba, select(1.0, nearness, fade.y > 0.0), fx_job.flags);
}

/// What widens something of `half_width` at `point` to the job's least size. Its colour is faded to
/// match.
fn fx_widening(point: vec3f, half_width: f32) -> f32 {
    return max(fx_job.min_pixels / max(2.0 * half_width * fx_pixels_at(point), 1e-12), 1.0);
}

/// A quad that faces the camera and runs from `start` to `end`. The top of its texture is at
/// `start`.
fn fx_span(start: vec3f, end: vec3f, across: vec3f) -> FxShape {
    let centre = 0.5 * (start + end);
    let half_width = 0.5 * fx_own_width() * fx_width_scale() * across;
    // The nearer end decides, so that nothing is made wider or fainter than it should be.
    let nearer = select(start, end, fx_depth_of(end) < fx_depth_of(start));
    let widening = fx_widening(nearer, length(half_width));
    let rgba = fx_faded(fx_color_at(centre), 1.0 / widening, fx_job.flags);
    let untiled = vec4f(1.0, 1.0, 0.0, 0.0);
    return FxShape(centre, half_width * widening, 0.5 * (start - end), rgba, untiled);
}

/// A quad's two sides in pixels if it faced the viewer, and the cosine of its turn away. Lying to
/// one side of a wide view changes them too, but by little.
fn fx_sides_on_screen(shape: FxShape) -> vec3f {
    let normal = normalize_or(cross(shape.right, shape.up), vec3f());
    let facing = abs(dot(normal, normalize(fx_to_eye(shape.centre))));
    let sides = 2.0 * fx_pixels_at(shape.centre) * vec2f(length(shape.right), length(shape.up));
    return vec3f(sides, facing);
}

/// Whether a shape is finite, adds something to the picture, and may be in view. `depth` is a
/// mesh's third axis.
fn fx_shows(shape: FxShape, depth: vec3f) -> bool {
    let clip = fx_view.clip_from_world * vec4f(shape.centre, 1.0);
    let reach = fx_clip_reach(shape.right, shape.up, depth);
    let is_in_view = all(abs(clip.xyz) - reach.xyz <= vec3f(clip.w + reach.w))
        && clip.z + reach.z >= 0.0;
    let is_finite = fx_are_modest(abs(clip) + reach);
    let has_area = any(cross(shape.right, shape.up) != vec3f()) || any(depth != vec3f());
    return is_in_view
        && is_finite
        && has_area
        && any(abs(fx_blendable(shape.color, fx_job.flags)) > vec4f());
}
