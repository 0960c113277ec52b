// Bloom: the bright part of the picture is halved again and again, and the halves are blurred back
// together.

/// The share of each level that comes from the wider one below it.
const SPREAD: f32 = 0.62;

/// Four bilinear taps on the corners of a square of `radius` texels.
fn corners(uv: vec2f, radius: f32) -> vec3f {
    let step = radius / vec2f(textureDimensions(source));
    let across = vec2f(step.x, -step.y);
    let sum = tap(uv + step).rgb + tap(uv - step).rgb + tap(uv + across).rgb + tap(uv - across).rgb;
    return sum / 4.0;
}

/// Dim things such as smoke hardly glow, and the very brightest are held back so that one spark
/// cannot flash.
@fragment
fn prefilter(screen: Screen) -> @location(0) vec4f {
    let light = finite(corners(screen.uv, 0.75));
    let level = peak(light);
    return vec4f(light * (level / (level + 0.6)) / (1.0 + level / 24.0), 1.0);
}

@fragment
fn downsample(screen: Screen) -> @location(0) vec4f {
    return vec4f(mix(corners(screen.uv, 1.25), tap(screen.uv).rgb, 0.2), 1.0);
}

@fragment
fn upsample(screen: Screen) -> @location(0) vec4f {
    return vec4f(corners(screen.uv, 0.75), SPREAD);
}
