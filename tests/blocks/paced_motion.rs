//! Motion at any frame rate, against closed forms.

use emberwake::Spawn;
use emberwake::glam::{DVec3, Vec3, dvec3};
use emberwake_testkit::{Rig, effect_with_files};

use super::paces::{PACES, Pace, assert_within};
use super::{Bench, at, burst, shot, thrown};

/// Where `v' = acceleration - drag * v` takes a particle from the origin.
fn dragged(velocity: DVec3, acceleration: DVec3, drag: f64, seconds: f64) -> DVec3 {
    let terminal = acceleration / drag;
    terminal * seconds + (velocity - terminal) * (1.0 - (-drag * seconds).exp()) / drag
}

#[track_caller]
fn assert_at(actual: Vec3, expected: DVec3, tolerance: f64, pace: Pace) {
    assert!(
        actual.as_dvec3().distance(expected) <= tolerance * expected.length(),
        "{pace:?}: {actual} should be {expected}"
    );
}

#[test]
fn steady_forces_follow_the_closed_form_in_any_order_from_each_birth() {
    let mut blocks = [
        "{ block = 'drag', coefficient = 9 }",
        "{ block = 'gravity', acceleration = [0, -12, 0] }",
        "'size = 0.3'",
        "{ block = 'wind', velocity = [0, 0, 3], coefficient = 4 }",
        "{ block = 'force', force = [8, 0, 0] }",
        "{ block = 'drag', coefficient = 1 }",
    ];
    for _ in 0..2 {
        blocks.reverse();
        let mut bench = Bench::new(&format!(
            "[[emitter]]\ncapacity = 8\nspawn = [{{ block = 'rate', per_second = 7 }}]\n\
             init = ['velocity = vec3f(-6, 20, 1); mass = 2']\nupdate = [{}]",
            blocks.join(", ")
        ));
        for pace in PACES {
            let instance = bench.play(Spawn::default(), 0.5, pace);
            let particles = bench.rig.particles(instance);
            assert_eq!(particles.len(), 3);
            for particle in particles.iter() {
                let age = 0.5 - f64::from(particle.id() + 1) / 7.0;
                let expected = dragged(dvec3(-6.0, 20.0, 1.0), dvec3(4.0, -12.0, 6.0), 7.0, age);
                assert_at(at(particle), expected, 1e-4, pace);
            }
        }
    }
}

#[test]
fn a_force_block_of_the_effects_own_is_as_exact_as_the_built_in_ones() {
    let blocks = "/// context: update\nfn lift() { apply_field(vec3f(0, 15, 0), 0.0); }\n\
                  /// context: update\nfn stream() { apply_field(vec3f(2, 0, 0), 5.0); }";
    let lists = "init = ['velocity.z = 9']\nupdate = [{ block = 'stream' }, \
                 { block = 'drag', coefficient = 3 }, { block = 'lift' }]";
    let text = burst("use = ['own.wgsl']", 1, lists);
    let own = effect_with_files(&text, &[("own.wgsl", blocks.as_bytes())]);
    let mut rig = Rig::default();
    let effect = rig.fx.load_keeping(&own, emberwake::Keep::Written).unwrap();
    let mut bench = Bench { rig, effect };
    for pace in PACES {
        let instance = bench.play(Spawn::default(), 0.5, pace);
        let expected = dragged(9.0 * DVec3::Z, dvec3(10.0, 15.0, 0.0), 8.0, 0.5);
        assert_at(at(&bench.rig.particles(instance)[0]), expected, 1e-4, pace);
    }
}

#[test]
fn a_spring_keeps_its_period_and_a_stiff_one_stays_bounded() {
    let mut bench =
        thrown("{ block = 'attractor', falloff = -1, strength = 'params.a', softness = 0 }");
    let pulled = |stiffness: f32| shot(2.0 * Vec3::X, Vec3::ZERO).set("a", stiffness);
    for pace in PACES {
        let instance = bench.play(pulled(144.0), 1.0, pace);
        let x = at(&bench.rig.particles(instance)[0]).x;
        assert_within(x, 2.0 * 12.0f64.cos(), 0.01, pace);
        let instance = bench.play(pulled(1e7), 0.5, pace);
        let x = at(&bench.rig.particles(instance)[0]).x;
        assert!(x.abs() <= 2.1, "{pace:?}: {x}");
    }
}

