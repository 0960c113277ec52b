//! Blending, textures, flipbooks, fades and pixel code.

use emberwake::glam::Vec3;
use emberwake::wgpu::{Color, CompareFunction, TextureFormat};
use emberwake::{EffectId, Spawn};
use emberwake_effect::srgb_to_linear;
use emberwake_testkit::{Canvas, Lens, assert_near, jpeg, png};

use super::{Studio, emitter};

/// One quad that fills the middle half of a small view.
fn square(studio: &mut Studio, settings: &str, files: &[(&str, &[u8])]) -> EffectId {
    let init = "size = params.size; color = params.color.rgb; alpha = params.color.a; \
        tex_index = params.index";
    let params = "[params]\nsize = 32\ncolor = [1, 1, 1, 1]\nindex = 0";
    studio.load_with(
        &(emitter("e", 1, init, &format!("draw = 'quad', {settings}")) + params),
        files,
    )
}

#[test]
fn each_blend_mode_mixes_bright_colours_by_its_formula_with_any_shading() {
    let mut studio = Studio::small();
    studio.canvas.background = Color {
        r: 0.5,
        g: 1.0,
        b: 2.0,
        a: 0.5,
    };
    let white = png(1, 1, |_, _| [255; 4]);
    for (blend, expected, alpha) in [
        ("alpha", [2.375, 1.25, 1.5], 0.625),
        ("add", [2.5, 1.5, 2.0], 0.5),
        ("premultiplied", [8.375, 2.75, 1.5], 0.625),
        ("multiply", [1.375, 1.25, 1.5], 0.5),
        ("opaque", [8.0, 2.0, 0.0], 1.0),
    ] {
        for shading in ["", ", texture = 'white.png'", ", alpha_clip = 0"] {
            let effect = square(
                &mut studio,
                &format!("blend = '{blend}'{shading}"),
                &[("white.png", &white)],
            );
            let picture = studio.show(effect, Spawn::default().set("color", [8.0, 2.0, 0.0, 0.25]));
            picture.assert_color(32, 32, expected);
            assert_near(picture.at(32, 32).w, alpha, 1e-3);
            picture.assert_color(2, 2, [0.5, 1.0, 2.0]);
        }
    }
}

#[test]
fn a_texture_is_upright_decoded_from_srgb_and_filtered_in_linear_light_without_fringes() {
    let mut studio = Studio::small();
    let corners = [
        [255, 0, 0, 255],
        [0, 128, 0, 255],
        [0, 0, 255, 102],
        [0, 255, 0, 0],
    ];
    let image = png(24, 10, |x, y| corners[(x / 12 + y / 5 * 2) as usize]);
    let effect = square(&mut studio, "texture = 'a.png'", &[("a.png", &image)]);
    let picture = studio.show(effect, Spawn::default());
    picture.assert_color(20, 20, [1.0, 0.0, 0.0]);
    picture.assert_color(44, 20, [0.0, srgb_to_linear(128.0 / 255.0) as f32, 0.0]);
    picture.assert_color(20, 44, [0.0, 0.0, 0.4]);
    assert!(
        (0..64).all(|x| picture.at(x, 44).y == 0.0),
        "the colour of a transparent texel shows"
    );

    let effect = square(
        &mut studio,
        "texture = 'a.JPG'",
        &[("a.JPG", &jpeg([188; 3]))],
    );
    studio
        .show(effect, Spawn::default())
        .assert_color(32, 32, [0.5; 3]);

    let checks = png(64, 64, |x, y| {
        if (x + y) % 2 == 0 {
            [255; 4]
        } else {
            [0, 0, 0, 255]
        }
    });
    let effect = square(&mut studio, "texture = 'a.png'", &[("a.png", &checks)]);
    for size in [1.0, 5.0, 23.0] {
        studio
            .show(effect, Spawn::default().set("size", size))
            .assert_color(31, 31, [0.5; 3]);
    }
}

