//! Where quads and lines land.

use emberwake::glam::{EulerRot, Mat3, Mat4, Quat, Vec3, vec3};
use emberwake::{Spawn, Transform};
use emberwake_testkit::{Lens, assert_near};

use super::{Studio, emitter, quad};

const EYE: Vec3 = vec3(3.0, 4.0, 9.0);

fn studio() -> Studio {
    Studio::new(Lens::perspective([128, 96], 45.0, EYE, Vec3::ZERO))
}

/// The camera's right, up and back.
fn camera_axes() -> Mat3 {
    let right = Vec3::Y.cross(EYE).normalize();
    Mat3::from_cols(right, EYE.normalize().cross(right), EYE.normalize())
}

/// The unit square, placed by the formula.
fn placed(position: Vec3, axes: Mat3, angle: Vec3, extent: Vec3, pivot: Vec3) -> [Vec3; 4] {
    let rotation = Mat3::from_euler(
        EulerRot::YXZ,
        angle.y.to_radians(),
        angle.x.to_radians(),
        angle.z.to_radians(),
    );
    quad(Vec3::ZERO, Vec3::X / 2.0, Vec3::Y / 2.0)
        .map(|q| position + axes * rotation * (extent * (q - pivot)))
}

const SHAPED: &str = "position = vec3f(0.5, -0.25, 1); size = 2; scale = vec3f(1.5, 0.75, 2); \
    pivot = vec3f(0.25, -0.5, 0.3); \
    angle = vec3f(20, -35, 50);";
const SKEWED: &str =
    "axis_x = vec3f(1.2, 0.1, 0); axis_y = vec3f(0.3, 0.8, -0.2); axis_z = vec3f(0, 0.4, 0.5)";

fn shaped(position: Vec3, axes: Mat3, scale: Vec3) -> [Vec3; 4] {
    placed(
        position,
        axes,
        vec3(20.0, -35.0, 50.0),
        vec3(3.0, 1.5, 4.0) * scale,
        vec3(0.25, -0.5, 0.3),
    )
}

#[test]
fn a_quad_is_placed_by_its_size_pivot_angle_and_axes_under_the_instances_transform_once() {
    let mut studio = studio();
    let position = vec3(0.5, -0.25, 1.0);
    let skewed = Mat3::from_cols(
        vec3(1.2, 0.1, 0.0),
        vec3(0.3, 0.8, -0.2),
        vec3(0.0, 0.4, 0.5),
    );
    let translation = vec3(-1.0, 0.5, 0.0);
    let rotation = Quat::from_rotation_y(0.6);
    let scale = vec3(0.5, 1.25, 0.8);
    let matrix = Mat4::from_scale_rotation_translation(scale, rotation, translation);
    let moved = matrix.transform_point3(position);
    for (space, axes, plain, transformed) in [
        (
            "world",
            "",
            camera_axes(),
            shaped(moved, camera_axes(), scale),
        ),
        (
            "local",
            "",
            camera_axes(),
            shaped(moved, camera_axes(), scale),
        ),
        (
            "world",
            SKEWED,
            skewed,
            shaped(moved, Mat3::from_quat(rotation) * skewed, scale),
        ),
        (
            "local",
            SKEWED,
            skewed,
            shaped(position, skewed, Vec3::ONE).map(|corner| matrix.transform_point3(corner)),
        ),
    ] {
        let effect = studio.load(
            &(emitter("e", 1, &format!("{SHAPED}{axes}"), "draw = 'quad'")
                + &format!("space = '{space}'")),
        );
        let picture = studio.show(effect, Spawn::default());
        studio.expect(&picture, &[shaped(position, plain, Vec3::ONE)]);
        let picture = studio.show(
            effect,
            Spawn::at(Transform {
                translation,
                rotation,
                scale,
            }),
        );
        studio.expect(&picture, &[transformed]);
    }
}

