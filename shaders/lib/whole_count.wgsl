/// Rounds up with the chance of the fraction.
fn fx_whole_count(count: f32) -> u32 {
    let bounded = fx_bounded(count);
    return u32(bounded) + u32(random_fraction() < fract(bounded));
}

/// `count` times `scale`. Where that should be whole, rounding does not leave it a little short.
fn fx_scaled_count(count: f32, scale: f32) -> f32 {
    let scaled = count * scale;
    let is_whole = scale != 1.0 && abs(scaled - round(scaled)) <= 1e-6 * scaled;
    return select(scaled, round(scaled), is_whole);
}
