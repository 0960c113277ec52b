//! Moves the particles in memory when the world's origin shifts.

use emberwake_compiler::step::{PoolContents, Role};
use emberwake_effect::Space;
use emberwake_gpu::{Allocation, Gpu, Kernel, Uploader, buffer_entry, encode};
use emberwake_shaders::gpu::dispatch;
use emberwake_shaders::kernels::{address, shift};
use encase::ShaderSize;
use glam::{UVec3, Vec3};
use wgpu::{BufferUsages, ShaderStages};

use crate::effects::registry::Effects;
use crate::error::Error;
use crate::gpu_data::FxShift;
use crate::pools::pool::Pool;

/// What a slot can hold of places in the world, apart from its trail.
const POINTS: [&str; 3] = ["position", "old_position", "target_position"];

const LABEL: &str = "emberwake shift";

/// The module of the kernel that shifts the origin, for tools that inspect or translate it.
pub fn shift_wgsl() -> String {
    emberwake_shaders::join(&[dispatch::FILE, address::FILE, shift::FILE])
}

#[derive(Debug)]
pub(crate) struct Shifter {
    layout: wgpu::BindGroupLayout,
    kernel: Kernel,
    uniform: Allocation,
    /// What the particles have yet to be moved by.
    pub pending: Vec3,
}

impl Shifter {
    pub fn new(gpu: &Gpu) -> Result<Self, Error> {
        let entries = [shift::FX_SHIFT, shift::FX_WORDS]
            .map(|binding| buffer_entry(binding, ShaderStages::COMPUTE, false));
        let layout = gpu.guarded(|| gpu.bind_group_layout(LABEL, &entries))?;
        let usage = BufferUsages::UNIFORM | BufferUsages::COPY_DST;
        Ok(Self {
            kernel: gpu.kernel(LABEL, shift_wgsl(), &[&layout], "fx_shift_kernel")?,
            layout,
            uniform: gpu.buffer(LABEL, FxShift::SHADER_SIZE.get(), usage)?,
            pending: Vec3::ZERO,
        })
    }

    /// Records the pending shift of every world-space pool.
    pub fn record(
        &mut self,
        effects: &Effects,
        uploader: &mut Uploader,
        encoder: &mut wgpu::CommandEncoder,
    ) {
        let offset = std::mem::take(&mut self.pending);
        if offset == Vec3::ZERO {
            return;
        }
        for loaded in effects.loaded.values() {
            for set in loaded.sets.iter().filter(|set| set.rows.used() > 0) {
                for (pool, plan) in set.pools.iter().zip(&loaded.blueprint.plan().pools) {
                    if plan.contents.space == Space::World {
                        let uniform = uniform(&plan.contents, offset, set.rows.used());
                        uploader.write(encoder, &self.uniform, 0, &encode(&uniform));
                        self.dispatch(effects.gpu(), encoder, pool, uniform.slots);
                    }
                }
            }
        }
    }

    fn dispatch(&self, gpu: &Gpu, encoder: &mut wgpu::CommandEncoder, pool: &Pool, slots: u32) {
        let resources = [
            (shift::FX_SHIFT, self.uniform.as_entire_binding()),
            (
                shift::FX_WORDS,
                pool.buffer(Role::Attributes).as_entire_binding(),
            ),
        ];
        let group = gpu.bind_group(LABEL, &self.layout, resources);
        let mut pass = gpu.compute_pass(encoder, LABEL);
        pass.set_pipeline(&self.kernel);
        pass.set_bind_group(0, &group, &[]);
        gpu.dispatch(&mut pass, slots.div_ceil(shift::FX_SHIFT_THREADS));
    }
}

fn uniform(contents: &PoolContents, offset: Vec3, rows: u32) -> FxShift {
    let first_word = |name: &str| {
        let stored = contents.attributes.find(name);
        stored.map_or(shift::FX_NOT_STORED, |packed| packed.word as u32)
    };
    let words = |prefix: &str| {
        let points = POINTS.map(|name| first_word(&format!("{prefix}{name}")));
        UVec3::from(points).extend(shift::FX_NOT_STORED)
    };
    FxShift {
        offset,
        slots: rows * contents.slots(),
        points: ["", "fx_previous."].map(words),
        vectors: contents.vectors(),
        trail_points: contents.trail_points(),
    }
}
