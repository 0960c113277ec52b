/// A signed distance field. The choice between its two kinds is made when the shader is compiled.
struct FxDistanceField {
    is_texture: bool,
    formula: DistanceFunction,
    volume: VolumeName,
    bounds: FxVolumeBox,
    /// Multiplies the field's values. Below 0 it swaps inside and outside.
    factor: f32,
}

const FX_MOST_STRIDES: u32 = 48u;

fn fx_field_gap(field: FxDistanceField, point: vec3f) -> f32 {
    if field.is_texture {
        let place: vec3f = fx_place_in(field.bounds, point);
        let texel: FxVolumeSample = fx_read_volume(field.volume, place);
        let beyond: f32 = length((place - saturate(place)) * field.bounds.widths);
        let gap: f32 = texel.value.x * field.factor + beyond * sign(field.factor);
        return select(1e9, gap - fx_collider.particle_radius, texel.exists);
    }
    return sample_distance(field.formula, point) * field.factor - fx_collider.particle_radius;
}

/// The surface by the field's slope, from a short step to either side along each axis from `point`.
fn fx_field_surface(field: FxDistanceField, point: vec3f, skin: f32) -> vec4f {
    let reach: f32 = 16.0 * skin;
    var slope: vec3f = vec3f();
    var gap: f32 = 0.0;
    for (var index: u32 = 0u; index < 6u; index++) {
        let side: vec3f = select(vec3f(), vec3f(f32(index & 1u) * 2.0 - 1.0), vec3u(index >> 1u) == vec3u(0u, 1u, 2u));
        let value: f32 = fx_field_gap(field, point + side * reach);
        slope += side * value / (2.0 * reach);
        gap += value / 6.0;
    }
    // Dividing by the slope lands on the surface even where the values are not true distances. A ridge has none.
    let steepness: f32 = length(slope);
    return vec4f(normalize_or(slope, vec3f(0.0, 1.0, 0.0)), gap / select(1.0, steepness, steepness > 0.25));
}

/// The distance along the path to the surface, or `FX_NEVER`, and the last gap seen. Each stride is as long as the
/// gap. Close to a surface that would never end, so there the strides double from a short one.
fn fx_march(field: FxDistanceField, path: FxPath, heading: vec3f, whole: f32, start_gap: f32) -> vec2f {
    var gap: f32 = start_gap;
    var gone: f32 = 0.0;
    var shortest: f32 = whole / 128.0;
    var found: f32 = FX_NEVER;
    var strides: u32 = 0u;
    loop {
        let stride: f32 = min(max(gap, shortest), whole - gone);
        let next: f32 = fx_field_gap(field, path.origin + heading * (gone + stride));
        // A sliding particle may cut a little into a hollow.
        if next < -path.skin - select(0.0, 0.1 * (gone + stride), path.is_sliding) {
            found = gone + stride * max(gap, 0.0) / (max(gap, 0.0) - next);
        }
        shortest *= select(1.0, 2.0, gap < shortest);
        gone += stride;
        gap = next;
        strides++;
        continuing {
            break if found < FX_NEVER || gone >= whole || strides == FX_MOST_STRIDES;
        }
    }
    return vec2f(found, gap);
}

fn fx_sweep_field(field: FxDistanceField) -> FxHit {
    var path: FxPath = fx_path(field.bounds.center, 0.0);
    path.skin = 2.0 * path.skin + 1e-4;
    let speed: f32 = max(length(path.velocity), 1e-15);
    var start: vec4f = vec4f(vec3f(), fx_field_gap(field, path.origin));
    if start.w <= path.skin {
        start = fx_field_surface(field, path.origin, path.skin);
    }
    let marched: vec2f = fx_march(field, path, path.velocity / speed, speed * path.seconds, start.w);
    let is_found: bool = marched.x < FX_NEVER;
    let seconds: f32 = select(FX_NEVER, min(min(marched.x, 1e15) / speed, path.seconds), is_found);
    var there: vec4f = vec4f(vec3f(), marched.y);
    if there.w < -path.skin {
        there = fx_field_surface(field, fx_along(path, seconds), path.skin);
    }
    return fx_meet_hollow(path, start, seconds, there, path.is_sliding && !is_found);
}
