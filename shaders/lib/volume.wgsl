/// A field that names a 3D texture of the host's.
struct VolumeName {
    index: u32,
}

/// A texture's value at `place`, from 0 to 1 on each axis. It is blended between texels, held flat
/// past the edges, and 0 while the host has given no texture.
fn sample_volume(volume: VolumeName, place: vec3f) -> vec4f {
    return fx_read_volume(volume, place).value;
}

struct FxVolumeSample {
    value: vec4f,
    /// What stands in for a missing texture is one texel wide, and no real one is.
    exists: bool,
}

/// Blends by hand, because a sampler cannot filter 32-bit floats on every device.
fn fx_blend_texels(texels: texture_3d<f32>, place: vec3f) -> FxVolumeSample {
    let last = textureDimensions(texels) - vec3u(1u);
    let at = clamp(place * vec3f(last + vec3u(1u)) - 0.5, vec3f(), vec3f(last));
    let low = min(vec3u(at), last);
    let high = min(low + vec3u(1u), last);
    let part = fract(at);
    let near = fx_blend_layer(texels, vec4u(low.xy, high.xy), low.z, part.xy);
    let far = fx_blend_layer(texels, vec4u(low.xy, high.xy), high.z, part.xy);
    return FxVolumeSample(select(vec4f(), mix(near, far, part.z), last.x > 0u), last.x > 0u);
}

/// `ends` holds the low texel's X and Y, then the high one's.
fn fx_blend_layer(texels: texture_3d<f32>, ends: vec4u, layer: u32, part: vec2f) -> vec4f {
    let low = mix(
        textureLoad(texels, vec3u(ends.xy, layer), 0),
        textureLoad(texels, vec3u(ends.zy, layer), 0),
        part.x,
    );
    let high = mix(
        textureLoad(texels, vec3u(ends.xw, layer), 0),
        textureLoad(texels, vec3u(ends.zw, layer), 0),
        part.x,
    );
    return mix(low, high, part.y);
}

/// The box that a texture fills.
struct FxVolumeBox {
    center: vec3f,
    widths: vec3f,
    turn: vec4f,
}

fn fx_volume_box(center: vec3f, widths: vec3f, rotation: vec3f) -> FxVolumeBox {
    return FxVolumeBox(center, max(abs(widths), vec3f(1e-9)), euler_rotation(rotation));
}

/// Where `point` lies in the box, from 0 to 1 on each axis.
fn fx_place_in(bounds: FxVolumeBox, point: vec3f) -> vec3f {
    return rotate_back(bounds.turn, point - bounds.center) / bounds.widths + 0.5;
}
