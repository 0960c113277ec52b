//! An output's mesh on the GPU.

use bytemuck::{Pod, Zeroable};
use emberwake_effect::Mesh;
use emberwake_gpu::{Allocation, Error, Gpu};
use wgpu::BufferUsages;

/// As `draw/vertex/mesh.wgsl` takes it.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Vertex {
    position: [f32; 3],
    winding: f32,
    normal: [f32; 3],
    uv: [f32; 2],
    color: [u16; 4],
}

pub(crate) const VERTEX_LAYOUT: wgpu::VertexBufferLayout<'static> = wgpu::VertexBufferLayout {
    array_stride: size_of::<Vertex>() as u64,
    step_mode: wgpu::VertexStepMode::Vertex,
    attributes: &wgpu::vertex_attr_array![
        0 => Float32x4, 1 => Float32x3, 2 => Float32x2, 3 => Unorm16x4
    ],
};

/// Each buffer holds the mesh, and then a copy with its triangles reversed, for mirrored instances.
#[derive(Debug)]
pub(crate) struct MeshBuffers {
    pub vertices: Allocation,
    pub indices: Allocation,
    /// Of one copy.
    pub index_count: u32,
    /// The largest coordinate of any vertex.
    pub reach: f32,
}

impl MeshBuffers {
    pub fn new(gpu: &Gpu, label: &str, mesh: &Mesh) -> Result<Self, Error> {
        let mut vertices = Vec::new();
        for winding in [1.0, -1.0] {
            for (index, &position) in mesh.positions.iter().enumerate() {
                let color = mesh.colors.get(index).unwrap_or(&[1.0; 4]);
                vertices.push(Vertex {
                    position,
                    winding,
                    normal: mesh.normals[index],
                    uv: mesh.uvs[index],
                    color: color.map(|channel| (channel * f32::from(u16::MAX)).round() as u16),
                });
            }
        }
        let mut indices = mesh.indices.clone();
        for &[a, b, c] in mesh.indices.as_chunks().0 {
            indices.extend([a, c, b].map(|index| index + mesh.positions.len() as u32));
        }
        let vertices = bytemuck::cast_slice(&vertices);
        let indices = bytemuck::cast_slice(&indices);
        Ok(Self {
            vertices: gpu.filled_buffer(label, vertices, BufferUsages::VERTEX)?,
            indices: gpu.filled_buffer(label, indices, BufferUsages::INDEX)?,
            index_count: mesh.indices.len() as u32,
            reach: mesh.reach(),
        })
    }
}
