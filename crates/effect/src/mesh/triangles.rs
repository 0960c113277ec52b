//! A mesh as lists of vertices and triangles.

use glam::Vec3;

/// Triangles, which are counter-clockwise when seen from outside. The lists of vertex values are
/// equally long.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Mesh {
    /// Where each vertex is. All are finite.
    pub positions: Vec<[f32; 3]>,
    /// Unit vectors.
    pub normals: Vec<[f32; 3]>,
    /// Texture coordinates, with (0, 0) at the top left.
    pub uvs: Vec<[f32; 2]>,
    /// Linear red, green and blue, and alpha, each from 0 to 1. Empty if all would be white.
    pub colors: Vec<[f32; 4]>,
    /// Three vertices for each triangle. There is at least one triangle.
    pub indices: Vec<u32>,
}

impl Mesh {
    /// The bytes that its lists take.
    pub(crate) fn size(&self) -> usize {
        size_of_val(&self.positions[..])
            + size_of_val(&self.normals[..])
            + size_of_val(&self.uvs[..])
            + size_of_val(&self.colors[..])
            + size_of_val(&self.indices[..])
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
    pub(super) fn add_face(&mut self, corners: &[(Vec3, [f32; 2])]) {
        let first = self.positions.len() as u32;
        let normal = (corners[1].0 - corners[0].0)
            .cross(corners[2].0 - corners[0].0)
            .normalize_or(Vec3::Y);
        for &(position, uv) in corners {
            self.add_vertex(position, normal, uv);
        }
        for last in first + 2..first + corners.len() as u32 {
            self.indices.extend([first, last - 1, last]);
        }
    }

    pub(super) fn add_vertex(&mut self, position: Vec3, normal: Vec3, uv: [f32; 2]) {
        self.positions.push(position.into());
        self.normals.push(normal.into());
        self.uvs.push(uv);
    }
}
