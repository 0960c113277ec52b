//! Triangle meshes, which outputs draw and shapes place particles on.

mod built_in;
#[cfg(feature = "gltf")]
mod gltf_file;

use glam::Vec3;

use crate::{Diagnostic, Effect, Text, unknown_name};

/// Triangles, which are counter-clockwise when seen from outside. The three lists of vertex values
/// are equally long.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Mesh {
    /// Where each vertex is. All are finite.
    pub positions: Vec<[f32; 3]>,
    /// Unit vectors.
    pub normals: Vec<[f32; 3]>,
    /// Texture coordinates, with (0, 0) at the top left.
    pub uvs: Vec<[f32; 2]>,
    /// Three vertices for each triangle. There is at least one triangle.
    pub indices: Vec<u32>,
}

impl Mesh {
    /// The names of the shapes that need no file. Each lies within the unit box around the origin.
    pub const BUILT_IN: &[&str] = &[
        "cube", "sphere", "cylinder", "cone", "torus", "shard", "plane",
    ];

    /// The built-in shape that `name` names, or else the `.glb` or `.gltf` file at that path beside
    /// the effect.
    ///
    /// A file gives all the triangles of its scene, at their own size and where its nodes put them.
    pub fn read(effect: &Effect, name: &Text) -> Result<Self, Diagnostic> {
        let lower = name.to_lowercase();
        if lower.ends_with(".glb") || lower.ends_with(".gltf") {
            return Self::read_file(effect, name);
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

    #[cfg(not(feature = "gltf"))]
    fn read_file(_: &Effect, name: &Text) -> Result<Self, Diagnostic> {
        Err(name.span.error(format!(
            "cannot read `{name}`: this program was built without the feature `gltf`"
        )))
    }

    /// The corners of each triangle.
    pub fn triangles(&self) -> impl Iterator<Item = [usize; 3]> {
        self.indices
            .as_chunks::<3>()
            .0
            .iter()
            .map(|corners| corners.map(|index| index as usize))
    }

    /// Adds a flat, convex polygon with vertices of its own. Each corner is a position and its
    /// texture coordinates.
    fn add_face(&mut self, corners: &[(Vec3, [f32; 2])]) {
        let first = self.positions.len() as u32;
        let normal = (corners[1].0 - corners[0].0)
            .cross(corners[2].0 - corners[0].0)
            .normalize_or(Vec3::Y);
        for &(position, uv) in corners {
            self.add_vertex(position, normal, uv);
        }
        self.indices.extend(
            (2..corners.len() as u32).flat_map(|last| [first, first + last - 1, first + last]),
        );
    }

    fn add_vertex(&mut self, position: Vec3, normal: Vec3, uv: [f32; 2]) {
        self.positions.push(position.into());
        self.normals.push(normal.into());
        self.uvs.push(uv);
    }
}
