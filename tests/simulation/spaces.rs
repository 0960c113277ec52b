//! World and local space.

use emberwake::glam::{Mat4, Quat, Vec3};
use emberwake::{Spawn, Transform};
use emberwake_testkit::{Rig, assert_near3};

use super::{burst_of, emitter};

pub fn lopsided() -> Transform {
    Transform {
        translation: Vec3::new(10.0, -20.0, 30.0),
        rotation: Quat::from_axis_angle(Vec3::new(0.6, 0.0, 0.8), 1.1),
        scale: Vec3::new(2.0, 3.0, 0.5),
    }
}

const INIT: &str = "init = [{ block = 'sphere' }, 'velocity = direction * 2; \
    target_position = -position; axis_x = direction']";

#[test]
fn world_space_applies_the_transform_once_at_birth() {
    let mut rig = Rig::default();
    let loaded = rig.load(&burst_of(20, INIT));
    let transform = lopsided();
    let matrix = Mat4::from_scale_rotation_translation(
        transform.scale,
        transform.rotation,
        transform.translation,
    );
    let [plain, placed] =
        [Mat4::IDENTITY, matrix].map(|at| rig.fx.spawn(loaded, Spawn::at(at).seed(1)).unwrap());
    rig.run(3, 60.0);
    rig.fx.set_position(placed, [99.0; 3]).unwrap();
    rig.run(3, 60.0);
    let (plain, placed) = (rig.particles(plain), rig.particles(placed));
    assert_eq!(placed.len(), 20);
    for (plain, placed) in plain.iter().zip(placed.iter()) {
        for point in ["position", "target_position"] {
            assert_near3(
                placed.vec3(point),
                matrix.transform_point3(plain.vec3(point)),
                1e-4,
            );
        }
        assert_near3(
            placed.vec3("velocity"),
            matrix.transform_vector3(plain.vec3("velocity")),
            1e-5,
        );
        for direction in ["direction", "axis_x"] {
            assert_near3(
                placed.vec3(direction),
                transform.rotation * plain.vec3(direction),
                1e-5,
            );
        }
    }
}

#[test]
fn local_space_stores_no_trace_of_the_transform() {
    let mut rig = Rig::default();
    let loaded = rig.load(&burst_of(20, &format!("space = 'local'\n{INIT}")));
    let [plain, placed] = [Transform::IDENTITY, lopsided()]
        .map(|at| rig.fx.spawn(loaded, Spawn::at(at).seed(1)).unwrap());
    rig.run(5, 60.0);
    assert_eq!(rig.particles(plain).len(), 20);
    assert_eq!(rig.particles(plain), rig.particles(placed));
}

#[test]
fn a_turning_instance_emits_along_its_arc() {
    let (mut rig, instance) = Rig::playing(&emitter(
        9,
        "spawn = [{ block = 'rate', per_second = 90 }]\ninit = ['position.x = 1']",
    ));
    let end = Transform {
        rotation: Quat::from_rotation_z(90_f32.to_radians()),
        scale: Vec3::splat(10.0),
        ..Transform::IDENTITY
    };
    rig.fx.set_transform(instance, end).unwrap();
    rig.step(0.1);
    let particles = rig.particles(instance);
    assert_eq!(particles.len(), 9);
    for (particle, tens) in particles.iter().zip(1..) {
        let (sin, cos) = (10.0 * tens as f32).to_radians().sin_cos();
        assert_near3(
            particle.vec3("position"),
            Vec3::new(cos, sin, 0.0) * (1 + tens) as f32,
            1e-4,
        );
    }
}

#[test]
fn flattened_and_mirrored_matrices_place_particles_as_the_matrix_does() {
    let mut rig = Rig::default();
    let loaded = rig.load(&burst_of(1, "init = ['position = vec3f(1, 2, 3)']"));
    for scale in [
        [0.0, 1.0, 2.0],
        [3.0, 0.0, 0.0],
        [0.0; 3],
        [-1.0, 1.0, 1.0],
        [1.0, 2.0, -3.0],
    ] {
        let matrix =
            Mat4::from_scale_rotation_translation(scale.into(), lopsided().rotation, Vec3::X);
        let instance = rig.fx.spawn(loaded, Spawn::at(matrix)).unwrap();
        rig.step(0.1);
        assert_near3(
            rig.particles(instance)[0].vec3("position"),
            matrix.transform_point3(Vec3::new(1.0, 2.0, 3.0)),
            1e-5,
        );
    }
}

#[test]
fn shifting_the_origin_moves_everything_and_leaves_no_streak() {
    let lines = "spawn = [{ block = 'rate', per_second = 100 }]\n\
        init = ['velocity.y = 1; target_position.z = 1']";
    let text = emitter(64, lines)
        + &emitter(64, &format!("space = 'local'\n{lines}")).replace("'e'", "'local'");
    let offset = Vec3::new(-500.0, 3.0, 8.0);
    let [still, shifted] = [Vec3::ZERO, offset].map(|offset| {
        let (mut rig, instance) = Rig::playing(&text);
        rig.run(2, 10.0);
        rig.fx.set_position(instance, [1.0, 0.0, 0.0]).unwrap();
        rig.fx.shift_origin(offset).unwrap();
        rig.run(2, 10.0);
        (rig.particles(instance), rig.emitter(instance, "local"))
    });
    assert_eq!(shifted.0.len(), 40);
    for (still, shifted) in still.0.iter().zip(shifted.0.iter()) {
        for point in ["position", "target_position"] {
            assert_near3(shifted.vec3(point), still.vec3(point) + offset, 1e-4);
        }
    }
    assert_eq!(still.1, shifted.1);
}
