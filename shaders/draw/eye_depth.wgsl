// Turns the host's depth into distances in front of the camera, for soft particles. Drawing reads
// this copy, so the host's pass can keep its depth attached and writable.

@group(0) @binding(1) var fx_eye_depth: texture_storage_2d<r32float, write>;

// Shared with Rust.
/// The side of the square of pixels that a workgroup copies.
const FX_COPY_SIDE: u32 = 16u;

@compute @workgroup_size(FX_COPY_SIDE, FX_COPY_SIDE)
fn fx_copy_depth(@builtin(global_invocation_id) id: vec3u) {
    if all(id.xy < vec2u(fx_view.size)) {
        let ahead = fx_distance_at(vec2f(id.xy) + 0.5, fx_depth_sample(id.xy, 0u));
        textureStore(fx_eye_depth, id.xy, vec4f(ahead));
    }
}
