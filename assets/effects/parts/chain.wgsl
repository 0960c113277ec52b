/// A point of the chain, in the instance's space: the instance at 0, the two stops at 1 and 2, and
/// the target at 3.
fn chain_point(hops: f32) -> vec3f {
    let early = mix(params.first_stop * saturate(hops), params.second_stop, saturate(hops - 1.0));
    return mix(early, to_local_point(instance.target_position), saturate(hops - 2.0));
}

/// A point of a jagged bolt that is pinned at each stop. It takes a new shape 15 times a second.
fn bolt_point(hops: f32, strand: f32) -> vec3f {
    let place = vec3f(hops, strand + 0.5, 0.37 * (floor(15.0 * time) % 1000.0));
    let kinks = vector_noise(2.0 * place)
        + 0.45 * vector_noise(6.3 * place)
        + 0.22 * vector_noise(19.0 * place);
    return chain_point(hops) + params.jitter * sqrt(abs(sin(PI * hops))) * kinks;
}

/// Moves a segment beam's rib from the straight line onto a bolt.
/// context: output
/// - strand = 0: Outputs with the same number follow the same bolt
fn follow_bolt(strand: f32) {
    position = bolt_point(3.0 * strip_fraction, strand) - strip_fraction * chain_point(3.0);
}