#[test]
fn local_particles_move_with_their_instance_and_particle_scale_multiplies_their_size() {
    let mut studio = Studio::small();
    let square = |name, y, space| {
        emitter(
            name,
            1,
            &format!("size = 4; position.y = {y}"),
            "draw = 'quad'",
        ) + &format!("space = '{space}'\nparticle_scale = [3, 2, 1]\n")
    };
    let effect = studio.load(&(square("stays", 10, "world") + &square("follows", -10, "local")));
    let instance = studio.start(effect, Spawn::default());
    studio.rig.fx.teleport(instance, Vec3::X * 20.0).unwrap();
    let picture = studio.shoot();
    let (right, up) = (Vec3::X * 6.0, Vec3::Y * 4.0);
    studio.expect(
        &picture,
        &[
            quad([0.0, 10.0, 0.0], right, up),
            quad([20.0, -10.0, 0.0], right, up),
        ],
    );
}

#[test]
fn each_way_of_orienting_gives_its_axes_and_survives_vectors_that_are_zero_or_parallel() {
    let mut studio = studio();
    let position = vec3(-1.5, 0.5, 2.0);
    let (to_eye, given) = ((EYE - position).normalize(), vec3(1.0, 2.0, 2.0));
    let facing = |front: Vec3, up: Vec3| {
        (
            up.cross(front).normalize(),
            front.cross(up.cross(front).normalize()),
        )
    };
    let around = (given.cross(to_eye).normalize(), given / 3.0);
    for (fields, (right, up)) in [
        (
            "mode = 'camera_plane'",
            (camera_axes().x_axis, camera_axes().y_axis),
        ),
        (
            "mode = 'camera_position'",
            facing(to_eye, camera_axes().y_axis),
        ),
        // A speed of 3 for half a second adds 1.5 to a length of 2.
        (
            "mode = 'along_velocity', stretch = 0.5",
            (around.0, around.1 * 1.75),
        ),
        ("mode = 'fixed_axis', axis = 'params.v'", around),
        (
            "mode = 'look_at', point = 'position + params.v'",
            facing(given / 3.0, Vec3::Y),
        ),
        (
            "mode = 'fixed_normal', axis = 'params.v'",
            facing(given / 3.0, Vec3::Y),
        ),
    ] {
        let output = format!(
            "draw = 'quad', blocks = ['velocity = params.v', {{ block = 'orient', {fields} }}]"
        );
        let effect =
            studio.load(&(emitter("e", 1, "size = 2", &output) + "[params]\nv = [1, 2, 2]"));
        let picture = studio.show(effect, Spawn::at(position));
        studio.expect(&picture, &[quad(position, right, up)]);
        for vector in [
            Vec3::ZERO,
            Vec3::X,
            Vec3::NEG_X,
            Vec3::Y,
            Vec3::NEG_Y,
            Vec3::Z,
            Vec3::NEG_Z,
        ] {
            let lit = studio
                .show(effect, Spawn::at(position).set("v", vector))
                .lit()
                .count();
            assert!(
                (100..2000).contains(&lit),
                "{fields} with {vector} lights {lit} pixels"
            );
        }
        assert!(
            studio
                .show(effect, Spawn::at(position).set("v", to_eye))
                .lit()
                .count()
                < 2000
        );
    }
}

#[test]
fn an_oriented_quad_in_local_space_faces_the_camera_however_the_instance_is_turned() {
    let mut studio = studio();
    let effect = studio.load(
        &(emitter(
            "e",
            1,
            "size = 2",
            "draw = 'quad', blocks = [{ block = 'orient' }]",
        ) + "space = 'local'"),
    );
    let picture = studio.show(
        effect,
        Spawn::default().rotation(Quat::from_euler(EulerRot::XYZ, 1.0, 2.0, 0.5)),
    );
    studio.expect(
        &picture,
        &[quad(Vec3::ZERO, camera_axes().x_axis, camera_axes().y_axis)],
    );
}

