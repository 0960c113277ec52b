//! Shapes, by their distributions.

use std::f64::consts::PI;

use emberwake::glam::{Quat, Vec3, Vec3Swizzles, vec3};
use emberwake::{Spawn, Transform};
use emberwake_testkit::{Sample, assert_near, assert_near3};

use super::{Bench, assert_share, at, set};

const PARAMS: &str =
    "[params]\nsurface = false\naxis = [0, 1, 0]\nturn = [0, 0, 0]\na = 1.0\nb = 1.0";

fn shape(name: &str, fields: &str) -> Bench {
    Bench::burst(
        PARAMS,
        20_000,
        &format!("init = [{{ block = '{name}', surface = 'params.surface', {fields} }}]"),
    )
}

fn toward(sample: &Sample) -> Vec3 {
    sample.vec3("direction")
}

#[test]
fn half_the_radius_holds_an_eighth_of_a_sphere() {
    let mut bench = shape("sphere", "radius = 2, center = [5, 0, 0]");
    let solid = bench.born(Spawn::default());
    assert_share(&solid, 0.125, |p| at(p).distance(5.0 * Vec3::X) < 1.0);
    let shell = bench.born(set("surface", true));
    for p in shell.iter() {
        assert_near3(at(p), 5.0 * Vec3::X + 2.0 * toward(p), 1e-5);
    }
    for axis in Vec3::AXES {
        assert_share(&shell, 0.25, |p| toward(p).dot(axis) > 0.5);
    }
}

#[test]
fn half_the_radius_holds_a_quarter_of_a_disc_which_faces_any_axis() {
    let mut bench = shape(
        "circle",
        "radius = 2, axis = 'params.axis', arc = '360 * params.a'",
    );
    for axis in [
        Vec3::X,
        -Vec3::X,
        Vec3::Y,
        -Vec3::Y,
        Vec3::Z,
        -Vec3::Z,
        vec3(1.0, -2.0, 3.0),
        Vec3::ZERO,
    ] {
        let (disc, up) = (bench.born(set("axis", axis)), axis.normalize_or(Vec3::Y));
        assert_share(&disc, 0.25, |p| at(p).length() < 1.0);
        assert_share(&disc, 1.0 / 3.0, |p| {
            toward(p).dot(up.any_orthonormal_vector()) > 0.5
        });
        assert_share(&disc, 1.0, |p| {
            at(p).dot(up).abs() < 1e-5 && toward(p).is_normalized()
        });
    }
    let quarter = bench.born(set("surface", true).set("a", 0.25));
    assert_share(&quarter, 1.0, |p| {
        (at(p).length() - 2.0).abs() < 1e-4 && at(p).x > -1e-4 && at(p).z < 1e-4
    });
    assert_share(&quarter, 0.5, |p| at(p).x > -at(p).z);
}

#[test]
fn cones_and_cylinders_are_evenly_filled() {
    let mut bench = shape(
        "cone",
        "height = 2, angle = '45 * params.a', radius = 'params.b'",
    );
    // The radius is 1 + y, so the volume below y is as (1 + y)^3 - 1, and the area as (1 + y)^2 -
    // 1.
    let solid = bench.born(Spawn::default());
    assert_share(&solid, 7.0 / 26.0, |p| at(p).y < 1.0);
    assert_share(&solid, 0.25, |p| {
        at(p).xz().length() < 0.5 * (1.0 + at(p).y)
    });
    for p in solid.iter() {
        assert_near3(toward(p), (at(p) + Vec3::Y).normalize(), 1e-4);
    }
    let side = bench.born(set("surface", true));
    assert_share(&side, 3.0 / 8.0, |p| at(p).y < 1.0);
    for p in side.iter() {
        assert_near(at(p).xz().length() - at(p).y, 1.0, 1e-4);
    }
    assert_share(&bench.born(set("b", 0.0)), 0.125, |p| at(p).y < 1.0);
    for radius in [1.0, 0.0] {
        let cylinder = bench.born(set("a", 0.0).set("b", radius));
        assert_share(&cylinder, 0.3, |p| at(p).y < 0.6);
        assert_share(&cylinder, 1.0, |p| {
            at(p).xz().length() < radius + 1e-4 && toward(p).y > 0.9999
        });
    }
}

