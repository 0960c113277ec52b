// Fewer births for an instance whose level of detail is below 1.

/// A segment beam needs all its ribs, and a burst of particles that never die would be missed for
/// good.
const FX_THINS_BURSTS: bool = FX_IS_MORTAL && !FX_RIBS;

/// What multiplies a rate.
fn fx_flow_share() -> f32 {
    return select(fx_detail, 1.0, FX_RIBS);
}

/// What is left of a burst. It keeps one particle at any level but 0, because a lone one is often
/// the flash or the parent that the rest depends on.
fn fx_thinned(count: f32) -> f32 {
    return select(count, max(count * fx_detail, min(count, ceil(fx_detail))), FX_THINS_BURSTS);
}

/// The same for the whole count of an event.
fn fx_thinned_event(count: u32) -> u32 {
    return select(count, u32(round(fx_thinned(f32(count)))), fx_detail < 1.0);
}

/// What the budget leaves of the births that are `asked` for, in a row that holds `held`.
fn fx_within_budget(asked: u32, held: u32) -> u32 {
    return select(asked, min(asked, max(fx_instance.allowance, held) - held), FX_THINS_BURSTS);
}
