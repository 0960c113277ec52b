//! Meshes, and the light.

use emberwake::glam::{Mat3, Mat4, Vec3, vec3};
use emberwake::wgpu::{CompareFunction, TextureFormat};
use emberwake::{Light, Spawn};
use emberwake_testkit::{Canvas, Lens};

use super::{Studio, emitter, quad};

const LIGHT: Light = Light {
    direction: vec3(2.0, 3.0, 6.0),
    color: vec3(7.0, 0.0, 7.0),
    ambient: vec3(0.0, 0.25, 1.0),
};

fn lit(normal: Vec3) -> [f32; 3] {
    (LIGHT.ambient + LIGHT.color * normal.dot(LIGHT.direction / 7.0).max(0.0)).into()
}

#[test]
fn a_mesh_is_placed_like_a_quad_and_its_faces_are_lit_by_their_normals_even_when_mirrored() {
    let mut studio = Studio::new(Lens::perspective(
        [128, 128],
        40.0,
        [5.0, 4.0, 8.0],
        Vec3::ZERO,
    ));
    studio.rig.fx.set_light(LIGHT).unwrap();
    let init = "size = 2; scale = vec3f(params.mirror, 0.5, 1.5); pivot.y = -0.5; angle.y = -20; \
        position.y = -1";
    let effect = studio
        .load(&(emitter("e", 1, init, "draw = 'mesh', mesh = 'CUBE'") + "[params]\nmirror = 1"));
    let turn = Mat3::from_rotation_y(-20f32.to_radians());
    let centre = Vec3::NEG_Y / 2.0;
    let [x, y, z] = [turn.x_axis, turn.y_axis / 2.0, turn.z_axis * 1.5];
    for mirror in [1, -1] {
        let picture = studio.show(effect, Spawn::default().set("mirror", mirror));
        studio.expect(
            &picture,
            &[
                quad(centre + x, y, z),
                quad(centre + y, z, x),
                quad(centre + z, x, y),
            ],
        );
        for face in [x, y, z] {
            studio.expect_color(&picture, centre + face, lit(face.normalize()));
        }
    }
}

#[test]
fn a_gltf_mesh_keeps_its_size_is_culled_by_it_and_shows_its_back_only_if_two_sided() {
    let mut studio = Studio::small();
    let corners: [f32; 9] = [50.0, 0.0, 0.0, 70.0, 0.0, 0.0, 50.0, 10.0, 0.0];
    let bytes: Vec<u8> = corners
        .iter()
        .flat_map(|number| number.to_le_bytes())
        .collect();
    let gltf = r#"{"asset": {"version": "2.0"}, "scene": 0, "scenes": [{"nodes": [0]}],
        "nodes": [{"mesh": 0}],
        "meshes": [{"primitives": [{"attributes": {"POSITION": 0}}]}],
        "buffers": [{"uri": "m.bin", "byteLength": 36}],
        "bufferViews": [{"buffer": 0, "byteLength": 36}],
        "accessors": [{"bufferView": 0, "componentType": 5126, "count": 3, "type": "VEC3",
            "min": [50, 0, 0], "max": [70, 10, 0]}]}"#;
    for two_sided in [false, true] {
        let output =
            format!("draw = 'mesh', mesh = 'm.gltf', lit = false, two_sided = {two_sided}");
        let text =
            emitter("e", 1, "size = 2; angle.x = params.flip", &output) + "[params]\nflip = 0";
        let effect = studio.load_with(&text, &[("m.gltf", gltf.as_bytes()), ("m.bin", &bytes)]);
        let spawn = || Spawn::at(Vec3::X * -120.0);
        let triangle =
            studio
                .canvas
                .lens
                .polygon([[-20.0, 0.0, 0.0], [20.0, 0.0, 0.0], [-20.0, 20.0, 0.0]]);
        studio.show(effect, spawn()).assert_covers(&[triangle]);
        assert_eq!(
            studio
                .show(effect, spawn().set("flip", 180))
                .bounds()
                .is_some(),
            two_sided
        );
    }
}

#[test]
fn opaque_meshes_hide_each_other_by_depth_and_a_lit_quad_is_shaded_as_a_sphere() {
    let mut studio = Studio::small();
    let depth = Some((CompareFunction::Less, 1.0));
    studio.canvas = Canvas::with(
        &mut studio.rig,
        studio.canvas.lens,
        TextureFormat::Rgba16Float,
        1,
        depth,
        |target| target,
    );
    studio.rig.fx.set_light(LIGHT).unwrap();
    let init = "size = 16; position = vec3f(-20, 0, -20 * f32(particle_id)); \
        color = vec3f(1 + f32(particle_id))";
    let ball = emitter(
        "ball",
        1,
        "size = 32; position.x = 16",
        "draw = 'quad', sprite = 'disc', lit = true",
    );
    let effect =
        studio.load(&(emitter("boxes", 2, init, "draw = 'mesh', blend = 'opaque'") + &ball));
    let picture = studio.show(effect, Spawn::default());
    studio.expect_color(&picture, [-20.0, 0.0, 0.0], lit(Vec3::Z));
    for (x, y) in [(0.5f32, 0.5f32), (8.5, 6.5), (-12.5, -5.5)] {
        let normal = vec3(x, y, (256.0 - x * x - y * y).sqrt()) / 16.0;
        studio.expect_color(&picture, [16.0 + x, y, 0.0], lit(normal));
    }
}

