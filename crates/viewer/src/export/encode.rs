//! How pictures go into files.

use std::fs::File;
use std::io::Cursor;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use image::codecs::gif::{GifEncoder, Repeat};
use image::{Delay, DynamicImage, Frame, GenericImage, ImageFormat, RgbaImage};

use super::product::Product;

/// The GIF encoder chooses its palette from one pixel in this many.
const GIF_SAMPLING: i32 = 5;

/// Takes an export's pictures one by one.
pub(super) struct Sink {
    product: Product,
    path: PathBuf,
    format: ImageFormat,
    is_transparent: bool,
    /// Seconds between pictures.
    interval: f64,
    added: u32,
    /// With no buffer, whose last write would fail unseen when it is dropped.
    gif: Option<GifEncoder<File>>,
    sheet: RgbaImage,
    written: Vec<PathBuf>,
}

impl Sink {
    pub fn new(
        product: Product,
        size: [u32; 2],
        is_transparent: bool,
        path: &Path,
        interval: f64,
    ) -> Result<Self> {
        let mut sink = Self {
            product,
            path: path.into(),
            format: product.check(path, size, is_transparent)?,
            is_transparent,
            interval,
            added: 0,
            gif: None,
            sheet: RgbaImage::default(),
            written: Vec::new(),
        };
        if let Product::Sheet([columns, rows]) = product {
            sink.sheet = RgbaImage::new(columns * size[0], rows * size[1]);
        } else if product == Product::Gif {
            let file = File::create(path).with_context(|| unwritable(path))?;
            sink.gif
                .insert(GifEncoder::new_with_speed(file, GIF_SAMPLING))
                .set_repeat(Repeat::Infinite)?;
            sink.written.push(path.into());
        }
        Ok(sink)
    }

    pub fn add(&mut self, picture: RgbaImage) -> Result<()> {
        let index = self.added;
        self.added += 1;
        if let Some(gif) = &mut self.gif {
            // A GIF counts hundredths of a second. Rounding the moments, not the intervals, keeps
            // the pace.
            let moment = |index: u32| (f64::from(index) * self.interval * 100.0).round() as u32;
            let delay = Delay::from_numer_denom_ms(
                (moment(index + 1) - moment(index)).saturating_mul(10),
                1,
            );
            gif.encode_frame(Frame::from_parts(picture, 0, 0, delay))
                .with_context(|| unwritable(&self.path))
        } else if let Product::Sheet([columns, _]) = self.product {
            Ok(self.sheet.copy_from(
                &picture,
                index % columns * picture.width(),
                index / columns * picture.height(),
            )?)
        } else {
            self.save(picture)
        }
    }

    pub fn finish(mut self) -> Result<Vec<PathBuf>> {
        if let Product::Sheet(_) = self.product {
            let sheet = std::mem::take(&mut self.sheet);
            self.save(sheet)?;
        }
        Ok(self.written)
    }

    fn save(&mut self, picture: RgbaImage) -> Result<()> {
        let path = self.product.file(&self.path, self.written.len());
        let mut picture = DynamicImage::from(picture);
        if !self.is_transparent {
            picture = picture.into_rgb8().into();
        }
        // `image`'s own `save` never flushes, and so would not tell of a full disk.
        let mut encoded = Cursor::new(Vec::new());
        picture.write_to(&mut encoded, self.format)?;
        std::fs::write(&path, encoded.into_inner()).with_context(|| unwritable(&path))?;
        self.written.push(path);
        Ok(())
    }
}

fn unwritable(path: &Path) -> String {
    format!("cannot write {}", path.display())
}
