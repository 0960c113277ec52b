/// In the output of a strip: 0 at its head, or at a segment beam's source, and 1 at the other end.
/// context: output
/// pixel: carried
var<private> strip_fraction: f32;

// The settings of an output that are fields. Its context sets those that the effect gives.
var<private> fx_source_offset: vec3f;
var<private> fx_target_offset: vec3f;
var<private> fx_tiling_size: vec2f;
var<private> fx_scroll: vec2f;
var<private> fx_color_by_distance: Gradient;
