//! Textures keep their texels: at any size, repeated, stretched, tapered and in the atlas.

use std::f32::consts::TAU;
use std::io::Cursor;

use emberwake::Spawn;
use emberwake::glam::{Vec3, Vec4};
use emberwake::wgpu::Color;
use emberwake_effect::srgb_to_linear;
use emberwake_testkit::{Lens, Picture, assert_near, png};
use image::{DynamicImage, ImageBuffer, ImageFormat, Rgb, Rgba};

use super::{Studio, emitter};

fn grey(byte: u8) -> [u8; 4] {
    [byte, byte, byte, 255]
}

fn light(byte: u8) -> f32 {
    srgb_to_linear(f64::from(byte) / 255.0) as f32
}

#[track_caller]
fn assert_close(drawn: f32, expected: f32, tolerance: f64) {
    assert_near(drawn, expected.into(), tolerance);
}

/// A byte that has nothing to do with those of the pixels around it.
fn speckle(x: u32, y: u32) -> u8 {
    ((x * 7919 + y * 104_729).wrapping_mul(0x9e37_79b9) >> 24) as u8
}

/// A sorted quad out of view. Beside it, other sorted quads are drawn from the atlas.
fn companion(is_there: bool) -> String {
    let text = emitter(
        "other",
        1,
        "position.x = 900",
        "draw = 'quad', sprite = 'ring'",
    );
    if is_there { text } else { String::new() }
}

fn show(studio: &mut Studio, text: &str, image: &[u8]) -> Picture {
    let effect = studio.load_with(text, &[("a.png", image)]);
    studio.show(effect, Spawn::default())
}

/// The statements that put a quad's top left corner at pixel (1, 1) of a small view.
fn placed(width: u32, height: u32) -> String {
    format!(
        "scale = vec3f({width}, {height}, 1); size = 1; \
         position = vec3f(0.5 * scale.x - 31, 31 - 0.5 * scale.y, 0)"
    )
}

#[test]
fn an_image_or_a_frame_of_any_size_is_exact_at_one_texel_to_a_pixel() {
    let mut studio = Studio::small();
    // The last has more frames than an array has layers.
    for (width, height, columns, rows) in [
        (37, 37, 1, 1),
        (50, 7, 1, 1),
        (11, 13, 3, 2),
        (5, 5, 20, 15),
    ] {
        let image = png(width * columns, height * rows, |x, y| grey(speckle(x, y)));
        let init = match width == height {
            true => format!("size = {width}; position = vec3f(1, -1, 0) * (0.5 * size - 31)"),
            false => placed(width, height),
        };
        let output = format!("draw = 'quad', texture = 'a.png', flipbook = [{columns}, {rows}]");
        let text = emitter("e", 1, &format!("{init}; tex_index = -1"), &output);
        for is_mixed in [false, true] {
            let picture = show(&mut studio, &(text.clone() + &companion(is_mixed)), &image);
            for (x, y) in (0..width).flat_map(|x| (0..height).map(move |y| (x, y))) {
                let byte = speckle(x + width * (columns - 1), y + height * (rows - 1));
                assert_close(picture.at(x + 1, y + 1).x, light(byte), 0.006);
            }
        }
    }
}

#[test]
fn the_nearest_filter_keeps_the_edges_of_texels() {
    let mut studio = Studio::small();
    let image = png(3, 3, |x, y| grey(speckle(x, y)));
    let output = "draw = 'quad', texture = 'a.png', filter = 'nearest'";
    for is_mixed in [false, true] {
        let text = emitter("e", 1, "size = 60", output) + &companion(is_mixed);
        let picture = show(&mut studio, &text, &image);
        for (x, y) in (0..60).flat_map(|x| (0..60).map(move |y| (x, y))) {
            assert_close(
                picture.at(x + 2, y + 2).x,
                light(speckle(x / 20, y / 20)),
                0.004,
            );
        }
    }
}

/// An image of frames in which the light is a whole sine wave from top to bottom.
fn waves(side: u32, [columns, rows]: [u32; 2]) -> Vec<u8> {
    png(side * columns, side * rows, |_, y| {
        let wave = 0.5 + 0.5 * (TAU * ((y % side) as f32 + 0.5) / side as f32).sin();
        [255, 255, 255, (255.0 * wave + 0.5) as u8]
    })
}

#[test]
fn a_thin_tiled_beam_is_sharp_along_its_length_and_has_no_seams_at_any_angle() {
    let mut studio = Studio::new(Lens::front(128, 128.0));
    for grid in [[1, 1], [2, 2], [17, 16]] {
        let output = format!(
            "draw = 'beam', texture = 'a.png', flipbook = {grid:?}, birth_tiling_size = [0, 50]"
        );
        let text = emitter("e", 1, "size = 3; tex_index = 3", &output);
        let effect = studio.load_with(&text, &[("a.png", &waves(24, grid))]);
        for direction in [Vec3::X, Vec3::new(0.6, 0.8, 0.0)] {
            let source = -60.0 * direction;
            let picture = studio.show(effect, Spawn::at(source).target(-source));
            assert!(picture.lit().count() > 300);
            for pixel in picture.lit() {
                let point = Vec3::new(pixel.x - 64.0, 64.0 - pixel.y, 0.0);
                let expected = 0.5 + 0.5 * (TAU * (point - source).dot(direction) / 50.0).sin();
                assert_close(picture.at(pixel.x as u32, pixel.y as u32).x, expected, 0.02);
            }
        }
    }
}

