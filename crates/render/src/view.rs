//! One camera's picture of all effects: its frame, and what it keeps between frames.

use emberwake_gpu::{Recording, Uploader, encode_into};
use emberwake_sim::Error;
use wgpu::{BindGroup, CommandEncoder, RenderPass, RenderPipeline};

use crate::camera::Camera;
use crate::draw::{self, Prepared};
use crate::frame::{self, BATCHES, Frame, JOBS, VIEW};
use crate::gpu_data::FxView;
use crate::groups::Binder;
use crate::host::HostChoices;
use crate::overflow::Overflow;
use crate::passes::Pass;
use crate::passes::list::PLACE_BYTES;
use crate::resources::Resources;
use crate::schedule::{Schedule, WORD_PLACES};
use crate::selection::Selection;
use crate::shared::Shared;
use crate::splatting;
use crate::style::Style;
use crate::target::Target;

/// How a view's last `prepare` went. Each kind of trouble is also logged, once.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct ViewReport {
    /// Why it draws nothing, such as a camera that is not finite or a memory budget that is spent.
    pub error: Option<Error>,
    /// The shapes that were in view but found no room in its list. This is a few frames old.
    pub overflow: u32,
    /// The instances that are not drawn, because their capacities together pass the device's limit
    /// on a binding.
    pub left_out: u32,
    /// Whether small additive quads are being splatted: summed by a kernel, and not rasterised.
    pub is_summing: bool,
}

/// What carries a view's work into the host's encoder. All views use the same one in turn.
#[derive(Debug)]
pub(crate) struct Outbox {
    pub uploader: Uploader,
    pub recording: Recording,
    /// The upload that is being laid out.
    pub bytes: Vec<u8>,
}

#[derive(Debug)]
pub(crate) struct View {
    pub target: Target,
    pub schedule: Schedule,
    pub resources: Resources,
    pub report: ViewReport,
    passes: Vec<Box<dyn Pass>>,
    draw_binder: Binder,
    composite: Option<RenderPipeline>,
    /// `None` if there is nothing to draw.
    prepared: Option<Prepared>,
    overflow: Overflow,
    has_warned_of_overflow: bool,
}

impl View {
    pub fn new(shared: &Shared, target: Target) -> Result<Self, Error> {
        if target.color.is_none() && !target.extra_colors.is_empty() {
            return Err(Error::Invalid(
                "a target that is depth only has no extra colours".into(),
            ));
        }
        let (gpu, layouts) = (&shared.gpu, &shared.pipelines.layouts);
        // One pipeline is built in any case, so that a target that cannot be used is refused now.
        let composite = if splatting::target_depth_test(&target).is_some() {
            Some(splatting::composite_pipeline(gpu, &layouts.view, &target)?)
        } else {
            let plain = layouts.describe("emberwake view", Style::PLAIN, None, &target);
            plain.build(gpu, &target)?;
            None
        };
        Ok(Self {
            target,
            schedule: Schedule::default(),
            resources: Resources::new(gpu, shared.pictures.blank()),
            report: ViewReport::default(),
            passes: shared.passes_for_view(),
            draw_binder: Binder::new(gpu, draw::GROUP),
            composite,
            prepared: None,
            overflow: Overflow::new(gpu)?,
            has_warned_of_overflow: false,
        })
    }

    /// Encodes the passes for the jobs in its schedule, and reports how that went.
    pub fn prepare(
        &mut self,
        shared: &Shared,
        choices: &HostChoices,
        camera: &Camera<'_>,
        outbox: &mut Outbox,
        encoder: &mut CommandEncoder,
    ) {
        self.prepared = None;
        let error = self.encode(shared, choices, camera, outbox, encoder).err();
        outbox.uploader.finish(encoder);
        if let Some(error) = &error {
            outbox.recording.discard();
            self.schedule.clear();
            if self.report.error.is_none() {
                log::error!("a view draws nothing: {error}");
            }
        }
        self.report = ViewReport {
            error,
            overflow: self.overflow.refused,
            left_out: self.schedule.left_out,
            is_summing: self.schedule.splatted.is_some(),
        };
        let has_overflowed = self.report.overflow > 0 || self.report.left_out > 0;
        if has_overflowed && !self.has_warned_of_overflow {
            self.has_warned_of_overflow = true;
            log::warn!(
                "a view has more particles than its list holds, so some are not drawn; \
                 raise the device's `max_storage_buffer_binding_size` and `max_buffer_size`"
            );
        }
    }

