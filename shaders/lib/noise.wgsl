/// The slopes of the four corners of one face of a cell, blended. `within` is measured from the
/// face's first corner.
fn fx_noise_face(key: u32, within: vec3f, fade: vec2f) -> f32 {
    let near = vec2f(
        dot(fx_cell_vector(key), within),
        dot(fx_cell_vector(key + FX_CELL_STRIDES.y), within - vec3f(0.0, 1.0, 0.0)),
    );
    let far = vec2f(
        dot(fx_cell_vector(key + FX_CELL_STRIDES.x), within - vec3f(1.0, 0.0, 0.0)),
        dot(
            fx_cell_vector(key + FX_CELL_STRIDES.x + FX_CELL_STRIDES.y),
            within - vec3f(1.0, 1.0, 0.0),
        ),
    );
    let edges = mix(near, far, fade.x);
    return mix(edges.x, edges.y, fade.y);
}

/// Smooth gradient noise from -1 to 1, with features about one unit wide. It is 0 at whole
/// coordinates.
fn noise(point: vec3f) -> f32 {
    let key = fx_cell_key(point);
    let within = fract(point);
    let fade = fx_fade(within);
    let near = fx_noise_face(key, within, fade.xy);
    let far = fx_noise_face(key + FX_CELL_STRIDES.z, within - vec3f(0.0, 0.0, 1.0), fade.xy);
    return clamp(1.4 * mix(near, far, fade.z), -1.0, 1.0);
}

/// Three unrelated values of `noise`.
fn vector_noise(point: vec3f) -> vec3f {
    return vec3f(
        noise(point),
        noise(point + vec3f(31.4, 47.3, 12.6)),
        noise(point + vec3f(-23.7, 19.5, 58.2)),
    );
}

/// From 1 to 8 octaves of `noise`, each twice as fine and half as strong as the last. From -1 to 1.
fn fractal_noise(point: vec3f, octaves: u32) -> f32 {
    var place = point;
    var weight = 1.0;
    var sum = 0.0;
    for (var left = clamp(octaves, 1u, FX_MOST_OCTAVES); left > 0u; left--) {
        sum += weight * noise(place);
        weight *= 0.5;
        place = fx_next_octave(place);
    }
    return sum / (2.0 - 2.0 * weight);
}
