//! An instance's scale acts once on every primitive, in either space.

use emberwake::glam::{Vec3, vec3};
use emberwake::{EffectId, Spawn};
use emberwake_testkit::{Lens, Picture, png};

use super::{Studio, emitter, quad};

const PIXELS: u32 = 96;
const TARGET: Vec3 = vec3(1.5, 1.0, -0.5);

/// Three particles with no symmetry.
const LOPSIDED: &str = "let id = f32(particle_id); \
    position = vec3f(1.1 * id - 1.2, 0.5 * id * id - 1, 0.3 * id); \
    target_position = position + vec3f(-0.5, -1.2, 1.4); velocity = vec3f(1, 2, -0.5); \
    size = 0.7; scale = vec3f(0.8, 1.3, 1); pivot = vec3f(0.2, -0.3, 0.4); \
    angle = vec3f(10, 20, -40);";
const AXES: &str = "axis_x = vec3f(0.9, 0.4, 0.2); axis_y = vec3f(-0.3, 1, 0.1)";
const TILED: &str = "birth_tiling_size = [0.4, 0.9], scroll = [0.3, 0.7]";
const OFFSETS: &str = "source_offset = [-2, -1, 0.3], target_offset = [0.2, 0.6, 0]";

/// More init statements, and an output, for each way of placing a shape.
fn looks() -> Vec<(&'static str, String)> {
    let oriented =
        |draw: &str, fields: &str| format!("'{draw}', blocks = [{{ block = 'orient', {fields} }}]");
    vec![
        ("", "'quad'".into()),
        ("", oriented("quad", "mode = 'camera_plane'")),
        ("", oriented("quad", "mode = 'camera_position'")),
        (
            "",
            oriented("quad", "mode = 'along_velocity', stretch = 0.3"),
        ),
        (
            "",
            oriented("quad", "mode = 'fixed_axis', axis = 'velocity'"),
        ),
        (
            "",
            oriented("quad", "mode = 'fixed_normal', axis = 'target_position'"),
        ),
        ("", oriented("quad", "mode = 'look_at'")),
        ("", "'mesh', lit = false".into()),
        (
            "",
            oriented("mesh", "mode = 'along_velocity'") + ", lit = false",
        ),
        (
            "",
            oriented("quad", "mode = 'fixed_axis', axis = [1, 2, -1]"),
        ),
        ("", oriented("quad", "mode = 'fixed_normal'")),
        (
            "direction = vec3f(0.6, 0.8, 0)",
            oriented("quad", "mode = 'fixed_axis', axis = 'direction'"),
        ),
        (AXES, "'quad'".into()),
        (AXES, "'mesh', lit = false".into()),
        (AXES, "'ribbon'".into()),
        (AXES, "'trail'".into()),
        ("", "'line'".into()),
        ("", format!("'beam', {TILED}, {OFFSETS}")),
        ("", format!("'beam', mode = 'flat', {OFFSETS}")),
        ("", format!("'beam', ends = 'particle', {TILED}")),
        (
            "",
            format!("'segment_beam', segments = 3, {TILED}, {OFFSETS}"),
        ),
        ("", format!("'ribbon', {TILED}")),
        ("", format!("'trail', {TILED}")),
    ]
}

/// The same picture in every frame of reference differs only at a few edges.
#[track_caller]
fn assert_alike(drawn: &Picture, expected: &Picture, what: &str) {
    let lit = expected.lit().count();
    let pairs = drawn.pixels.iter().zip(&expected.pixels);
    let apart = pairs.filter(|(a, b)| !a.abs_diff_eq(**b, 0.05)).count();
    assert!(
        lit > 60 && apart * 40 < lit,
        "{what}: {apart} of {lit} pixels differ"
    );
}

fn flipped(picture: &Picture, is_upside_down: bool) -> Picture {
    let mut flipped = picture.clone();
    if is_upside_down {
        flipped.pixels.reverse();
    }
    for row in flipped.pixels.chunks_mut(PIXELS as usize) {
        row.reverse();
    }
    flipped
}

fn shoot(studio: &mut Studio, effect: EffectId, scale: Vec3, lens: Lens) -> Picture {
    let spawn = Spawn::default().scale(scale).target(TARGET * scale);
    let instance = studio.rig.fx.spawn(effect, spawn).unwrap();
    studio.rig.run(2, 5.0);
    studio.canvas.lens = lens;
    let picture = studio.shoot();
    studio.rig.fx.kill(instance).unwrap();
    picture
}

