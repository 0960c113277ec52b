//! The pixels of a texture file.

use std::fmt;

use crate::diagnostic::Diagnostic;
use crate::files::Loader;
use crate::text::Text;

/// A decoded image.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Image {
    /// Pixels in a row; 1 or more.
    pub width: u32,
    /// Rows; 1 or more.
    pub height: u32,
    /// Four bytes for each pixel, row by row from the top, with straight alpha.
    pub rgba: Vec<u8>,
}

impl Image {
    /// The PNG or JPEG file at `path` beside the effect.
    #[cfg(feature = "image")]
    pub(crate) fn read(loader: &Loader, path: &Text) -> Result<Self, Diagnostic> {
        use crate::limits::IMAGE_SIDE;
        use image::{ImageError, ImageReader, Limits, RgbaImage};

        let (file, bytes) = loader.read(path)?;
        let decode = || -> Result<RgbaImage, ImageError> {
            let mut reader = ImageReader::new(std::io::Cursor::new(bytes)).with_guessed_format()?;
            let mut limits = Limits::default();
            limits.max_image_width = Some(IMAGE_SIDE);
            limits.max_image_height = Some(IMAGE_SIDE);
            reader.limits(limits);
            Ok(reader.decode()?.into_rgba8())
        };
        let fault = match decode() {
            Ok(image) => {
                return Ok(Self {
                    width: image.width(),
                    height: image.height(),
                    rgba: image.into_raw(),
                });
            }
            Err(ImageError::Limits(_)) => {
                format!("is over the limit of {IMAGE_SIDE} pixels a side")
            }
            Err(error) => format!("is not a readable PNG or JPEG image: {error}"),
        };
        Err(path.span.error(format!("{} {fault}", file.display())))
    }

    /// Fails, because the feature `image` is off.
    #[cfg(not(feature = "image"))]
    pub(crate) fn read(_: &Loader, path: &Text) -> Result<Self, Diagnostic> {
        Err(path.span.error(format!(
            "cannot read `{path}`: this program was built without the feature `image`"
        )))
    }
}

impl fmt::Debug for Image {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "Image({}x{})", self.width, self.height)
    }
}