#[test]
fn output_blocks_change_a_copy_and_a_size_can_pass_through_zero() {
    let mut studio = Studio::small();
    let output = "draw = 'quad', blend = 'add', blocks = ['position.x += 8', \
                  { block = 'size_over_life', \
                    curve = [[0.25, 0], [0.375, 1], [0.5, 0], [0.75, 2]] }, \
                  { block = 'color_over_life', gradient = [[0, 1, 0, 0, 1], [1, 0, 0, 1, 0.5]] }]";
    let effect = studio.load(&emitter(
        "e",
        1,
        "size = 8; lifetime = 1; color = vec3f(2)",
        output,
    ));
    studio.rig.fx.spawn(effect, Spawn::default()).unwrap();
    for (seconds, life, half) in [
        (0.25, 0.25, 0),
        (0.125, 0.375, 4),
        (0.125, 0.5, 0),
        (0.25, 0.75, 8),
    ] {
        studio.rig.step(seconds);
        let picture = studio.shoot();
        assert_eq!(
            picture.bounds(),
            (half > 0).then_some([40 - half, 32 - half, 40 + half, 32 + half])
        );
        let weight = if half > 0 {
            2.0 * (1.0 - 0.5 * life)
        } else {
            0.0
        };
        picture.assert_color(40, 32, [weight * (1.0 - life), 0.0, weight * life]);
    }
}

#[test]
fn a_line_runs_from_position_to_target_position_facing_the_camera() {
    let mut studio = studio();
    let init = "position = vec3f(-2, 1, 0); target_position = params.end; size = 0.5";
    let effect =
        studio.load(&(emitter("e", 1, init, "draw = 'line'") + "[params]\nend = [2, -1, 2]"));
    let (start, end) = (vec3(-2.0, 1.0, 0.0), vec3(2.0, -1.0, 2.0));
    let picture = studio.show(effect, Spawn::default());
    studio.expect(
        &picture,
        &[quad(
            start.midpoint(end),
            (EYE - start).cross(end - start).normalize() / 4.0,
            (end - start) / 2.0,
        )],
    );
    assert_eq!(
        studio
            .show(effect, Spawn::default().set("end", start))
            .bounds(),
        None
    );
}

#[test]
fn a_quad_smaller_than_a_pixel_keeps_its_brightness_wherever_it_falls() {
    let mut studio = Studio::small();
    let mut load = |setting| {
        studio.load(&emitter(
            "e",
            1,
            "size = 0.25; color = vec3f(8)",
            &format!("draw = 'quad', blend = 'add'{setting}"),
        ))
    };
    let (widened, exact) = (load(""), load(", min_pixels = 0"));
    for x in [0.0, 0.2, 0.5, 0.9] {
        let spawn = || Spawn::at(vec3(x, 0.5, 0.0));
        assert_near(studio.show(widened, spawn()).sum().x, 8.0 / 16.0, 1e-3);
        assert_near(
            studio.show(exact, spawn()).sum().x,
            if x == 0.5 { 8.0 } else { 0.0 },
            0.01,
        );
    }
}

#[test]
fn particles_are_culled_by_their_own_extent_and_those_that_are_not_finite_are_left_out() {
    let mut studio = Studio::small();
    let output = "draw = 'quad', blocks = [\
        'if particle_id == 1 { position.y = 1 / params.zero; }', \
        'if particle_id == 2 { size = params.zero / params.zero; }', \
        'alive = particle_id != 3']";
    let init = "position.x = -1000 + select(-40.0, 0.0, particle_id > 0); size = 20";
    let effect = studio.load(&(emitter("e", 4, init, output) + "[params]\nzero = 0"));
    // The instance and the centre of the first particle are out of view, but its edge is not.
    assert_eq!(
        studio.show(effect, Spawn::at(Vec3::X * 1000.0)).bounds(),
        Some([0, 22, 2, 42])
    );
}

#[test]
fn a_quad_that_has_come_to_rest_keeps_its_heading() {
    let mut studio = Studio::small();
    let output = "draw = 'quad', blocks = [{ block = 'orient', mode = 'along_velocity' }]";
    let text = emitter(
        "e",
        1,
        "velocity = vec3f(-80, 60, 0); size = 5; scale.y = 4",
        output,
    );
    let effect = studio.load(&(text + "update = [{ block = 'drag', coefficient = 20 }]"));
    studio.start(effect, Spawn::default());
    // By now its speed would be 100 / e^200, which no float holds.
    studio.rig.run(100, 10.0);
    let picture = studio.shoot();
    studio.expect(
        &picture,
        &[quad([-4.0, 3.0, 0.0], [1.5, 2.0, 0.0], [-8.0, 6.0, 0.0])],
    );
}
