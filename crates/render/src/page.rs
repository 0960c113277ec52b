//! One list of shapes, and the buffers that hold it. A view has several only past the device's
//! limit on a binding.

use std::sync::Arc;

use emberwake_gpu::{Error, Recording, Uploader, encode_into};
use wgpu::{BindGroup, CommandEncoder, RenderPass, RenderPipeline};

use crate::camera::Camera;
use crate::draw::{self, Prepared};
use crate::fit::{Extras, fit};
use crate::frame::{BATCHES, Frame, JOBS, VIEW};
use crate::gpu_data::FxView;
use crate::groups::Binder;
use crate::job::most_size;
use crate::list_size::ListSize;
use crate::overflow::Overflow;
use crate::overlays::{OverlayPipelines, OverlayTextures, Plan};
use crate::passes::{self, Pass, eye_depth};
use crate::resources::Resources;
use crate::schedule::Schedule;
use crate::selection::Selection;
use crate::shared::Shared;
use crate::splatting;
use crate::tiles::{self, Tiles};

/// What carries a view's work into the host's encoder. All views use the same one in turn.
#[derive(Debug)]
pub(crate) struct Outbox {
    pub uploader: Uploader,
    pub recording: Recording,
    /// The upload that is being laid out.
    pub bytes: Vec<u8>,
}

/// What the pages of a view have in common in one frame.
pub(crate) struct Shot<'a> {
    pub shared: &'a Shared,
    pub camera: &'a Camera<'a>,
    /// It lacks the sizes of the list.
    pub uniform: FxView,
    pub host_group: Option<BindGroup>,
    pub composite: Option<Arc<RenderPipeline>>,
    /// `None` if this frame can have no overlays.
    pub overlays: Option<OverlayPipelines>,
    pub is_paged: bool,
}

#[derive(Debug)]
pub(crate) struct Page {
    pub schedule: Schedule,
    pub resources: Resources,
    pub overflow: Overflow,
    /// `None` if there is nothing to draw.
    pub prepared: Option<Prepared>,
    overlays: OverlayTextures,
    passes: Vec<Box<dyn Pass>>,
    draw_binder: Binder,
}

impl Page {
    pub fn new(shared: &Shared) -> Result<Self, Error> {
        Ok(Self {
            schedule: Schedule::default(),
            resources: Resources::new(&shared.gpu, shared.blanks()),
            overflow: Overflow::new(&shared.gpu)?,
            prepared: None,
            overlays: OverlayTextures::default(),
            passes: shared.passes_for_view(),
            draw_binder: Binder::new(&shared.gpu, draw::GROUP),
        })
    }

    /// The memory of its buffers and overlays, all of which can serve a larger list.
    pub fn buffer_bytes(&self) -> u64 {
        let of_passes: u64 = self.passes.iter().map(|pass| pass.bytes()).sum();
        self.resources.buffer_bytes() + of_passes + self.overlays.bytes()
    }

    /// Encodes the passes for the jobs in its schedule. Returns whether the memory budget keeps it
    /// from drawing them as it should.
    pub fn prepare(
        &mut self,
        shot: &Shot<'_>,
        outbox: &mut Outbox,
        encoder: &mut CommandEncoder,
    ) -> Result<bool, Error> {
        let gpu = &shot.shared.gpu;
        let size = shot.camera.size;
        let has_soft = self.schedule.jobs.iter().any(|job| job.data.soft > 0.0);
        let softens = has_soft && shot.uniform.scene_samples != 0;
        let tests_depth = shot.uniform.depth_test != 0.0;
        let tiles = Tiles::over(size);
        let extras = Extras {
            splat_bytes: splatting::bytes(size) + 4 * tiles.words(),
            eye_depth_bytes: u64::from(softens) * eye_depth::bytes(size),
        };
        let held = self.buffer_bytes() + eye_depth::held_bytes(&self.resources);
        let allowance = gpu.available().saturating_add(held);
        let asked = self.overflow.heard.asked;
        let mut fit = fit(
            &mut self.schedule,
            extras,
            asked,
            gpu.binding_limit,
            allowance,
        );
        if shot.overlays.is_some() && !fit.is_short {
            let splats = self.schedule.splatted.map_or(0, |_| extras.splat_bytes);
            let left = allowance.saturating_sub(splats + extras.eye_depth_bytes);
            self.add_overlays(shot, &mut fit.size, left);
        }
        let takes_short_cut = self.schedule.overlays() > 0 || self.schedule.splatted.is_some();
        if takes_short_cut && tests_depth && tiles::has_occluders(&self.schedule.jobs) {
            tiles::heed_occluders(&mut self.schedule.jobs);
            fit.size.tile_words = tiles.words();
        }
        let uniform = FxView {
            first_tile_word: fit.size.first_tile_word() as u32,
            overlays: self.schedule.overlays(),
            first_overlay_entry: fit.size.shapes() as u32,
            piece_room: fit.size.piece_room as u32,
            has_scene_depth: (softens && fit.has_eye_depth).into(),
            shape_room: fit.size.vectors as u32,
            batches: self.schedule.batches.len() as u32,
            mark_words: fit.size.mark_words() as u32,
            sorted_words: self.schedule.sorted_words(),
            mixed_places: fit.size.mixed_places as u32,
            ..shot.uniform
        };
        // The passes borrow the page, and read the schedule.
        let schedule = std::mem::take(&mut self.schedule);
        let frame = Frame {
            schedule: &schedule,
            uniform,
            list: fit.size,
            size,
        };
        let mut outcome = self.encode(shot, &frame, outbox, encoder);
        if let Err(Error::OverBudget { .. } | Error::OutOfMemory) = outcome {
            // Buffers keep room to grow, and an old one stays until the new one is made. New ones
            // take only what the fit counted.
            outbox.recording.discard();
            self.release(shot.shared);
            outcome = self.encode(shot, &frame, outbox, encoder);
        }
        outbox.recording.discard();
        self.schedule = schedule;
        outcome?;
        Ok(fit.is_short)
    }

