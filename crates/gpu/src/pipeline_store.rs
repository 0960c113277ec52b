//! An engine's pipelines. Each is known by all that it is built from, so whoever asks for the same
//! one shares it, on any thread.

use std::collections::{HashMap, HashSet};
use std::sync::{Arc, Mutex};

use wgpu::{BindGroupLayout, BindGroupLayoutEntry, ComputePipeline, RenderPipeline};

use crate::recent_cache::RecentCache;

/// The pipelines of each kind that are kept while nothing uses them. An effect has about one
/// compute pipeline for each emitter and one for each output.
const IDLE_PIPELINES: usize = 128;

/// A compute pipeline.
pub type Kernel = Arc<ComputePipeline>;

#[derive(Debug, PartialEq, Eq, Hash)]
pub(crate) struct KernelRecipe {
    pub wgsl: String,
    pub groups: Vec<BindGroupLayout>,
    pub entry_point: &'static str,
}

/// All that a render pipeline is built from. Its vertex stage is `fx_vertex`.
#[derive(Debug, PartialEq, Eq, Hash)]
pub struct RenderRecipe {
    /// The module of both stages.
    pub wgsl: String,
    /// The layouts of its bind groups, from group 0 up.
    pub groups: Vec<BindGroupLayout>,
    /// Its vertex buffers.
    pub buffers: &'static [Option<wgpu::VertexBufferLayout<'static>>],
    /// How its triangles are assembled and culled.
    pub primitive: wgpu::PrimitiveState,
    /// Its depth test.
    pub depth_stencil: Option<wgpu::DepthStencilState>,
    /// The samples of each pixel.
    pub samples: u32,
    /// The entry point of its fragment stage, if it has one.
    pub fragment: Option<&'static str>,
    /// What that stage writes.
    pub colors: Vec<Option<wgpu::ColorTargetState>>,
}

/// The pipelines of one engine.
#[derive(Debug, Default)]
pub(crate) struct PipelineStore {
    /// The host's, in which the driver keeps its compiled code from run to run.
    pub driver_cache: Option<wgpu::PipelineCache>,
    /// Layouts with the same entries must be one object, or their pipelines would seem to differ.
    pub layouts: Mutex<HashMap<Vec<BindGroupLayoutEntry>, BindGroupLayout>>,
    pub kernels: RecentCache<KernelRecipe, ComputePipeline, IDLE_PIPELINES>,
    pub render_pipelines: RecentCache<RenderRecipe, RenderPipeline, IDLE_PIPELINES>,
}

impl PipelineStore {
    pub fn new(driver_cache: Option<wgpu::PipelineCache>) -> Self {
        Self {
            driver_cache,
            ..Self::default()
        }
    }
}

/// Which pipelines a warm-up has run.
#[derive(Debug, Default)]
pub(crate) struct Gate {
    /// The hashes of the pipelines that have run.
    pub warm: HashSet<u64>,
    /// How many others this frame has asked to run.
    pub cold: u32,
}