#[test]
fn a_box_weights_its_faces_by_area() {
    let mut bench = shape(
        "box",
        "size = 'vec3f(2, 4, 6) * params.a', rotation = 'params.turn'",
    );
    let reach = vec3(1.0, 2.0, 3.0);
    let solid = bench.born(Spawn::default());
    assert_share(&solid, 0.125, |p| at(p).abs().cmplt(reach / 2.0).all());
    for p in solid.iter() {
        let depth = toward(p).abs().dot(reach) - toward(p).dot(at(p));
        assert_near(depth, (reach - at(p).abs()).min_element().into(), 1e-4);
    }
    let faces = bench.born(set("surface", true));
    for (axis, area) in Vec3::AXES.into_iter().zip([24.0, 12.0, 8.0]) {
        assert_share(&faces, area / 88.0, |p| {
            toward(p).dot(axis) > 0.99 && at(p).dot(axis) > reach.dot(axis) - 1e-4
        });
    }
    let turn =
        Quat::from_rotation_y(0.7) * Quat::from_rotation_x(-0.4) * Quat::from_rotation_z(13.0);
    let turned = bench.born(set("turn", [-0.4f32, 0.7, 13.0].map(f32::to_degrees)));
    for (p, plain) in turned.iter().zip(solid.iter()) {
        assert_near3(at(p), turn * at(plain), 1e-4);
    }
    assert_share(&bench.born(set("a", 0.0).set("surface", true)), 1.0, |p| {
        toward(p).is_normalized()
    });
}

#[test]
fn a_torus_has_more_on_its_outer_side() {
    let mut bench = shape("torus", "radius = 2, tube_radius = 1");
    let from_ring = |p: &Sample| at(p) - 2.0 * at(p).with_y(0.0).normalize();
    // By Pappus: half a disc has its centroid 4/(3π) from the diameter, and half a circle 2/π.
    let solid = bench.born(Spawn::default());
    assert_share(&solid, 0.5 + 1.0 / (3.0 * PI), |p| {
        at(p).xz().length() > 2.0
    });
    assert_share(&solid, 0.25, |p| from_ring(p).length() < 0.5);
    let skin = bench.born(set("surface", true));
    assert_share(&skin, 0.5 + 0.5 / PI, |p| at(p).xz().length() > 2.0);
    assert_share(&skin, 0.125, |p| at(p).cmpgt(Vec3::ZERO).all());
    for p in skin.iter() {
        assert_near3(toward(p), from_ring(p), 1e-4);
    }
}

#[test]
fn a_line_is_evenly_filled() {
    let mut bench = Bench::burst(
        PARAMS,
        5000,
        "init = [{ block = 'line', start = [0, 1, 0], end = 'params.axis' }]",
    );
    let line = bench.born(set("axis", [4.0, 1.0, 0.0]));
    assert_share(&line, 0.25, |p| at(p).x < 1.0);
    assert_share(&line, 1.0, |p| {
        at(p).y == 1.0 && toward(p).abs_diff_eq(Vec3::X, 1e-6)
    });
    assert_share(&bench.born(Spawn::default()), 1.0, |p| {
        at(p) == Vec3::Y && toward(p) == Vec3::Z
    });
}

#[test]
fn a_grid_is_filled_in_order_and_starts_again() {
    let init =
        "init = [{ block = 'grid', counts = [3, 2, 2], spacing = [1, 2, 4], center = [1, 1, 2] }]";
    let particles = Bench::burst("", 14, init).born(Spawn::default());
    let rows = [0.0, 4.0]
        .into_iter()
        .flat_map(|z| [0.0, 2.0].map(|y| [0.0, 1.0, 2.0].map(|x| [x, y, z])));
    assert_eq!(particles.len(), 14);
    for (p, expected) in particles.iter().zip(rows.flatten().cycle()) {
        assert_near3(at(p), expected, 1e-5);
        assert_near3(toward(p), Vec3::Y, 1e-5);
    }
}

