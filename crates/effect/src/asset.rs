//! The images and meshes that outputs name. They are read with the effect, so a bad one is found
//! without a GPU.

use std::collections::HashMap;
use std::sync::Arc;

use crate::diagnostic::{Diagnostic, Diagnostics};
use crate::files::Loader;
use crate::image::{Image, Meaning};
use crate::limits;
use crate::mesh::Mesh;
use crate::text::Text;

/// An image or a mesh, and the name by which the effect knows it.
#[derive(Clone, Debug, PartialEq)]
pub struct Asset<T> {
    /// As written.
    pub name: Text,
    /// Absent only in an effect that has errors.
    pub contents: Option<Arc<T>>,
}

impl<T> Asset<T> {
    pub(crate) fn named(name: Text) -> Self {
        Self {
            name,
            contents: None,
        }
    }
}

/// What has been read under each name.
type Known<T> = HashMap<String, Result<Arc<T>, Diagnostic>>;

/// Reads one effect's assets. Outputs that name the same file share it.
pub(crate) struct AssetCache<'a> {
    loader: &'a Loader,
    images: Known<Image>,
    numbers: Known<Image>,
    meshes: Known<Mesh>,
    decoded_bytes: usize,
}

impl<'a> AssetCache<'a> {
    pub fn new(loader: &'a Loader) -> Self {
        Self {
            loader,
            images: Known::new(),
            numbers: Known::new(),
            meshes: Known::new(),
            decoded_bytes: 0,
        }
    }

    /// Loads an image of colours, as sRGB.
    pub fn load_image(&mut self, asset: &mut Asset<Image>, report: &mut Diagnostics) {
        asset.contents = report.keep(self.image(&asset.name, Meaning::Colors));
    }

    /// Loads an image of plain numbers, whatever colour space its file declares.
    pub fn load_numbers(&mut self, asset: &mut Asset<Image>, report: &mut Diagnostics) {
        asset.contents = report.keep(self.image(&asset.name, Meaning::Numbers));
    }

    fn image(&mut self, name: &Text, meaning: Meaning) -> Result<Arc<Image>, Diagnostic> {
        let known = match meaning {
            Meaning::Colors => &mut self.images,
            Meaning::Numbers => &mut self.numbers,
        };
        load(known, &mut self.decoded_bytes, name, || {
            let image = Image::read(self.loader, name, meaning)?;
            Ok((image.pixels.as_bytes().len(), image))
        })
    }

    pub fn load_mesh(&mut self, asset: &mut Asset<Mesh>, report: &mut Diagnostics) {
        let found = load(
            &mut self.meshes,
            &mut self.decoded_bytes,
            &asset.name,
            || {
                let mesh = Mesh::read(self.loader, &asset.name)?;
                Ok((mesh.size(), mesh))
            },
        );
        asset.contents = report.keep(found);
    }
}

/// What is known as `name`, or else what `read` gives, with its size in bytes.
fn load<T>(
    known: &mut Known<T>,
    decoded_bytes: &mut usize,
    name: &Text,
    read: impl FnOnce() -> Result<(usize, T), Diagnostic>,
) -> Result<Arc<T>, Diagnostic> {
    let found = known.entry(name.to_string()).or_insert_with(|| {
        let limit = limits::DECODED_BYTES;
        if *decoded_bytes > limit {
            let message =
                format!("this effect's images and meshes pass the limit of {limit} bytes");
            return Err(name.span.error(message));
        }
        let (bytes, contents) = read()?;
        *decoded_bytes += bytes;
        Ok(Arc::new(contents))
    });
    found.clone()
}
