//! Recording one view's draw calls.

use std::sync::Arc;

use emberwake_gpu::{Allocation, ELEMENT_BYTES, Error, Gpu};
use emberwake_shaders::draw::batch::{
    FX_OCTAGON_INDICES, FX_QUAD_VERTICES, FX_RECTANGLE_INDICES, FX_RUN,
};
use emberwake_shaders::draw::bound_view::FX_VIEW;
use emberwake_shaders::draw::composite::FX_SPLATS;
use emberwake_shaders::draw::shading::full::FX_EYE_DEPTH;
use emberwake_shaders::draw::vertex::common::{FX_BATCH, FX_JOBS, FX_ORDER, FX_SHAPES};
use emberwake_shaders::lib::cell::FX_TEXTURE_GROUP;
use wgpu::{BindGroup, Buffer, IndexFormat, RenderPass, RenderPipeline, ShaderStages};

use crate::frame::{BATCHES, JOBS, VIEW};
use crate::groups::{Group, Source, VIEW_GROUP, unfiltered_texture};
use crate::passes::eye_depth;
use crate::passes::list::SHAPES;
use crate::passes::order::ORDER;
use crate::schedule::Schedule;
use crate::selection::Selection;
use crate::splatting::SPLATS;

/// The index of the bind group that the host's `host_color` reads.
const HOST_GROUP: u32 = 2;

const BOTH: ShaderStages = ShaderStages::VERTEX_FRAGMENT;
const EYE_DEPTH: Source = Source::Texture(unfiltered_texture(false), eye_depth::distances);

pub(crate) const GROUP: Group = Group {
    label: "emberwake draw",
    entries: &[
        (FX_VIEW, BOTH, Source::Buffer(VIEW)),
        (FX_BATCH, BOTH, Source::Element(BATCHES)),
        (FX_SHAPES, BOTH, Source::Buffer(SHAPES)),
        (FX_ORDER, ShaderStages::VERTEX, Source::Buffer(ORDER)),
        (FX_JOBS, ShaderStages::VERTEX, Source::Buffer(JOBS)),
        (FX_EYE_DEPTH, ShaderStages::FRAGMENT, EYE_DEPTH),
        (FX_SPLATS, BOTH, Source::Buffer(SPLATS)),
    ],
};

/// A quad's even vertices make a rectangle, and each odd one adds a triangle to one of its sides.
const OCTAGON: [u16; FX_OCTAGON_INDICES as usize] =
    [0, 2, 4, 0, 4, 6, 0, 1, 2, 2, 3, 4, 4, 5, 6, 6, 7, 0];

/// The index buffer of all quads and strips: a run of rectangles, and then a run of octagons.
pub(crate) fn quad_indices(gpu: &Gpu) -> Result<Allocation, Error> {
    let mut indices = Vec::new();
    for count in [FX_RECTANGLE_INDICES, FX_OCTAGON_INDICES] {
        for quad in 0..FX_RUN {
            let first = (quad * FX_QUAD_VERTICES) as u16;
            let vertices = &OCTAGON[..count as usize];
            indices.extend(vertices.iter().map(|vertex| first + vertex));
        }
    }
    let bytes = bytemuck::cast_slice(&indices);
    gpu.filled_buffer("emberwake quads", bytes, wgpu::BufferUsages::INDEX)
}

/// What a `prepare` leaves for drawing, beside its schedule.
#[derive(Debug)]
pub(crate) struct Prepared {
    pub group: BindGroup,
    pub host_group: Option<BindGroup>,
    /// The batch table, which holds the arguments of each draw call.
    pub arguments: Buffer,
    pub quad_indices: Buffer,
    pub composite: Option<Arc<RenderPipeline>>,
    /// The viewport's top left pixel, unless the view fills its target.
    pub origin: Option<[u32; 2]>,
    pub size: [u32; 2],
}

impl Prepared {
    /// Returns the number of draw calls.
    pub fn draw(
        &self,
        pass: &mut RenderPass<'_>,
        schedule: &Schedule,
        selection: Selection,
    ) -> u64 {
        if let Some(origin) = self.origin {
            let [x, y] = origin.map(|pixels| pixels as f32);
            let [width, height] = self.size.map(|pixels| pixels as f32);
            pass.set_viewport(x, y, width, height, 0.0, 1.0);
        }
        if let Some(host_group) = &self.host_group {
            pass.set_bind_group(HOST_GROUP, host_group, &[]);
        }
        let mut draws = 0;
        let mut splats = schedule.splatted.zip(self.composite.as_ref());
        for batch in &schedule.batches {
            if !selection.contains(batch.phase) {
                continue;
            }
            let objects = &schedule.objects[batch.objects];
            let brush = objects.brush(batch.is_mixed);
            let offset = ELEMENT_BYTES * batch.number;
            pass.set_bind_group(VIEW_GROUP, &self.group, &[offset]);
            pass.set_bind_group(FX_TEXTURE_GROUP, &brush.textures, &[]);
            pass.set_index_buffer(self.quad_indices.slice(..), IndexFormat::Uint16);
            // The splats are drawn once, before the first batch of their phase.
            if let Some((_, composite)) = splats.take_if(|(phase, _)| *phase == batch.phase) {
                pass.set_pipeline(composite);
                pass.draw_indexed(0..FX_RECTANGLE_INDICES, 0, 0..1);
                draws += 1;
            }
            if let Some(mesh) = &objects.mesh {
                pass.set_index_buffer(mesh.indices.slice(..), IndexFormat::Uint32);
                pass.set_vertex_buffer(0, mesh.vertices.slice(..));
            }
            pass.set_pipeline(&brush.pipeline);
            pass.draw_indexed_indirect(&self.arguments, offset.into());
            draws += 1;
        }
        draws
    }

    /// A driver skips a draw call that has no shapes. So after the frame's own calls, this draws
    /// one triangle with each brush that a job can have.
    pub fn draw_to_warm_up(&self, gpu: &Gpu, pass: &mut RenderPass<'_>, schedule: &Schedule) {
        if gpu.admits(&self.composite) {
            self.draw(pass, schedule, Selection::ALL);
        }
        for job in &schedule.jobs {
            let objects = &schedule.objects[job.objects];
            for brush in [false, true].map(|is_mixed| objects.brush(is_mixed)) {
                if !gpu.admits(&brush.pipeline) {
                    return;
                }
                pass.set_bind_group(VIEW_GROUP, &self.group, &[0]);
                pass.set_bind_group(FX_TEXTURE_GROUP, &brush.textures, &[]);
                if let Some(mesh) = &objects.mesh {
                    pass.set_vertex_buffer(0, mesh.vertices.slice(..));
                }
                pass.set_index_buffer(self.quad_indices.slice(..), IndexFormat::Uint16);
                pass.set_pipeline(&brush.pipeline);
                pass.draw_indexed(0..3, 0, 0..1);
            }
        }
    }
}
