// Each corner of a cell has a random vector `a`, and gives the potential `w * cross(a, d)`, where
// `d` is the offset from the corner and `w` its blending weight. The curl of that is
// `2 w a + a (∇w · d) - d (∇w · a)`. So one hash for each corner serves all three channels, and the
// divergence is 0 exactly.

/// `corner` is 0 or 1 on each axis. `fade` and `slope` are the far corner's weights and their
/// derivatives.
fn fx_corner_curl(key: u32, corner: vec3u, within: vec3f, fade: vec3f, slope: vec3f) -> vec3f {
    let flow = fx_cell_vector(key + dot(corner, FX_CELL_STRIDES));
    let offset = within - vec3f(corner);
    let weights = select(1.0 - fade, fade, corner == vec3u(1u));
    let others = weights.yxx * weights.zzy;
    let gradient = select(-slope, slope, corner == vec3u(1u)) * others;
    let along_flow = 2.0 * weights.x * others.x + dot(gradient, offset);
    return flow * along_flow - offset * dot(gradient, flow);
}

/// A smooth, swirling flow that neither gathers nor scatters what it carries. Its eddies are about
/// one unit wide, and its mean speed is about 1.
fn curl_noise(point: vec3f) -> vec3f {
    let key = fx_cell_key(point);
    let within = fract(point);
    let fade = fx_fade(within);
    let hump = within * (1.0 - within);
    let slope = 30.0 * hump * hump;
    return 0.9 * (
        fx_corner_curl(key, vec3u(0u, 0u, 0u), within, fade, slope) +
        fx_corner_curl(key, vec3u(1u, 0u, 0u), within, fade, slope) +
        fx_corner_curl(key, vec3u(0u, 1u, 0u), within, fade, slope) +
        fx_corner_curl(key, vec3u(1u, 1u, 0u), within, fade, slope) +
        fx_corner_curl(key, vec3u(0u, 0u, 1u), within, fade, slope) +
        fx_corner_curl(key, vec3u(1u, 0u, 1u), within, fade, slope) +
        fx_corner_curl(key, vec3u(0u, 1u, 1u), within, fade, slope) +
        fx_corner_curl(key, vec3u(1u, 1u, 1u), within, fade, slope)
    );
}

/// From 1 to 8 octaves of `curl_noise`, each twice as fine and half as strong as the last. Its mean
/// speed is about 1.
fn fractal_curl_noise(point: vec3f, octaves: u32) -> vec3f {
    var place = point;
    var weight = 1.0;
    var sum = vec3f();
    var left = min(octaves, FX_MOST_OCTAVES);
    // The test stands at the end, because a software device runs the body once more after a test at
    // the start or in `continuing`.
    loop {
        sum += weight * curl_noise(place);
        weight *= 0.5;
        place = fx_next_octave(place);
        if left <= 1u {
            break;
        }
        left--;
    }
    // The octaves are unrelated, so their squares add.
    return sum * inverseSqrt((1.0 - weight * weight) * (4.0 / 3.0));
}
