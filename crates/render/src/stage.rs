//! What all views share. It is built with the first view, so an engine that only simulates pays
//! nothing for it.

use std::sync::Arc;

use emberwake_sim::{Allocation, Error, Gpu, Simulation, WeakCache};
use wgpu::{BufferUsages, ComputePipeline};

use crate::gpu_data::RUN;
use crate::layouts::{Layouts, pipeline_layout};
use crate::order::OrderKernels;
use crate::pictures::Pictures;
use crate::scene_depth;
use crate::style::{Style, StyleKey};

#[derive(Debug)]
pub(crate) struct Stage {
    pub gpu: Gpu,
    pub layouts: Layouts,
    pub order: OrderKernels,
    /// For one sample, and for several.
    pub depth_copies: [ComputePipeline; 2],
    /// A run of quads, then a run of octagons.
    pub indices: Allocation,
    pub pictures: Pictures,
    pub styles: WeakCache<StyleKey, Style>,
    kernel_layout: wgpu::PipelineLayout,
    kernels: WeakCache<String, ComputePipeline>,
}

impl Stage {
    pub fn new(simulation: &Simulation, queue: &wgpu::Queue) -> Result<Self, Error> {
        let gpu = simulation.gpu();
        gpu.guarded(|| {
            let layouts = Layouts::new(gpu);
            let groups = [&layouts.list, &layouts.textures, simulation.reader_layout()];
            Ok(Self {
                gpu: gpu.clone(),
                order: OrderKernels::new(gpu, &layouts)?,
                depth_copies: scene_depth::kernels(gpu, &layouts),
                indices: gpu.filled_buffer(
                    "emberwake quads",
                    bytemuck::cast_slice(&indices()),
                    BufferUsages::INDEX,
                )?,
                pictures: Pictures::new(gpu, queue, &layouts)?,
                styles: WeakCache::default(),
                kernel_layout: pipeline_layout(gpu, "emberwake list", &groups),
                kernels: WeakCache::default(),
                layouts,
            })
        })?
    }

    /// The kernel of every output that has the same WGSL.
    pub fn kernel(&mut self, label: &str, wgsl: String) -> Result<Arc<ComputePipeline>, Error> {
        let (gpu, layout) = (&self.gpu, &self.kernel_layout);
        Ok(self.kernels.get(wgsl, |wgsl| {
            gpu.guarded(|| {
                Arc::new(gpu.compute_pipeline(
                    label,
                    Some(layout),
                    &gpu.shader(label, wgsl),
                    "fx_list_kernel",
                ))
            })
        })?)
    }
}

/// A quad has eight vertices. The even ones make a rectangle, and each odd one adds a triangle to
/// one of its sides.
fn indices() -> Vec<u16> {
    const OCTAGON: [u16; 18] = [0, 2, 4, 0, 4, 6, 0, 1, 2, 2, 3, 4, 4, 5, 6, 6, 7, 0];
    let run = |corners: &'static [u16]| {
        (0..RUN as u16).flat_map(move |quad| corners.iter().map(move |corner| 8 * quad + corner))
    };
    run(&OCTAGON[..6]).chain(run(&OCTAGON)).collect()
}
