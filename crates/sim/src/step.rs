//! One frame of the simulation.

use std::collections::BTreeSet;

use crate::batch::Batch;
use crate::clock::{Exact, usable_step};
use crate::gpu_data::{FxPool, FxStep};
use crate::host_events::{self, QueuedEvent, directory_words};
use crate::inputs::InputGroup;
use crate::instance::{Instance, Pace};
use crate::kernels::Kernels;
use crate::loaded::Loaded;
use crate::pool::Pool;
use crate::{Gpu, InstanceId, Simulation};

/// As in `kernels/spawn.wgsl`: an instance whose step is longer than this, in seconds, takes it in
/// two passes.
const LONG_STEP: f32 = 0.25;
/// The fixed steps in one frame. Time beyond them is dropped, so that a slow frame cannot make the
/// next one slower.
const MOST_FIXED_STEPS: f64 = 16.0;
/// Up to this many pools share one compute pass. With more, each phase gets its own, because wgpu
/// puts a barrier before each dispatch that uses a buffer again within a pass.
const POOLS_IN_ONE_PASS: usize = 3;

/// What one step covers.
#[derive(Clone, Copy)]
struct Step {
    /// The engine's seconds. It is 0 in a step that only prewarms.
    seconds: f64,
    /// The parts of the frame's motion that fall in this step, and after it.
    motion_share: f32,
    motion_after: f32,
}

/// One pool's work in a step.
struct Job<'a> {
    level: usize,
    kernels: &'a Kernels,
    bindings: &'a wgpu::BindGroup,
    inputs: Option<&'a wgpu::BindGroup>,
    /// For ranking, spawning and sweeping.
    workgroups: [u32; 3],
}

impl Simulation {
    /// Records `seconds` of simulation into `encoder`. Call it once for each frame, however many
    /// views there are.
    ///
    /// A time of 0 changes nothing, and neither does one that is negative or NaN. Encoders must be
    /// submitted in the order in which they were recorded.
    pub fn simulate(&mut self, encoder: &mut wgpu::CommandEncoder, seconds: f64) {
        self.finished.clear();
        self.receive_reports();
        self.receive_tallies();
        if self.gpu().check().is_err() {
            return;
        }
        while self
            .self_paced
            .iter()
            .any(|&id| !self.instances[id].prewarm_steps.is_empty())
        {
            self.step(
                encoder,
                Step {
                    seconds: 0.0,
                    motion_share: 0.0,
                    motion_after: 1.0,
                },
            );
        }
        let (steps, seconds) = self.divide_frame(usable_step(seconds));
        for left in (0..steps).rev() {
            self.step(
                encoder,
                Step {
                    seconds,
                    motion_share: 1.0 / steps as f32,
                    motion_after: left as f32 / steps as f32,
                },
            );
        }
        if steps > 0 {
            self.end_motion();
        } else {
            self.upload(encoder);
        }
        self.request_reports(encoder, steps > 0);
        self.request_tallies(encoder, steps > 0);
        self.uploader.finish(encoder);
    }

    /// Records the changes made since the last `simulate`, such as a kill or a move, and takes no
    /// step. The renderer does this itself; a host that reads the buffers in its own shaders can
    /// too.
    pub fn flush(&mut self, encoder: &mut wgpu::CommandEncoder) {
        if self.gpu().check().is_ok() {
            self.upload(encoder);
            self.uploader.finish(encoder);
        }
    }

    /// How many steps a frame of `seconds` takes, and the length of each.
    fn divide_frame(&mut self, seconds: f64) -> (u32, f64) {
        let Some(fixed) = self.settings.fixed_step.filter(|_| seconds > 0.0) else {
            return ((seconds > 0.0).into(), seconds);
        };
        // The allowance keeps three frames of 1/180 s from falling just short of a step of 1/60 s.
        let due = ((self.unstepped + seconds) / fixed + 1e-6).floor();
        self.unstepped += seconds - due * fixed;
        (due.min(MOST_FIXED_STEPS) as u32, fixed)
    }

