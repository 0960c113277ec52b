//! The kinds of file, and how pictures go into them.

use std::fs::File;
use std::io::Cursor;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use image::codecs::gif::{GifEncoder, Repeat};
use image::{Delay, DynamicImage, Frame, GenericImage, ImageFormat, RgbaImage};

use super::Export;

/// The longest side of a picture or a sheet, in pixels.
const LONGEST_SIDE: u64 = 16384;
/// The GIF encoder chooses its palette from one pixel in this many.
const GIF_SAMPLING: i32 = 5;

/// What an export makes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Product {
    /// One PNG or JPEG.
    Still,
    /// A file for each picture: `NAME_0000.png` and so on.
    Sequence,
    /// An animated GIF that loops.
    Gif,
    /// A flipbook of so many columns and rows, in reading order, evenly spread over the time.
    Sheet([u32; 2]),
}

impl Product {
    /// The size of each picture, where none is asked for.
    pub fn usual_size(self) -> [u32; 2] {
        match self {
            Self::Still | Self::Sequence => [1280, 720],
            Self::Gif => [640, 360],
            Self::Sheet(_) => [256, 256],
        }
    }

    /// The format that `path` names, if this product can be written in it with pictures of `size`.
    pub fn check(self, path: &Path, size: [u32; 2], is_transparent: bool) -> Result<ImageFormat> {
        let cells = if let Self::Sheet(cells) = self {
            cells
        } else {
            [1, 1]
        };
        let [width, height] = [0, 1].map(|axis| u64::from(size[axis]) * u64::from(cells[axis]));
        ensure!(
            width.min(height) > 0 && width.max(height) <= LONGEST_SIDE,
            "a picture's sides must be from 1 to the limit of {LONGEST_SIDE}, but this one is {width}x{height}"
        );
        let format = path
            .extension()
            .map_or(Some(ImageFormat::Png), ImageFormat::from_extension);
        let format = match (self, format) {
            (Self::Gif, Some(ImageFormat::Gif)) => ImageFormat::Gif,
            (Self::Gif, _) => bail!("{} must end in .gif", path.display()),
            (_, Some(format @ (ImageFormat::Png | ImageFormat::Jpeg))) => format,
            _ => bail!(
                "{} must end in .png or .jpg; an animation alone can be a .gif",
                path.display()
            ),
        };
        ensure!(
            !is_transparent || format == ImageFormat::Png,
            "only a .png can be transparent"
        );
        Ok(format)
    }

    /// The file that gets picture number `index`.
    pub(crate) fn file(self, path: &Path, index: usize) -> PathBuf {
        if self != Self::Sequence {
            return path.into();
        }
        let mut name: std::ffi::OsString = path.file_stem().unwrap_or_default().into();
        name.push(format!("_{index:04}"));
        path.with_file_name(name)
            .with_added_extension(path.extension().unwrap_or("png".as_ref()))
    }
}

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
    pub fn new(export: &Export, path: &Path, interval: f64) -> Result<Self> {
        let Export {
            product,
            size,
            look,
            ..
        } = *export;
        let mut sink = Self {
            product,
            path: path.into(),
            format: product.check(path, size, look.transparent)?,
            is_transparent: look.transparent,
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
        let picture: DynamicImage = picture.into();
        let picture = if self.is_transparent {
            picture
        } else {
            picture.into_rgb8().into()
        };
        // `image`'s own `save` never flushes, and so would not tell of a full disk.
        let mut encoded: Cursor<Vec<u8>> = Cursor::default();
        picture.write_to(&mut encoded, self.format)?;
        std::fs::write(&path, encoded.into_inner()).with_context(|| unwritable(&path))?;
        self.written.push(path);
        Ok(())
    }
}

fn unwritable(path: &Path) -> String {
    format!("cannot write {}", path.display())
}
