// Compresses the scene's linear light, and encodes it for a canvas, which has no sRGB format.

@group(0) @binding(0) var scene: texture_2d<f32>;

@vertex
fn cover(@builtin(vertex_index) corner: u32) -> @builtin(position) vec4f {
    return vec4f(vec2f(vec2u(corner & 1u, corner >> 1u)) * 4.0 - 1.0, 0.0, 1.0);
}

@fragment
fn tone_map(@builtin(position) pixel: vec4f) -> @location(0) vec4f {
    let light = 1.0 - exp(-1.4 * max(textureLoad(scene, vec2u(pixel.xy), 0).rgb, vec3f(0.0)));
    let curved = 1.055 * pow(light, vec3f(1.0 / 2.4)) - 0.055;
    return vec4f(select(curved, 12.92 * light, light < vec3f(0.0031308)), 1.0);
}
