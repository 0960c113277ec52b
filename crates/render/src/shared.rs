//! What all views share. It is built with the first view, so an engine that only simulates pays
//! nothing for it.

use emberwake_gpu::{Allocation, Error, Gpu};
use emberwake_sim::Simulation;

use crate::draw;
use crate::passes::list::ListKernels;
use crate::passes::{PASSES, Pass};
use crate::pictures::Pictures;
use crate::pipelines::{DrawLayouts, Pipelines};

#[derive(Debug)]
pub(crate) struct Shared {
    pub gpu: Gpu,
    pub pictures: Pictures,
    pub list_kernels: ListKernels,
    pub pipelines: Pipelines,
    pub quad_indices: Allocation,
    /// These record nothing. Each view takes copies.
    passes: Vec<Box<dyn Pass>>,
}

impl Shared {
    pub fn new(simulation: &Simulation, queue: &wgpu::Queue) -> Result<Self, Error> {
        let gpu = simulation.gpu();
        gpu.guarded(|| {
            let pictures = Pictures::new(gpu, queue)?;
            let layouts = DrawLayouts {
                view: draw::GROUP.layout(gpu),
                textures: pictures.layout().clone(),
            };
            let passes = PASSES.iter().map(|pass| (pass.build)(gpu));
            Ok(Self {
                gpu: gpu.clone(),
                pictures,
                list_kernels: ListKernels::new(gpu, &layouts.textures, simulation.reader_layout()),
                pipelines: Pipelines::new(layouts),
                quad_indices: draw::quad_indices(gpu)?,
                passes: passes.collect::<Result<_, _>>()?,
            })
        })?
    }

    pub fn passes_for_view(&self) -> Vec<Box<dyn Pass>> {
        self.passes.iter().map(|pass| pass.for_view()).collect()
    }
}
