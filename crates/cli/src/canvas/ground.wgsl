// A dim, opaque square at a height of 0.

@group(0) @binding(0) var<uniform> clip_from_world: mat4x4f;

const HALF_SIDE: f32 = 100.0;

@vertex
fn corner(@builtin(vertex_index) index: u32) -> @builtin(position) vec4f {
    let at = HALF_SIDE * (2.0 * vec2f(vec2u(index % 2u, index / 2u)) - 1.0);
    return clip_from_world * vec4f(at.x, 0.0, at.y, 1.0);
}

@fragment
fn shade() -> @location(0) vec4f {
    return vec4f(0.02, 0.02, 0.025, 1.0);
}
