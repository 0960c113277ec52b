//! Forces, against closed forms.

use emberwake::glam::{Quat, Vec3, vec3};
use emberwake::{Spawn, Transform};
use emberwake_testkit::{assert_near, assert_near3};

use super::{Bench, at, set};

/// One particle of mass 2, which starts at `params.p` with the velocity `params.v`.
fn pushed(update: &str) -> Bench {
    let head = "[params]\np = [0, 0, 0]\nv = [0, 0, 0]\naxis = [0, 1, 0]\na = 0.0\nattached = true";
    let init = "init = ['position = params.p', 'velocity = params.v', 'mass = 2']";
    Bench::burst(head, 1, &format!("{init}\nupdate = [{update}]"))
}

fn velocity_after(bench: &mut Bench, spawn: Spawn, seconds: f64, fps: f64) -> Vec3 {
    bench.run(spawn, seconds, fps)[0].vec3("velocity")
}

#[test]
fn a_force_is_divided_by_mass() {
    let mut bench = pushed("{ block = 'force', force = [6, 0, -2] }");
    for fps in [10.0, 60.0] {
        assert_near3(
            velocity_after(&mut bench, Spawn::default(), 0.5, fps),
            [1.5, 0.0, -0.5],
            1e-5,
        );
    }
}

#[test]
fn drag_and_wind_act_per_second_and_never_overshoot() {
    for (block, air) in [
        ("'drag'", Vec3::ZERO),
        ("'wind', velocity = [0, 0, 4]", 4.0 * Vec3::Z),
    ] {
        let mut bench = pushed(&format!("{{ block = {block}, coefficient = 'params.a' }}"));
        for fps in [10.0, 60.0, 240.0] {
            let velocity = velocity_after(
                &mut bench,
                set("v", [100.0, 0.0, 0.0]).set("a", 10.0),
                1.0,
                fps,
            );
            assert_near3(
                velocity,
                air + (100.0 * Vec3::X - air) * (-5.0f32).exp(),
                1e-3,
            );
        }
        assert_near3(
            velocity_after(
                &mut bench,
                set("v", [100.0, 0.0, 0.0]).set("a", 2000.0),
                0.1,
                10.0,
            ),
            air,
            1e-6,
        );
    }
}

#[test]
fn a_speed_limit_keeps_the_heading_and_spares_the_slow() {
    let mut bench = pushed("{ block = 'speed_limit', speed = 5 }");
    assert_near3(
        velocity_after(&mut bench, set("v", [30.0, 40.0, 0.0]), 0.1, 10.0),
        [3.0, 4.0, 0.0],
        1e-5,
    );
    assert_near3(
        velocity_after(&mut bench, set("v", [1.0, 2.0, 0.0]), 0.1, 10.0),
        [1.0, 2.0, 0.0],
        0.0,
    );
}

#[test]
fn an_attractor_can_be_a_spring_or_a_planet() {
    let mut bench =
        pushed("{ block = 'attractor', strength = 32, falloff = 'params.a', softness = 0 }");
    // A spring of stiffness 32 on a mass of 2 swings at 4 radians a second.
    let swung = bench.run(set("p", [3.0, 0.0, 0.0]).set("a", -1.0), 0.75, 200.0);
    assert_near3(at(&swung[0]), [3.0 * 3.0f32.cos(), 0.0, 0.0], 0.01);
    // At a distance of 4 the acceleration is 1, so a speed of 2 makes a circle.
    let orbited = bench.run(
        set("p", [4.0, 0.0, 0.0])
            .set("v", [0.0, 2.0, 0.0])
            .set("a", 2.0),
        2.0,
        100.0,
    );
    assert_near3(
        at(&orbited[0]),
        [4.0 * 1.0f32.cos(), 4.0 * 1.0f32.sin(), 0.0],
        0.02,
    );
}