#[test]
fn a_damped_spring_follows_its_closed_form() {
    let mut bench = thrown(
        "{ block = 'attractor', falloff = -1, strength = 400, softness = 0 }, \
         { block = 'drag', coefficient = 'params.a' }",
    );
    let turn = 396.0f64.sqrt();
    let swinging = (-1.0f64).exp() * ((0.5 * turn).cos() + 2.0 / turn * (0.5 * turn).sin());
    // A drag of 104 has the rates of decay 4 and 100.
    let creeping = (-2.0f64).exp() * 100.0 / 96.0;
    for (drag, expected) in [(4.0, swinging), (104.0, creeping)] {
        for pace in PACES {
            let instance = bench.play(shot(Vec3::X, Vec3::ZERO).set("a", drag), 0.5, pace);
            let x = at(&bench.rig.particles(instance)[0]).x;
            assert_within(x, expected, 0.01, pace);
        }
    }
}

#[test]
fn an_orbit_stays_on_its_circle() {
    let mut bench = thrown("{ block = 'attractor', falloff = 2, strength = 18, softness = 0 }");
    for pace in PACES {
        let instance = bench.play(shot(2.0 * Vec3::X, 3.0 * Vec3::Y), 1.0, pace);
        let expected = 2.0 * dvec3(1.5f64.cos(), 1.5f64.sin(), 0.0);
        assert_at(at(&bench.rig.particles(instance)[0]), expected, 1e-3, pace);
    }
}

#[test]
fn a_force_that_changes_with_age_is_integrated_to_second_order() {
    let mut bench = thrown("{ block = 'force', force = 'vec3f(12 * age, 0, 0)' }");
    for pace in PACES {
        let instance = bench.play(Spawn::default(), 1.0, pace);
        assert_within(at(&bench.rig.particles(instance)[0]).x, 2.0, 1e-3, pace);
    }
}

#[test]
fn impacts_life_lost_and_the_distance_slid_do_not_depend_on_the_step() {
    let mut bench = Bench::burst(
        "",
        1,
        "init = ['position.y = 0.45; velocity.x = 4; lifetime = 100']\n\
         update = [{ block = 'gravity', acceleration = [0, -10, 0] }, \
         { block = 'collide_plane', bounce = 0.45, grip = 0.25, life_loss = 0.01 }]\n\
         [[emitter]]\nname = 'dust'\ncapacity = 32\n\
         spawn = [{ block = 'on_collision', emitter = 'p' }]",
    );
    // It arrives at 3, 1.35 and 0.6075 units a second. The next arrival is slow enough to rest.
    let flights = [0.3, 0.27, 0.1215, 1.0 - 0.6915];
    let distance =
        4.0 * (flights[0] + 0.75 * (flights[1] + 0.75 * (flights[2] + 0.75 * flights[3])));
    for pace in PACES {
        let instance = bench.play(Spawn::default(), 1.0, pace);
        assert_eq!(bench.spawned(instance, "dust"), 3, "{pace:?}");
        let ball = &bench.rig.particles(instance)[0];
        assert_within(ball.number("age"), 4.0, 1e-4, pace);
        assert_within(at(ball).x, distance, 1e-3, pace);
    }
}

#[test]
fn births_over_distance_follow_the_path_through_its_bounces() {
    let mut bench = Bench::burst(
        "",
        1,
        "init = ['velocity.z = 30.1']\n\
         update = [{ block = 'collide_box', side = 'inside', size = [2, 2, 2], bounce = 1 }]\n\
         [[emitter]]\nname = 'wake'\ncapacity = 100\ninit = [{ block = 'inherit' }]\n\
         spawn = [{ block = 'over_distance', emitter = 'p', per_unit = 4 }]",
    );
    for pace in PACES {
        let instance = bench.play(Spawn::default(), 0.5, pace);
        let wake = bench.rig.emitter(instance, "wake");
        assert_eq!(wake.len(), 60, "{pace:?}");
        for particle in wake.iter() {
            let travelled = (particle.id() + 1) as f32 / 4.0;
            let folded = 1.0 - ((travelled + 1.0) % 4.0 - 2.0).abs();
            let z = at(particle).z;
            assert!((z - folded).abs() < 2e-3, "{pace:?}: {z} for {folded}");
        }
    }
}

#[test]
fn a_slow_particle_far_from_the_origin_covers_its_distance() {
    let mut bench = thrown("");
    let start = Vec3::new(-10_000.0, 0.0, 10_000.0);
    for pace in PACES {
        let instance = bench.play(shot(start, [0.06, 0.0, -0.09]), 1.5, pace);
        let moved = at(&bench.rig.particles(instance)[0]) - start;
        assert_within(moved.x, 0.09, 0.05, pace);
        assert_within(moved.z, -0.135, 0.05, pace);
    }
}
