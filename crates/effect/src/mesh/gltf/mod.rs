//! Meshes from glTF files: the triangles that a viewer shows before any animation plays.
//!
//! Only what those triangles need is parsed, checked or loaded, so nothing else in a file can get
//! it refused. That is why this does not use the `gltf` crate, which validates a whole file, and
//! reads neither quantized attributes nor instances.

mod accessor;
mod file;
mod primitive;
mod scene;
mod schema;
mod vertices;

use self::file::File;
use super::triangles::Mesh;
use crate::diagnostic::Diagnostic;
use crate::files::Loader;
use crate::text::Text;

impl Mesh {
    pub(super) fn read_file(loader: &Loader, name: &Text) -> Result<Self, Diagnostic> {
        let (path, bytes) = loader.read(name)?;
        let mesh = File::parse(loader, name, &bytes).and_then(|file| scene::triangles(&file));
        mesh.map_err(|reason| {
            let message = format!("cannot use the mesh {}: {reason}", path.display());
            name.span.error(message)
        })
    }
}
