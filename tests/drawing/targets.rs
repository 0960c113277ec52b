//! A colour is shown as written on every kind of target, whichever path draws it.

use emberwake::glam::Vec4;
use emberwake::wgpu::{Color, TextureFormat};
use emberwake::{FastPaths, Spawn, Target};
use emberwake_testkit::{Canvas, Picture, assert_near, png};

use super::{Studio, emitter};

/// `#3060c0` as linear light.
const BLUE: &str = "color = vec3f(0.02956, 0.11697, 0.52712)";

fn use_target(studio: &mut Studio, format: TextureFormat, adjust: fn(Target) -> Target) {
    let lens = studio.canvas.lens;
    studio.canvas = Canvas::with(&mut studio.rig, lens, format, 1, None, adjust);
}

#[track_caller]
fn assert_bytes(picture: &Picture, expected: [u8; 3]) {
    let bytes = 255.0 * picture.at(32, 32).truncate();
    assert!(
        bytes.abs_diff_eq(expected.map(f32::from).into(), 1.5),
        "{bytes}"
    );
}

/// The picture of one effect, and whether it was splatted.
fn show(studio: &mut Studio, text: &str, sums: bool) -> (Picture, bool) {
    let effect = studio.load_with(text, &[("white.png", &png(3, 3, |_, _| [255; 4]))]);
    studio.rig.fx.set_fast_paths(FastPaths {
        sums,
        ..FastPaths::default()
    });
    let picture = studio.show(effect, Spawn::default());
    let report = studio.rig.fx.view_report(studio.canvas.view).unwrap();
    (picture, report.is_summing)
}

#[test]
fn a_plain_eight_bit_target_gets_srgb_from_every_blend_mode_unless_it_holds_linear_light() {
    let mut studio = Studio::small();
    let same: fn(Target) -> Target = |target| target;
    let hosted: fn(Target) -> Target = |target| {
        target.host_color(
            "fn host_color(p: HostPixel) -> vec4f { return p.color.bgra; }",
            None,
        )
    };
    for (format, adjust, expected) in [
        (TextureFormat::Rgba8Unorm, same, [0x30, 0x60, 0xc0]),
        (TextureFormat::Bgra8Unorm, same, [0xc0, 0x60, 0x30]),
        (TextureFormat::Rgba8Unorm, hosted, [0xc0, 0x60, 0x30]),
        (
            TextureFormat::Rgba8Unorm,
            Target::linear_light,
            [8, 30, 134],
        ),
    ] {
        use_target(&mut studio, format, adjust);
        for (output, background) in [
            ("blend = 'alpha'", Color::RED),
            ("blend = 'premultiplied', texture = 'white.png'", Color::RED),
            ("blend = 'opaque'", Color::RED),
            ("blend = 'add'", Color::BLACK),
            ("blend = 'add', sorted = true", Color::BLACK),
            ("blend = 'multiply'", Color::WHITE),
        ] {
            studio.canvas.background = background;
            let output = format!("draw = 'quad', {output}");
            let text = emitter("e", 1, &format!("size = 9; {BLUE}"), &output);
            assert_bytes(&show(&mut studio, &text, true).0, expected);
        }
    }
}

#[test]
fn splatting_gives_a_plain_eight_bit_target_what_the_rasteriser_does() {
    let mut studio = Studio::small();
    use_target(&mut studio, TextureFormat::Rgba8Unorm, |target| target);
    // The first lies alone in the middle, and the rest overlap their neighbours.
    let init = format!(
        "size = 4; {BLUE}; \
         position = select(vec3f(f32(particle_id) - 30, 9, 0), vec3f(), particle_id == 0)"
    );
    for picture in ["", ", texture = 'white.png'"] {
        let text = emitter(
            "e",
            60,
            &init,
            &format!("draw = 'quad', blend = 'add'{picture}"),
        );
        let (splatted, is_summing) = show(&mut studio, &text, true);
        assert!(is_summing);
        assert_bytes(&splatted, [0x30, 0x60, 0xc0]);
        assert!(splatted.difference(&show(&mut studio, &text, false).0) < 3.0 / 255.0);
    }
}

#[test]
fn a_deep_pile_of_faint_quads_has_its_whole_light_on_both_paths() {
    let mut studio = Studio::small();
    for (count, light) in [(8000, 4e-6), (3000, 2.3e-5), (4000, 1.7e-4)] {
        for picture in ["", ", texture = 'white.png'"] {
            let init = format!("size = 2; color = {light} * vec3f(1, 0.5, 0.7)");
            let output = format!("draw = 'quad', blend = 'add'{picture}");
            for sums in [true, false] {
                let text = emitter("e", count, &init, &output);
                let (drawn, is_summing) = show(&mut studio, &text, sums);
                assert_eq!(is_summing, sums);
                let written = 4.0 * count as f32 * light * Vec4::new(1.0, 0.5, 0.7, 1.0);
                for share in (drawn.sum() / written).truncate().to_array() {
                    assert_near(share, 1.0, 0.015);
                }
            }
        }
    }
}