fn check_looks(space: &str) {
    let perspective = |eye: Vec3| Lens::perspective([PIXELS; 2], 40.0, eye, Vec3::ZERO);
    let parallel =
        |eye: Vec3| Lens::orthographic(PIXELS, 0.7 * eye.length(), eye, Vec3::ZERO, Vec3::Y);
    let eye = vec3(3.0, 4.0, 8.0);
    let mut studio = Studio::new(perspective(eye));
    let image = png(16, 16, |x, y| [16 * x as u8, 16 * y as u8, 255, 255]);
    for (init, output) in looks() {
        let output = format!("texture = 't.png', blend = 'add', draw = {output}");
        let text = emitter("e", 3, &format!("{LOPSIDED}{init}"), &output);
        let text = format!("{text}space = '{space}'");
        let effect = studio.load_with(&text, &[("t.png", &image)]);
        for lens in [&perspective as &dyn Fn(Vec3) -> Lens, &parallel] {
            let plain = shoot(&mut studio, effect, Vec3::ONE, lens(eye));
            for (scale, expected) in [
                (Vec3::splat(0.1), plain.clone()),
                (vec3(-3.0, 3.0, 3.0), flipped(&plain, false)),
                (vec3(1.0, -1.0, 1.0), flipped(&plain, true)),
                (vec3(1.0, 1.0, -1.0), flipped(&plain, false)),
                (vec3(-2.0, 2.0, -2.0), plain.clone()),
            ] {
                // The camera goes through the same transform, and stays upright.
                let drawn = shoot(&mut studio, effect, scale, lens(eye * scale));
                assert_alike(&drawn, &expected, &format!("{init} {output} at {scale}"));
            }
        }
        studio.rig.fx.unload(effect).unwrap();
    }
}

#[test]
fn a_scaled_or_mirrored_instance_looks_the_same_to_a_camera_that_goes_along_in_world_space() {
    check_looks("world");
}

#[test]
fn a_scaled_or_mirrored_instance_looks_the_same_to_a_camera_that_goes_along_in_local_space() {
    check_looks("local");
}

#[test]
fn under_an_uneven_scale_a_streak_follows_its_path_and_a_rib_its_axis() {
    let mut studio = Studio::small();
    let scale = vec3(4.0, 2.0, 1.0);
    let streak = "draw = 'quad', blocks = ['position = vec3f()', \
        { block = 'orient', mode = 'along_velocity', stretch = 0.5 }]";
    let streak = emitter("e", 1, "size = 2; velocity = vec3f(6, 0, 0)", streak);
    // Half a second's motion is 12 units in the world. A world-space particle has the scale along
    // its own axes, and a local one along the instance's.
    for (space, length, width) in [("world", 4.0 + 12.0, 8.0), ("local", 8.0 + 12.0, 4.0)] {
        let effect = studio.load(&format!("{streak}space = '{space}'"));
        let picture = studio.show(effect, Spawn::default().scale(scale));
        let expected = quad(Vec3::ZERO, Vec3::X * length / 2.0, Vec3::Y * width / 2.0);
        studio.expect(&picture, &[expected]);
    }

    let init = "position.x = 5 * f32(particle_id); size = 6; axis_x = vec3f(0, 1, 0)";
    let effect = studio.load(&(emitter("e", 2, init, "draw = 'ribbon'") + "space = 'local'"));
    let picture = studio.show(effect, Spawn::default().scale(scale));
    studio.expect(
        &picture,
        &[quad(Vec3::X * 10.0, Vec3::X * 10.0, Vec3::Y * 6.0)],
    );
}

#[test]
fn a_local_quad_stays_parallel_to_the_screen_under_an_uneven_scale() {
    let eye = vec3(60.0, 0.0, 80.0);
    let mut studio = Studio::new(Lens::orthographic(64, 64.0, eye, Vec3::ZERO, Vec3::Y));
    let output = "draw = 'quad', blocks = [{ block = 'orient' }], \
        pixel = 'color.r = 1 + dot(pixel.position, vec3f(0.6, 0, 0.8))'";
    let effect = studio.load(&(emitter("e", 1, "size = 8", output) + "space = 'local'"));
    let picture = studio.show(effect, Spawn::default().scale(vec3(5.0, 2.0, 1.0)));
    let [left, top, right, bottom] = picture.bounds().unwrap();
    assert_eq!((top, bottom), (24, 40));
    picture.assert_color(left, 32, [1.0; 3]);
    picture.assert_color(right - 1, 32, [1.0; 3]);
}

#[test]
fn a_mirrored_instance_whirls_the_other_way() {
    let mut studio = Studio::new(Lens::front(PIXELS, 8.0));
    let whirl = "update = [{ block = 'vortex', swirl = 12, axis = [0.2, 0, 1] }]";
    let effect = studio.load(&(emitter("e", 3, LOPSIDED, "draw = 'quad'") + whirl));
    let lens = studio.canvas.lens;
    let plain = shoot(&mut studio, effect, Vec3::ONE, lens);
    let mirrored = shoot(&mut studio, effect, vec3(-1.0, 1.0, 1.0), lens);
    assert_alike(&mirrored, &flipped(&plain, false), "a vortex");
}
