/// A fresh unit vector in the XZ plane, up to `arc` degrees around +Y from +X.
fn fx_random_spoke(arc: f32) -> vec3f {
    // Half a turn less, which lies within ±π, where the accuracy of `sin` and `cos` is specified.
    let turn = radians(clamp(arc, 0.0, 360.0) * random_fraction() - 180.0);
    return vec3f(-cos(turn), 0.0, sin(turn));
}

/// A fresh distance from the centre of a unit disc, for points that fill it evenly, or else 1 for
/// its edge.
fn fx_random_disc_radius(edge: bool) -> f32 {
    return select(sqrt(random_fraction()), 1.0, edge);
}

/// A fresh unit vector at most `spread` degrees from `axis`. All such directions are equally
/// likely.
fn random_in_cone(axis: vec3f, spread: f32) -> vec3f {
    // One less the cosine, in a form that stays precise in narrow cones.
    let half_chord = sin(radians(0.5 * clamp(spread, 0.0, 180.0)));
    let drop = 2.0 * half_chord * half_chord * random_fraction();
    let sideways = fx_random_spoke(360.0) * sqrt(max(drop * (2.0 - drop), 0.0));
    return basis_around(axis) * (sideways + vec3f(0.0, 1.0 - drop, 0.0));
}

/// A fresh whole number below `count`, or 0 if that is 0.
fn random_index(count: u32) -> u32 {
    fx_random_state = fx_next_state(fx_random_state);
    return fx_scramble(fx_random_state) % max(count, 1u);
}