#[test]
fn every_shape_takes_the_instances_transform_exactly_once() {
    let calls = [
        "sphere(1.0, false, vec3f(1))",
        "circle(1.0, false, vec3f(1), vec3f(1, 2, 3), 360.0)",
        "cone(20.0, 0.5, 1.0, false, vec3f(1), vec3f(1, 2, 3))",
        "box(vec3f(1), false, vec3f(1), vec3f(20))",
        "torus(1.0, 0.2, false, vec3f(1), vec3f(1, 2, 3))",
        "line(vec3f(1), vec3f(3))",
        "grid(vec3f(3), vec3f(1), vec3f(1), vec3f(20))",
    ];
    let init: String = (0..)
        .zip(calls)
        .map(|(n, call)| format!("'if particle_id % 7 == {n} {{ {call}; }}',"))
        .collect();
    let (position, rotation, scale) = (
        vec3(5.0, -3.0, 2.0),
        Quat::from_rotation_z(1.0),
        vec3(2.0, 0.5, 3.0),
    );
    for space in ["world", "local"] {
        let mut bench = Bench::burst("", 70, &format!("space = '{space}'\ninit = [{init}]"));
        let plain = bench.born(Spawn::default());
        let moved = bench.born(Spawn::at(Transform {
            translation: position,
            rotation,
            scale,
        }));
        for (p, plain) in moved.iter().zip(plain.iter()) {
            let in_world = (
                position + rotation * (scale * at(plain)),
                rotation * toward(plain),
            );
            let expected = if space == "world" {
                in_world
            } else {
                (at(plain), toward(plain))
            };
            assert_near3(at(p), expected.0, 1e-4);
            assert_near3(toward(p), expected.1, 1e-5);
        }
    }
}

#[test]
fn a_child_fills_its_own_shape_around_its_parent() {
    let child = "init = ['position = vec3f(9, 0, 0)', 'lifetime = 0.005']
        [[emitter]]
        name = 'child'
        capacity = 5000
        spawn = [{ block = 'on_death', emitter = 'p', count = 5000 }]
        init = [{ block = 'sphere', center = 'source.position' }]";
    let mut bench = Bench::burst("", 1, child);
    let instance = bench.start(Spawn::at([0.0, 2.0, 0.0]));
    bench.rig.step(0.01);
    let children = bench.rig.emitter(instance, "child");
    assert_share(&children, 1.0, |p| {
        at(p).distance(vec3(9.0, 2.0, 0.0)) < 1.0001
    });
    assert_share(&children, 0.125, |p| {
        at(p).distance(vec3(9.0, 2.0, 0.0)) < 0.5
    });
}

#[test]
fn a_velocity_spreads_evenly_around_its_direction() {
    let block = "{ block = 'velocity_from_direction', speed = 3, spread = '90 * params.a' }";
    let mut bench = Bench::burst(
        PARAMS,
        5000,
        &format!("init = ['direction = params.axis', {block}]"),
    );
    let half = bench.born(set("axis", [-2.0, 0.0, 0.0]));
    assert_share(&half, 1.0, |p| {
        p.vec3("velocity").x < 1e-5 && (p.vec3("velocity") / 3.0).is_normalized()
    });
    assert_share(&half, 0.5, |p| p.vec3("velocity").x < -1.5);
    assert_near3(
        bench.born(set("axis", [3.0, 0.0, 4.0]).set("a", 0.0))[0].vec3("velocity"),
        [1.8, 0.0, 2.4],
        1e-5,
    );
}

#[test]
fn inherited_velocity_is_the_same_in_the_world_from_either_space() {
    let (rotation, scale) = (Quat::from_rotation_y(1.0), vec3(2.0, 3.0, 4.0));
    for space in ["world", "local"] {
        let keys =
            format!("space = '{space}'\ninit = [{{ block = 'inherit_velocity', factor = 0.25 }}]");
        let mut bench = Bench::burst("", 1, &keys);
        let instance = bench.start(Spawn::at(Transform {
            translation: Vec3::ZERO,
            rotation,
            scale,
        }));
        bench
            .rig
            .fx
            .set_transform(
                instance,
                Transform {
                    translation: Vec3::X * 0.8,
                    rotation,
                    scale,
                },
            )
            .unwrap();
        bench.rig.step(0.1);
        let velocity = bench.rig.particles(instance)[0].vec3("velocity");
        let in_world = if space == "world" {
            velocity
        } else {
            rotation * (scale * velocity) + 8.0 * Vec3::X
        };
        assert_near3(in_world, [2.0, 0.0, 0.0], 1e-4);
    }
}
