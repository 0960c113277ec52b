//! Triangle meshes, which outputs draw and shapes place particles on.

mod built_in;
#[cfg(feature = "gltf")]
mod gltf;
mod triangles;

pub use triangles::Mesh;

use crate::diagnostic::Diagnostic;
use crate::files::Loader;
use crate::text::{Text, unknown_name};

impl Mesh {
    /// The built-in shape that `name` names, or else the `.glb` or `.gltf` file at that path beside
    /// the effect.
    ///
    /// A file gives all the triangles of its scene, at their own size and where its nodes put them.
    pub fn read(effect: impl AsRef<Loader>, name: &Text) -> Result<Self, Diagnostic> {
        let lower = name.to_lowercase();
        if lower.ends_with(".glb") || lower.ends_with(".gltf") {
            return Self::read_file(effect.as_ref(), name);
        }
        Self::built_in(&lower).ok_or_else(|| {
            if name.contains('.') {
                name.span
                    .error(format!("`{name}` is not a .glb or .gltf file"))
            } else {
                unknown_name("mesh", name, Self::BUILT_IN.iter().copied())
            }
        })
    }

    /// The largest coordinate of any vertex.
    pub fn reach(&self) -> f32 {
        let coordinates = self.positions.as_flattened().iter();
        coordinates.map(|along| along.abs()).fold(0.0, f32::max)
    }

    #[cfg(not(feature = "gltf"))]
    fn read_file(_: &Loader, name: &Text) -> Result<Self, Diagnostic> {
        Err(name.span.error(format!(
            "cannot read `{name}`: this program was built without the feature `gltf`"
        )))
    }
}
