//! Shifting the world's origin.

use emberwake_compiler::{CompiledEmitter, Packed};
use emberwake_effect::Space;
use glam::Vec3;

use crate::control::finite;
use crate::gpu_data::Shift;
use crate::host_events::QueuedEvent;
use crate::loaded::Loaded;
use crate::pool::Pool;
use crate::received::Receiver;
use crate::row_layout::ATTRIBUTES;
use crate::{Allocation, Error, Gpu, InstanceId, Simulation};

#[derive(Debug)]
pub(crate) struct Shifter {
    kernel: wgpu::ComputePipeline,
    uniform: Allocation,
    /// What the particles have yet to be moved by.
    pending: Vec3,
}

impl Shifter {
    pub fn new(gpu: &Gpu) -> Result<Self, Error> {
        const LABEL: &str = "emberwake shift";
        let wgsl = emberwake_shaders::text("kernels/shift.wgsl");
        Ok(Self {
            kernel: gpu.guarded(|| {
                gpu.compute_pipeline(LABEL, None, &gpu.shader(LABEL, wgsl), "shift_points")
            })?,
            uniform: gpu.buffer(
                LABEL,
                size_of::<Shift>() as u64,
                wgpu::BufferUsages::UNIFORM | wgpu::BufferUsages::COPY_DST,
            )?,
            pending: Vec3::ZERO,
        })
    }
}

impl Simulation {
    /// Adds `offset` to every world-space position that the engine holds: instances, targets,
    /// waiting events, trails, and each particle's `position`, `old_position` and
    /// `target_position`. Nothing is seen to move.
    ///
    /// Params and custom attributes are not known to be positions, and stay as they are.
    pub fn shift_origin(&mut self, offset: impl Into<Vec3>) -> Result<(), Error> {
        let offset = finite("an offset", offset.into())?;
        self.shifter.pending += offset;
        for attached in self.inputs.attached.values_mut() {
            attached
                .receivers
                .iter_mut()
                .for_each(|receiver| receiver.shift(offset));
        }
        for id in self.instances.keys().collect::<Vec<_>>() {
            self.change(id);
            let instance = &mut self.instances[id];
            for point in [
                &mut instance.transform.translation,
                &mut instance.start.translation,
                &mut instance.target,
            ] {
                *point += offset;
            }
            instance.events.iter_mut().for_each(|event| {
                event.shift(&self.effects[instance.effect].blueprint.compiled, offset)
            });
        }
        Ok(())
    }

    pub(crate) fn shift_particles(&mut self, encoder: &mut wgpu::CommandEncoder) {
        let offset = std::mem::take(&mut self.shifter.pending);
        let (
            gpu,
            Shifter {
                kernel, uniform, ..
            },
        ) = (&self.resources.gpu, &self.shifter);
        for Loaded {
            blueprint, batches, ..
        } in self.effects.values().filter(|_| offset != Vec3::ZERO)
        {
            for batch in batches {
                let pools = batch.pools.iter().zip(&blueprint.compiled.emitters);
                for (pool, emitter) in pools.filter(|(_, emitter)| {
                    emitter.emitter.space == Space::World && batch.used_rows > 0
                }) {
                    let shift = shift_of(emitter, offset, batch.used_rows);
                    self.uploader
                        .write(encoder, uniform, 0, bytemuck::bytes_of(&shift));
                    let buffers: [(u32, &wgpu::Buffer); 2] =
                        [(0, uniform), (1, &pool.buffers[ATTRIBUTES])];
                    let mut pass = gpu.compute_pass(encoder, "emberwake shift");
                    pass.set_pipeline(kernel);
                    pass.set_bind_group(
                        0,
                        &gpu.bind_buffers(
                            "emberwake shift",
                            &kernel.get_bind_group_layout(0),
                            &buffers,
                        ),
                        &[],
                    );
                    gpu.dispatch(&mut pass, shift.slots.div_ceil(256));
                }
            }
        }
    }
}

fn shift_of(emitter: &CompiledEmitter, offset: Vec3, rows: u32) -> Shift {
    Shift {
        offset: offset.into(),
        slots: rows * emitter.groups() * 32,
        points: ["position", "old_position", "target_position"].map(|name| {
            emitter
                .attributes
                .find(name)
                .map_or(u32::MAX, |packed| packed.word as u32)
        }),
        vectors: emitter.vectors(),
        trail_points: emitter.trail_points(),
        ..Shift::default()
    }
}