#[test]
fn a_thin_quad_keeps_its_stripes_and_averages_what_lies_across_it() {
    let mut studio = Studio::small();
    let image = png(60, 60, |x, y| {
        grey(if y % 2 == 0 && x % 10 < 5 { 255 } else { 0 })
    });
    for is_mixed in [false, true] {
        let text = emitter("e", 1, &placed(6, 60), "draw = 'quad', texture = 'a.png'");
        let picture = show(&mut studio, &(text + &companion(is_mixed)), &image);
        for y in 0..60 {
            assert_close(picture.at(3, y + 1).x, [0.5, 0.0][y as usize % 2], 0.02);
        }
    }
}

#[test]
fn a_texture_keeps_to_the_edges_of_a_tapering_strip() {
    let mut studio = Studio::small();
    let init = "position.x = 30 * f32(particle_id) - 30; size = 48 - 22 * f32(particle_id)";
    let output = "draw = 'ribbon', pixel = 'color = vec3f(abs(pixel.uv.x - 0.5), 1, 0)'";
    let effect = studio.load(&emitter("e", 3, init, output));
    let picture = studio.show(effect, Spawn::default());
    assert!(picture.lit().count() > 1500);
    for pixel in picture.lit() {
        let width = 48.0 - 22.0 * (pixel.x - 2.0) / 30.0;
        let drawn = picture.at(pixel.x as u32, pixel.y as u32).x;
        assert_close(drawn, (pixel.y - 32.0).abs() / width, 0.003);
    }
}

#[test]
fn pixel_code_has_right_derivatives_and_mip_levels_where_a_particles_values_are_added() {
    let mut studio = Studio::small();
    let image = png(32, 32, |x, y| grey(speckle(x, y)));
    let code = "let uv = pixel.uv + vec2f(mass, f32(particle_id + 1) * 0.5); \
        color = vec3f(sample_texture(uv).r, sample_second_texture(uv).r, \
         16 * (fwidth(uv.x) + abs(dpdyFine(uv.y))))";
    let output = format!(
        "draw = 'quad', texture = 'a.png', second_texture = 'a.png', \
         pixel = ['{code}', 'pixel.texel = vec4f(1)']"
    );
    let text = emitter(
        "e",
        1,
        "size = 32; mass = 0.25; position = vec3f(1, 1, 0)",
        &output,
    );
    let picture = show(&mut studio, &text, &image);
    for (x, y) in (0..32).flat_map(|x| (0..32).map(move |y| (x, y))) {
        let byte = speckle((x + 8) % 32, (y + 16) % 32);
        picture.assert_color(x + 17, y + 15, [light(byte), f32::from(byte) / 255.0, 1.0]);
    }
}

#[test]
fn pixel_code_can_read_more_values_than_the_vertex_stage_hands_over() {
    let mut studio = Studio::small();
    let names: Vec<_> = (1..=12).map(|number| format!("v{number}")).collect();
    let mut init = String::from("size = 20; position.x = 20 * f32(particle_id) - 10; ");
    let mut attributes = String::from("[attributes]\n");
    for (number, name) in (1..).zip(&names) {
        init += &format!("{name} = vec4f({number}); ");
        attributes += &format!("{name} = [0, 0, 0, 0]\n");
    }
    for draw in ["quad", "ribbon"] {
        let sum = names.join(" + ");
        let output = format!("draw = '{draw}', pixel = 'color = ({sum}).xzw'");
        let effect = studio.load(&(emitter("e", 2, &init, &output) + &attributes));
        studio
            .show(effect, Spawn::default())
            .assert_color(28, 32, [78.0; 3]);
    }
}

#[test]
fn every_texture_follows_the_flipbook_and_its_blending() {
    let mut studio = Studio::small();
    for [columns, rows] in [[3, 1], [30, 10]] {
        let alpha = |column: u32| [40, 200, 100][column as usize % 3];
        let first = png(6 * columns, 6 * rows, |x, _| [255, 255, 255, alpha(x / 6)]);
        let second = png(3 * columns, 5 * rows, |x, _| [255 - alpha(x / 3); 4]);
        let output = format!(
            "draw = 'quad', texture = 'a.png', second_texture = 'b.png', \
             flipbook = [{columns}, {rows}], frame_blend = true, pixel = [\
             'color = vec3f(pixel.texel.a, sample_texture(pixel.uv + 3).a, 0)', \
             'color.b = sample_second_texture(pixel.uv).r; pixel.texel = vec4f(1)']"
        );
        let text = emitter("e", 1, "size = 32; tex_index = 1.25", &output);
        let effect = studio.load_with(&text, &[("a.png", &first), ("b.png", &second)]);
        let picture = studio.show(effect, Spawn::default());
        for at in [16, 30, 47] {
            picture.assert_color(at, at, [175.0, 175.0, 80.0].map(|byte| byte / 255.0));
        }
    }
}

