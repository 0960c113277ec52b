//! Piles of smooth sprites are drawn at half size, and still give the picture of the plain path.

use emberwake::glam::{UVec2, Vec3};
use emberwake::wgpu::{CompareFunction, TextureFormat};
use emberwake::{Camera, FastPaths, Spawn, Target};
use emberwake_testkit::{Canvas, Lens, Picture};

use super::{Studio, emitter};

const HDR: TextureFormat = TextureFormat::Rgba16Float;
const FAR: Option<(CompareFunction, f32)> = Some((CompareFunction::Less, 1.0));

/// About eight layers of sprites of 130 pixels, turned every way, in colours whose order shows.
const PILE: &str = "position = random_vector(vec3f(-7, -5, -3), vec3f(7, 5, 3)); size = 8; \
    angle.z = random(0, 360); tex_index = random(0, 4); \
    color = random_vector(vec3f(), vec3f(1)); alpha = 0.25";

fn lens() -> Lens {
    Lens::perspective([321, 240], 40.0, Vec3::Z * 20.0, Vec3::ZERO)
}

fn pile(name: &str, output: &str) -> String {
    emitter(name, 40, PILE, &format!("draw = 'quad', {output}"))
}

fn play(studio: &mut Studio, text: &str) {
    let effect = studio.load(text);
    studio.start(effect, Spawn::default().seed(3));
}

/// What `shoot` gives with the short cut, and without.
fn both(studio: &mut Studio, shoot: impl Fn(&mut Studio) -> Picture) -> [Picture; 2] {
    [true, false].map(|half_size| {
        studio.rig.fx.set_fast_paths(FastPaths {
            half_size,
            ..FastPaths::NONE
        });
        shoot(studio)
    })
}

/// The part of the pixels that the short cut changed at all.
fn changed([fast, plain]: &[Picture; 2]) -> f32 {
    let pairs = fast.pixels.iter().zip(&plain.pixels);
    pairs.filter(|(a, b)| a != b).count() as f32 / fast.pixels.len() as f32
}

/// Fails unless the short cut drew a fifth of the picture, with a mean error there of under one
/// step of sRGB, and no pixel is far off, as one on a halo or a seam would be.
#[track_caller]
fn assert_alike(pictures: &[Picture; 2], case: &str) {
    let [fast, plain] = pictures.each_ref().map(Picture::to_image);
    let steps = fast.iter().zip(plain.iter()).map(|(a, b)| a.abs_diff(*b));
    let changed = changed(pictures);
    let mean = steps.map(f32::from).sum::<f32>() / (changed * fast.len() as f32);
    let worst = pictures[0].difference(&pictures[1]);
    assert!(
        changed > 0.2 && mean < 1.0 && worst < 0.04,
        "{case}: {changed} of the pixels differ, by {mean} steps and at most {worst}"
    );
}

#[test]
fn piles_look_the_same_in_every_material_and_in_several_layers() {
    let smaller = PILE.replace("size = 8", "size = 4");
    for text in [
        emitter("a", 300, &smaller, "draw = 'quad', sprite = 'glow'"),
        pile("a", "sprite = 'glow', blend = 'add'") + &pile("b", "sprite = 'smoke', blend = 'add'"),
        pile("a", "sprite = 'smoke', frame_blend = true, lit = true"),
        pile("a", "sprite = 'smoke'") + &pile("b", "sprite = 'glow'"),
        pile("a", "sprite = 'glow', blend = 'add'") + &pile("b", "sprite = 'smoke', layer = 1"),
    ] {
        let mut studio = Studio::new(lens());
        play(&mut studio, &text);
        assert_alike(&both(&mut studio, Studio::shoot), &text);
    }
}

#[test]
fn piles_look_the_same_on_a_games_targets_and_in_a_viewport() {
    let fog = "fn host_color(pixel: HostPixel) -> vec4f {
        return pixel.color * vec4f(pixel.screen / 350.0, 20.0 / pixel.depth, 1.0);
    }";
    let mut studio = Studio::new(lens());
    let text =
        pile("a", "sprite = 'smoke', soft = 2") + &pile("b", "sprite = 'glow', blend = 'add'");
    play(&mut studio, &text.replace("alpha = 0.25", "alpha = 0.2"));
    let large = Lens {
        size: UVec2::new(360, 300),
        ..lens()
    };
    // The wall cuts through the piles.
    let wall = Some((CompareFunction::Less, lens().depth(Vec3::ZERO)));
    for (format, samples) in [(HDR, 4), (TextureFormat::Rgba8UnormSrgb, 1)] {
        let hosted = |target: Target| target.host_color(fog, None);
        studio.canvas = Canvas::with(&mut studio.rig, large, format, samples, wall, hosted);
        let depth = studio.canvas.depth.clone().unwrap().0;
        let shoot_with = |camera: Camera<'_>, studio: &mut Studio| {
            both(studio, |it| it.canvas.shoot_with(&mut it.rig, &camera))
        };
        let camera = lens().camera().viewport([31, 45]);
        let pictures = shoot_with(camera.scene_depth(&depth), &mut studio);
        assert_alike(&pictures, &format!("{format:?}"));
        // Without the scene's depth, nothing tells where its edges are.
        assert_eq!(changed(&shoot_with(camera, &mut studio)), 0.0);
    }
}

