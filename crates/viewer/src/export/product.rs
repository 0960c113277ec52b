//! The kinds of file that an export makes.

use std::path::{Path, PathBuf};

use anyhow::{Result, bail, ensure};
use emberwake_effect::limits::PICTURE_SIDE;
use image::ImageFormat;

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
        let cells = match self {
            Self::Sheet(cells) => cells,
            _ => [1, 1],
        };
        let [width, height] = [0, 1].map(|axis| u64::from(size[axis]) * u64::from(cells[axis]));
        ensure!(
            width.min(height) > 0 && width.max(height) <= PICTURE_SIDE.into(),
            "a picture's sides must be from 1 to the limit of {PICTURE_SIDE}, \
             but this one is {width}x{height}"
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