#[test]
fn tex_index_picks_a_frame_from_the_top_left_and_wraps_and_frames_can_blend() {
    let mut studio = Studio::small();
    let color = |frame: u32| [frame & 1, frame >> 1 & 1, frame >> 2].map(|bit| bit as f32);
    let sheet = png(15, 10, |x, y| {
        let [red, green, blue] = color(x / 5 + y / 5 * 3).map(|channel| 255 * channel as u8);
        [red, green, blue, 255]
    });
    let [stepped, blended] = [false, true].map(|blends| {
        square(
            &mut studio,
            &format!("texture = 's.png', flipbook = [3, 2], frame_blend = {blends}"),
            &[("s.png", &sheet)],
        )
    });
    for (index, frame) in [
        (0.0, 0),
        (1.9, 1),
        (2.0, 2),
        (3.0, 3),
        (5.0, 5),
        (10.0, 4),
        (-1.0, 5),
    ] {
        for (size, pixel) in [(32, 16), (32, 47), (2, 32)] {
            let picture = studio.show(
                stepped,
                Spawn::default().set("index", index).set("size", size),
            );
            picture.assert_color(pixel, pixel, color(frame));
        }
    }
    studio
        .show(blended, Spawn::default().set("index", 1.25))
        .assert_color(32, 32, [0.75, 0.25, 0.0]);
    studio
        .show(blended, Spawn::default().set("index", 5.5))
        .assert_color(32, 32, [0.5, 0.0, 0.5]);
}

#[test]
fn pictures_keep_their_texels_while_others_come_and_go_in_the_atlas() {
    let mut studio = Studio::small();
    let load = |studio: &mut Studio, number: u32, width: u32| {
        let image = png(width, 4, |_, _| [255, 0, 0, 20 * number as u8]);
        (
            square(studio, "texture = 'a.png'", &[("a.png", &image)]),
            number,
        )
    };
    let mut loaded: Vec<_> = (1..)
        .zip([4, 64, 8, 100, 1])
        .map(|(number, width)| load(&mut studio, number, width))
        .collect();
    studio.rig.fx.unload(loaded.remove(1).0).unwrap();
    // The last is too wide for the atlas.
    loaded.extend(
        (6..)
            .zip([32, 16, 300, 5000])
            .map(|(number, width)| load(&mut studio, number, width)),
    );
    for ((effect, number), size) in loaded
        .into_iter()
        .flat_map(|loaded| [(loaded, 32), (loaded, 2)])
    {
        studio
            .show(effect, Spawn::default().set("size", size))
            .assert_color(32, 32, [20.0 * number as f32 / 255.0, 0.0, 0.0]);
    }
}

#[test]
fn pixels_below_the_alpha_clip_are_left_out_and_an_opaque_sprite_is_cut_out() {
    let mut studio = Studio::small();
    let ramp = png(32, 1, |x, _| [255, 255, 255, 8 * x as u8 + 4]);
    let effect = square(
        &mut studio,
        "texture = 'a.png', alpha_clip = 0.25, blend = 'opaque'",
        &[("a.png", &ramp)],
    );
    let picture = studio.show(effect, Spawn::default());
    assert_eq!(picture.bounds(), Some([24, 16, 48, 48]));
    picture.assert_color(25, 32, [1.0; 3]);
    assert_eq!(
        studio
            .show(effect, Spawn::default().set("color", [1.0, 1.0, 1.0, 0.5]))
            .bounds(),
        Some([32, 16, 48, 48])
    );

    let disc = square(&mut studio, "sprite = 'disc', blend = 'opaque'", &[]);
    assert_near(
        studio.show(disc, Spawn::default()).lit().count() as f64,
        std::f64::consts::PI * 256.0,
        25.0,
    );
}

