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
use crate::mesh::MeshBinding;
use crate::overlays::OverlayPipelines;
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
    /// With the bind group that samples each overlay.
    pub overlays: Option<(OverlayPipelines, Vec<BindGroup>)>,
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
        self.bind_host(pass);
        let mut draws = 0;
        let mut splats = schedule.splatted.zip(self.composite.as_ref());
        for (index, batch) in schedule.batches.iter().enumerate() {
            if !selection.contains(batch.phase) {
                continue;
            }
            let objects = &schedule.objects[batch.objects];
            let brush = objects.brush(batch.is_mixed);
            // The splats are drawn once, before the first batch of their phase.
            if let Some((_, composite)) = splats.take_if(|(phase, _)| *phase == batch.phase) {
                self.bind(pass, batch.number, composite, &brush.textures, None);
                pass.draw_indexed(0..FX_RECTANGLE_INDICES, 0, 0..1);
                draws += 1;
            }
            // So is an overlay, before the first of its batches.
            let mut twins = schedule.twins.chunk_by(|a, b| a.overlay == b.overlay);
            if let Some(twins) = twins.find(|twins| twins[0].batch == index)
                && let Some((pipelines, sampled)) = &self.overlays
            {
                let overlay = twins[0].overlay;
                let pipeline = pipelines.composite(batch.phase.is_additive);
                let entry = schedule.overlay_entry(overlay);
                self.call(pass, entry, pipeline, &sampled[overlay as usize], None);
                draws += 1;
            }
            let mesh = objects.mesh.as_ref();
            self.call(pass, batch.number, &brush.pipeline, &brush.textures, mesh);
            draws += 1;
        }
        draws
    }

    /// Draws the smooth quads of one overlay, in its own pass.
    pub fn draw_overlay(
        &self,
        gpu: &Gpu,
        pass: &mut RenderPass<'_>,
        schedule: &Schedule,
        overlay: u32,
    ) {
        self.bind_host(pass);
        let mut depth = self.overlays.as_ref().and_then(|(it, _)| it.depth.as_ref());
        let mut call = |entry, pipeline: &Arc<RenderPipeline>, textures| {
            if !gpu.is_warming_up() {
                self.call(pass, entry, pipeline, textures, None);
                gpu.count(|counters| counters.draws += 1);
            } else {
                self.warm_up(gpu, pass, pipeline, textures, None);
            }
        };
        let twins = (schedule.batches.len() as u32..).zip(&schedule.twins);
        for (entry, twin) in twins.filter(|(_, twin)| twin.overlay == overlay) {
            let batch = &schedule.batches[twin.batch];
            let objects = &schedule.objects[batch.objects];
            if let Some(depth) = depth.take() {
                call(
                    schedule.overlay_entry(overlay),
                    depth,
                    &objects.own.textures,
                );
            }
            // Another effect may make the batch a mixed one.
            let other = gpu.is_warming_up().then_some(!batch.is_mixed);
            for is_mixed in other.into_iter().chain([batch.is_mixed]) {
                let brush = objects.brush(is_mixed);
                if let Some(pipeline) = &brush.half_size {
                    call(entry, pipeline, &brush.textures);
                }
            }
        }
    }

    /// A driver skips a draw call that has no shapes. So this draws one triangle with each
    /// pipeline that a frame can have.
    pub fn draw_to_warm_up(&self, gpu: &Gpu, pass: &mut RenderPass<'_>, schedule: &Schedule) {
        self.bind_host(pass);
        for job in &schedule.jobs {
            let objects = &schedule.objects[job.objects];
            for brush in [false, true].map(|is_mixed| objects.brush(is_mixed)) {
                let mesh = objects.mesh.as_ref();
                self.warm_up(gpu, pass, &brush.pipeline, &brush.textures, mesh);
            }
        }
        if let Some((composite, objects)) = self.composite.as_ref().zip(schedule.objects.first()) {
            self.warm_up(gpu, pass, composite, &objects.own.textures, None);
        }
        if let Some((pipelines, sampled)) = &self.overlays
            && let Some(textures) = sampled.first()
        {
            for pipeline in [false, true].map(|is_additive| pipelines.composite(is_additive)) {
                self.warm_up(gpu, pass, pipeline, textures, None);
            }
        }
    }

    fn warm_up(
        &self,
        gpu: &Gpu,
        pass: &mut RenderPass<'_>,
        pipeline: &Arc<RenderPipeline>,
        textures: &BindGroup,
        mesh: Option<&MeshBinding>,
    ) {
        if gpu.admits(pipeline) {
            self.bind(pass, 0, pipeline, textures, mesh);
            pass.draw_indexed(0..3, 0, 0..1);
        }
    }

    fn bind_host(&self, pass: &mut RenderPass<'_>) {
        if let Some(host_group) = &self.host_group {
            pass.set_bind_group(HOST_GROUP, host_group, &[]);
        }
    }

    /// Makes the draw call of one `entry` in the table of batches.
    fn call(
        &self,
        pass: &mut RenderPass<'_>,
        entry: u32,
        pipeline: &RenderPipeline,
        textures: &BindGroup,
        mesh: Option<&MeshBinding>,
    ) {
        self.bind(pass, entry, pipeline, textures, mesh);
        pass.draw_indexed_indirect(&self.arguments, (ELEMENT_BYTES * entry).into());
    }

    fn bind(
        &self,
        pass: &mut RenderPass<'_>,
        entry: u32,
        pipeline: &RenderPipeline,
        textures: &BindGroup,
        mesh: Option<&MeshBinding>,
    ) {
        pass.set_pipeline(pipeline);
        pass.set_bind_group(VIEW_GROUP, &self.group, &[ELEMENT_BYTES * entry]);
        pass.set_bind_group(FX_TEXTURE_GROUP, textures, &[]);
        match mesh {
            Some(mesh) => {
                pass.set_index_buffer(mesh.indices.slice(..), IndexFormat::Uint32);
                pass.set_vertex_buffer(0, mesh.vertices.slice(..));
            }
            None => pass.set_index_buffer(self.quad_indices.slice(..), IndexFormat::Uint16),
        }
    }
}
