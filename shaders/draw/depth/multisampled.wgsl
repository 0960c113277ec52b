// The scene's depth, where it has several samples.

@group(0) @binding(8) var fx_depth: texture_multisampled_2d<f32>;

/// `pixel` is within the viewport.
fn fx_depth_sample(pixel: vec2u, sample: u32) -> f32 {
    return textureLoad(fx_depth, pixel + vec2u(fx_view.origin), i32(sample)).r;
}
