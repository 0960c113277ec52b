//! An output's mesh on the GPU.

use std::collections::HashMap;

use bytemuck::{Pod, Zeroable};
use emberwake_effect::Mesh;
use emberwake_gpu::{Allocation, Error, Gpu};
use wgpu::{Buffer, BufferUsages};

/// As `draw/vertex/mesh.wgsl` takes it.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Vertex {
    position: [f32; 3],
    place: f32,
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

/// The vertices in one instance of a draw call, unless one copy of the mesh has more.
const RUN_VERTICES: usize = 1024;

/// What `FxBatch` says of a mesh.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct MeshSize {
    /// The copies in one instance of a draw call.
    pub run: u32,
    /// Of one copy.
    pub indices: u32,
}

/// What a draw call binds.
#[derive(Clone, Debug)]
pub(crate) struct MeshBinding {
    pub vertices: Buffer,
    pub indices: Buffer,
}

/// A run of copies of the mesh, and then a run with their triangles reversed, for mirrored shapes.
#[derive(Debug)]
pub(crate) struct MeshBuffers {
    vertices: Allocation,
    indices: Allocation,
    /// The same triangles with one vertex for each position, if that saves many: a cube then has 8
    /// vertices to transform, not 24.
    welded_indices: Option<Allocation>,
    pub size: MeshSize,
    /// The largest coordinate of any vertex.
    pub reach: f32,
}

impl MeshBuffers {
    pub fn new(gpu: &Gpu, label: &str, mesh: &Mesh) -> Result<Self, Error> {
        let count = mesh.positions.len();
        let run = (RUN_VERTICES / count.max(mesh.indices.len() / 6).max(1)).max(1) as u32;
        let places = (1..=run).map(|place| place as f32);
        let mut vertices = Vec::new();
        for place in places.clone().chain(places.map(|place| -place)) {
            for (index, &position) in mesh.positions.iter().enumerate() {
                let color = mesh.colors.get(index).unwrap_or(&[1.0; 4]);
                vertices.push(Vertex {
                    position,
                    place,
                    normal: mesh.normals[index],
                    uv: mesh.uvs[index],
                    color: color.map(|channel| (channel * f32::from(u16::MAX)).round() as u16),
                });
            }
        }
        let index_buffer = |indices: &[u32]| {
            let runs = runs_of(indices, count as u32, run);
            gpu.filled_buffer(label, bytemuck::cast_slice(&runs), BufferUsages::INDEX)
        };
        let vertices = bytemuck::cast_slice(&vertices);
        Ok(Self {
            vertices: gpu.filled_buffer(label, vertices, BufferUsages::VERTEX)?,
            indices: index_buffer(&mesh.indices)?,
            welded_indices: welded(mesh).as_deref().map(index_buffer).transpose()?,
            size: MeshSize {
                run,
                indices: mesh.indices.len() as u32,
            },
            reach: mesh.reach(),
        })
    }

    pub fn binding(&self, reads_only_positions: bool) -> MeshBinding {
        let welded = self.welded_indices.as_ref();
        let indices = welded.filter(|_| reads_only_positions);
        MeshBinding {
            vertices: Buffer::clone(&self.vertices),
            indices: Buffer::clone(indices.unwrap_or(&self.indices)),
        }
    }
}

/// The index buffer that `fx_fill_batch` describes, for a mesh with so many `vertices`.
fn runs_of(indices: &[u32], vertices: u32, run: u32) -> Vec<u32> {
    // With a run of one, the first two runs together are the third.
    let in_turn = (0..run).filter(|_| run > 1);
    let in_turn = in_turn.flat_map(|copy| [copy, run + copy]);
    let mut runs = Vec::new();
    for copy in (0..2 * run).chain(in_turn) {
        for &[a, b, c] in indices.as_chunks().0 {
            let triangle = if copy < run { [a, b, c] } else { [a, c, b] };
            runs.extend(triangle.map(|index| index + copy * vertices));
        }
    }
    runs
}

/// The mesh's indices with the first vertex at each position, unless most positions have only one.
fn welded(mesh: &Mesh) -> Option<Vec<u32>> {
    let mut first_at = HashMap::new();
    let first = |&index: &u32| {
        let position = mesh.positions[index as usize].map(f32::to_bits);
        *first_at.entry(position).or_insert(index)
    };
    let indices = mesh.indices.iter().map(first).collect();
    (3 * first_at.len() <= 2 * mesh.positions.len()).then_some(indices)
}
