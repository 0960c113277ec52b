//! The time that memory alone takes for a step.

use anyhow::Result;
use emberwake::{Gpu, wgpu};

use super::stopwatch::{Stopwatch, median};

const WARM_FRAMES: usize = 10;

/// The median of `frames` runs of `floor.wgsl`. `None` for no particles, or for more than a binding
/// holds.
pub fn measure(
    gpu: &Gpu,
    stopwatch: &Stopwatch,
    particles: u64,
    frames: u32,
) -> Result<Option<f64>> {
    if !(1..=gpu.binding_limit / 16).contains(&particles) {
        return Ok(None);
    }
    let buffer = || gpu.buffer("floor", 16 * particles, wgpu::BufferUsages::STORAGE);
    let (positions, velocities) = (buffer()?, buffer()?);
    let pipeline = gpu
        .device
        .create_compute_pipeline(&wgpu::ComputePipelineDescriptor {
            label: Some("floor"),
            layout: None,
            module: &gpu
                .device
                .create_shader_module(wgpu::include_wgsl!("floor.wgsl")),
            entry_point: None,
            compilation_options: wgpu::PipelineCompilationOptions::default(),
            cache: None,
        });
    let bindings = gpu.bind_buffers(
        "floor",
        &pipeline.get_bind_group_layout(0),
        &[(0, &positions), (1, &velocities)],
    );
    let step = |_: u32, encoder: &mut wgpu::CommandEncoder| -> Result<()> {
        let mut pass = gpu.compute_pass(encoder, "floor");
        pass.set_pipeline(&pipeline);
        pass.set_bind_group(0, &bindings, &[]);
        gpu.dispatch(&mut pass, particles.div_ceil(256) as u32);
        Ok(())
    };
    let mut times: Vec<f64> = (0..WARM_FRAMES + frames as usize)
        .map(|_| Ok(stopwatch.time(1, step)?.parts[0]))
        .collect::<Result<_>>()?;
    Ok(Some(median(times.split_off(WARM_FRAMES))))
}
