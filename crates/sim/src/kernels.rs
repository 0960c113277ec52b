//! The simulation's pipelines, and the layouts of a pool's bind groups.

use std::sync::Arc;

use wgpu::{
    BindGroupLayout, BindGroupLayoutEntry, BufferBindingType, ComputePipeline, ShaderStages,
};

use crate::{Error, Gpu, WeakCache};

/// The layout entry of a buffer.
pub fn buffer_entry(
    binding: u32,
    visibility: ShaderStages,
    ty: BufferBindingType,
) -> BindGroupLayoutEntry {
    let ty = wgpu::BindingType::Buffer {
        ty,
        has_dynamic_offset: false,
        min_binding_size: None,
    };
    BindGroupLayoutEntry {
        binding,
        visibility,
        ty,
        count: None,
    }
}

/// The layout entry of a storage buffer.
pub fn storage_entry(
    binding: u32,
    visibility: ShaderStages,
    read_only: bool,
) -> BindGroupLayoutEntry {
    buffer_entry(
        binding,
        visibility,
        BufferBindingType::Storage { read_only },
    )
}

/// The kernels of every emitter that has the same WGSL.
#[derive(Debug)]
pub(crate) struct Kernels {
    /// Only pools with long lists need it.
    pub rank: Option<ComputePipeline>,
    pub spawn: ComputePipeline,
    pub sweep: ComputePipeline,
}

#[derive(Debug)]
pub(crate) struct KernelCache {
    /// A pool as `kernels/buffers.wgsl` binds it.
    pub writer_layout: BindGroupLayout,
    /// A pool as `kernels/read.wgsl` binds it.
    pub reader_layout: BindGroupLayout,
    /// By source, and by whether there is a rank kernel.
    built: WeakCache<(String, bool), Kernels>,
}

impl KernelCache {
    pub fn new(gpu: &Gpu) -> Result<Self, Error> {
        const UNIFORMS: u32 = 3;
        const RECORDS: u32 = 3;
        let layout = |label: &str,
                      stages: ShaderStages,
                      bindings: u32,
                      read_only: bool|
         -> BindGroupLayout {
            let entry = |binding: u32| match binding {
                ..UNIFORMS => buffer_entry(binding, stages, BufferBindingType::Uniform),
                _ => storage_entry(binding, stages, read_only || binding == RECORDS),
            };
            let entries: Vec<BindGroupLayoutEntry> = (0..bindings).map(entry).collect();
            gpu.device
                .create_bind_group_layout(&wgpu::BindGroupLayoutDescriptor {
                    label: Some(label),
                    entries: &entries,
                })
        };
        let built = gpu.guarded(|| {
            let writer_layout = layout("emberwake pool", ShaderStages::COMPUTE, 10, false);
            Self {
                reader_layout: layout(
                    "emberwake pool reader",
                    ShaderStages::COMPUTE | ShaderStages::VERTEX_FRAGMENT,
                    7,
                    true,
                ),
                writer_layout,
                built: WeakCache::default(),
            }
        });
        built.map_err(|error| {
            Error::Unsupported(format!(
                "it needs storage buffers in compute, vertex and fragment shaders ({error})"
            ))
        })
    }

    /// `inputs` is the layout of bind group 1, which follows from the WGSL.
    pub fn get(
        &mut self,
        gpu: &Gpu,
        label: &str,
        wgsl: String,
        with_rank: bool,
        inputs: Option<&BindGroupLayout>,
    ) -> Result<Arc<Kernels>, Error> {
        let build = |wgsl: &str| -> Kernels {
            let module = gpu.shader(label, wgsl);
            let layout = gpu
                .device
                .create_pipeline_layout(&wgpu::PipelineLayoutDescriptor {
                    label: Some("emberwake simulation"),
                    bind_group_layouts: &[Some(&self.writer_layout), inputs]
                        [..=usize::from(inputs.is_some())],
                    immediate_size: 0,
                });
            let kernel = |entry: &str| gpu.compute_pipeline(label, Some(&layout), &module, entry);
            Kernels {
                rank: with_rank.then(|| kernel("fx_rank_kernel")),
                spawn: kernel("fx_spawn_kernel"),
                sweep: kernel("fx_sweep_kernel"),
            }
        };
        Ok(self.built.get((wgsl, with_rank), |(wgsl, _)| {
            gpu.guarded(|| Arc::new(build(wgsl)))
        })?)
    }
}