    fn step(&mut self, encoder: &mut wgpu::CommandEncoder, step: Step) {
        for id in std::mem::take(&mut self.unsettled) {
            if self.exists(id) {
                self.change(id).event_table = 0;
            }
        }
        let longest = self.advance_clocks(step.seconds);
        self.deliver_host_events(encoder, step.seconds);
        self.upload(encoder);

        let mut uniform = FxStep {
            clock: self.clock.time.words(),
            frame: self.clock.frame,
            exact_seconds: Exact::from_seconds(step.seconds).words(),
            seconds: step.seconds as f32,
            motion_share: step.motion_share,
            motion_after: step.motion_after,
            ..FxStep::default()
        };
        let jobs = jobs(self.effects.values(), step.seconds > 0.0);
        for late_pass in 0..=u32::from(longest as f32 > LONG_STEP) {
            uniform.late_pass = late_pass;
            if !self.instances.is_empty() {
                self.uploader.write(
                    encoder,
                    &self.resources.step,
                    0,
                    bytemuck::bytes_of(&uniform),
                );
            }
            dispatch(&self.resources.gpu, encoder, &jobs);
        }
        for batch in self
            .effects
            .values_mut()
            .flat_map(|loaded| &mut loaded.batches)
        {
            let was_stepped = std::mem::take(&mut batch.has_own_step) || step.seconds > 0.0;
            // Instances with no emitter at all must still be heard to have finished.
            batch.tallies.is_behind |= was_stepped && (batch.is_busy() || batch.pools.is_empty());
        }
    }

    /// Returns the longest step that any instance takes.
    fn advance_clocks(&mut self, seconds: f64) -> f64 {
        let mut longest = seconds;
        let mut self_paced = std::mem::take(&mut self.self_paced);
        self_paced.retain(|&id| {
            let instance = &mut self.instances[id];
            let mut clock = instance.clock(self.clock);
            if instance.keeps_engine_pace() {
                self.change(id).pace = Pace::Shared {
                    origin: self.clock.since(clock),
                };
                return false;
            }
            let running = if instance.is_paused {
                0.0
            } else {
                seconds * instance.time_scale
            };
            let step = usable_step(instance.prewarm_steps.pop().unwrap_or(running));
            if step > 0.0 || !matches!(instance.pace, Pace::Own { step: 0.0, .. }) {
                clock.advance(step);
                self.change(id).pace = Pace::Own { clock, step };
                self.batch_of(id).has_own_step |= step > 0.0;
            }
            longest = longest.max(step);
            true
        });
        self.self_paced = self_paced;
        self.clock.advance(seconds);
        longest
    }

    /// Uploads the events of each instance that takes this step. Those of a paused instance wait.
    fn deliver_host_events(&mut self, encoder: &mut wgpu::CommandEncoder, seconds: f64) {
        if seconds == 0.0 {
            return;
        }
        let mut waiting = std::mem::take(&mut self.with_events);
        waiting.retain(|&id| {
            self.instances
                .get(id)
                .is_some_and(|instance| !instance.events.is_empty())
        });
        let home = |id: &InstanceId| (self.instances[*id].effect, self.instances[*id].batch);
        waiting.sort_unstable_by_key(|id| (home(id), *id));
        waiting.dedup();
        let homes: Vec<&[InstanceId]> = waiting.chunk_by(|a, b| home(a) == home(b)).collect();
        for batch in self
            .effects
            .values_mut()
            .flat_map(|loaded| &mut loaded.batches)
        {
            batch.host_event_words = 0;
        }
        for ids in homes {
            let Loaded {
                blueprint, batches, ..
            } = &mut self.effects[self.instances[ids[0]].effect];
            let batch = &mut batches[self.instances[ids[0]].batch];
            let base = batch.first_host_event_word(blueprint);
            let mut words: Vec<u32> = Vec::new();
            for &id in ids {
                let instance = &mut self.instances[id];
                if matches!(instance.pace, Pace::Own { step: 0.0, .. }) {
                    batch.host_event_words += directory_words(&blueprint.compiled)
                        + instance
                            .events
                            .iter()
                            .map(|event| event.words())
                            .sum::<u64>();
                    self.with_events.push(id);
                } else {
                    instance.event_table = base as u32 + words.len() as u32;
                    host_events::write_table(
                        &blueprint.compiled,
                        &std::mem::take(&mut instance.events),
                        base as u32,
                        &mut words,
                    );
                    self.unsettled.push(id);
                }
            }
            self.uploader.write(
                encoder,
                &batch.events,
                4 * base,
                bytemuck::cast_slice(&words),
            );
        }
        for index in 0..self.unsettled.len() {
            self.change(self.unsettled[index]);
        }
    }

