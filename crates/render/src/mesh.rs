//! An output's mesh on the GPU.

use emberwake_effect::Mesh;
use emberwake_gpu::{Allocation, Error, Gpu};
use wgpu::BufferUsages;

/// A position, a normal and a texture coordinate, as `draw/vertex/mesh.wgsl` takes them.
pub(crate) const VERTEX_LAYOUT: wgpu::VertexBufferLayout<'static> = wgpu::VertexBufferLayout {
    array_stride: size_of::<[f32; 8]>() as u64,
    step_mode: wgpu::VertexStepMode::Vertex,
    attributes: &wgpu::vertex_attr_array![0 => Float32x3, 1 => Float32x3, 2 => Float32x2],
};

#[derive(Debug)]
pub(crate) struct MeshBuffers {
    pub vertices: Allocation,
    pub indices: Allocation,
    pub index_count: u32,
    /// The largest coordinate of any vertex.
    pub reach: f32,
}

impl MeshBuffers {
    pub fn new(gpu: &Gpu, label: &str, mesh: &Mesh) -> Result<Self, Error> {
        let mut vertices: Vec<f32> = Vec::new();
        for (index, position) in mesh.positions.iter().enumerate() {
            vertices.extend(position);
            vertices.extend(mesh.normals[index]);
            vertices.extend(mesh.uvs[index]);
        }
        let vertices = bytemuck::cast_slice(&vertices);
        let indices = bytemuck::cast_slice(&mesh.indices);
        let coordinates = mesh.positions.as_flattened().iter();
        Ok(Self {
            vertices: gpu.filled_buffer(label, vertices, BufferUsages::VERTEX)?,
            indices: gpu.filled_buffer(label, indices, BufferUsages::INDEX)?,
            index_count: mesh.indices.len() as u32,
            reach: coordinates.map(|along| along.abs()).fold(0.0, f32::max),
        })
    }
}
