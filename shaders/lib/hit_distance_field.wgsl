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
        let place = fx_place_in(field.bounds, point);
        let texel = fx_read_volume(field.volume, place);
        let beyond = length((place - saturate(place)) * field.bounds.widths);
        let gap = texel.value.x * field.factor + beyond * sign(field.factor);
        return select(1e9, gap - fx_collider.particle_radius, texel.exists && fx_is_number(gap));
    }
    // Where a formula has no value, as with the root of a negative number, nothing is hit.
    let gap = sample_distance(field.formula, point) * field.factor;
    return select(1e9, gap - fx_collider.particle_radius, fx_is_number(gap));
}

/// The surface by the field's slope, from a short step to either side along each axis from `point`.
fn fx_field_surface(field: FxDistanceField, point: vec3f, skin: f32) -> vec4f {
    let reach = 16.0 * skin;
    var slope = vec3f();
    var gap = 0.0;
    for (var index = 0u; index < 6u; index++) {
        let is_axis = vec3u(index >> 1u) == vec3u(0u, 1u, 2u);
        let side = select(vec3f(), vec3f(f32(index & 1u) * 2.0 - 1.0), is_axis);
        let value = fx_field_gap(field, point + side * reach);
        slope += side * value / (2.0 * reach);
        gap += value / 6.0;
    }
    // Dividing by the slope lands on the surface even where the values are not true distances. A
    // ridge has none.
    let steepness = length(slope);
    let normal = normalize_or(slope, vec3f(0.0, 1.0, 0.0));
    return vec4f(normal, gap / select(1.0, steepness, steepness > 0.25));
}

struct FxMarch {
    /// When the path crosses the surface, or `FX_NEVER`.
    seconds: f32,
    start_gap: f32,
    last_gap: f32,
}

/// Each stride is as long as the gap. Close to a surface that would never end, so there the strides
/// double from a short one. It goes nowhere if the gap at the start is within `halt`.
fn fx_march(field: FxDistanceField, path: FxPath, halt: f32) -> FxMarch {
    let speed = max(length(path.velocity), 1e-15);
    var march = FxMarch(FX_NEVER, 0.0, 0.0);
    var gone = 0.0;
    var stride = 0.0;
    var shortest = path.seconds / 128.0;
    var strides = 0u;
    loop {
        let before = max(march.last_gap, 0.0);
        let gap = fx_field_gap(field, fx_along(path, gone));
        march.start_gap = select(march.start_gap, gap, strides == 0u);
        march.last_gap = gap;
        // A sliding particle may cut a little into a hollow.
        let allowance = select(0.0, 0.1 * gone * speed, path.is_sliding);
        let has_crossed = strides > 0u && gap < -path.skin - allowance;
        let crossing = max(gone + stride * gap / max(before - gap, 1e-15), 0.0);
        march.seconds = select(FX_NEVER, crossing, has_crossed);
        let left = path.seconds - gone;
        let is_out_of_reach = left <= 0.0 || gap > left * speed;
        if has_crossed || march.start_gap <= halt || is_out_of_reach || strides == FX_MOST_STRIDES {
            break;
        }
        stride = min(max(gap / speed, shortest), left);
        shortest *= select(1.0, 2.0, gap < shortest * speed);
        gone = select(gone + stride, path.seconds, stride == left);
        strides++;
    }
    return march;
}

/// A particle that touches the surface takes two rounds: one for the normal where it is, and one
/// for the path. As a loop, they inline the field only twice.
fn fx_sweep_field(field: FxDistanceField) -> FxHit {
    var path = fx_path(field.bounds.center, 0.0);
    path.skin = 2.0 * path.skin + 1e-4;
    var halt = path.skin;
    var march: FxMarch;
    var start: vec4f;
    var there: vec4f;
    loop {
        march = fx_march(field, path, halt);
        let has_halted = march.start_gap <= halt;
        there = vec4f(vec3f(), march.last_gap);
        if has_halted || there.w < -path.skin {
            let point = fx_along(path, select(march.seconds, 0.0, has_halted));
            there = fx_field_surface(field, point, path.skin);
        }
        let earlier = select(vec4f(vec3f(), march.start_gap), start, halt < 0.0);
        start = select(earlier, there, has_halted);
        if !has_halted || halt < 0.0 || fx_hits_at_once(path, start) {
            break;
        }
        halt = -FX_NEVER;
    }
    let glides = path.is_sliding && march.seconds == FX_NEVER;
    return fx_meet_hollow(path, start, march.seconds, there, glides);
}
