//! The pixels of a texture file.

#[cfg(feature = "image")]
mod color_space;
#[cfg(feature = "image")]
mod decode;
mod pixels;

pub(crate) use pixels::Meaning;
pub use pixels::{Image, Pixels};

#[cfg(not(feature = "image"))]
use crate::{diagnostic::Diagnostic, files::Loader, text::Text};

#[cfg(not(feature = "image"))]
impl Image {
    pub(crate) fn read(_: &Loader, path: &Text, _: Meaning) -> Result<Self, Diagnostic> {
        Err(path.span.error(format!(
            "cannot read `{path}`: this program was built without the feature `image`"
        )))
    }
}
