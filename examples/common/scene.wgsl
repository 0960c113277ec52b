struct Box {
    centre: vec4f,
    size: vec4f,
}

struct Scene {
    clip_from_world: mat4x4f,
    boxes: array<Box, 8>,
}

@group(0) @binding(0) var<uniform> scene: Scene;

struct Varyings {
    @builtin(position) clip: vec4f,
    @location(0) world: vec3f,
}

@vertex
fn vertex(@builtin(vertex_index) index: u32, @builtin(instance_index) number: u32) -> Varyings {
    // A cube is one strip of 14 vertices. Each of these has a bit for each vertex.
    let corner = vec3f((vec3u(0x287au, 0x02afu, 0x31e3u) >> vec3u(index)) & vec3u(1u)) - 0.5;
    let world = scene.boxes[number].centre.xyz + scene.boxes[number].size.xyz * corner;
    return Varyings(scene.clip_from_world * vec4f(world, 1.0), world);
}

@fragment
fn fragment(varyings: Varyings) -> @location(0) vec4f {
    let normal = abs(normalize(cross(dpdx(varyings.world), dpdy(varyings.world))));
    let cell = vec2i(floor(varyings.world.xz + 0.01));
    let square = f32((cell.x + cell.y) & 1);
    let shade = dot(normal, vec3f(0.09, 0.03 + 0.015 * square, 0.06));
    return vec4f(shade * vec3f(0.8, 0.9, 1.1), 1.0);
}