    pub(crate) fn upload(&mut self, encoder: &mut wgpu::CommandEncoder) {
        for id in self.changed.drain(..) {
            let Some(instance) = self.instances.get_mut(id) else {
                continue;
            };
            instance.is_changed = false;
            self.effects[instance.effect].batches[instance.batch].write_record(
                instance.row,
                &instance.record(),
                &instance.params,
            );
        }
        let were_lost = self.uploader.take_lost_uploads();
        self.inputs.upload(&mut self.uploader, encoder, were_lost);
        for Loaded {
            blueprint, batches, ..
        } in self.effects.values_mut()
        {
            for batch in batches {
                if were_lost {
                    batch.forget_uploads();
                }
                batch.upload(&self.resources.gpu, &mut self.uploader, encoder, blueprint);
            }
        }
        self.shift_particles(encoder);
    }

    /// The next frame's motion starts where this frame's ended.
    fn end_motion(&mut self) {
        for id in self.moved.drain(..) {
            if let Some(instance) = self.instances.get_mut(id) {
                (instance.start, instance.has_moved) = (instance.transform, false);
                self.unsettled.push(id);
            }
        }
    }
}

/// The pools that have something to do, parents first.
fn jobs<'a>(effects: impl Iterator<Item = &'a Loaded>, is_shared_step: bool) -> Vec<Job<'a>> {
    let mut jobs = Vec::new();
    for Loaded {
        blueprint, batches, ..
    } in effects
    {
        for batch in batches
            .iter()
            .filter(|batch| batch.used_rows > 0 && (is_shared_step || batch.has_own_step))
        {
            for (index, pool) in batch
                .pools
                .iter()
                .enumerate()
                .filter(|(_, pool)| !pool.is_idle())
            {
                let FxPool {
                    rows,
                    teams,
                    lanes,
                    rank_teams,
                    ..
                } = pool.header.unwrap_or_default();
                jobs.push(Job {
                    level: blueprint.compiled.emitters[index].level,
                    kernels: &blueprint.emitters[index].kernels,
                    bindings: &batch.bindings[index].writer,
                    inputs: blueprint.emitters[index]
                        .inputs
                        .as_ref()
                        .and_then(|group| group.bound.as_ref()),
                    workgroups: [
                        rows * (1 + blueprint.layout.pools[index].inlets) * rank_teams,
                        rows.div_ceil(64),
                        (rows * teams).div_ceil(128 / lanes),
                    ],
                });
            }
        }
    }
    jobs.sort_by_key(|job| job.level);
    jobs
}

/// For each level: rank the dead slots and the events, spawn, then initialize and update.
fn dispatch(gpu: &Gpu, encoder: &mut wgpu::CommandEncoder, jobs: &[Job<'_>]) {
    const PHASES: [&str; 3] = ["emberwake rank", "emberwake spawn", "emberwake sweep"];
    let run = |pass: &mut wgpu::ComputePass<'_>, level: &[Job<'_>], phase: usize| {
        for Job {
            kernels,
            bindings,
            inputs,
            workgroups,
            ..
        } in level
        {
            if let Some(kernel) = [
                kernels.rank.as_ref(),
                Some(&kernels.spawn),
                Some(&kernels.sweep),
            ][phase]
            {
                pass.set_pipeline(kernel);
                pass.set_bind_group(0, *bindings, &[]);
                inputs.inspect(|inputs| pass.set_bind_group(1, *inputs, &[]));
                gpu.dispatch(pass, workgroups[phase]);
            }
        }
    };
    let phases = jobs.chunk_by(|a, b| a.level == b.level).flat_map(|level| {
        let first: usize = level.iter().all(|job| job.kernels.rank.is_none()).into();
        (first..PHASES.len()).map(move |phase| (level, phase))
    });
    if jobs.len() > POOLS_IN_ONE_PASS || gpu.timer().is_running() {
        phases.for_each(|(level, phase)| {
            run(&mut gpu.compute_pass(encoder, PHASES[phase]), level, phase)
        });
    } else if !jobs.is_empty() {
        let mut pass = gpu.compute_pass(encoder, "emberwake simulate");
        phases.for_each(|(level, phase)| run(&mut pass, level, phase));
    }
}