#[test]
fn particles_fade_in_front_of_the_scene_and_near_the_camera() {
    let lens = Lens::perspective([64, 64], 60.0, Vec3::Z * 20.0, Vec3::ZERO);
    let mut studio = Studio::new(lens);
    let wall = Some((CompareFunction::Less, lens.depth(Vec3::ZERO)));
    studio.canvas = Canvas::with(
        &mut studio.rig,
        lens,
        TextureFormat::Rgba16Float,
        1,
        wall,
        |target| target,
    );
    for blend in ["alpha", "premultiplied"] {
        let effect = square(
            &mut studio,
            &format!("soft = 4, near_fade = [2, 6], blend = '{blend}'"),
            &[],
        );
        // A smooth step is 0.156 a quarter of the way up.
        for (z, expected) in [
            (-1.0, 0.0),
            (1.0, 0.156),
            (2.0, 0.5),
            (8.0, 1.0),
            (15.0, 0.75),
            (19.0, 0.0),
        ] {
            studio
                .show(effect, Spawn::at(Vec3::Z * z))
                .assert_color(32, 32, [expected; 3]);
        }
        let instance = studio.start(effect, Spawn::at(Vec3::Z));
        studio
            .canvas
            .shoot_with(&mut studio.rig, &lens.camera())
            .assert_color(32, 32, [1.0; 3]);
        studio.rig.fx.kill(instance).unwrap();
    }
}

#[test]
fn pixel_code_reads_its_particle_and_params_and_samples_both_textures() {
    let mut studio = Studio::small();
    let text = r#"
        use = "own.wgsl"
        params = { cut = 0.5 }
        attributes = { heat = 0.0 }
        [[emitter]]
        name = "e"
        capacity = 2
        spawn = [{ block = "burst", count = 2 }]
        init = ["size = 32; position.x = 32 * f32(particle_id) - 16; heat = 3"]
        [[emitter.output]]
        draw = "quad"
        texture = "first.png"
        second_texture = "second.png"
        blocks = ["heat += 1"]
        pixel = [
          "pixel.texel = sample_texture(pixel.uv + vec2f(0, 0.5))",
          "color = vec3f(twice(heat) + f32(particle_id), 64 * age, pixel.position.y)",
          "alpha *= step(params.cut, sample_second_texture(pixel.uv).r) // erodes from the left",
        ]"#;
    let files: [(&str, &[u8]); 3] = [
        (
            "own.wgsl",
            b"fn twice(value: f32) -> f32 { return 2 * value; }",
        ),
        (
            "first.png",
            &png(32, 32, |_, y| {
                [255, 255, 255, if y < 16 { 102 } else { 255 }]
            }),
        ),
        ("second.png", &png(32, 1, |x, _| [8 * x as u8 + 4; 4])),
    ];
    let effect = studio.load_with(text, &files);
    let picture = studio.show(effect, Spawn::default().set("cut", 0.25));
    picture.assert_color(7, 24, [0.0; 3]);
    picture.assert_color(8, 24, [8.0, 1.0, 7.5]);
    picture.assert_color(40, 24, [9.0, 1.0, 7.5]);
    picture.assert_color(40, 40, [3.6, 0.4, -3.4]);
}

#[test]
fn what_pixel_code_reads_varies_smoothly_along_a_strip() {
    let mut studio = Studio::small();
    let init = "position.x = 40 * f32(particle_id) - 20; size = 8; mass = 1 + 4 * f32(particle_id)";
    let effect = studio.load(&emitter(
        "e",
        2,
        init,
        "draw = 'ribbon', pixel = 'color = vec3f(mass, strip_fraction, pixel.uv.y)'",
    ));
    studio
        .show(effect, Spawn::default())
        .assert_color(21, 32, [1.95, 0.7625, 0.7625]);
}

#[test]
fn a_picture_that_is_unloaded_before_the_submit_is_still_drawn() {
    let mut studio = Studio::small();
    let [red, green] = [[255, 0, 0, 255], [0, 255, 0, 255]].map(|color| png(4, 4, |_, _| color));
    let effect = square(&mut studio, "texture = 'a.png'", &[("a.png", &red)]);
    studio.start(effect, Spawn::default());
    studio.rig.gpu.clone().submit(|encoder| {
        studio
            .rig
            .fx
            .prepare(encoder, studio.canvas.view, &studio.canvas.lens.camera());
        studio
            .rig
            .fx
            .draw(&mut studio.canvas.pass(encoder, true), studio.canvas.view);
        studio.rig.fx.unload(effect).unwrap();
        square(&mut studio, "texture = 'b.png'", &[("b.png", &green)]);
    });
    studio
        .rig
        .gpu
        .picture(&studio.canvas.color)
        .assert_color(32, 32, [1.0, 0.0, 0.0]);
}
