//! The pipelines of a plan's stages.

use emberwake_compiler::step::{Bound, Stage};
use emberwake_compiler::{Program, prune};
use emberwake_gpu::{Gpu, buffer_entry};
use wgpu::{BindGroupLayout, ShaderStages};

use crate::error::Error;

/// One stage, ready to dispatch.
#[derive(Debug)]
pub(crate) struct Kernel {
    pub pipeline: emberwake_gpu::Kernel,
    /// The layout of bind group 0.
    pub layout: BindGroupLayout,
}

impl Kernel {
    /// `inputs` is the layout of bind group 1, if the emitter has one.
    pub fn new(
        gpu: &Gpu,
        label: &str,
        program: &Program,
        stage: &Stage,
        inputs: Option<&BindGroupLayout>,
    ) -> Result<Self, Error> {
        let buffers = || layout(gpu, stage.label, stage.buffers, ShaderStages::COMPUTE);
        let layout = gpu.guarded(buffers)?;
        let mut groups = vec![&layout];
        groups.extend(inputs.filter(|_| stage.runs_blocks));
        let entry_point = stage.entry_point_on(gpu.is_software);
        let pipeline = gpu.kernel(
            label,
            prune(&program.wgsl(), entry_point),
            &groups,
            entry_point,
        )?;
        Ok(Self { pipeline, layout })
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