#[test]
fn mirrored_and_plain_meshes_in_one_draw_call_each_show_their_outside_once() {
    let mut studio = Studio::small();
    studio.rig.fx.set_light(LIGHT).unwrap();
    let init =
        "size = 12; alpha = 0.5; scale.x = 1 - 2 * f32(particle_id); position.x = 9 * scale.x";
    let effect = studio.load(&emitter("e", 2, init, "draw = 'mesh'"));
    let plain = studio.canvas.lens.view;
    for view in [plain, plain * Mat4::from_scale(vec3(-1.0, 1.0, 1.0))] {
        studio.canvas.lens.view = view;
        let picture = studio.show(effect, Spawn::default());
        for x in [-9.0, 9.0] {
            studio.expect_color(
                &picture,
                [x, 1.0, 0.0],
                lit(Vec3::Z).map(|light| 0.5 * light),
            );
        }
    }
}

#[test]
fn vertex_colours_multiply_the_particles_colour_and_alpha() {
    let mut studio = Studio::small();
    let corners = [0.0f32, 0.0, 0.0, 20.0, 0.0, 0.0, 0.0, 20.0, 0.0];
    let colors = [
        [1.0f32, 0.0, 0.0, 1.0],
        [0.0, 1.0, 0.0, 1.0],
        [0.0, 0.0, 1.0, 0.0],
    ];
    let numbers = [&corners[..], colors.as_flattened()].concat();
    let gltf = r#"{"asset": {"version": "2.0"}, "scenes": [{"nodes": [0]}], "nodes": [{"mesh": 0}],
        "meshes": [{"primitives": [{"attributes": {"POSITION": 0, "COLOR_0": 1}}]}],
        "buffers": [{"uri": "m.bin", "byteLength": 84}],
        "bufferViews": [{"buffer": 0, "byteLength": 36},
            {"buffer": 0, "byteOffset": 36, "byteLength": 48}],
        "accessors": [{"bufferView": 0, "componentType": 5126, "count": 3, "type": "VEC3",
            "min": [0, 0, 0], "max": [20, 20, 0]},
            {"bufferView": 1, "componentType": 5126, "count": 3, "type": "VEC4"}]}"#;
    let bytes: Vec<u8> = numbers.into_iter().flat_map(f32::to_le_bytes).collect();
    let output = "draw = 'mesh', mesh = 'm.gltf', lit = false";
    let text = emitter("e", 1, "size = 1; color = vec3f(2, 4, 8)", output);
    let effect = studio.load_with(&text, &[("m.gltf", gltf.as_bytes()), ("m.bin", &bytes)]);
    // At (4.5, 5.5) the corners weigh 0.5, 0.225 and 0.275.
    let expected = 0.725 * vec3(2.0 * 0.5, 4.0 * 0.225, 8.0 * 0.275);
    let picture = studio.show(effect, Spawn::default());
    studio.expect_color(&picture, [4.5, 5.5, 0.0], expected.into());
}

#[test]
fn every_copy_of_a_small_mesh_shows_its_front_however_many_are_mirrored() {
    // More cubes than one run holds. Their backs face away from the light, and would be black.
    for mirrored in ["false", "true", "particle_id % 3 == 0"] {
        let mut studio = Studio::small();
        studio
            .rig
            .fx
            .set_light(emberwake::Light {
                direction: Vec3::Z,
                color: Vec3::ONE,
                ambient: Vec3::ZERO,
            })
            .unwrap();
        let init = format!(
            "position = vec3f(vec2f(vec2u(particle_id % 10, particle_id / 10)) * 6 - 28, 0); \
             size = 4; scale.x = select(1.0, -1.0, {mirrored})"
        );
        for look in ["lit = true", "lit = false"] {
            let output = format!("draw = 'mesh', mesh = 'cube', blend = 'opaque', {look}");
            let effect = studio.load(&emitter("cubes", 97, &init, &output));
            let picture = studio.show(effect, Spawn::default());
            assert_eq!(picture.lit().count(), 97 * 16, "{mirrored}, {look}");
        }
    }
}
