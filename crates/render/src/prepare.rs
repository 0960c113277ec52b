//! Recording one view's kernels.

use emberwake_sim::{Error, Gpu, PoolView, Simulation, Uploader};
use wgpu::{CommandEncoder, TextureView};

use crate::gpu_data::{FxJob, FxView, MOST_TILES, STRIDE, TILE, VIEW_COUNTERS};
use crate::host::{HostChoices, Light};
use crate::job::{Job, Setting};
use crate::lists::{Bindings, Needs};
use crate::loaded::address;
use crate::pictures::Texture;
use crate::renderer::Effects;
use crate::stage::Stage;
use crate::view::View;
use crate::{Camera, Renderer, ViewId, order};

/// Summing costs time for every pixel of the view, so it pays only with a quad for so many pixels.
const PIXELS_PER_SUMMED_QUAD: u64 = 128;
/// As in `draw/list/kernel.wgsl`.
const KERNEL_THREADS: u32 = 128;

impl Renderer {
    /// Records the kernels that make the view's list, for the particles as they are now. On any
    /// trouble the view draws nothing, and its report says why.
    pub fn prepare(
        &mut self,
        simulation: &mut Simulation,
        encoder: &mut CommandEncoder,
        id: ViewId,
        camera: &Camera<'_>,
    ) {
        if self.uploader.take_lost_uploads() {
            self.views
                .values_mut()
                .for_each(|view| view.lists.forget_uploads());
        }
        let Some((stage, view)) = self.stage.as_ref().zip(self.views.get_mut(id)) else {
            return log::error!("`prepare` was given a view that no longer exists");
        };
        simulation.flush(encoder);
        let setting = Setting {
            stage,
            choices: &self.choices,
            has_color: view.target.color.is_some(),
        };
        view.plan.clear();
        if !camera.size.contains(&0) {
            view.gather_jobs(&setting, simulation, &mut self.effects);
        }
        let error = view
            .record(
                &setting,
                &mut self.uploader,
                &mut self.job_data,
                encoder,
                camera,
            )
            .err();
        self.uploader.finish(encoder);
        if let Some(error) = &error {
            view.plan.clear();
            view.report
                .error
                .is_none()
                .then(|| log::error!("a view draws nothing: {error}"));
        }
        (view.report.error, view.report.left_out) = (error, view.plan.left_out);
        view.report.is_summing = view.plan.summed.is_some();
        if view.report.overflow + view.report.left_out > 0
            && !std::mem::replace(&mut view.has_warned_of_overflow, true)
        {
            log::warn!(
                "a view has more particles than its list holds, so some are not drawn; \
                 raise the device's `max_storage_buffer_binding_size` and `max_buffer_size`"
            );
        }
    }
}

impl View {
    fn gather_jobs(
        &mut self,
        setting: &Setting<'_>,
        simulation: &Simulation,
        effects: &mut Effects,
    ) {
        for pool in simulation
            .pools()
            .filter(|pool| !setting.choices.hidden.contains(pool.compiled().name()))
        {
            let Some(effect) = effects.get_mut(&address(pool.effect)) else {
                continue;
            };
            for (index, output) in effect.emitters[pool.emitter].iter_mut().enumerate() {
                if setting.has_color || output.casts_shadow {
                    self.plan.jobs.push(Job::new(setting, &pool, index, output));
                }
            }
        }
    }

    fn record(
        &mut self,
        Setting { stage, choices, .. }: &Setting<'_>,
        uploader: &mut Uploader,
        job_data: &mut Vec<FxJob>,
        encoder: &mut CommandEncoder,
        camera: &Camera<'_>,
    ) -> Result<(), Error> {
        let gpu = &stage.gpu;
        gpu.check()?;
        if let Ok(Some([asked, refused])) = self.counters.receive(|words| [words[0], words[1]]) {
            (self.asked, self.report.overflow) = (asked, refused);
        }
        self.take_camera(gpu, camera)?;
        if self.plan.jobs.is_empty() {
            self.report.overflow = 0;
            return Ok(());
        }
        let uniform = self.lay_out(gpu, choices, camera.uniform(&self.target)?)?;
        job_data.clear();
        job_data.extend(self.plan.jobs.iter().map(|job| job.data));
        self.lists
            .view
            .upload(uploader, encoder, bytemuck::bytes_of(&uniform));
        self.lists
            .jobs
            .upload(uploader, encoder, bytemuck::cast_slice(job_data));
        self.lists
            .batches
            .upload(uploader, encoder, bytemuck::cast_slice(&self.plan.batches));
        if self.plan.jobs.iter().any(|job| job.data.soft > 0.0) {
            self.scene_depth
                .copy(stage, encoder, &self.lists.view, self.size)?;
        }
        let blank = &stage.pictures.blank.view;
        let distances = self
            .scene_depth
            .distances
            .as_ref()
            .map_or(blank, |texture| &texture.view);
        self.lists.bind(
            stage,
            [
                self.scene_depth.single_sampled().unwrap_or(blank),
                distances,
            ],
        )?;

        self.run_kernels(stage, encoder, &uniform);
        if self.plan.most_vectors() <= uniform.shape_room.into() {
            self.report.overflow = 0;
        } else if !self.counters.is_pending() {
            self.counters.copy(
                encoder,
                &self.lists.marks,
                4 * u64::from(uniform.mark_words),
                4 * u64::from(VIEW_COUNTERS),
            );
            self.counters.send(encoder);
        }
        Ok(())
    }

