//! The formats of images, their depths, and which way up they are.

use emberwake_effect::Pixels;
use image::codecs::{jpeg::JpegEncoder, png::PngEncoder, webp::WebPEncoder};
use image::{ExtendedColorType, ImageEncoder};
use png::{BitDepth, ColorType};

use super::texture::{bytes, load, load_both, png_row};

fn greys(pixels: &[[u8; 4]]) -> Vec<u8> {
    pixels.iter().map(|pixel| pixel[0]).collect()
}

/// Three pixels by two, which are 0, 50 and so on to 250 in reading order.
fn encode_turned(mut encoder: impl ImageEncoder, orientation: u8) {
    let entry = [0x12, 0x01, 3, 0, 1, 0, 0, 0, orientation, 0, 0, 0];
    let exif = [&b"II*\0\x08\0\0\0\x01\0"[..], &entry, &[0; 4]].concat();
    encoder.set_exif_metadata(exif).unwrap();
    let pixels = [0, 50, 100, 150, 200, 250];
    encoder
        .write_image(&pixels, 3, 2, ExtendedColorType::L8)
        .unwrap();
}

fn turned_files(orientation: u8) -> [(&'static str, Vec<u8>); 3] {
    let mut files = ["a.png", "a.jpg", "a.webp"].map(|name| (name, Vec::new()));
    encode_turned(PngEncoder::new(&mut files[0].1), orientation);
    encode_turned(
        JpegEncoder::new_with_quality(&mut files[1].1, 100),
        orientation,
    );
    encode_turned(WebPEncoder::new_lossless(&mut files[2].1), orientation);
    files
}

#[test]
fn an_image_is_turned_as_its_exif_says() {
    let shown: [(u32, [u8; 6]); 8] = [
        (3, [0, 1, 2, 3, 4, 5]),
        (3, [2, 1, 0, 5, 4, 3]),
        (3, [5, 4, 3, 2, 1, 0]),
        (3, [3, 4, 5, 0, 1, 2]),
        (2, [0, 3, 1, 4, 2, 5]),
        (2, [3, 0, 4, 1, 5, 2]),
        (2, [5, 2, 4, 1, 3, 0]),
        (2, [2, 5, 1, 4, 0, 3]),
    ];
    for (orientation, (width, order)) in (1..).zip(shown) {
        for (name, file) in turned_files(orientation) {
            for image in load_both(name, &file).unwrap() {
                let nearest = |grey: u8| (f32::from(grey) / 50.0).round() as u8;
                let found: Vec<u8> = greys(&bytes(&image)).into_iter().map(nearest).collect();
                assert_eq!(
                    (image.width, &found[..]),
                    (width, &order[..]),
                    "{name} {orientation}"
                );
            }
        }
    }
}

#[test]
fn palettes_greys_and_colour_keys_become_rgba() {
    let chunks: [(_, &[u8]); 2] = [(b"PLTE", &[1, 2, 3, 4, 5, 6]), (b"tRNS", &[9])];
    let indexed = png_row(
        2,
        (ColorType::Indexed, BitDepth::One),
        &chunks,
        &[0b1000_0000],
    );
    assert_eq!(
        bytes(&load("a.png", &indexed)),
        [[4, 5, 6, 255], [1, 2, 3, 9]]
    );
    let key: [(_, &[u8]); 1] = [(b"tRNS", &[0, 2])];
    let grey = png_row(
        2,
        (ColorType::Grayscale, BitDepth::Two),
        &key,
        &[0b0110_0000],
    );
    assert_eq!(
        bytes(&load("a.png", &grey)),
        [[85, 85, 85, 255], [170, 170, 170, 0]]
    );
}

#[test]
fn sixteen_bits_are_kept() {
    let file = png_row(
        1,
        (ColorType::GrayscaleAlpha, BitDepth::Sixteen),
        &[],
        &[1, 2, 0, 3],
    );
    assert!(load("a.png", &file).pixels == Pixels::Words(vec![[258, 258, 258, 3]]));
}

/// Two pixels by two.
fn tga(kind: u8, bits: u8, descriptor: u8, pixels: &[u8]) -> Vec<u8> {
    let header = [
        0, 0, kind, 0, 0, 0, 0, 0, 0, 0, 0, 0, 2, 0, 2, 0, bits, descriptor,
    ];
    [&header, pixels].concat()
}

#[test]
fn a_tga_file_starts_from_any_corner() {
    const GREY: u8 = 3;
    for (descriptor, shown) in [
        (0x00, [3, 4, 1, 2]),
        (0x10, [4, 3, 2, 1]),
        (0x20, [1, 2, 3, 4]),
        (0x30, [2, 1, 4, 3]),
    ] {
        let image = load("A.TGA", &tga(GREY, 8, descriptor, &[1, 2, 3, 4]));
        assert_eq!(greys(&bytes(&image)), shown);
    }
}

#[test]
fn a_tga_files_fourth_byte_is_alpha_unless_it_is_plainly_padding() {
    const RUNS_OF_COLOR: u8 = 10;
    for (alpha_bits, stored, alpha) in [(8, 0, 0), (8, 7, 7), (0, 7, 7), (0, 0, 255)] {
        let file = tga(RUNS_OF_COLOR, 32, alpha_bits, &[0x83, 1, 2, 3, stored]);
        assert_eq!(bytes(&load("a.tga", &file)), [[3, 2, 1, alpha]; 4]);
    }
}

/// Two pixels, each three fractions of 256 and a power of two above 128.
fn hdr(signature: &str) -> Vec<u8> {
    let header = format!("#?{signature}\nFORMAT=32-bit_rle_rgbe\n\n-Y 1 +X 2\n");
    [header.as_bytes(), &[128, 64, 0, 132, 255, 0, 0, 255]].concat()
}

#[test]
fn an_hdr_file_keeps_its_light_as_far_as_a_half_float_goes() {
    for signature in ["RADIANCE", "RGBE"] {
        let light = vec![[8.0, 4.0, 0.0, 1.0], [65504.0, 0.0, 0.0, 1.0]];
        assert!(load("a.hdr", &hdr(signature)).pixels == Pixels::Floats(light));
    }
}

#[test]
fn the_contents_tell_the_format_and_the_limit_holds_for_each() {
    let [.., (_, webp)] = turned_files(1);
    assert_eq!(load("really_webp.png", &webp).width, 3);
    let mut wide = tga(3, 8, 0, &[]);
    wide[13] = 0x20;
    let tall = b"#?RADIANCE\n\n-Y 8193 +X 1\n";
    for (name, file, reason) in [
        ("a.tga", &wide[..], "limit of 8192 pixels"),
        ("a.hdr", tall, "limit of 8192 pixels"),
        ("a.exr", b"v/1\x01\x02\0\0\0", "PNG, JPEG, TGA, WebP or HDR"),
    ] {
        let error = load_both(name, file).unwrap_err();
        assert!(error.contains(reason), "{error}");
    }
}

#[test]
fn a_damaged_image_is_an_error_or_has_all_its_pixels() {
    let mut files = turned_files(6).to_vec();
    files.push(("a.tga", tga(10, 32, 8, &[0x83, 1, 2, 3, 4])));
    files.push(("a.hdr", hdr("RADIANCE")));
    for (name, whole) in files {
        for index in 0..whole.len() {
            let mut damaged = [whole[..index].to_vec(), whole.clone(), whole.clone()];
            damaged[1][index] = 0;
            damaged[2][index] ^= 0x81;
            for file in damaged {
                if let Ok([image, _]) = load_both(name, &file) {
                    assert!(image.pixel(image.width - 1, image.height - 1).is_finite());
                }
            }
        }
    }
}