#[test]
fn a_vortex_swirls_pulls_and_lifts_around_an_axis_that_moves_with_the_instance() {
    let fields = "swirl = 8, pull = 4, lift = 2, radius = 3, follow = 'params.a', \
        attached = 'params.attached'";
    let mut bench = pushed(&format!("{{ block = 'vortex', {fields} }}"));
    let (field, place) = (vec3(-4.0, 2.0, -8.0) / 2.0, [3.0, 7.0, 0.0]);
    assert_near3(
        velocity_after(&mut bench, set("p", place), 0.01, 100.0),
        field * 0.005,
        1e-6,
    );
    let followed = velocity_after(&mut bench, set("p", place).set("a", 200.0), 0.01, 100.0);
    assert_near3(followed, field * (1.0 - (-1.0f32).exp()), 1e-5);

    let (position, rotation) = (vec3(3.0, 0.0, 0.0), Quat::from_rotation_x(1.0));
    let moved = || {
        Spawn::at(Transform {
            translation: position,
            rotation,
            scale: Vec3::ONE,
        })
    };
    assert_near3(
        velocity_after(&mut bench, moved().set("p", place), 0.01, 100.0),
        rotation * field * 0.005,
        1e-6,
    );
    assert_near3(
        velocity_after(&mut bench, moved().set("attached", false), 0.01, 100.0),
        field * 0.005,
        1e-6,
    );
}

#[test]
fn particles_settle_on_a_sphere_from_both_sides_at_any_frame_rate() {
    let mut bench =
        pushed("{ block = 'conform_to_sphere', radius = 2, speed = 3, center = [0, 1, 0] }");
    for (start, fps) in [(5.0, 15.0), (5.0, 90.0), (0.5, 30.0)] {
        let settled = bench.run(set("p", [start, 1.0, 0.0]), 2.0, fps);
        assert_near3(at(&settled[0]), [2.0, 1.0, 0.0], 1e-3);
        assert_near(settled[0].vec3("velocity").length(), 0.0, 1e-3);
    }
    // It gains 10 units a second in each second, up to its speed of 3.
    assert_near3(
        velocity_after(&mut bench, set("p", [50.0, 1.0, 0.0]), 0.2, 20.0),
        [-2.0, 0.0, 0.0],
        1e-4,
    );
    assert_near3(
        velocity_after(&mut bench, set("p", [50.0, 1.0, 0.0]), 0.5, 20.0),
        [-3.0, 0.0, 0.0],
        1e-4,
    );
}

#[test]
fn turbulence_is_the_curl_noise_at_the_scrolled_position() {
    let mut bench = Bench::burst(
        "[attributes]\nflow = [0, 0, 0]",
        50,
        "init = [{ block = 'sphere', radius = 5 }, 'flow = curl_noise((position - vec3f(0, 1, \
         0)) * 0.5)']
         update = [{ block = 'turbulence', strength = 3, frequency = 0.5, scroll = [0, 200, 0] }]",
    );
    // The field is read in the middle of the step, when it has scrolled by 1.
    for p in bench.run(Spawn::default(), 0.01, 100.0).iter() {
        assert!(p.vec3("flow").length() > 0.01);
        assert_near3(p.vec3("velocity"), 0.03 * p.vec3("flow"), 1e-5);
    }
}

#[test]
fn zero_speed_distance_mass_and_axes_give_no_nan() {
    let forces = [
        "'speed_limit', speed = 0",
        "'attractor', softness = 0, falloff = 4",
        "'attractor', softness = 0",
        "'vortex', pull = 1, axis = 'params.axis'",
        "'conform_to_sphere', radius = 0",
        "'wind', velocity = [0, 0, 0]",
        "'turbulence', frequency = 0",
        "'force', force = [0, 0, 0]",
        "'drag'",
    ];
    let update = forces
        .map(|force| format!(", {{ block = {force} }}"))
        .concat();
    let mut bench = pushed(&format!("'mass = params.a'{update}"));
    for axis in [
        Vec3::ZERO,
        Vec3::X,
        -Vec3::X,
        Vec3::Y,
        -Vec3::Y,
        Vec3::Z,
        -Vec3::Z,
    ] {
        for (mass, place) in [(1.0, Vec3::ZERO), (1.0, axis), (0.0, Vec3::ZERO)] {
            let particles = bench.run(set("axis", axis).set("p", place).set("a", mass), 0.05, 60.0);
            assert!(
                at(&particles[0]).is_finite() && particles[0].vec3("velocity").is_finite(),
                "{axis} {mass}"
            );
        }
    }
}
