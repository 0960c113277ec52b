/// The stream of random numbers. A particle's starts anew in each step, from its `seed`.
/// needs: seed
/// pixel: carried
var<private> fx_random_state: u32;

/// The output function of the PCG generator (RXS-M-XS). No two inputs give the same result.
fn fx_scramble(state: u32) -> u32 {
    let word = ((state >> ((state >> 28u) + 4u)) ^ state) * 277803737u;
    return (word >> 22u) ^ word;
}

fn fx_next_state(state: u32) -> u32 {
    return state * 747796405u + 2891336453u;
}

fn fx_fraction(bits: u32) -> f32 {
    return f32(i32(bits >> 8u)) * (1.0 / 16777216.0);
}

/// Mixes the bits of `value`. No two values give the same result.
fn hash(value: u32) -> u32 {
    return fx_scramble(fx_next_state(value));
}

/// A fresh number from 0 up to, but not including, 1.
fn random_fraction() -> f32 {
    fx_random_state = fx_next_state(fx_random_state);
    return fx_fraction(fx_scramble(fx_random_state));
}

/// A fresh number between `low` and `high`, in either order.
fn random(low: f32, high: f32) -> f32 {
    return low + (high - low) * random_fraction();
}

/// A fresh point in the box between `low` and `high`.
fn random_vector(low: vec3f, high: vec3f) -> vec3f {
    return low + (high - low) * vec3f(random_fraction(), random_fraction(), random_fraction());
}

/// A fresh unit vector. All directions are equally likely.
fn random_direction() -> vec3f {
    let height = random(-1.0, 1.0);
    // Within ±π, where the accuracy of `sin` and `cos` is specified.
    let turn = random(-3.14159265, 3.14159265);
    return vec3f(sqrt(max(1.0 - height * height, 0.0)) * vec2f(cos(turn), sin(turn)), height);
}
