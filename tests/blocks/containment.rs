//! Thousands of random particles among colliders, none of which may get through.

use emberwake::Spawn;
use emberwake::glam::{Quat, Vec3};

use super::{Bench, at};

/// Steps from 1 ms to 0.2 s.
const STEPS: [f64; 7] = [0.016, 0.001, 0.05, 0.004, 0.2, 0.033, 0.016];

/// `gap` is the distance from a point, relative to the instance, to the nearest solid.
#[track_caller]
fn assert_contained(colliders: &[&str], gap: impl Fn(Vec3) -> f32) {
    let shared = "bounce = [0, 1], friction = [0, 2], roughness = 0.2";
    let blocks: String = colliders
        .iter()
        .map(|shape| format!("{{ block = {shape}, {shared} }},"))
        .collect();
    let keys = format!(
        "init = [{{ block = 'sphere', radius = 0.2, center = [0, 2, 0] }}, \
         'velocity = direction * exp(random(-3, 6))']
         update = ['let here = instance.position', {{ block = 'gravity' }}, {blocks}]"
    );
    let mut bench = Bench::burst("", 1000, &keys);
    for (origin, tolerance) in [(Vec3::ZERO, 5e-4), (Vec3::splat(2000.0), 0.02)] {
        let instance = bench.start(Spawn::at(origin));
        for round in 0..8 {
            for seconds in STEPS {
                bench.rig.step(seconds);
            }
            for p in bench.rig.particles(instance).iter() {
                let (gap, speed) = (gap(at(p) - origin), p.vec3("velocity").length());
                assert!(
                    gap > -tolerance && speed < 410.0,
                    "{} is at {gap} with {speed} in round {round}",
                    at(p)
                );
            }
        }
    }
}

#[test]
fn nothing_leaves_a_room_or_enters_what_stands_in_it() {
    let room = [
        "'collide_box', side = 'inside', size = [8, 8, 8], rotation = [0, 0, 20], center = 'here'",
        "'collide_sphere', center = 'here + vec3f(0, -3.5, 0)'",
        "'collide_capsule', start = 'here + vec3f(-5, -2, 1)', end = 'here + vec3f(1, 0, 1)'",
        "'collide_box', center = 'here + vec3f(2, 0, 0)', size = [1, 2, 3]",
    ];
    assert_contained(&room, |p| {
        let (start, span) = (Vec3::new(-5.0, -2.0, 1.0), Vec3::new(6.0, 2.0, 0.0));
        let gaps = [
            4.0 - (Quat::from_rotation_z(-20f32.to_radians()) * p)
                .abs()
                .max_element(),
            p.distance(-3.5 * Vec3::Y) - 1.0,
            p.distance(start + span * ((p - start).dot(span) / 40.0).clamp(0.0, 1.0)) - 0.5,
            ((p - 2.0 * Vec3::X).abs() - Vec3::new(0.5, 1.0, 1.5)).max_element(),
        ];
        gaps.into_iter().fold(f32::MAX, f32::min)
    });
}

#[test]
fn nothing_leaves_a_dome_or_passes_its_thin_floor() {
    let floor = "'collide_box', center = 'here', size = [20, 0, 20]";
    for dome in [
        "'collide_sphere', side = 'inside', radius = 3, center = 'here'",
        "'collide_sdf', distance = '3 - distance(point, instance.position)'",
    ] {
        assert_contained(&[dome, floor], |p| p.y.min(3.0 - p.length()));
    }
}
