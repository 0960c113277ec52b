// Where in its range each channel of a field falls.

fn fx_fresh_fractions() -> vec4f {
    return vec4f(random_fraction(), random_fraction(), random_fraction(), random_fraction());
}

/// For contexts that run again and again on one particle, whose value must not flicker. `field`
/// tells fields apart.
fn fx_fixed_fractions(field: u32) -> vec4f {
    let key = 0x80000000u + 4u * field;
    return vec4f(
        particle_random(key),
        particle_random(key + 1u),
        particle_random(key + 2u),
        particle_random(key + 3u),
    );
}

// Unlike `mix`, these are exact where the two ends are equal.

fn fx_within_float(low: f32, high: f32, fractions: vec4f) -> f32 {
    return low + (high - low) * fractions.x;
}

fn fx_within_vec2(low: vec2f, high: vec2f, fractions: vec4f) -> vec2f {
    return low + (high - low) * fractions.xy;
}

fn fx_within_vec3(low: vec3f, high: vec3f, fractions: vec4f) -> vec3f {
    return low + (high - low) * fractions.xyz;
}

fn fx_within_vec4(low: vec4f, high: vec4f, fractions: vec4f) -> vec4f {
    return low + (high - low) * fractions;
}