#[test]
fn sorted_quads_with_different_pictures_and_shadings_interleave_in_one_draw_call() {
    let mut studio = Studio::small();
    let red = png(13, 9, |_, _| [255, 0, 0, 128]);
    let green = png(30, 10, |_, _| [0, 255, 0, 128]);
    let init = |z: i32| format!("size = 20; position.z = {z} + 20 * f32(particle_id)");
    let blended = "draw = 'quad', texture = 'b.png', flipbook = [3, 1], frame_blend = true";
    let texts = [
        emitter("e", 2, &init(0), "draw = 'quad', texture = 'a.png'"),
        emitter("e", 2, &init(10), blended),
    ];
    for text in texts {
        let effect = studio.load_with(&text, &[("a.png", &red), ("b.png", &green)]);
        studio.start(effect, Spawn::default());
    }
    let draws = studio.rig.fx.gpu().counters().draws;
    // From the front: a half of green, a quarter of red, an eighth of green, a sixteenth of red.
    studio.shoot().assert_color(32, 32, [0.3125, 0.625, 0.0]);
    assert_eq!(studio.rig.fx.gpu().counters().draws - draws, 1);
}

#[test]
fn an_image_that_is_premultiplied_on_its_bytes_has_no_rim() {
    let mut studio = Studio::small();
    studio.canvas.background = Color::WHITE;
    let image = png(20, 1, |x, _| [13 * x as u8; 4]);
    let output = "draw = 'quad', texture = 'a.png', blend = 'premultiplied'";
    let picture = show(&mut studio, &emitter("e", 1, "size = 50", output), &image);
    for x in 0..64 {
        picture.assert_color(x, 32, [1.0; 3]);
    }
}

fn file(image: impl Into<DynamicImage>, format: ImageFormat) -> Vec<u8> {
    let mut bytes = Cursor::default();
    image.into().write_to(&mut bytes, format).unwrap();
    bytes.into_inner()
}

#[test]
fn float_images_keep_their_brightness_and_sixteen_bit_ones_their_fine_steps() {
    let mut studio = Studio::small();
    let bright = ImageBuffer::from_pixel(5, 5, Rgb([20.0f32, 3.0, 0.25]));
    // A third of the way from the first step of eight bits to the second.
    let dark = ImageBuffer::from_pixel(5, 5, Rgba([343u16, 343, 343, 65535]));
    let step = 343.0 / 65535.0 / 12.92;
    for (name, bytes, expected) in [
        (
            "a.hdr",
            file(bright, ImageFormat::Hdr),
            Vec4::new(20.0, 3.0, 0.25, 1.0),
        ),
        (
            "a.png",
            file(dark, ImageFormat::Png),
            Vec3::splat(step).extend(1.0),
        ),
    ] {
        for (shading, is_mixed) in [("", false), (", alpha_clip = 0", false), ("", true)] {
            let output = format!("draw = 'quad', texture = '{name}'{shading}");
            let text = companion(is_mixed) + &emitter("e", 1, "size = 20", &output);
            let effect = studio.load_with(&text, &[(name, &bytes)]);
            let drawn = studio.show(effect, Spawn::default()).at(32, 32);
            assert!((drawn / expected).abs_diff_eq(Vec4::ONE, 0.01), "{drawn}");
        }
    }
}

#[test]
fn a_magnified_texture_repeats_smoothly_in_pixel_code() {
    let mut studio = Studio::small();
    let image = png(3, 1, |x, _| grey([255, 0, 0][x as usize]));
    let code = "pixel.texel = sample_texture(2 * pixel.uv)";
    let output = format!("draw = 'quad', texture = 'a.png', pixel = '{code}'");
    let picture = show(&mut studio, &emitter("e", 1, "size = 60", &output), &image);
    // The middle of the second repeat's white texel is at 37.
    for x in 27..47 {
        let expected = 1.0 - (x as f32 + 0.5 - 37.0).abs() / 10.0;
        assert_close(picture.at(x, 32).x, expected, 0.01);
    }
}

#[test]
fn a_shrunken_image_of_an_odd_size_keeps_its_light() {
    let mut studio = Studio::small();
    let image = png(67, 67, |x, y| grey(255 * ((x + y) % 2) as u8));
    for is_mixed in [false, true] {
        for size in [2, 6, 20] {
            let init = format!("size = {size}");
            let text = emitter("e", 1, &init, "draw = 'quad', texture = 'a.png'");
            let picture = show(&mut studio, &(text + &companion(is_mixed)), &image);
            assert_close(picture.sum().x / (size * size) as f32, 0.5, 0.01);
            assert_close(picture.at(32, 32).x, 0.5, 0.02);
        }
    }
}
