// Turns the host's depth into distances in front of the camera, for soft particles. Drawing reads
// this copy, so the host's pass can keep its depth attached and writable.

@group(0) @binding(1) var fx_eye_depth: texture_storage_2d<r32float, write>;
@group(0) @binding(2) var fx_depth: texture_2d<f32>;
@group(0) @binding(3) var fx_multisampled_depth: texture_multisampled_2d<f32>;

// Shared with Rust.
/// The side of the square of pixels that a workgroup copies.
const FX_COPY_SIDE: u32 = 16u;

fn fx_store_distance(pixel: vec2u, depth: f32) {
    if all(pixel < vec2u(fx_view.size)) {
        let clip = vec4f(fx_clip_of_pixel(vec2f(pixel) + 0.5), depth, 1.0);
        let point = fx_view.view_from_clip * clip;
        // An infinite far plane has a `w` of 0.
        let ahead = point.z * fx_view.depth_per_z / max(point.w, 1e-20);
        textureStore(fx_eye_depth, pixel, vec4f(ahead));
    }
}

@compute @workgroup_size(FX_COPY_SIDE, FX_COPY_SIDE)
fn fx_copy_depth(@builtin(global_invocation_id) id: vec3u) {
    fx_store_distance(id.xy, textureLoad(fx_depth, id.xy + vec2u(fx_view.origin), 0).r);
}

@compute @workgroup_size(FX_COPY_SIDE, FX_COPY_SIDE)
fn fx_copy_multisampled_depth(@builtin(global_invocation_id) id: vec3u) {
    let depth = textureLoad(fx_multisampled_depth, id.xy + vec2u(fx_view.origin), 0).r;
    fx_store_distance(id.xy, depth);
}
