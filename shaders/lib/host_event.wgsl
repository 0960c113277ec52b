/// A field that names an event which the host sends.
struct EventName {
    index: u32,
}

/// For each name, the particles that this emitter starts for one of the event's count.
var<private> fx_host_event_sizes: array<f32, max(FX_HOST_EVENTS, 1u)>;
/// A step may have many cuts, but its host events count once, even if it is stopped after them.
var<private> fx_first_cut: bool;
