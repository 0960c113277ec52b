/// Seconds since the release, and what is left of the fade.
/// pixel: carried
var<private> fx_since_release: f32;
/// pixel: carried
var<private> fx_faded_share: f32;

/// Seconds since the host released the instance. It is 0 until then.
fn time_since_release() -> f32 {
    return fx_since_release;
}

/// 1 until the host releases the instance. Then it falls to 0 in the effect's `fade` seconds.
fn release_fade() -> f32 {
    return 1.0 - fx_faded_share;
}
