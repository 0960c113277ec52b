//! One camera's picture of all effects: its frame, and what it keeps between frames.

use std::sync::{Arc, OnceLock};

use emberwake_gpu::{Claim, Gpu};
use emberwake_sim::Error;
use wgpu::{BindGroup, CommandEncoder, RenderPass, RenderPipeline};

use crate::camera::Camera;
use crate::gpu_data::FxView;
use crate::host::{HostChoices, Light};
use crate::overflow::Heard;
use crate::overlays::OverlayPipelines;
use crate::page::{Outbox, Page, Shot};
use crate::paging;
use crate::scene_depth::SceneDepth;
use crate::schedule::Schedule;
use crate::selection::Selection;
use crate::shared::Shared;
use crate::splatting;
use crate::style::Style;
use crate::target::Target;
use crate::tiles::{self, Tiles};
use crate::view_report::ViewReport;

#[derive(Debug)]
pub(crate) struct View {
    pub target: Target,
    /// Why sleeping instances that its coming frame sees could not be woken.
    pub waking_error: Option<Error>,
    /// In the order of drawing. There is always a first.
    pages: Vec<Page>,
    composite: Option<Arc<RenderPipeline>>,
    overlays: Option<OverlayPipelines>,
    /// The memory that its list must be able to take, to draw the instances that there are.
    list_bytes: u64,
    /// The part of that which its pages do not have yet.
    claim: Claim,
    /// What the host knew of the last frame by itself.
    own_report: ViewReport,
    /// The same with the overflow of an earlier frame, and with that of the frame itself.
    early_report: ViewReport,
    final_report: OnceLock<ViewReport>,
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
        let composite = if splatting::suits(&target) {
            Some(splatting::composite_pipeline(gpu, &layouts.view, &target)?)
        } else {
            let plain = layouts.describe("emberwake view", Style::PLAIN, None, &target);
            plain.build(gpu, &target)?;
            None
        };
        Ok(Self {
            overlays: OverlayPipelines::new(gpu, layouts, &target)?,
            target,
            waking_error: None,
            pages: vec![Page::new(shared)?],
            composite,
            list_bytes: 0,
            claim: Claim::new(gpu),
            own_report: ViewReport::default(),
            early_report: ViewReport::default(),
            final_report: OnceLock::new(),
        })
    }

    /// Keeps enough of the memory budget for a list of `bytes`. If it fails, nothing changes.
    pub fn claim(&mut self, bytes: u64) -> Result<(), Error> {
        let lacking = bytes.saturating_sub(self.buffer_bytes());
        self.claim.set("a view's list", lacking)?;
        self.list_bytes = bytes;
        Ok(())
    }

    /// As [`View::claim`], but takes what there is.
    pub fn claim_up_to(&mut self, bytes: u64) {
        let lacking = bytes.saturating_sub(self.buffer_bytes());
        self.claim.set_up_to(lacking);
        self.list_bytes = bytes;
    }

    fn buffer_bytes(&self) -> u64 {
        self.pages.iter().map(Page::buffer_bytes).sum()
    }

    /// Makes the next uploads send everything.
    pub fn forget_uploads(&mut self) {
        for page in &mut self.pages {
            page.resources.forget_uploads();
        }
    }

    /// Begins a frame. Its jobs go into the schedule that this returns.
    pub fn begin(&mut self) -> &mut Schedule {
        for page in &mut self.pages {
            page.prepared = None;
            page.schedule.clear();
        }
        &mut self.pages[0].schedule
    }

    /// Encodes the passes for the frame's jobs, and reports how that went.
    pub fn prepare(
        &mut self,
        shared: &Shared,
        choices: &HostChoices,
        camera: &Camera<'_>,
        outbox: &mut Outbox,
        encoder: &mut CommandEncoder,
    ) {
        self.claim.set_up_to(0);
        let error = self.encode(shared, choices, camera, outbox, encoder).err();
        let error = error.or(self.waking_error.take());
        outbox.uploader.finish(encoder);
        self.claim_up_to(self.list_bytes);

        let drawn = || self.pages.iter().filter(|page| page.prepared.is_some());
        self.own_report = ViewReport {
            error,
            overflow: 0,
            left_out: drawn().map(|page| page.schedule.left_out).sum(),
            is_summing: drawn().any(|page| page.schedule.splatted.is_some()),
        };
        let overflow = drawn().map(|page| page.overflow.refused).sum();
        let report = self.own_report.with_overflow(overflow);
        if let (None, Some(error)) = (&self.early_report.error, &report.error) {
            log::error!("a view cannot draw all that it sees: {error}");
        }
        self.early_report = report;
        self.final_report = OnceLock::new();
    }

    /// How the last frame went, as far as that is known.
    pub fn report(&self) -> &ViewReport {
        let counts = self.pages.iter().map(|page| page.overflow.refused_now());
        match counts.sum() {
            Some(overflow) => self
                .final_report
                .get_or_init(|| self.own_report.with_overflow(overflow)),
            None => &self.early_report,
        }
    }

    /// After an error, the pages that were prepared are still drawn.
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
        for page in &mut self.pages {
            page.overflow.receive();
        }
        camera.check_size(gpu.device.limits().max_texture_dimension_2d)?;
        let host_group = self.host_group(camera)?;
        let first = &mut self.pages[0];
        first.resources.scene_depth.set(camera.scene_depth)?;
        if first.schedule.jobs.is_empty() {
            first.overflow.forget();
            self.pages.truncate(1);
            return Ok(());
        }

        let uniform = self.uniform(gpu, &choices.light, camera)?;
        let knows_depth = self.knows_depth();
        let may_splat = choices.fast_paths.sums
            && self.composite.is_some()
            && knows_depth
            && [0, self.target.samples].contains(&uniform.scene_samples)
            && splatting::fits(camera.size, gpu.binding_limit);
        if may_splat {
            let schedule = &mut self.pages[0].schedule;
            schedule.splatted = splatting::choose_phase(&mut schedule.jobs, camera.size);
        }
        let has_opaque = tiles::has_occluders(&self.pages[0].schedule.jobs);
        self.share_out_jobs(shared)?;
        let is_paged = self.pages.len() > 1;
        // A page knows nothing of the opaque shapes in another.
        if is_paged && has_opaque && uniform.depth_test != 0.0 {
            for page in &mut self.pages {
                page.schedule.stop_splatting();
            }
        }
        let shot = Shot {
            shared,
            camera,
            uniform,
            host_group,
            composite: self.composite.clone(),
            overlays: self.overlays.clone().filter(|_| knows_depth && !is_paged),
            is_paged,
        };
        let mut is_short = false;
        for page in &mut self.pages {
            page.resources.scene_depth.set(camera.scene_depth)?;
            is_short |= page.prepare(&shot, outbox, encoder)?;
        }
        if is_short {
            return Err(Error::Limit(
                "a view lacks the memory for its soft edges or for some of its shapes; \
                 raise `Settings::memory_budget`"
                    .into(),
            ));
        }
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

    /// Whether kernels can tell what hides a shape: the target tests no depth, or they have the
    /// scene's depth and can note the opaque shapes.
    fn knows_depth(&self) -> bool {
        let Page {
            schedule,
            resources,
            ..
        } = &self.pages[0];
        let is_final =
            resources.scene_depth.view().is_some() && tiles::can_note_occluders(&schedule.jobs);
        let test = self.target.depth_test();
        test.is_some_and(|test| test == 0.0 || is_final)
    }

    /// The view's uniform, without the sizes of its list.
    fn uniform(&self, gpu: &Gpu, light: &Light, camera: &Camera<'_>) -> Result<FxView, Error> {
        let scene_samples = self.pages[0].resources.scene_depth.samples();
        let tiles = Tiles::over(camera.size);
        Ok(FxView {
            light_direction: light.direction.normalize_or_zero(),
            light_color: light.color,
            ambient: light.ambient,
            depth_test: self.target.depth_test().unwrap_or(0.0),
            // A GPU shades blocks of 2x2 pixels, and a software rasteriser blocks of 4x4.
            seam_cost: if gpu.is_software { 12.0 } else { 3.0 },
            scene_samples,
            tiles: tiles.count,
            tile_side: tiles.side as f32,
            clamps: self.target.clamps().into(),
            ..camera.uniform(&self.target)?
        })
    }

    /// Spreads the first page's jobs over as many pages as they need.
    fn share_out_jobs(&mut self, shared: &Shared) -> Result<(), Error> {
        let binding_limit = shared.gpu.binding_limit;
        let mut heard = Heard::default();
        for page in &self.pages {
            heard.asked += page.overflow.heard.asked;
            heard.most += page.overflow.heard.most;
        }
        if !paging::is_needed(&self.pages[0].schedule.jobs, heard, binding_limit) {
            self.pages.truncate(1);
            self.pages[0].overflow.heard = heard;
            return Ok(());
        }
        let mut whole = std::mem::take(&mut self.pages[0].schedule);
        let parts = paging::cut(whole.in_drawing_order(), binding_limit);
        self.pages.truncate(parts.len());
        while self.pages.len() < parts.len() {
            self.pages.push(Page::new(shared)?);
        }
        for (page, jobs) in self.pages.iter_mut().zip(parts) {
            page.schedule.add_part_of(&whole, jobs);
        }
        Ok(())
    }

    pub fn draw(&self, pass: &mut RenderPass<'_>, selection: Selection) {
        for page in &self.pages {
            page.draw(pass, selection);
        }
    }

    pub fn draw_to_warm_up(&self, pass: &mut RenderPass<'_>) {
        for page in &self.pages {
            if let Some(prepared) = &page.prepared {
                prepared.draw_to_warm_up(&page.resources.gpu, pass, &page.schedule);
            }
        }
    }

    /// Gives back its memory. It draws nothing until it is prepared again.
    pub fn trim(&mut self, shared: &Shared) {
        self.pages.truncate(1);
        let page = &mut self.pages[0];
        page.schedule.clear();
        page.release(shared);
        page.resources.scene_depth = SceneDepth::default();
        page.overflow.forget();
    }
}
