//! The pipelines of a plan's stages.

use std::sync::Arc;

use emberwake_compiler::step::{Bound, Stage};
use emberwake_gpu::{Gpu, WeakCache, buffer_entry};
use wgpu::{BindGroupLayout, ComputePipeline, ShaderStages};

use crate::error::Error;

/// One stage, ready to dispatch.
#[derive(Debug)]
pub(crate) struct Kernel {
    pub pipeline: ComputePipeline,
    /// The layout of bind group 0.
    pub layout: BindGroupLayout,
}

/// Emitters that have the same WGSL and the same stages share their kernels.
#[derive(Debug, Default)]
pub(crate) struct KernelCache(WeakCache<(String, Vec<&'static str>), Vec<Kernel>>);

impl KernelCache {
    /// A kernel for each of `stages`. `inputs` is the layout of bind group 1, which follows from
    /// the WGSL.
    pub fn get(
        &mut self,
        gpu: &Gpu,
        label: &str,
        wgsl: String,
        stages: &[Stage],
        inputs: Option<&BindGroupLayout>,
    ) -> Result<Arc<Vec<Kernel>>, Error> {
        let build = |wgsl: &str| {
            let module = gpu.shader(label, wgsl);
            let kernel = |stage: &Stage| {
                let layout = layout(gpu, stage.label, stage.buffers, ShaderStages::COMPUTE);
                let mut groups = vec![&layout];
                groups.extend(inputs.filter(|_| stage.runs_blocks));
                let groups = gpu.pipeline_layout(stage.label, &groups);
                let entry_point = stage.entry_point_on(gpu.is_software);
                let pipeline = gpu.compute_pipeline(label, Some(&groups), &module, entry_point);
                Kernel { pipeline, layout }
            };
            Arc::new(stages.iter().map(kernel).collect())
        };
        let entry_points = stages.iter().map(|stage| stage.entry_point).collect();
        Ok(self.0.get((wgsl, entry_points), |(wgsl, _)| {
            gpu.guarded(|| build(wgsl))
        })?)
    }
}

/// The layout of a bind group of a pool's buffers.
pub(crate) fn layout(
    gpu: &Gpu,
    label: &str,
    buffers: &[Bound],
    visibility: ShaderStages,
) -> BindGroupLayout {
    let entry = |&(binding, _): &Bound| buffer_entry(binding, visibility, false);
    let entries: Vec<_> = buffers.iter().map(entry).collect();
    gpu.bind_group_layout(label, &entries)
}
