// Keys are evaluated exactly, not baked to a texture. There are always at least two, in order.

/// A field that the effect gives as `[[t, value], ..]`. A key is one vector of `fx_constants.keys`.
struct Curve {
    first: u32,
    count: u32,
}

/// A field that the effect gives as `[[t, r, g, b, a], ..]`. A key is two vectors: its `t`, then
/// its colour.
struct Gradient {
    first: u32,
    count: u32,
}

/// The key that starts the stretch which holds `at`, or else the nearest stretch.
fn fx_find_key(first: u32, count: u32, stride: u32, at: f32) -> u32 {
    var key = first;
    let last_stretch = first + (count - 2u) * stride;
    while key < last_stretch && fx_constants.keys[key + stride].x <= at {
        key += stride;
    }
    return key;
}

/// Where `at` lies from `start` to `end`. Two keys at one place make a step.
fn fx_between_keys(start: f32, end: f32, at: f32) -> f32 {
    return select(saturate((at - start) / max(end - start, 1e-20)), 1.0, at >= end);
}

/// The curve's value: straight between its keys, and flat outside them.
fn sample_curve(curve: Curve, at: f32) -> f32 {
    let key = fx_find_key(curve.first, curve.count, 1u, at);
    let start = fx_constants.keys[key].xy;
    let end = fx_constants.keys[key + 1u].xy;
    return mix(start.y, end.y, fx_between_keys(start.x, end.x, at));
}

/// The gradient's colour and alpha: straight between its keys, and flat outside them.
fn sample_gradient(gradient: Gradient, at: f32) -> vec4f {
    let key = fx_find_key(gradient.first, gradient.count, 2u, at);
    let along = fx_between_keys(fx_constants.keys[key].x, fx_constants.keys[key + 2u].x, at);
    return mix(fx_constants.keys[key + 1u], fx_constants.keys[key + 3u], along);
}