    fn encode(
        &mut self,
        shared: &Shared,
        choices: &HostChoices,
        camera: &Camera<'_>,
        outbox: &mut Outbox,
        encoder: &mut CommandEncoder,
    ) -> Result<(), Error> {
        let gpu = &shared.gpu;
        gpu.check()?;
        self.overflow.receive();
        camera.check_size(gpu.device.limits().max_texture_dimension_2d)?;
        let host_group = self.host_group(camera)?;
        self.resources.scene_depth.set(camera.scene_depth)?;
        if self.schedule.jobs.is_empty() {
            self.overflow.refused = 0;
            return Ok(());
        }

        let frame = Frame {
            uniform: self.arrange(choices, camera)?,
            schedule: &self.schedule,
            size: camera.size,
        };
        upload(&frame, &mut self.resources, outbox, encoder)?;
        for pass in &mut self.passes {
            pass.record(&frame, &mut self.resources, &mut outbox.recording)?;
        }
        let prepared = Prepared {
            group: self.draw_binder.bind(&mut self.resources)?,
            host_group,
            arguments: self.resources.buffer(BATCHES)?,
            quad_indices: shared.quad_indices.clone(),
            composite: self.composite.clone(),
            origin: camera.origin,
            size: camera.size,
        };
        outbox.recording.encode(gpu, encoder);
        self.overflow
            .request(&frame, &mut self.resources, encoder)?;
        self.prepared = Some(prepared);
        Ok(())
    }

    /// The camera's bind group for `host_color`, if the target needs one.
    fn host_group(&self, camera: &Camera<'_>) -> Result<Option<BindGroup>, Error> {
        match (self.target.host_layout(), camera.host_bind_group) {
            (None, _) => Ok(None),
            (Some(_), Some(group)) => Ok(Some(group.clone())),
            (Some(_), None) => Err(Error::Invalid(
                "the target's `host_color` has a layout, so the camera needs `host_bind_group`"
                    .into(),
            )),
        }
    }

    /// Finishes the schedule, and returns the uniform that goes with it.
    fn arrange(&mut self, choices: &HostChoices, camera: &Camera<'_>) -> Result<FxView, Error> {
        let uniform = camera.uniform(&self.target)?;
        let (schedule, resources) = (&mut self.schedule, &self.resources);
        let binding_limit = resources.gpu.binding_limit;
        schedule.arrange((binding_limit / PLACE_BYTES) as u32);
        let depth_test =
            splatting::depth_test(&self.target, resources, &schedule.jobs, camera.size)
                .filter(|_| choices.fast_paths.sums);
        if depth_test.is_some() {
            schedule.splatted = splatting::choose_phase(&mut schedule.jobs, camera.size);
        }
        Ok(FxView {
            light_direction: choices.light.direction.normalize_or_zero(),
            light_color: choices.light.color,
            ambient: choices.light.ambient,
            depth_test: depth_test.unwrap_or(0.0),
            has_scene_depth: resources.scene_depth.view().is_some().into(),
            shape_room: frame::shape_room(&schedule.jobs, self.overflow.asked, binding_limit),
            batches: schedule.batch_table.len() as u32,
            mark_words: schedule.places / WORD_PLACES,
            sorted_words: schedule.sorted_places / WORD_PLACES,
            ..uniform
        })
    }

    pub fn draw(&self, pass: &mut RenderPass<'_>, selection: Selection) {
        if let Some(prepared) = &self.prepared {
            let draws = prepared.draw(pass, &self.schedule, selection);
            self.resources.gpu.count(|counters| counters.draws += draws);
        }
    }

    /// Gives back its memory. It draws nothing until it is prepared again.
    pub fn trim(&mut self, shared: &Shared) {
        self.schedule.clear();
        self.prepared = None;
        self.resources = Resources::new(&shared.gpu, shared.pictures.blank());
        self.passes = shared.passes_for_view();
        self.draw_binder.unbind();
        self.overflow.asked = 0;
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
) -> Result<(), emberwake_gpu::Error> {
    encode_into(bytes, [&frame.uniform]);
    resources.upload(VIEW, uploader, encoder, bytes)?;
    encode_into(bytes, frame.schedule.jobs.iter().map(|job| &job.data));
    resources.upload(JOBS, uploader, encoder, bytes)?;
    encode_into(bytes, &frame.schedule.batch_table);
    resources.upload(BATCHES, uploader, encoder, bytes)
}