    /// Gives the arranged schedule its overlays, if they and the list fit in `allowance` bytes.
    fn add_overlays(&mut self, shot: &Shot<'_>, list: &mut ListSize, allowance: u64) {
        let (size, tests_depth) = (shot.camera.size, shot.uniform.depth_test != 0.0);
        let plan = Plan::of(&self.schedule);
        let grown = plan.added_to(*list, Tiles::over(size));
        let textures = OverlayTextures::bytes_for(size, plan.overlays(), tests_depth);
        if plan.overlays() > 0
            && passes::list_bytes(&grown) + textures <= allowance
            && passes::largest_buffer(&grown) <= shot.shared.gpu.binding_limit
        {
            plan.apply(&mut self.schedule);
            *list = grown;
        }
    }

    fn encode(
        &mut self,
        shot: &Shot<'_>,
        frame: &Frame<'_>,
        outbox: &mut Outbox,
        encoder: &mut CommandEncoder,
    ) -> Result<(), Error> {
        upload(frame, &mut self.resources, outbox, encoder)?;
        passes::reserve(&frame.list, &mut self.resources)?;
        for pass in &mut self.passes {
            pass.record(frame, &mut self.resources, &mut outbox.recording)?;
        }
        let Shared { gpu, pictures, .. } = shot.shared;
        let (overlays, tests_depth) = (frame.uniform.overlays, frame.uniform.depth_test != 0.0);
        self.overlays
            .reserve(gpu, pictures, frame.size, overlays, tests_depth)?;
        let sampled = (0..overlays).map(|overlay| self.overlays.sampled(overlay).clone());
        let prepared = Prepared {
            overlays: shot.overlays.clone().map(|it| (it, sampled.collect())),
            group: self.draw_binder.bind(&mut self.resources)?,
            host_group: shot.host_group.clone(),
            arguments: self.resources.buffer(BATCHES)?,
            quad_indices: shot.shared.quad_indices.clone(),
            composite: shot.composite.clone(),
            origin: shot.camera.origin,
            size: shot.camera.size,
        };
        outbox.recording.encode(gpu, encoder);
        let nearest = f32::from(frame.uniform.depth_test < 0.0);
        for overlay in 0..overlays {
            let mut pass = self.overlays.begin(gpu, encoder, overlay, nearest);
            prepared.draw_overlay(gpu, &mut pass, frame.schedule, overlay);
        }
        // What the pages ask for together decides when one will do again.
        if shot.is_paged || most_size(&frame.schedule.jobs).vectors > frame.list.vectors {
            self.overflow.request(frame, &mut self.resources, encoder)?;
        } else {
            self.overflow.forget();
        }
        self.prepared = Some(prepared);
        Ok(())
    }

    pub fn draw(&self, pass: &mut RenderPass<'_>, selection: Selection) {
        if let Some(prepared) = &self.prepared {
            let draws = prepared.draw(pass, &self.schedule, selection);
            self.resources.gpu.count(|counters| counters.draws += draws);
        }
    }

    /// Gives back its memory. It draws nothing until it is prepared again.
    pub fn release(&mut self, shared: &Shared) {
        self.prepared = None;
        self.resources.release();
        self.overlays = OverlayTextures::default();
        self.passes = shared.passes_for_view();
        self.draw_binder.unbind();
    }
}

/// Sends the frame's uniform and its tables, where they have changed.
fn upload(
    frame: &Frame<'_>,
    resources: &mut Resources,
    Outbox {
        uploader, bytes, ..
    }: &mut Outbox,
    encoder: &mut CommandEncoder,
) -> Result<(), Error> {
    let schedule = frame.schedule;
    encode_into(bytes, [&frame.uniform]);
    resources.upload(VIEW, uploader, encoder, bytes)?;
    let jobs = schedule.jobs.iter().map(|job| &job.data);
    encode_into(bytes, jobs.chain(&schedule.surveys));
    resources.upload(JOBS, uploader, encoder, bytes)?;
    encode_into(bytes, &schedule.batch_table);
    resources.upload(BATCHES, uploader, encoder, bytes)
}
