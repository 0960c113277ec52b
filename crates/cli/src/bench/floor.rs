//! The time that memory alone takes for a step.

use anyhow::Result;
use emberwake::wgpu;
use emberwake_gpu::{Gpu, buffer_entry};
use emberwake_shaders::{Binding, Space};

use super::timing::{FrameTimer, median};

const WARM_FRAMES: usize = 10;

/// The median of `frames` runs of `floor.wgsl`. `None` for no particles, or for more than a binding
/// holds.
pub fn measure(
    gpu: &Gpu,
    timer: &mut FrameTimer,
    particles: u64,
    frames: u32,
) -> Result<Option<f64>> {
    if !(1..=gpu.binding_limit / 16).contains(&particles) {
        return Ok(None);
    }
    let buffer = || gpu.buffer("floor", 16 * particles, wgpu::BufferUsages::STORAGE);
    let buffers = [buffer()?, buffer()?];
    let arrays = [0, 1].map(|number| Binding {
        name: "floor",
        number,
        space: Space::Storage { read_only: false },
    });
    let entries = arrays.map(|array| buffer_entry(array, wgpu::ShaderStages::COMPUTE, false));
    let layout = gpu.bind_group_layout("floor", &entries);
    let wgsl = include_str!("floor.wgsl");
    let [pipeline] = gpu.kernels("floor", wgsl, &layout, ["main"])?;
    let resources = buffers.iter().map(|buffer| buffer.as_entire_binding());
    let bindings = gpu.bind_group("floor", &layout, arrays.into_iter().zip(resources));
    let step = |_, encoder: &mut wgpu::CommandEncoder| {
        let mut pass = gpu.compute_pass(encoder, "floor");
        pass.set_pipeline(&pipeline);
        pass.set_bind_group(0, &bindings, &[]);
        gpu.dispatch(&mut pass, particles.div_ceil(256) as u32);
        Ok(())
    };
    let mut times = Vec::new();
    for _ in 0..WARM_FRAMES + frames as usize {
        times.push(timer.time(1, step)?.parts[0]);
    }
    Ok(Some(median(times.split_off(WARM_FRAMES))))
}
