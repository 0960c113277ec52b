// From light to an 8-bit sRGB picture. A scene of twice the picture's size is averaged by the one
// bilinear tap.

struct Look {
    bloom: f32,
    is_tone_mapped: u32,
    is_transparent: u32,
    has_over_white: u32,
}

@group(0) @binding(3) var<uniform> look: Look;
@group(0) @binding(4) var bloom: texture_2d<f32>;
@group(0) @binding(5) var over_white: texture_2d<f32>;

/// Light below this is shown as it is.
const KNEE: f32 = 0.5;

fn shoulder(light: vec3f) -> vec3f {
    let over = max(light - KNEE, vec3f(0.0)) / (1.0 - KNEE);
    return min(light, vec3f(KNEE)) + (1.0 - KNEE) * over / (1.0 + over);
}

/// Compressing each channel by itself turns fire yellow, and keeping the hue makes it flat. This
/// goes from the second to the first as the light grows, and then on to white, as film does.
fn tone_map(light: vec3f) -> vec3f {
    let by_channel = shoulder(light);
    let top = peak(by_channel);
    let same_hue = light * top / max(peak(light), 1e-6);
    let heat = (light.r + light.g + light.b) / 30.0;
    let turn = mix(0.3, 1.0, peak(light) / (peak(light) + 3.0));
    return mix(mix(same_hue, by_channel, turn), vec3f(top), heat * heat / (1.0 + heat * heat));
}

fn to_srgb(linear: vec3f) -> vec3f {
    let curved = 1.055 * pow(max(linear, vec3f(1e-6)), vec3f(1.0 / 2.4)) - 0.055;
    return select(curved, 12.92 * linear, linear < vec3f(0.0031308));
}

/// The share of a background that the particles hide.
fn cover_at(uv: vec2f, scene: vec4f) -> f32 {
    if look.has_over_white == 0u {
        return saturate(scene.a);
    }
    let lit = textureSampleLevel(over_white, bilinear, uv, 0.0).rgb;
    let passed = saturate(finite(lit) - finite(scene.rgb));
    return 1.0 - (passed.r + passed.g + passed.b) / 3.0;
}

@fragment
fn resolve(screen: Screen) -> @location(0) vec4f {
    let scene = tap(screen.uv);
    let glow = textureSampleLevel(bloom, bilinear, screen.uv, 0.0).rgb;
    let light = finite(scene.rgb) + look.bloom * glow;
    let color = select(saturate(light), tone_map(light), look.is_tone_mapped == 1u);
    // Added light covers nothing, but straight alpha cannot say so. It gets the least alpha that
    // can carry its colour, rounded up to a stored value first, so that colour times alpha is still
    // the light.
    let least = ceil(255.0 * max(cover_at(screen.uv, scene), peak(color)) - 0.01) / 255.0;
    let alpha = select(1.0, max(least, 0.0), look.is_transparent == 1u);
    return vec4f(to_srgb(saturate(color / max(alpha, 1.0 / 255.0))), alpha);
}
