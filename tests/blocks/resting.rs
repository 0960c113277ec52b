//! Particles under gravity: how they bounce, slide and come to rest.

use emberwake::Spawn;
use emberwake::glam::Vec3;
use emberwake_testkit::{assert_near, assert_near3};

use super::{Bench, at, shot, thrown};

/// `size` counts the steps with an impact.
fn falling(colliders: &str) -> Bench {
    thrown(&format!(
        "{{ block = 'gravity', acceleration = [0, -10, 0] }}, {colliders}, 'size += f32(has_hit)'"
    ))
}

/// Fails unless the particle is at `rest` after `seconds`, and then neither moves nor has another
/// impact.
#[track_caller]
fn assert_settles(bench: &mut Bench, spawn: Spawn, seconds: f64, rest: impl Into<Vec3> + Copy) {
    for fps in [15.0, 60.0] {
        let instance = bench.start(spawn.clone());
        bench.rig.run((seconds * fps) as u32, fps);
        let settled = bench.rig.particles(instance)[0].clone();
        assert_near3(at(&settled), rest, 2e-3);
        for frame in 0..12 {
            bench.rig.step([1.0, 0.2, 2.0][frame % 3] / fps);
            let p = &bench.rig.particles(instance)[0];
            assert_near3(at(p), at(&settled), 2e-4);
            assert_near3(p.vec3("velocity"), Vec3::ZERO, 5e-3);
            assert_eq!(p.number("size"), settled.number("size"));
        }
    }
}

#[test]
fn bounces_die_away_and_the_particle_lies_exactly_on_the_plane() {
    let mut bench = falling("{ block = 'collide_plane', bounce = 'params.a' }");
    for bounce in [0.0, 0.5, 0.9] {
        assert_settles(
            &mut bench,
            shot([0.0, 0.1, 0.0], Vec3::ZERO).set("a", bounce),
            3.5,
            Vec3::ZERO,
        );
    }
    let p = &bench.run(shot([0.0, 0.1, 0.0], Vec3::ZERO).set("a", 0.5), 1.0, 240.0)[0];
    assert_eq!((at(p), p.vec3("velocity")), (Vec3::ZERO, Vec3::ZERO));
}

#[test]
fn the_height_of_a_bounce_does_not_depend_on_the_frame_rate() {
    let mut bench = falling("{ block = 'collide_plane', bounce = 'params.a' }");
    for (bounce, seconds, height) in [(0.5, 1.5, 1.25), (1.0, 6.0, 5.0)] {
        for fps in [14.0, 30.0, 50.0, 144.0] {
            let p = &bench.run(
                shot([0.0, 5.0, 0.0], Vec3::ZERO).set("a", bounce),
                seconds,
                fps,
            )[0];
            let rising = p.vec3("velocity").y - 5.0 / fps as f32;
            assert_near(at(p).y + rising * rising / 20.0, height, 0.01);
        }
    }
}

#[test]
fn friction_acts_per_second() {
    let mut bench = falling("{ block = 'collide_plane', friction = 5 }");
    for fps in [10.0, 60.0, 240.0] {
        let p = &bench.run(shot(Vec3::ZERO, [100.0, 0.0, 0.0]), 1.0, fps)[0];
        assert_near3(
            p.vec3("velocity"),
            [100.0 * (-5.0f32).exp(), 0.0, 0.0],
            1e-3,
        );
        assert_eq!((at(p).y, p.number("size") as f32), (0.0, 0.1));
    }
}

#[test]
fn a_particle_slides_down_a_slope_with_no_impact() {
    let mut bench = falling("{ block = 'collide_plane', normal = [3, 4, 0] }");
    let p = &bench.run(Spawn::default(), 2.0, 60.0)[0];
    assert_near3(p.vec3("velocity"), [9.6, -7.2, 0.0], 1e-3);
    assert_near(at(p).dot([0.6, 0.8, 0.0].into()), 0.0, 1e-5);
    assert_near(p.number("size"), 0.1, 1e-6);
}

#[test]
fn particles_rest_in_grooves_and_pits_and_on_boxes() {
    let slopes = |normals: &[&str]| {
        let planes = normals
            .iter()
            .map(|normal| format!("{{ block = 'collide_plane', normal = {normal} }}"));
        falling(&planes.collect::<Vec<_>>().join(","))
    };
    let drop = || shot([0.05, 0.5, 0.0], Vec3::ZERO);
    assert_settles(
        &mut slopes(&["[4, 1, 0]", "[-4, 1, 0]"]),
        drop(),
        3.0,
        Vec3::ZERO,
    );
    assert_settles(
        &mut slopes(&["[2, 1, 1]", "[-2, 1, 1]", "[0, 1, -2]"]),
        drop(),
        3.0,
        Vec3::ZERO,
    );
    assert_settles(
        &mut falling("{ block = 'collide_box', size = [1, 0.4, 1] }"),
        drop(),
        2.0,
        [0.05, 0.2, 0.0],
    );
    let mut tilted = falling(
        "{ block = 'collide_box', side = 'inside', size = [2, 2, 2], rotation = [0, 0, 45], \
         friction = 1 }",
    );
    assert_settles(&mut tilted, drop(), 6.0, [0.0, -(2.0f32.sqrt()), 0.0]);
}

const BOWLS: [&str; 3] = [
    "'collide_sphere', side = 'inside'",
    "'collide_capsule', side = 'inside', radius = 1, start = [0, 0, -1], end = [0, 0, 1]",
    "'collide_sdf', distance = '1 - length(point)'",
];

#[test]
fn a_particle_swings_in_a_bowl_without_sinking_and_rests_at_its_bottom() {
    for bowl in BOWLS {
        let mut bench = falling(&format!("{{ block = {bowl}, friction = 'params.a' }}"));
        let instance = bench.start(shot([0.8, -0.6, 0.0], Vec3::ZERO).set("a", 0.0));
        let mut farthest = 0.0f32;
        for _ in 0..80 {
            bench.rig.step(1.0 / 60.0);
            let p = &bench.rig.particles(instance)[0];
            assert_near(at(p).length(), 1.0, 2e-4);
            assert_near(p.number("size"), 0.1, 1e-6);
            farthest = farthest.min(at(p).x);
        }
        assert_near(farthest, -0.8, 0.01);
        assert_settles(
            &mut bench,
            shot([0.5, 0.0, 0.0], Vec3::ZERO).set("a", 5.0),
            6.0,
            -Vec3::Y,
        );
    }
}

#[test]
fn a_particle_slides_off_a_sphere_with_no_impact() {
    let mut bench = falling("{ block = 'collide_sphere' }");
    let p = &bench.run(shot(Vec3::Y, [0.1, 0.0, 0.0]), 1.5, 120.0)[0];
    assert_near(p.number("size"), 0.1, 1e-6);
    // It leaves at a height of 2/3, with the square of its speed at 20/3.
    assert_near(
        p.vec3("velocity").x,
        (20.0f64 / 3.0).sqrt() * 2.0 / 3.0,
        0.05,
    );
}
