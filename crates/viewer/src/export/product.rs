//! The kinds of file that an export makes.

use std::collections::BTreeSet;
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

    /// The files that exporting to `path` can replace, in order, each with its picture's number.
    pub(crate) fn existing_files(self, path: &Path) -> Vec<(usize, PathBuf)> {
        let mut indices = BTreeSet::from([0]);
        if self == Self::Sequence {
            let entries = folder_of(path).read_dir().into_iter().flatten().flatten();
            indices.extend(entries.filter_map(|entry| number_of(&entry.path())));
        }
        // The file system is asked, as only it knows whether the case of a name matters.
        let files = indices
            .into_iter()
            .map(|index| (index, self.file(path, index)));
        files.filter(|(_, file)| file.exists()).collect()
    }
}

/// The number at the end of a name such as `shot_0012.png`.
fn number_of(file: &Path) -> Option<usize> {
    let stem = file.file_stem()?.to_string_lossy();
    stem.rsplit_once('_')?.1.parse().ok()
}

pub(super) fn folder_of(path: &Path) -> &Path {
    let parent = path.parent().filter(|parent| *parent != Path::new(""));
    parent.unwrap_or(Path::new("."))
}
