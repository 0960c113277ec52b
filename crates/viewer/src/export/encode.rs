//! How pictures go into files.

use std::io::Cursor;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use image::codecs::gif::{GifEncoder, Repeat};
use image::{Delay, DynamicImage, Frame, GenericImage, ImageFormat, RgbaImage};

use super::product::Product;
use crate::replace::replace_file;

/// The GIF encoder chooses its palette from one pixel in this many.
const GIF_SAMPLING: i32 = 5;

/// How an export's pictures are stored.
pub(super) struct Encoding {
    pub product: Product,
    pub format: ImageFormat,
    pub size: [u32; 2],
    pub is_transparent: bool,
    /// Seconds between pictures.
    pub interval: f64,
}

impl Encoding {
    /// Takes the pictures one by one. No file is touched until all that goes into it is encoded.
    pub fn write(
        &self,
        pictures: impl Iterator<Item = Result<RgbaImage>>,
        files: &[PathBuf],
    ) -> Result<()> {
        match self.product {
            Product::Gif => save(&files[0], &self.gif(pictures)?),
            Product::Sheet(cells) => save(&files[0], &self.still(self.sheet(cells, pictures)?)?),
            Product::Still | Product::Sequence => {
                for (picture, file) in pictures.zip(files) {
                    save(file, &self.still(picture?)?)?;
                }
                Ok(())
            }
        }
    }

    fn still(&self, picture: RgbaImage) -> Result<Vec<u8>> {
        let mut picture = DynamicImage::from(picture);
        if !self.is_transparent {
            picture = picture.into_rgb8().into();
        }
        let mut encoded = Cursor::new(Vec::new());
        picture.write_to(&mut encoded, self.format)?;
        Ok(encoded.into_inner())
    }

    fn sheet(
        &self,
        [columns, rows]: [u32; 2],
        pictures: impl Iterator<Item = Result<RgbaImage>>,
    ) -> Result<RgbaImage> {
        let [width, height] = self.size;
        let mut sheet = RgbaImage::new(columns * width, rows * height);
        for (index, picture) in (0..).zip(pictures) {
            sheet.copy_from(&picture?, index % columns * width, index / columns * height)?;
        }
        Ok(sheet)
    }

    fn gif(&self, pictures: impl Iterator<Item = Result<RgbaImage>>) -> Result<Vec<u8>> {
        // A GIF counts hundredths of a second. Rounding the moments, not the intervals, keeps the
        // pace.
        let moment = |index: u32| (f64::from(index) * self.interval * 100.0).round() as u32;
        let mut encoded = Vec::new();
        let mut gif = GifEncoder::new_with_speed(&mut encoded, GIF_SAMPLING);
        gif.set_repeat(Repeat::Infinite)?;
        for (index, picture) in (0..).zip(pictures) {
            let milliseconds = (moment(index + 1) - moment(index)).saturating_mul(10);
            let delay = Delay::from_numer_denom_ms(milliseconds, 1);
            gif.encode_frame(Frame::from_parts(picture?, 0, 0, delay))?;
        }
        // That writes its last byte.
        drop(gif);
        Ok(encoded)
    }
}

fn save(path: &Path, contents: &[u8]) -> Result<()> {
    replace_file(path, contents).with_context(|| format!("cannot write {}", path.display()))
}
