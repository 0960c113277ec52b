/// Rounds up with the chance of the fraction.
fn fx_whole_count(count: f32) -> u32 {
    let bounded = fx_bounded(count);
    return u32(bounded) + u32(random_fraction() < fract(bounded));
}
