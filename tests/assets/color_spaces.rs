//! Images that declare a colour space.

use emberwake_effect::Pixels;
use image::codecs::{jpeg::JpegEncoder, png::PngEncoder, webp::WebPEncoder};
use image::{ExtendedColorType, ImageEncoder};
use moxcms::ColorProfile;
use png::{BitDepth, ColorType};

use super::texture::{bytes, load, load_both, png_row};

const STORED: [u8; 4] = [200, 100, 50, 77];
/// [`STORED`] as linear light: 0.784, 0.392 and 0.196, in sRGB's curve.
const FROM_LINEAR: [u8; 4] = [229, 168, 122, 77];
/// [`STORED`] as Display P3 is (0.578, 0.127, 0.032), and in sRGB (0.679, 0.108, 0.014).
const FROM_P3: [u8; 4] = [215, 93, 31, 77];

const LINEAR_GAMMA: (&[u8; 4], &[u8]) = (b"gAMA", &100_000u32.to_be_bytes());

fn tagged(chunks: &[(&[u8; 4], &[u8])]) -> Vec<u8> {
    png_row(1, (ColorType::Rgba, BitDepth::Eight), chunks, &STORED)
}

#[track_caller]
fn assert_shows(name: &str, file: &[u8], expected: &[u8], tolerance: u8) {
    let found = bytes(&load(name, file))[0];
    let is_near = |(found, expected): (&u8, &u8)| found.abs_diff(*expected) <= tolerance;
    assert!(found.iter().zip(expected).all(is_near), "{name}: {found:?}");
}

fn chromaticities(points: [u32; 8]) -> Vec<u8> {
    points.map(u32::to_be_bytes).concat()
}

#[test]
fn a_png_files_colour_chunks_apply_in_their_order_of_precedence() {
    let p3 = chromaticities([31270, 32900, 68000, 32000, 26500, 69000, 15000, 6000]);
    let srgb: (_, &[u8]) = (b"sRGB", &[0]);
    let coded_p3: (_, &[u8]) = (b"cICP", &[12, 13, 0, 1]);
    assert_shows("a.png", &tagged(&[LINEAR_GAMMA]), &FROM_LINEAR, 1);
    assert_shows("a.png", &tagged(&[(b"cHRM", &p3)]), &FROM_P3, 1);
    assert_shows("a.png", &tagged(&[LINEAR_GAMMA, srgb]), &STORED, 0);
    assert_shows(
        "a.png",
        &tagged(&[coded_p3, LINEAR_GAMMA, srgb]),
        &FROM_P3,
        1,
    );
}

fn with_profile(
    profile: &[u8],
    pixels: &[u8],
    color: ExtendedColorType,
) -> [(&'static str, Vec<u8>); 3] {
    fn encode(mut encoder: impl ImageEncoder, icc: &[u8], pixels: &[u8], color: ExtendedColorType) {
        encoder.set_icc_profile(icc.into()).unwrap();
        let width = 8 * pixels.len() as u32 / u32::from(color.bits_per_pixel());
        encoder.write_image(pixels, width, 1, color).unwrap();
    }
    let mut files = ["a.png", "a.webp", "a.jpg"].map(|name| (name, Vec::new()));
    encode(PngEncoder::new(&mut files[0].1), profile, pixels, color);
    encode(
        WebPEncoder::new_lossless(&mut files[1].1),
        profile,
        pixels,
        color,
    );
    encode(
        JpegEncoder::new_with_quality(&mut files[2].1, 100),
        profile,
        pixels,
        color,
    );
    files
}

#[test]
fn an_icc_profile_applies_in_every_format_that_has_one() {
    let p3 = ColorProfile::new_display_p3().encode().unwrap();
    for (name, file) in with_profile(&p3, &STORED[..3], ExtendedColorType::Rgb8) {
        assert_shows(name, &file, &FROM_P3[..3], 3);
    }
    let linear_grey = ColorProfile::new_gray_with_gamma(1.0).encode().unwrap();
    for (name, file) in with_profile(&linear_grey, &[100], ExtendedColorType::L8) {
        assert_shows(name, &file, &[168, 168, 168, 255], 1);
    }
}

#[test]
fn an_image_that_means_srgb_or_says_nothing_usable_keeps_its_exact_bytes() {
    let ramp: Vec<[u8; 4]> = (0..=255)
        .map(|red| [red, 255 - red, red % 3, 255])
        .collect();
    let primaries = chromaticities([31270, 32900, 64000, 33000, 30000, 60000, 15000, 6000]);
    let usual: [(_, &[u8]); 2] = [(b"gAMA", &45_455u32.to_be_bytes()), (b"cHRM", &primaries)];
    let empty: [(_, &[u8]); 2] = [(b"gAMA", &[0; 4]), (b"cHRM", &[0; 32])];
    for chunks in [usual, empty] {
        let file = png_row(
            256,
            (ColorType::Rgba, BitDepth::Eight),
            &chunks,
            ramp.as_flattened(),
        );
        assert_eq!(bytes(&load("a.png", &file)), ramp);
    }
    let rgb: Vec<u8> = ramp.iter().flat_map(|pixel| &pixel[..3]).copied().collect();
    for profile in [
        ColorProfile::new_srgb().encode().unwrap(),
        b"no profile".into(),
    ] {
        let [(name, file), ..] = with_profile(&profile, &rgb, ExtendedColorType::Rgb8);
        assert_eq!(bytes(&load(name, &file)), ramp);
    }
}

#[test]
fn sixteen_bits_are_converted_in_sixteen_bits() {
    // 100 / 65535 lies on the straight part of sRGB's curve, whose slope is 12.92.
    let kind = (ColorType::Grayscale, BitDepth::Sixteen);
    let image = load("a.png", &png_row(1, kind, &[LINEAR_GAMMA], &[0, 100]));
    let Pixels::Words(pixels) = &image.pixels else {
        panic!("it has lost its depth");
    };
    assert!(
        pixels[0][0].abs_diff(1292) <= 13 && pixels[0][3] == 65535,
        "{pixels:?}"
    );
}

#[test]
fn plain_numbers_are_never_converted() {
    let [colors, numbers] = load_both("a.png", &tagged(&[LINEAR_GAMMA])).unwrap();
    assert_ne!(bytes(&colors), [STORED]);
    assert_eq!(bytes(&numbers), [STORED]);
}

#[test]
fn a_damaged_profile_never_keeps_an_image_from_loading() {
    let whole = ColorProfile::new_display_p3().encode().unwrap();
    for index in (0..whole.len()).step_by(3) {
        let mut damaged = whole.clone();
        damaged[index] ^= 0x81;
        let [(name, file), ..] = with_profile(&damaged, &STORED[..3], ExtendedColorType::Rgb8);
        assert_eq!(bytes(&load(name, &file))[0][3], 255);
    }
}
