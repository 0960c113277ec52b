// The scene's depth, where it has one sample.

@group(0) @binding(7) var fx_depth: texture_2d<f32>;

/// `pixel` is within the viewport.
fn fx_depth_sample(pixel: vec2u, sample: u32) -> f32 {
    return textureLoad(fx_depth, pixel + vec2u(fx_view.origin), 0).r;
}
