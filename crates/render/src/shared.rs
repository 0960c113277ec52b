//! What all views share. It is built with the first view, so an engine that only simulates pays
//! nothing for it.

use emberwake_gpu::{Allocation, Error, Gpu, attachment};
use emberwake_sim::Simulation;
use wgpu::{TextureFormat, TextureUsages, TextureView};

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
    multisampled_blank: Allocation<TextureView>,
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
            let (format, usage) = (TextureFormat::R8Unorm, TextureUsages::TEXTURE_BINDING);
            let passes = PASSES.iter().map(|pass| (pass.build)(gpu));
            Ok(Self {
                gpu: gpu.clone(),
                pictures,
                list_kernels: ListKernels::new(gpu, &layouts.textures, simulation.reader_layout()),
                pipelines: Pipelines::new(layouts),
                quad_indices: draw::quad_indices(gpu)?,
                multisampled_blank: attachment(gpu, "emberwake blank", [1; 2], format, 4, usage)?,
                passes: passes.collect::<Result<_, _>>()?,
            })
        })?
    }

    /// One texel with one sample, and one with several, for the bindings that nothing reads.
    pub fn blanks(&self) -> [TextureView; 2] {
        [self.pictures.blank(), &self.multisampled_blank].map(TextureView::clone)
    }

    pub fn passes_for_view(&self) -> Vec<Box<dyn Pass>> {
        self.passes.iter().map(|pass| pass.for_view()).collect()
    }
}