#[test]
fn a_sharp_sprite_inside_a_pile_keeps_its_edges_and_its_place_in_the_order() {
    let mut studio = Studio::new(lens());
    let dots = "position = random_vector(vec3f(-4, -3, -3), vec3f(4, 3, 3)); size = 0.3; \
        color = vec3f(3, 0, 3)";
    let text = pile("a", "sprite = 'smoke'") + &emitter("dots", 6, dots, "draw = 'quad'");
    play(&mut studio, &text);
    assert_alike(&both(&mut studio, Studio::shoot), "dots");
}

/// Poles of under two pixels that stand through the piles, and a slope that cuts them.
fn scenery() -> String {
    let poles = "position = vec3f(f32(particle_id) * 5.3 - 2, 0, f32(particle_id) * 4 - 1); \
        scale = vec3f(0.1, 9, 1); angle.z = 7; color = vec3f(0, 0.1, 0)";
    let slope = "position.y = -4; scale = vec3f(40, 9, 1); axis_y = vec3f(0, 0.6, -0.8); \
        color = vec3f(0.1)";
    let opaque = "draw = 'quad', blend = 'opaque'";
    emitter("poles", 2, poles, opaque) + &emitter("slope", 1, slope, opaque)
}

#[test]
fn there_is_no_halo_around_the_scene_or_around_opaque_particles() {
    for (samples, soft) in [(1, ""), (4, ", soft = 1")] {
        let mut studio = Studio::new(lens());
        studio.canvas = Canvas::with(&mut studio.rig, lens(), HDR, samples, FAR, |it| it);
        let smoke = pile("smoke", &format!("sprite = 'smoke'{soft}"));
        play(&mut studio, &(smoke + &scenery()));
        // The poles are either the host's scene, or particles that are drawn with the smoke.
        for scene in [&["poles", "slope"][..], &["slope"]] {
            let pictures = both(&mut studio, |Studio { rig, canvas }| {
                let depth = canvas.depth.clone().unwrap().0;
                for is_scene in [true, false] {
                    for name in ["poles", "slope", "smoke"] {
                        rig.fx.set_hidden(name, scene.contains(&name) != is_scene);
                    }
                    rig.gpu.submit(|encoder| {
                        let camera = lens().camera().scene_depth(&depth);
                        rig.fx.prepare(encoder, canvas.view, &camera);
                        rig.fx
                            .draw(&mut canvas.pass(encoder, is_scene), canvas.view);
                    });
                }
                rig.gpu.picture(&canvas.color)
            });
            assert_alike(&pictures, &format!("{samples} samples, {scene:?}"));
        }
    }
}

#[test]
fn what_would_lose_detail_or_gain_nothing_is_drawn_as_usual() {
    let small = PILE.replace("size = 8", "size = 1");
    for text in [
        pile("a", "sprite = 'lightning'"),
        pile("a", "sprite = 'solid', blend = 'add'"),
        pile("a", "sprite = 'glow', alpha_clip = 0.05"),
        emitter("a", 3000, &small, "draw = 'quad', sprite = 'smoke'"),
        emitter("a", 2, "size = 12", "draw = 'quad', sprite = 'glow'"),
    ] {
        let mut studio = Studio::new(lens());
        play(&mut studio, &text);
        let pictures = both(&mut studio, Studio::shoot);
        assert!(pictures[0].lit().count() > 10_000);
        assert_eq!(changed(&pictures), 0.0, "{text}");
    }
}

#[test]
fn a_pile_that_would_be_cut_into_too_many_pieces_is_drawn_as_usual() {
    // A dot in every third tile of 16 pixels leaves each sprite 22 pieces in each of 64 rows.
    let dots = "let at = vec2u(particle_id % 22, particle_id / 22); \
        position = vec3f(vec2f(at) * vec2f(48, 16) - 504, 1)";
    for (sprites, is_cut) in [(4, true), (20, false)] {
        let mut studio = Studio::new(Lens::front(1024, 1024.0));
        let glows = "size = 1024; alpha = 0.2";
        let text = emitter("glows", sprites, glows, "draw = 'quad', sprite = 'glow'")
            + &emitter("dots", 22 * 64, dots, "draw = 'quad'");
        play(&mut studio, &text);
        let pictures = both(&mut studio, Studio::shoot);
        assert!(pictures[0].difference(&pictures[1]) < 0.01);
        assert_eq!(changed(&pictures) > 0.0, is_cut);
    }
}

#[test]
fn hundreds_of_sprites_that_fill_the_view_all_show() {
    let mut studio = Studio::new(Lens::front(1024, 1024.0));
    let glows = "size = 1200; alpha = 1.0 / 512.0";
    play(
        &mut studio,
        &emitter(
            "a",
            256,
            glows,
            "draw = 'quad', sprite = 'glow', blend = 'add'",
        ),
    );
    // The sprite is 1 in its middle.
    emberwake_testkit::assert_near(studio.shoot().at(512, 512).x, 0.5, 0.01);
}
