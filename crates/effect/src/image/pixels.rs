//! An image in memory.

use std::fmt;
use std::hash::{Hash, Hasher};
use std::mem::discriminant;

use glam::Vec4;

/// A decoded image, the right way up.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Image {
    /// Pixels in a row; 1 or more.
    pub width: u32,
    /// Rows; 1 or more.
    pub height: u32,
    /// Row by row from the top.
    pub pixels: Pixels,
}

/// Red, green, blue and alpha, as precisely as the file has them.
#[derive(Clone)]
pub enum Pixels {
    /// Colours are sRGB, and alpha is as it was saved.
    Bytes(Vec<[u8; 4]>),
    /// The same in 16 bits.
    Words(Vec<[u16; 4]>),
    /// Linear light, from 0 to the largest 16-bit float. Alpha is 1.
    Floats(Vec<[f32; 4]>),
}

/// What an output takes an image's channels for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Meaning {
    /// They are converted from the file's colour space to sRGB.
    Colors,
    /// They stay as they were saved.
    Numbers,
}

impl Image {
    /// The channels in column `x` of row `y`. Those of bytes and words go from 0 to 1.
    pub fn pixel(&self, x: u32, y: u32) -> Vec4 {
        let index = y as usize * self.width as usize + x as usize;
        match &self.pixels {
            Pixels::Bytes(pixels) => Vec4::from(pixels[index].map(f32::from)) / 255.0,
            Pixels::Words(pixels) => Vec4::from(pixels[index].map(f32::from)) / 65535.0,
            Pixels::Floats(pixels) => Vec4::from(pixels[index]),
        }
    }
}

impl fmt::Debug for Image {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "Image({}x{})", self.width, self.height)
    }
}

impl Pixels {
    pub(crate) fn as_bytes(&self) -> &[u8] {
        match self {
            Self::Bytes(pixels) => pixels.as_flattened(),
            Self::Words(pixels) => bytemuck::cast_slice(pixels),
            Self::Floats(pixels) => bytemuck::cast_slice(pixels),
        }
    }
}

/// Bit for bit, so that an image can be the key of a cache.
impl PartialEq for Pixels {
    fn eq(&self, other: &Self) -> bool {
        discriminant(self) == discriminant(other) && self.as_bytes() == other.as_bytes()
    }
}

impl Eq for Pixels {}

impl Hash for Pixels {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.as_bytes().hash(state);
    }
}
