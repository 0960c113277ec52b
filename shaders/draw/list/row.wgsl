// The rows of a job, which are those of its pool's roster, and whether the view can see them.
//
// The bounds are those that the step has just measured, so neither a late read-back nor a sudden
// turn of the camera can lose a particle.

/// The entered row's number within the job.
var<private> fx_job_row: u32;

/// Returns whether anything of the row can show.
fn fx_enter_job_row(number: u32) -> bool {
    fx_job_row = number;
    fx_enter_row(fx_bits[fx_pool.work.roster + fx_job.first_row + number]);
    return any((fx_instance.mask & fx_view.mask) != vec2u()) && fx_may_be_in_view();
}

fn fx_faces(first: u32) -> vec3u {
    return vec3u(
        fx_counts[fx_row].bounds[first],
        fx_counts[fx_row].bounds[first + 1u],
        fx_counts[fx_row].bounds[first + 2u],
    );
}

fn fx_point_of_faces(faces: vec3u) -> vec3f {
    const SIGN: vec3u = vec3u(0x80000000u);
    return bitcast<vec3f>(select(~faces, faces ^ SIGN, faces >= SIGN));
}

/// How far inside the view's four sides a clip position lies, and inside its two ends.
fn fx_inside(clip: vec4f) -> mat2x4f {
    return mat2x4f(clip.w + vec4f(clip.xy, -clip.xy), vec2f(clip.z, clip.w - clip.z).xyxy);
}

fn fx_may_be_in_view() -> bool {
    let reach = fx_pool.reach;
    let high = fx_point_of_faces(fx_faces(0u));
    let low = fx_point_of_faces(~fx_faces(3u));
    let terms = vec4f(bitcast<vec3f>(fx_faces(6u)), 1.0);
    var centre = 0.5 * (high + low);
    var half = 0.5 * (high - low);
    if FX_WORLD_SPACE {
        centre += fx_origin;
    } else {
        centre = to_world_point(centre);
        half = abs(to_world_vector(vec3f(half.x, 0.0, 0.0)))
            + abs(to_world_vector(vec3f(0.0, half.y, 0.0)))
            + abs(to_world_vector(vec3f(0.0, 0.0, half.z)));
    }
    // `max` may drop a NaN. Every later step keeps one.
    let is_box = fx_are_modest(vec4f(abs(centre) + half, 0.0));
    let top = max(centre + half, max(instance.position, instance.target_position));
    let bottom = min(centre - half, min(instance.position, instance.target_position));
    centre = select(centre, 0.5 * (top + bottom), reach.spans != 0u);
    half = select(half, 0.5 * (top - bottom), reach.spans != 0u);
    let scales = abs(instance.scale);
    half += dot(reach.scaled * max(scales.x, max(scales.y, scales.z)) + reach.unscaled, terms);
    // For rounding.
    half += 2e-6 * (half + abs(centre) + abs(fx_origin));

    let to_clip = fx_view.clip_from_world;
    let clip = to_clip * vec4f(centre, 1.0);
    // Thin shapes are widened, by most where they are farthest.
    let farthest = clip.w + dot(abs(vec3f(to_clip[0].w, to_clip[1].w, to_clip[2].w)), half);
    half += 2.0 * fx_job.min_pixels * max(farthest, 0.0) / fx_view.pixels_per_unit;
    let middle = fx_inside(clip);
    let x = fx_inside(to_clip[0] * half.x);
    let y = fx_inside(to_clip[1] * half.y);
    let z = fx_inside(to_clip[2] * half.z);
    let sides = middle[0] + abs(x[0]) + abs(y[0]) + abs(z[0]);
    let ends = middle[1] + abs(x[1]) + abs(y[1]) + abs(z[1]);

    let is_known = reach.is_known != 0u
        && reach.signature == fx_counts[fx_row].signature
        && !(FX_EXTRAPOLATES && fx_step.lag > 0.0)
        && is_box
        && fx_are_modest(abs(sides) + abs(ends));
    return !is_known || all(min(sides, ends) >= vec4f());
}
