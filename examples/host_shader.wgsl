// A dart for each particle, which points along its velocity. The engine adds `load_particle`, the
// attributes, and helpers such as `normalize_or`.

@group(0) @binding(0) var<uniform> clip_from_world: mat4x4f;

struct Varyings {
    @builtin(position) clip: vec4f,
    @location(0) shade: vec3f,
}

@vertex
fn vertex(@builtin(vertex_index) corner: u32, @builtin(instance_index) slot: u32) -> Varyings {
    if !load_particle(slot) {
        return Varyings(vec4f(2.0, 2.0, 2.0, 1.0), vec3f());
    }
    let ahead = normalize_or(velocity, vec3f(0.0, 1.0, 0.0));
    let side = normalize_or(cross(ahead, vec3f(0.0, 0.0, 1.0)), perpendicular(ahead));
    let offset = select(0.05 * side * (2.0 * f32(corner) - 3.0), 0.3 * ahead, corner == 0u);
    let shade = color * select(0.2, 1.0, corner == 0u);
    return Varyings(clip_from_world * vec4f(position + offset, 1.0), shade);
}

@fragment
fn fragment(varyings: Varyings) -> @location(0) vec4f {
    return vec4f(varyings.shade, 1.0);
}
