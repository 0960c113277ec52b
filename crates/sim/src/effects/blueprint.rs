//! The part of a loaded effect that no instance changes.

use std::sync::Arc;

use emberwake_compiler::step::{READER_BUFFERS, StepPlan};
use emberwake_compiler::{CompiledEffect, CompiledEmitter};
use emberwake_gpu::{Allocation, Gpu};
use encase::ShaderSize;
use wgpu::{BufferUsages, ShaderStages};

use crate::effects::kernels::{self, Kernel};
use crate::error::Error;
use crate::gpu_data::FxStep;
use crate::inputs::group::InputGroup;

/// What the pools of all effects have in common.
#[derive(Debug)]
pub(crate) struct Common {
    pub gpu: Gpu,
    /// `fx_step`.
    pub step: Allocation,
    /// A pool as the renderer and the host's shaders bind it.
    pub reader_layout: wgpu::BindGroupLayout,
}

impl Common {
    pub fn new(gpu: &Gpu) -> Result<Self, Error> {
        let everywhere = ShaderStages::COMPUTE | ShaderStages::VERTEX_FRAGMENT;
        let reader = || kernels::layout(gpu, "emberwake pool reader", READER_BUFFERS, everywhere);
        let reader_layout = gpu.guarded(reader).map_err(|error| {
            Error::Unsupported(format!(
                "it needs storage buffers in compute, vertex and fragment shaders ({error})"
            ))
        })?;
        let usage = BufferUsages::UNIFORM | BufferUsages::COPY_DST;
        Ok(Self {
            gpu: gpu.clone(),
            step: gpu.buffer("emberwake step", FxStep::SHADER_SIZE.get(), usage)?,
            reader_layout,
        })
    }
}

#[derive(Debug)]
pub(crate) struct LoadedEmitter {
    /// For GPU objects and messages.
    pub label: String,
    /// For each stage of its plan, once it is loaded.
    pub kernels: Vec<Kernel>,
    pub constants: Allocation,
    pub inputs: Option<InputGroup>,
}

impl LoadedEmitter {
    fn new(gpu: &Gpu, label: String, emitter: &CompiledEmitter) -> Result<Self, Error> {
        let inputs = InputGroup::new(gpu, &label, emitter)?;
        let constants = format!("{label}: constants");
        let constants = gpu.filled_buffer(&constants, &emitter.constants, BufferUsages::UNIFORM)?;
        Ok(Self {
            label,
            kernels: Vec::new(),
            constants,
            inputs,
        })
    }
}

#[derive(Debug)]
pub(crate) struct Blueprint {
    pub common: Arc<Common>,
    pub compiled: Arc<CompiledEffect>,
    pub label: String,
    pub emitters: Vec<LoadedEmitter>,
    pub default_params: Vec<u32>,
    /// The rows that fit the device's bindings.
    pub most_rows: u32,
}

impl Blueprint {
    /// One with no kernel yet.
    pub fn new(common: &Arc<Common>, compiled: &Arc<CompiledEffect>) -> Result<Self, Error> {
        let most_rows = most_rows(compiled, common.gpu.binding_limit)?;
        let label = compiled.effect.source.name.escape_debug().to_string();
        let mut emitters = Vec::new();
        for emitter in &compiled.emitters {
            let label = format!("{label} {:?}", emitter.name());
            emitters.push(LoadedEmitter::new(&common.gpu, label, emitter)?);
        }
        Ok(Self {
            common: common.clone(),
            compiled: compiled.clone(),
            label,
            emitters,
            default_params: compiled.default_params(),
            most_rows,
        })
    }

    /// Returns false if it has them all.
    pub fn build_next_kernel(&mut self) -> Result<bool, Error> {
        for (index, emitter) in self.emitters.iter_mut().enumerate() {
            let stages = &self.compiled.plan.pools[index].stages;
            if let Some(stage) = stages.get(emitter.kernels.len()) {
                let program = &self.compiled.emitters[index].simulation;
                let inputs = emitter.inputs.as_ref().map(|group| &group.layout);
                let kernel = Kernel::new(&self.common.gpu, &emitter.label, program, stage, inputs)?;
                emitter.kernels.push(kernel);
                return Ok(true);
            }
        }
        Ok(false)
    }

    pub fn gpu(&self) -> &Gpu {
        &self.common.gpu
    }

    pub fn plan(&self) -> &StepPlan {
        &self.compiled.plan
    }

    /// Whether the instances of `old`, with their particles and their children, can live on in it.
    pub fn extends(&self, old: &Self) -> bool {
        self.plan().extends(old.plan()) && self.child_links().eq(old.child_links())
    }

    fn child_links(&self) -> impl Iterator<Item = (usize, &str, Option<&str>)> {
        let children = self.compiled.children.iter();
        children.map(|child| {
            (
                child.emitter,
                &*child.link.effect,
                child.link.bone.as_deref(),
            )
        })
    }
}

fn most_rows(effect: &CompiledEffect, binding_limit: u64) -> Result<u32, Error> {
    let plan = &effect.plan;
    let limit = binding_limit.saturating_sub(plan.report_bytes);
    let mut widest = plan.record_bytes;
    let mut most_slots = 1;
    for (emitter, pool) in effect.emitters.iter().zip(&plan.pools) {
        let needs = plan.widest_row(pool);
        if needs > limit {
            let name = &emitter.emitter.name;
            let error = name.span.error(format!(
                "one instance of `{name}` needs a buffer of {needs} bytes, \
                 over this device's limit of {limit}"
            ));
            let help = "lower its `capacity`, or raise the device's \
                        `max_storage_buffer_binding_size` and `max_buffer_size`";
            return Err(error.help(help).into());
        }
        widest = widest.max(needs);
        most_slots = most_slots.max(pool.contents.slots());
    }
    // A pool that stores nothing still numbers its slots with 32 bits.
    Ok((limit / widest).min((1 << 31) / u64::from(most_slots)) as u32)
}
