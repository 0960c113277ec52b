/// Emits where and when a particle of another emitter hits a collider or enters a trigger. Resting
/// and sliding are no hits. `source.hit_normal` is the normal there. If one step has more than two
/// hits, all but the first start their children at the last.
/// context: event
/// events: 2
/// number: fx_earlier_impacts + fx_event_index
/// - count = 1: Particles for each hit. A fraction is the chance of one more, drawn for each hit.
///   An expression here sees the parent at the end of the step
/// - moment = after | before: Whether `source.velocity` is that after the bounce, or before it
/// require: count >= 0
fn on_collision(count: f32) {
    let impact = fx_impact_of(fx_event_index);
    // Each hit draws its own chance, however many share the event.
    for (var left = fx_impacts_in(fx_event_index); left > 0u; left--) {
        fx_number_event(fx_earlier_impacts + fx_event_index + left - 1u);
        trigger(count);
    }
    // `source.age` is taken back to the moment of the event, and with no drift `source.position`
    // stays as it is set.
    fx_event_ago = impact.ago;
    fx_event_drift = vec3f();
    source.position = impact.position;
    source.velocity = impact.velocity_after;
    source.hit_normal = impact.normal;
}

fn on_collision_before(count: f32) {
    on_collision(count);
    source.velocity = fx_impact_of(fx_event_index).velocity_before;
}
