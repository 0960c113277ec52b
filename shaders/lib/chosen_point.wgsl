/// The first word of the host's point that the particle was placed at. It stands apart from the
/// buffer of points, so that an emitter which has none can still reset it.
/// context: init
/// called: `point_data`
var<private> fx_point: u32;
