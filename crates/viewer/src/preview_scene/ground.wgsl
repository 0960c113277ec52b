// The backdrop, and a grid in the plane y = 0. It is drawn first and has no depth, so it hides no
// particle.

/// A ray for each point of the picture: its origin and direction are affine in the point.
struct Rays {
    origin: mat3x3f,
    direction: mat3x3f,
    /// The point that the camera looks at, and the height of the picture there.
    focus: vec4f,
}

@group(0) @binding(2) var<uniform> rays: Rays;

const SKY: vec3f = vec3f(0.0030, 0.0036, 0.0062);
const FLOOR: vec3f = vec3f(0.0032, 0.0040, 0.0060);
const LINES: vec3f = vec3f(0.020, 0.025, 0.036);

/// How much of a pixel the lines cover, along each axis. `footprint` is the pixel's size on the
/// ground.
fn coverage(distance_to_line: vec2f, footprint: vec2f) -> vec2f {
    return saturate(1.2 - distance_to_line / footprint);
}

/// Lines fade out before they come close enough together to shimmer.
fn grid(point: vec2f, footprint: vec2f, spacing: f32) -> f32 {
    let lines = coverage(abs(fract(point / spacing + 0.5) - 0.5) * spacing, footprint);
    let shown = lines * (1.0 - smoothstep(vec2f(0.03), vec2f(0.25), footprint / spacing));
    return max(shown.x, shown.y);
}

@fragment
fn ground(screen: Screen) -> @location(0) vec4f {
    let place = vec3f(2.0 * screen.uv.x - 1.0, 1.0 - 2.0 * screen.uv.y, 1.0);
    let origin = rays.origin * place;
    let direction = normalize(rays.direction * place);
    let reach = -origin.y / select(direction.y, 1e-6, abs(direction.y) < 1e-6);
    let point = (origin + direction * reach).xz;
    let footprint = max(fwidth(point), vec2f(1e-9));

    // Zooming out, one decade of lines fades as the next takes its place.
    let decade = log2(rays.focus.w / 4.0) / log2(10.0);
    let spacing = pow(10.0, floor(decade));
    let fine = grid(point, footprint, spacing) * 0.6 * (1.0 - fract(decade));
    let coarse = grid(point, footprint, 10.0 * spacing) * mix(1.0, 0.6, fract(decade));
    let axes = coverage(abs(point), footprint);

    let away = distance(point, rays.focus.xz) / rays.focus.w;
    let fade = exp(-1.1 * away * away) * smoothstep(0.0, 0.12, abs(direction.y));
    let strength = select(0.0, fade, reach > 0.0) * select(0.3, 1.0, origin.y >= 0.0);
    let plane = FLOOR + LINES * max(max(fine, coarse), 1.5 * max(axes.x, axes.y));
    let vignette = 1.15 - 0.3 * dot(place.xy, place.xy);
    return vec4f(SKY * vignette + plane * strength, 1.0);
}
