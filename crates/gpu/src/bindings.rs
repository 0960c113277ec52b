//! Bind groups and their layouts, from the bindings that the WGSL declares.

use emberwake_shaders::{Binding, Space};
use encase::ShaderType;
use encase::internal::WriteInto;
use wgpu::{
    BindGroupLayout, BindGroupLayoutEntry, BindingResource, BindingType, BufferBindingType,
    ShaderStages,
};

use crate::Gpu;

/// The layout entry of a binding whose type WGSL does not settle, such as a texture.
pub fn layout_entry(
    binding: Binding,
    visibility: ShaderStages,
    ty: BindingType,
) -> BindGroupLayoutEntry {
    BindGroupLayoutEntry {
        binding: binding.number,
        visibility,
        ty,
        count: None,
    }
}

/// The layout entry of a uniform or storage buffer.
///
/// # Panics
/// If the binding is a texture or a sampler.
pub fn buffer_entry(
    binding: Binding,
    visibility: ShaderStages,
    has_dynamic_offset: bool,
) -> BindGroupLayoutEntry {
    let ty = match binding.space {
        Space::Uniform => BufferBindingType::Uniform,
        Space::Storage { read_only } => BufferBindingType::Storage { read_only },
        Space::Handle => panic!("`{}` is not a buffer", binding.name),
    };
    layout_entry(
        binding,
        visibility,
        BindingType::Buffer {
            ty,
            has_dynamic_offset,
            min_binding_size: None,
        },
    )
}

/// The bytes of `value`, laid out as WGSL lays out its type.
pub fn encode<T: ShaderType + WriteInto>(value: &T) -> Vec<u8> {
    let mut buffer = encase::StorageBuffer::new(Vec::new());
    buffer.write(value).expect("a vector grows to fit");
    buffer.into_inner()
}

impl Gpu {
    /// Makes the layout of a bind group.
    pub fn bind_group_layout(
        &self,
        label: &str,
        entries: &[BindGroupLayoutEntry],
    ) -> BindGroupLayout {
        let label = Some(label);
        self.device
            .create_bind_group_layout(&wgpu::BindGroupLayoutDescriptor { label, entries })
    }

    /// Gives each binding its resource.
    pub fn bind_group<'a>(
        &self,
        label: &str,
        layout: &BindGroupLayout,
        resources: impl IntoIterator<Item = (Binding, BindingResource<'a>)>,
    ) -> wgpu::BindGroup {
        let entries: Vec<_> = resources
            .into_iter()
            .map(|(binding, resource)| wgpu::BindGroupEntry {
                binding: binding.number,
                resource,
            })
            .collect();
        self.device.create_bind_group(&wgpu::BindGroupDescriptor {
            label: Some(label),
            layout,
            entries: &entries,
        })
    }

    /// TEMPORARY: binds whole buffers by number.
    pub fn bind_buffers(
        &self,
        label: &str,
        layout: &BindGroupLayout,
        buffers: &[(u32, &wgpu::Buffer)],
    ) -> wgpu::BindGroup {
        self.bind_group(
            label,
            layout,
            buffers.iter().map(|&(number, buffer)| {
                (
                    Binding {
                        name: "",
                        number,
                        space: Space::Uniform,
                    },
                    buffer.as_entire_binding(),
                )
            }),
        )
    }
}
