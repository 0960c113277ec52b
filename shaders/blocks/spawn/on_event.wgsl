/// Emits for each event of this name that the host sends. Init reads the event's values as
/// `source`.
/// context: spawn
/// - name: The event's name
/// - count = 1: Particles for each event, times the event's own count. A range is drawn once for
///   each step, and a fraction carries over to the next event
/// require: count >= 0
fn on_event(name: EventName, count: f32) {
    if fx_first_cut {
        fx_host_event_sizes[name.index] += fx_bounded(count);
        fx_redraw = true;
    }
}

fn on_event_on_stop(name: EventName, count: f32) {
    on_event(name, count);
}
