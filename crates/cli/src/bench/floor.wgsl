// The least that a step can do: read and write 32 bytes for each particle.

@group(0) @binding(0) var<storage, read_write> positions: array<vec4f>;
@group(0) @binding(1) var<storage, read_write> velocities: array<vec4f>;

@compute @workgroup_size(256)
fn main(@builtin(global_invocation_id) id: vec3u, @builtin(num_workgroups) workgroups: vec3u) {
    let slot = id.y * workgroups.x * 256u + id.x;
    if slot < arrayLength(&positions) {
        let velocity = velocities[slot];
        positions[slot] += velocity / 60.0;
        // Memory full of zeros could be compressed, which would flatter the floor.
        velocities[slot] = velocity + vec4f(0.3, -0.1, 0.7, 0.01) * f32(slot % 1021u);
    }
}
