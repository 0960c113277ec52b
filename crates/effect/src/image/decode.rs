//! From a file's bytes to upright pixels.

use std::io::Cursor;
use std::path::Path;

use image::codecs::hdr;
use image::{DynamicImage, ImageDecoder, ImageError, ImageFormat, ImageReader, Limits};

use super::color_space::ColorSpace;
use super::pixels::{Image, Meaning, Pixels};
use crate::diagnostic::Diagnostic;
use crate::files::Loader;
use crate::limits::{DECODED_BYTES, IMAGE_SIDE};
use crate::text::Text;

const LARGEST_HALF_FLOAT: f32 = 65504.0;
/// Some programs begin an HDR file with this, and the `image` crate knows only the usual one.
const OTHER_HDR_SIGNATURE: &[u8] = b"#?RGBE";

impl Image {
    /// The image file at `path` beside the effect.
    pub(crate) fn read(loader: &Loader, path: &Text, meaning: Meaning) -> Result<Self, Diagnostic> {
        let (file, mut bytes) = loader.read(path)?;
        if let Some(rest) = bytes.strip_prefix(OTHER_HDR_SIGNATURE) {
            bytes = [hdr::SIGNATURE, rest].concat();
        }
        decode(&file, &bytes, meaning).map_err(|error| {
            let fault = match error {
                ImageError::Limits(_) => format!("is over the limit of {IMAGE_SIDE} pixels a side"),
                _ => format!("is not a readable PNG, JPEG, TGA, WebP or HDR image: {error}"),
            };
            path.span.error(format!("{} {fault}", file.display()))
        })
    }
}

fn decode(file: &Path, bytes: &[u8], meaning: Meaning) -> Result<Image, ImageError> {
    // A TGA file has no signature, so only its name tells.
    let format = image::guess_format(bytes).or_else(|_| ImageFormat::from_path(file))?;
    let mut limits = Limits::default();
    limits.max_image_width = Some(IMAGE_SIDE);
    limits.max_image_height = Some(IMAGE_SIDE);
    limits.max_alloc = Some(DECODED_BYTES as u64);
    let mut reader = ImageReader::with_format(Cursor::new(bytes), format);
    reader.limits(limits);
    let mut decoder = reader.into_decoder()?;

    // As in other programs, damaged metadata does not keep an image from showing.
    let orientation = decoder.orientation().ok();
    let icc_profile = decoder.icc_profile().ok().flatten();
    let mut decoded = DynamicImage::from_decoder(decoder)?;
    if let Some(orientation) = orientation {
        decoded.apply_orientation(orientation);
    }
    let (width, height) = (decoded.width(), decoded.height());
    if width == 0 || height == 0 {
        return Err(std::io::Error::other("it has no pixels").into());
    }
    let mut pixels = pixels_of(decoded);
    if format == ImageFormat::Tga {
        fill_unused_alpha(bytes, &mut pixels);
    }
    if meaning == Meaning::Colors {
        let space = match format {
            ImageFormat::Png => ColorSpace::of_png(bytes),
            _ => icc_profile.and_then(|profile| ColorSpace::of_icc(&profile)),
        };
        if let Some(space) = space {
            space.convert_to_srgb(&mut pixels);
        }
    }
    Ok(Image {
        width,
        height,
        pixels,
    })
}

fn pixels_of(decoded: DynamicImage) -> Pixels {
    let color = decoded.color();
    match color.bytes_per_pixel() / color.channel_count() {
        1 => Pixels::Bytes(decoded.into_rgba8().as_chunks().0.to_vec()),
        2 => Pixels::Words(decoded.into_rgba16().as_chunks().0.to_vec()),
        _ => {
            let light = decoded.into_rgb32f();
            let opaque = light.pixels().map(|pixel| {
                let [red, green, blue] = pixel.0.map(|value| value.min(LARGEST_HALF_FLOAT));
                [red, green, blue, 1.0]
            });
            Pixels::Floats(opaque.collect())
        }
    }
}

/// A 32-bit TGA file may declare no bits of alpha. Many that do so have alpha all the same, so the
/// fourth byte counts as padding only if it is zero throughout.
fn fill_unused_alpha(file: &[u8], pixels: &mut Pixels) {
    const DESCRIPTOR: usize = 17;
    const ALPHA_BITS: u8 = 0x0f;
    if let Pixels::Bytes(pixels) = pixels
        && file[DESCRIPTOR] & ALPHA_BITS == 0
        && pixels.iter().all(|pixel| pixel[3] == 0)
    {
        for pixel in pixels {
            pixel[3] = u8::MAX;
        }
    }
}
