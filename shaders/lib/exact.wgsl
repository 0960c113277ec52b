// Fixed-point numbers for clocks and counts, because sums of `f32` drift. A `vec3u` holds the whole
// part in `x` and 64 bits of fraction in `y` and `z`. Sums and differences wrap.

/// The most births that one run asks for. Sums of two stay within an `i32`.
const FX_MOST_BIRTHS: f32 = 1e9;

fn fx_exact_add(a: vec3u, b: vec3u) -> vec3u {
    let sum = a + b;
    let middle = sum.y + u32(sum.z < a.z);
    return vec3u(sum.x + u32(sum.y < a.y || middle < sum.y), middle, sum.z);
}

fn fx_exact_subtract(a: vec3u, b: vec3u) -> vec3u {
    return ~fx_exact_add(~a, b);
}

fn fx_exact_less(a: vec3u, b: vec3u) -> bool {
    return select(a.x < b.x, select(a.y < b.y, a.z < b.z, a.y == b.y), a.x == b.x);
}

fn fx_exact_max(a: vec3u, b: vec3u) -> vec3u {
    return select(a, b, fx_exact_less(a, b));
}

/// The upper words of the 64-bit products.
fn fx_upper_product(a: vec3u, b: u32) -> vec3u {
    let half = vec3u(16u);
    let low = a & vec3u(0xffffu);
    let high = a >> half;
    let inner = high * (b & 0xffffu) + ((low * (b & 0xffffu)) >> half);
    let outer = low * (b >> 16u) + (inner & vec3u(0xffffu));
    return high * (b >> 16u) + (inner >> half) + (outer >> half);
}

fn fx_exact_times(a: vec3u, whole: u32) -> vec3u {
    return fx_exact_add(a * whole, vec3u(fx_upper_product(a, whole).yz, 0u));
}

/// The product, to within three units of its last place.
fn fx_exact_multiply(a: vec3u, b: vec3u) -> vec3u {
    let by_middle = fx_exact_add(fx_upper_product(a, b.y), vec3u(0u, a.xy * b.y));
    let by_low = fx_exact_add(vec3u(0u, fx_upper_product(a, b.z).xy), vec3u(0u, 0u, a.x * b.z));
    return fx_exact_add(fx_exact_times(a, b.x), fx_exact_add(by_middle, by_low));
}

fn fx_exact_to_float(a: vec3u) -> f32 {
    return f32(a.x) + (f32(a.y) + f32(a.z) * 0x1p-32f) * 0x1p-32f;
}

/// `a - b`, or 0 where `b` is greater.
fn fx_exact_excess(a: vec3u, b: vec3u) -> f32 {
    return fx_exact_to_float(fx_exact_subtract(fx_exact_max(a, b), b));
}

/// Whether `value` is not NaN. It looks at the bits, because some compilers assume that it is not.
fn fx_is_number(value: f32) -> bool {
    return (bitcast<u32>(value) & 0x7fffffffu) <= 0x7f800000u;
}

/// `value` held from 0 to `FX_MOST_BIRTHS`. NaN becomes 0.
fn fx_bounded(value: f32) -> f32 {
    return select(0.0, clamp(value, 0.0, FX_MOST_BIRTHS), fx_is_number(value));
}

/// The number that `value` was most likely written as. An `f32` is only near 0.1 or 1/60, and a
/// thousand periods of it would end a frame late. So a value within rounding of a short decimal or
/// a frame time becomes that.
fn fx_exact(value: f32) -> vec3u {
    let bounded = fx_bounded(value);
    let whole = vec3u(u32(bounded), 0u, 0u);
    let part = fract(bounded);
    let small = bounded < 8.0;
    let divisions = select(1000.0, 360000.0, small);
    // One division, rounded up, so that parts which should make a whole never fall short of it.
    let division = select(vec3u(0u, 4294967u, 1271310320u), vec3u(0u, 11930u, 1995919025u), small);
    let nearest = round(part * divisions);
    let is_near = abs(part * divisions - nearest) <= bounded * divisions * 1.3e-7;
    let as_given = vec3u(0u, u32(part * 0x1p32f), u32(fract(part * 0x1p32f) * 0x1p32f));
    return fx_exact_add(whole, select(as_given, fx_exact_times(division, u32(nearest)), is_near));
}

fn fx_saturating_add(a: u32, b: u32) -> u32 {
    return a + min(b, ~a);
}

/// `FX_TOLERANCE` as an exact number.
const FX_EXACT_TOLERANCE: vec3u = vec3u(0u, u32(FX_TOLERANCE * 0x1p32f), 0u);
