//! From an image's pixels to the finest level of its picture.
//!
//! Colours are multiplied by their alpha, in linear light, before anything is filtered, so
//! transparent texels leave no fringe.

use emberwake_effect::{Image, Pixels, srgb_to_linear};
use glam::{UVec2, Vec4};

use super::level::{Format, Level, linear};

/// What an image's pixels mean.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Encoding {
    /// Colour and alpha.
    Straight,
    /// Colour that was multiplied by its alpha as it is stored, as paint programs do it.
    Premultiplied,
    /// Colour. Its alpha is ignored.
    Opaque,
    /// Four numbers.
    Numbers,
}

fn light(curved: f32) -> f32 {
    srgb_to_linear(curved.into()) as f32
}

/// The light of one channel that was multiplied by `alpha` while it was sRGB.
fn premultiplied_light(curved: f32, alpha: f32) -> f32 {
    if curved < alpha {
        light(curved / alpha) * alpha
    } else {
        // A channel above its alpha adds light of its own.
        light(curved).max(alpha)
    }
}

fn texel(image: &Image, UVec2 { x, y }: UVec2, encoding: Encoding) -> Vec4 {
    let stored = image.pixel(x, y);
    let (color, alpha) = (stored.truncate(), stored.w);
    let straight = || match &image.pixels {
        Pixels::Bytes(_) => color.map(|curved| linear((255.0 * curved + 0.5) as u8)),
        _ => color.map(light),
    };
    match (encoding, &image.pixels) {
        (Encoding::Opaque, Pixels::Floats(_)) => color.extend(1.0),
        // Floats are linear and premultiplied already.
        (Encoding::Numbers, _) | (_, Pixels::Floats(_)) => stored,
        (Encoding::Straight, _) => straight().extend(1.0) * alpha,
        (Encoding::Opaque, _) => straight().extend(1.0),
        (Encoding::Premultiplied, _) => {
            let color = color.map(|curved| premultiplied_light(curved, alpha));
            color.extend(alpha)
        }
    }
}

/// The frames of an image that has the columns and rows of `grid`.
pub(super) fn finest_level(image: &Image, grid: UVec2, encoding: Encoding) -> Level {
    let format = match (&image.pixels, encoding) {
        (Pixels::Bytes(_), Encoding::Numbers) => Format::Bytes,
        (Pixels::Bytes(_), _) => Format::Srgb,
        (Pixels::Words(_) | Pixels::Floats(_), _) => Format::Halves,
    };
    let whole = UVec2::new(image.width, image.height);
    let size = (whole / grid).max(UVec2::ONE);
    Level::from_fn(format, size, grid.element_product(), |frame, at| {
        let corner = UVec2::new(frame % grid.x, frame / grid.x) * whole / grid;
        texel(image, corner + at, encoding)
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    fn finest(row: &[[u8; 4]], columns: u32, encoding: Encoding) -> Level {
        let image = Image {
            width: row.len() as u32,
            height: 1,
            pixels: Pixels::Bytes(row.to_vec()),
        };
        finest_level(&image, UVec2::new(columns, 1), encoding)
    }

    const RED_AND_CLEAR_GREEN: [[u8; 4]; 2] = [[255, 0, 0, 255], [0, 255, 0, 0]];

    #[test]
    fn colours_are_averaged_in_linear_light_and_clear_texels_leave_no_fringe() {
        let level = finest(&RED_AND_CLEAR_GREEN, 1, Encoding::Straight);
        // Half of full light is 188 in sRGB.
        assert_eq!(level.halved().bytes, [188, 0, 0, 128]);
    }

    #[test]
    fn numbers_are_averaged_as_they_are() {
        let level = finest(&RED_AND_CLEAR_GREEN, 1, Encoding::Numbers);
        assert_eq!(level.halved().bytes, [128, 128, 0, 128]);
    }

    #[test]
    fn a_premultiplied_white_is_as_bright_as_its_alpha_and_a_glow_keeps_its_light() {
        let level = finest(&[[128; 4], [90, 0, 0, 0]], 1, Encoding::Premultiplied);
        assert_eq!(level.bytes, [188, 188, 188, 128, 90, 0, 0, 0]);
    }

    #[test]
    fn an_image_with_fewer_pixels_than_frames_repeats_them() {
        let level = finest(&[[1; 4], [2; 4]], 4, Encoding::Numbers);
        assert_eq!(level.bytes, [[1; 4], [1; 4], [2; 4], [2; 4]].concat());
    }
}
