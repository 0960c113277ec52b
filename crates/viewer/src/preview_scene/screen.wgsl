// What every pass of the stage shares: one triangle over the whole target, and the picture that it
// reads.

@group(0) @binding(0) var source: texture_2d<f32>;
@group(0) @binding(1) var bilinear: sampler;

struct Screen {
    @builtin(position) clip: vec4f,
    /// From the top left corner.
    @location(0) uv: vec2f,
}

@vertex
fn cover(@builtin(vertex_index) index: u32) -> Screen {
    let uv = vec2f(f32((index << 1u) & 2u), f32(index & 2u));
    return Screen(vec4f(2.0 * uv.x - 1.0, 1.0 - 2.0 * uv.y, 0.0, 1.0), uv);
}

fn tap(uv: vec2f) -> vec4f {
    return textureSampleLevel(source, bilinear, uv, 0.0);
}

/// Enough added light overflows a 16-bit float, and one infinity would blot out all that is blurred
/// with it. Blending then makes NaN of it, which only its bits show on every device.
fn finite(light: vec3f) -> vec3f {
    let is_number = (bitcast<vec3u>(light) & vec3u(0x7fffffffu)) <= vec3u(0x7f800000u);
    return select(vec3f(6e4), clamp(light, vec3f(0.0), vec3f(6e4)), is_number);
}

fn peak(color: vec3f) -> f32 {
    return max(color.r, max(color.g, color.b));
}
