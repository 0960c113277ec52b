//! The noise functions, by their statistics and their derivatives.

use emberwake::Spawn;
use emberwake::glam::Vec3;
use emberwake_testkit::{Particles, Sample, assert_near};

use super::Bench;

/// `field`, a `vec3f` of the point `p`, at many points, and a small step to either side of each
/// along every axis.
fn sampled(field: &str) -> Particles {
    let head = "[attributes]\nvalue = [0, 0, 0]";
    let init = format!(
        "'let n = particle_id / 6u', 'let axis = vec3f(vec3u(0, 1, 2) == vec3u(particle_id % 3u))',
         'let middle = vec3f(vec3u(hash(n), hash(n + 77777u), \
         hash(n + 999999u)) % 16384u) / 512.0 - 16.0',
         'let p = middle + axis * select(-STEP, STEP, particle_id % 6u < 3u)', 'value = {field}'"
    );
    Bench::burst(
        head,
        24_000,
        &format!("init = [{}]", init.replace("STEP", "0x1p-9f")),
    )
    .born(Spawn::default())
}

/// The derivative of the field along each axis.
fn slopes(six: &[Sample]) -> [Vec3; 3] {
    [0, 1, 2].map(|axis| (six[axis].vec3("value") - six[axis + 3].vec3("value")) * 256.0)
}

fn mean(particles: &[Sample], of: impl Fn(Vec3) -> f32) -> f32 {
    particles.iter().map(|p| of(p.vec3("value"))).sum::<f32>() / particles.len() as f32
}

#[test]
fn curl_noise_has_no_divergence_no_drift_and_a_mean_speed_of_one() {
    for field in ["curl_noise(p)", "fractal_curl_noise(p, 2u)"] {
        let particles = sampled(field);
        let mut steepest = 0.0f32;
        for [x, y, z] in particles.chunks(6).map(slopes) {
            assert_near(x.x + y.y + z.z, 0.0, 0.01);
            steepest = steepest.max(x.x);
        }
        assert!(steepest > 2.0);
        assert_near(mean(&particles, Vec3::length), 1.0, 0.1);
        for axis in Vec3::AXES {
            assert_near(mean(&particles, |flow| flow.dot(axis)), 0.0, 0.04);
            assert_near(
                mean(&particles, |flow| flow.normalize().dot(axis).powi(2)),
                1.0 / 3.0,
                0.02,
            );
        }
    }
}

#[test]
fn scalar_noises_are_continuous_and_spread_over_their_ranges() {
    let particles = sampled("vec3f(noise(p), fractal_noise(p, 4u), cellular_noise(p))");
    assert!(
        particles
            .chunks(6)
            .flat_map(slopes)
            .all(|slope| slope.abs().cmplt([4.0, 6.0, 1.34].into()).all())
    );
    let values = || particles.iter().map(|p| p.vec3("value"));
    let (low, high) = (
        values().reduce(Vec3::min).unwrap(),
        values().reduce(Vec3::max).unwrap(),
    );
    assert!(
        low.cmpge([-1.0, -1.0, 0.0].into()).all() && low.cmplt([-0.7, -0.4, 0.15].into()).all(),
        "{low}"
    );
    assert!(
        high.cmple(Vec3::ONE).all() && high.cmpgt([0.7, 0.4, 0.9].into()).all(),
        "{high}"
    );
    assert_near(mean(&particles, |value| value.x), 0.0, 0.02);
    assert_near(mean(&particles, |value| value.y), 0.0, 0.02);
}

#[test]
fn the_channels_of_vector_noise_are_unrelated() {
    let particles = sampled("vector_noise(p)");
    let variance = mean(&particles, |value| value.length_squared() / 3.0);
    for [a, b] in [[0, 1], [1, 2], [2, 0]] {
        assert_near(
            mean(&particles, |value| value[a] * value[b]) / variance,
            0.0,
            0.07,
        );
    }
}
