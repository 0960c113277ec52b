//! Bind groups and their layouts, from the bindings that the WGSL declares.

use emberwake_shaders::{Binding, Space};
use encase::ShaderType;
use encase::internal::WriteInto;
use wgpu::{
    BindGroupLayout, BindGroupLayoutEntry, BindingResource, BindingType, BufferBindingType,
    ShaderStages,
};

use crate::device::Gpu;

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
    let mut bytes = Vec::new();
    encode_into(&mut bytes, [value]);
    bytes
}

/// Replaces `bytes` with `values`, laid out as WGSL lays out an array of their type.
pub fn encode_into<'a, T: ShaderType + WriteInto + 'a>(
    bytes: &mut Vec<u8>,
    values: impl IntoIterator<Item = &'a T>,
) {
    bytes.clear();
    for value in values {
        let start = bytes.len();
        // `size` leaves out the padding that `#[shader(size(..))]` gives a last field.
        let size = value.size().max(T::min_size());
        bytes.resize(start + size.get() as usize, 0);
        let mut room = encase::StorageBuffer::new(&mut bytes[start..]);
        room.write(value).expect("the room has the value's size");
    }
}

impl Gpu {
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
}

#[cfg(test)]
mod tests {
    use super::*;

    #[derive(ShaderType)]
    struct Padded {
        first: u32,
        #[shader(size(12))]
        last: u32,
    }

    #[test]
    fn elements_keep_the_padding_after_their_last_field() {
        let values = [(1, 2), (3, 4)].map(|(first, last)| Padded { first, last });
        let mut bytes = vec![9; 100];
        encode_into(&mut bytes, &values);
        let words: Vec<u32> = bytemuck::pod_collect_to_vec(&bytes);
        assert_eq!(words, [1, 2, 0, 0, 3, 4, 0, 0]);
    }
}
