/// pixel: carried
var<private> fx_detail: f32;

/// The share of its births that `[detail]` and the host's budget leave the instance: 1 when it is
/// near, and 0 when it is culled.
fn detail_level() -> f32 {
    return fx_detail;
}
