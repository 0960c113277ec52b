//! The layouts of the renderer's bind groups. Binding 0 of each group 0 is the view's uniform.

use emberwake_sim::{Gpu, buffer_entry, storage_entry};
use wgpu::{BindGroupLayout, BindGroupLayoutEntry, BindingResource, BindingType, ShaderStages};

#[derive(Debug)]
pub(crate) struct Layouts {
    /// `draw/list/`.
    pub list: BindGroupLayout,
    /// `draw/order/compact.wgsl`.
    pub compact: BindGroupLayout,
    /// `draw/order/sort.wgsl`.
    pub sort: BindGroupLayout,
    /// `draw/corners/`, `draw/shading/` and `draw/composite.wgsl`.
    pub draw: BindGroupLayout,
    /// `draw/eye_depth.wgsl`, for one sample and for several.
    pub eye_depth: [BindGroupLayout; 2],
    /// `lib/cell.wgsl`.
    pub textures: BindGroupLayout,
}

fn entry(binding: u32, visibility: ShaderStages, ty: BindingType) -> BindGroupLayoutEntry {
    BindGroupLayoutEntry {
        binding,
        visibility,
        ty,
        count: None,
    }
}

fn texture(filterable: bool, multisampled: bool) -> BindingType {
    let sample_type = wgpu::TextureSampleType::Float { filterable };
    BindingType::Texture {
        sample_type,
        view_dimension: wgpu::TextureViewDimension::D2,
        multisampled,
    }
}

impl Layouts {
    pub fn new(gpu: &Gpu) -> Self {
        const KERNEL: ShaderStages = ShaderStages::COMPUTE;
        const DRAWING: ShaderStages = ShaderStages::VERTEX_FRAGMENT;
        const SAMPLING: ShaderStages = KERNEL.union(ShaderStages::FRAGMENT);
        let layout = |label: &str, entries: &[BindGroupLayoutEntry]| -> BindGroupLayout {
            gpu.device
                .create_bind_group_layout(&wgpu::BindGroupLayoutDescriptor {
                    label: Some(label),
                    entries,
                })
        };
        let view = |stages: ShaderStages| buffer_entry(0, stages, wgpu::BufferBindingType::Uniform);
        // One job, batch or pass of a table of them.
        let current = |stages: ShaderStages| {
            let ty = wgpu::BufferBindingType::Uniform;
            entry(
                1,
                stages,
                BindingType::Buffer {
                    ty,
                    has_dynamic_offset: true,
                    min_binding_size: None,
                },
            )
        };
        let written = |binding: u32| storage_entry(binding, KERNEL, false);
        let with_storage = |label: &str, rest: &[BindGroupLayoutEntry]| {
            layout(label, &[&[view(KERNEL), current(KERNEL)], rest].concat())
        };
        let distances = BindingType::StorageTexture {
            access: wgpu::StorageTextureAccess::WriteOnly,
            format: wgpu::TextureFormat::R32Float,
            view_dimension: wgpu::TextureViewDimension::D2,
        };
        Self {
            list: with_storage(
                "emberwake list",
                &[
                    written(2),
                    written(3),
                    written(4),
                    written(5),
                    entry(6, KERNEL, texture(false, false)),
                ],
            ),
            compact: with_storage("emberwake compact", &[2, 3, 4, 5, 6, 7].map(written)),
            sort: with_storage(
                "emberwake sort",
                &[
                    storage_entry(2, KERNEL, true),
                    storage_entry(3, KERNEL, true),
                    written(4),
                    written(5),
                ],
            ),
            draw: layout(
                "emberwake draw",
                &[
                    view(DRAWING),
                    current(DRAWING),
                    storage_entry(2, DRAWING, true),
                    storage_entry(3, ShaderStages::VERTEX, true),
                    storage_entry(4, ShaderStages::VERTEX, true),
                    entry(5, ShaderStages::FRAGMENT, texture(false, false)),
                    storage_entry(6, DRAWING, true),
                ],
            ),
            eye_depth: [false, true].map(|multisampled| {
                let depth = entry(
                    2 + u32::from(multisampled),
                    KERNEL,
                    texture(false, multisampled),
                );
                layout(
                    "emberwake eye depth",
                    &[view(KERNEL), entry(1, KERNEL, distances), depth],
                )
            }),
            textures: layout(
                "emberwake textures",
                &[
                    entry(0, SAMPLING, texture(true, false)),
                    entry(1, SAMPLING, texture(true, false)),
                    entry(
                        2,
                        SAMPLING,
                        BindingType::Sampler(wgpu::SamplerBindingType::Filtering),
                    ),
                ],
            ),
        }
    }
}

/// Binds each resource at its number.
pub(crate) fn bind<'a>(
    gpu: &Gpu,
    label: &str,
    layout: &BindGroupLayout,
    resources: impl IntoIterator<Item = (u32, BindingResource<'a>)>,
) -> wgpu::BindGroup {
    let entries: Vec<wgpu::BindGroupEntry<'_>> = resources
        .into_iter()
        .map(|(binding, resource)| wgpu::BindGroupEntry { binding, resource })
        .collect();
    gpu.device.create_bind_group(&wgpu::BindGroupDescriptor {
        label: Some(label),
        layout,
        entries: &entries,
    })
}

pub(crate) fn pipeline_layout(
    gpu: &Gpu,
    label: &str,
    groups: &[&BindGroupLayout],
) -> wgpu::PipelineLayout {
    let groups: Vec<Option<&BindGroupLayout>> = groups.iter().copied().map(Some).collect();
    gpu.device
        .create_pipeline_layout(&wgpu::PipelineLayoutDescriptor {
            label: Some(label),
            bind_group_layouts: &groups,
            immediate_size: 0,
        })
}

/// Shader files that need nothing from the library, joined.
pub(crate) fn joined(paths: &[&str]) -> String {
    paths
        .iter()
        .map(|path| emberwake_shaders::text(path))
        .collect()
}