    fn take_camera(&mut self, gpu: &Gpu, camera: &Camera<'_>) -> Result<(), Error> {
        let most = gpu.device.limits().max_texture_dimension_2d;
        if camera
            .size
            .iter()
            .chain(camera.origin.iter().flatten())
            .any(|pixels| *pixels > most)
        {
            return Err(Error::Limit(format!(
                "a camera's viewport passes the device's limit of {most} pixels"
            )));
        }
        let needs_host = self.target.host_layout.is_some() && self.target.color.is_some();
        if needs_host && camera.host_bind_group.is_none() {
            return Err(Error::Invalid(
                "the target's `host_color` has a layout, so the camera needs `host_bind_group`"
                    .into(),
            ));
        }
        (self.size, self.origin) = (camera.size, camera.origin);
        self.host_bind_group = camera.host_bind_group.filter(|_| needs_host).cloned();
        self.scene_depth.set(camera.scene_depth)
    }

    fn pixels(&self) -> u64 {
        u64::from(self.size[0]) * u64::from(self.size[1])
    }

    fn sum_bytes(&self) -> u64 {
        4 * (u64::from(2 * MOST_TILES) + 3 * self.pixels())
    }

    /// `FxView::depth_test`, if summed quads would look as rasterised ones do in this frame.
    fn depth_test_for_sums(&self, gpu: &Gpu) -> Option<f32> {
        // Opaque particles write depth after the sums have been made.
        let depth_is_final = self.scene_depth.single_sampled().is_some()
            && self.plan.jobs.iter().all(|job| job.part.is_transparent);
        let fits = self.sum_bytes() <= gpu.binding_limit
            && self.size[0].max(self.size[1]) <= TILE * MOST_TILES;
        self.target
            .depth_test_for_sums()
            .filter(|test| fits && (*test == 0.0 || depth_is_final))
    }

    /// Finishes the plan, makes room for it, and completes the camera's `uniform`.
    fn lay_out(
        &mut self,
        gpu: &Gpu,
        choices: &HostChoices,
        uniform: FxView,
    ) -> Result<FxView, Error> {
        self.plan.arrange((gpu.binding_limit / 4) as u32);
        let depth_test = self
            .depth_test_for_sums(gpu)
            .filter(|_| choices.fast_paths.sums);
        if depth_test.is_some() {
            self.plan
                .choose_sums(self.pixels().div_ceil(PIXELS_PER_SUMMED_QUAD));
        }
        let shape_room = self
            .plan
            .wanted_vectors(self.asked)
            .min(gpu.binding_limit / 16);
        // No shape is smaller than four vectors.
        let most_shapes = (shape_room / 4).min(self.plan.places.into());
        let most_sorted = most_shapes.min(self.plan.sorted_places.into());
        let Light {
            direction,
            color,
            ambient,
        } = choices.light;
        let uniform = FxView {
            light_direction: direction.normalize_or_zero().into(),
            light_color: color.into(),
            ambient: ambient.into(),
            depth_test: depth_test.unwrap_or(0.0),
            has_scene_depth: self.scene_depth.is_given().into(),
            shape_room: shape_room as u32,
            batches: self.plan.batches.len() as u32,
            mark_words: self.plan.places / 32,
            sorted_words: self.plan.sorted_places / 32,
            sort_tiles: order::sort_tiles(gpu, self.plan.expected_sorted(), most_sorted),
            ..uniform
        };
        let needs = Needs {
            jobs: u64::from(STRIDE) * self.plan.jobs.len() as u64,
            batches: u64::from(STRIDE * uniform.batches),
            shapes: 16 * shape_room,
            marks: mark_bytes(&uniform),
            places: 4 * u64::from(self.plan.places),
            ranks: order::rank_bytes(&uniform),
            order: 8 * most_shapes,
            spare_order: 8 * most_sorted,
            digit_counts: order::digit_count_bytes(&uniform).1,
            sums: if self.plan.summed.is_some() {
                self.sum_bytes()
            } else {
                0
            },
        };
        self.lists.reserve(gpu, &needs).map(|()| uniform)
    }

    fn run_kernels(
        &self,
        Stage { gpu, order, .. }: &Stage,
        encoder: &mut CommandEncoder,
        uniform: &FxView,
    ) {
        let Some(bindings): Option<&Bindings> = self.lists.bindings.as_ref() else {
            return;
        };
        encoder.clear_buffer(&self.lists.marks, 0, Some(mark_bytes(uniform)));
        if self.plan.summed.is_some() {
            encoder.clear_buffer(&self.lists.sums, 0, Some(self.sum_bytes()));
        }
        let mut pass = gpu.compute_pass(encoder, "list");
        for Job {
            data,
            kernel,
            pool,
            textures,
            ..
        } in &self.plan.jobs
        {
            pass.set_pipeline(kernel);
            pass.set_bind_group(0, &bindings.list, &[STRIDE * data.number]);
            pass.set_bind_group(1, textures, &[]);
            pass.set_bind_group(2, pool, &[]);
            gpu.dispatch(
                &mut pass,
                (data.rows * data.teams).div_ceil(KERNEL_THREADS / data.lanes),
            );
        }
        drop(pass);
        order.compact(gpu, encoder, bindings, uniform, &self.plan.jobs);
        if uniform.sorted_words > 0 {
            encoder.clear_buffer(
                &self.lists.digit_counts,
                0,
                Some(order::digit_count_bytes(uniform).0),
            );
            order.sort(gpu, encoder, bindings, uniform);
        }
    }
}

fn mark_bytes(uniform: &FxView) -> u64 {
    4 * u64::from(uniform.mark_words + VIEW_COUNTERS + uniform.batches)
}
