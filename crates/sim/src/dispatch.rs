//! Executes the plans: a dispatch for each stage of each pool that has something to do.

use emberwake_compiler::step::{Extent, Stage};
use emberwake_gpu::Gpu;

use crate::effects::blueprint::Blueprint;
use crate::effects::registry::Effects;
use crate::gpu_data::FxWork;
use crate::pools::pool::step_threads;
use crate::pools::set::PoolSet;

/// Up to this many pools share one compute pass. With more, each stage gets its own, because wgpu
/// puts a barrier before each dispatch that uses a buffer again within a pass.
const POOLS_IN_ONE_PASS: usize = 3;

/// One stage of one pool.
struct Dispatch<'a> {
    /// The pool's level in its effect's event graph, and the stage's place in the step. Dispatches
    /// of one turn do not depend on each other.
    turn: (usize, usize),
    label: &'static str,
    pipeline: &'a wgpu::ComputePipeline,
    buffers: &'a wgpu::BindGroup,
    inputs: Option<&'a wgpu::BindGroup>,
    workgroups: u32,
}

/// The dispatches of one step, in order.
#[derive(Default)]
pub(crate) struct Dispatches<'a> {
    list: Vec<Dispatch<'a>>,
    pools: usize,
}

impl<'a> Dispatches<'a> {
    /// Unless `is_shared_step`, only instances that have their own clock take this step.
    pub fn new(effects: &'a Effects, is_shared_step: bool) -> Self {
        let mut dispatches = Self::default();
        for loaded in effects.loaded.values() {
            for set in &loaded.sets {
                if set.takes_step(is_shared_step) {
                    dispatches.add_set(effects.gpu(), &loaded.blueprint, set);
                }
            }
        }
        dispatches.list.sort_by_key(|dispatch| dispatch.turn);
        dispatches
    }

    fn add_set(&mut self, gpu: &Gpu, blueprint: &'a Blueprint, set: &'a PoolSet) {
        for (index, pool) in set.pools.iter().enumerate() {
            let Some(work) = pool.work.filter(|_| !pool.is_idle()) else {
                continue;
            };
            let emitter = &blueprint.emitters[index];
            let inputs = emitter
                .inputs
                .as_ref()
                .and_then(|group| group.bound.as_ref());
            self.pools += 1;
            for (number, stage) in blueprint.plan().pools[index].stages.iter().enumerate() {
                self.list.push(Dispatch {
                    turn: (blueprint.compiled.emitters[index].level, stage.order),
                    label: stage.label,
                    pipeline: &emitter.kernels[number].pipeline,
                    buffers: &set.bindings[index].stages[number],
                    inputs: inputs.filter(|_| stage.runs_blocks),
                    workgroups: workgroups(gpu, stage, work),
                });
            }
        }
    }

    pub fn record(&self, gpu: &Gpu, encoder: &mut wgpu::CommandEncoder) {
        let shares_pass = self.pools <= POOLS_IN_ONE_PASS && !gpu.timer().is_running();
        for dispatches in self.list.chunk_by(|a, b| shares_pass || a.turn == b.turn) {
            let label = if shares_pass {
                "emberwake simulate"
            } else {
                dispatches[0].label
            };
            let mut pass = gpu.compute_pass(encoder, label);
            for dispatch in dispatches {
                if !gpu.admits(dispatch.pipeline) {
                    continue;
                }
                pass.set_pipeline(dispatch.pipeline);
                pass.set_bind_group(0, dispatch.buffers, &[]);
                if let Some(inputs) = dispatch.inputs {
                    pass.set_bind_group(1, inputs, &[]);
                }
                gpu.dispatch(&mut pass, dispatch.workgroups);
            }
        }
    }
}

fn workgroups(gpu: &Gpu, stage: &Stage, work: FxWork) -> u32 {
    match stage.extent {
        Extent::OneTeam { .. } => work.rows.div_ceil(step_threads(gpu) / work.lanes),
        Extent::Rows { threads } => work.rows.div_ceil(threads),
        Extent::Teams { threads } => (work.rows * work.teams).div_ceil(threads / work.lanes),
        Extent::Lists { lists } => work.rows * lists * work.rank_teams,
    }
}
