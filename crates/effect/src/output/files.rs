//! The images and meshes that outputs name. They are read with the effect, so a bad one is found
//! without a GPU.

use std::collections::HashMap;
use std::sync::Arc;

use crate::{Diagnostic, Diagnostics, Effect, Emitter, Image, Mesh, Output, Text, limits};

/// An image or a mesh, and the name by which the effect knows it.
#[derive(Clone, Debug, PartialEq)]
pub struct Asset<T> {
    /// As written.
    pub name: Text,
    /// Absent only in an effect that has errors.
    pub contents: Option<Arc<T>>,
}

impl<T> Asset<T> {
    pub(super) fn named(name: Text) -> Self {
        Self {
            name,
            contents: None,
        }
    }
}

/// What has been read under each name, so that outputs which name the same file share it.
type Known<T> = HashMap<String, Result<Arc<T>, Diagnostic>>;

struct Shelf<'a> {
    effect: &'a Effect,
    report: &'a mut Diagnostics,
    bytes: usize,
}

impl Shelf<'_> {
    fn fill<T>(
        &mut self,
        asset: &mut Option<Asset<T>>,
        known: &mut Known<T>,
        read: fn(&Effect, &Text) -> Result<T, Diagnostic>,
        bytes_of: fn(&T) -> usize,
    ) {
        let Some(Asset { name, contents }) = asset else {
            return;
        };
        let found = known.entry(name.to_string()).or_insert_with(|| {
            if self.bytes > limits::DECODED_BYTES {
                let limit = limits::DECODED_BYTES;
                return Err(name.span.error(format!(
                    "this effect's images and meshes pass the limit of {limit} bytes"
                )));
            }
            read(self.effect, name)
                .inspect(|fresh| self.bytes += bytes_of(fresh))
                .map(Arc::new)
        });
        *contents = self.report.keep(found.clone());
    }
}

pub(crate) fn read_files(effect: &Effect, emitters: &mut [Emitter], report: &mut Diagnostics) {
    let mut shelf = Shelf {
        effect,
        report,
        bytes: 0,
    };
    let (mut images, mut meshes): (Known<Image>, Known<Mesh>) = Default::default();
    for Output {
        geometry, material, ..
    } in emitters.iter_mut().flat_map(|emitter| &mut emitter.outputs)
    {
        for texture in [&mut material.texture, &mut material.second_texture] {
            shelf.fill(texture, &mut images, Image::read, |image| image.rgba.len());
        }
        shelf.fill(&mut geometry.mesh, &mut meshes, Mesh::read, |mesh| {
            32 * mesh.positions.len() + 4 * mesh.indices.len()
        });
        if let Some(Asset {
            name,
            contents: Some(image),
        }) = &material.texture
            && let [columns, rows] = material.flipbook
            && (image.width < columns || image.height < rows)
        {
            let (width, height) = (image.width, image.height);
            let message = format!(
                "`{name}` has {width}x{height} pixels, too few for {columns}x{rows} frames"
            );
            shelf.report.push(name.span.error(message));
        }
    }
}
