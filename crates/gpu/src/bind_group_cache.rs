//! A bind group that follows resources which are replaced now and then.

use emberwake_shaders::Binding;
use wgpu::{BindGroup, BindGroupLayout, BindingResource};

use crate::device::Gpu;
use crate::error::Error;

/// The bytes of one element of a table that is bound at a dynamic offset. It is the largest
/// alignment that a device can ask of such an offset.
pub const ELEMENT_BYTES: u32 = 256;

/// What a binding holds.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Resource {
    /// A whole buffer.
    Buffer(wgpu::Buffer),
    /// One element of a table, which a dynamic offset chooses.
    Element(wgpu::Buffer),
    /// A texture.
    Texture(wgpu::TextureView),
}

impl Resource {
    fn as_binding(&self) -> BindingResource<'_> {
        match self {
            Self::Buffer(buffer) => buffer.as_entire_binding(),
            Self::Element(buffer) => BindingResource::Buffer(wgpu::BufferBinding {
                buffer,
                offset: 0,
                size: wgpu::BufferSize::new(ELEMENT_BYTES.into()),
            }),
            Self::Texture(view) => BindingResource::TextureView(view),
        }
    }
}

/// The last bind group that was made for a layout. It is made again only for other resources.
#[derive(Clone, Debug)]
pub struct BindGroupCache {
    label: &'static str,
    layout: BindGroupLayout,
    last: Option<(Vec<(Binding, Resource)>, BindGroup)>,
}

impl BindGroupCache {
    /// An empty cache.
    pub fn new(label: &'static str, layout: BindGroupLayout) -> Self {
        Self {
            label,
            layout,
            last: None,
        }
    }

    /// The layout of its bind groups.
    pub fn layout(&self) -> &BindGroupLayout {
        &self.layout
    }

    /// The bind group of `resources`. It fails if one of them does not suit its binding.
    pub fn get(
        &mut self,
        gpu: &Gpu,
        resources: &[(Binding, Resource)],
    ) -> Result<BindGroup, Error> {
        if let Some((bound, group)) = &self.last
            && bound == resources
        {
            return Ok(group.clone());
        }
        let bindings = resources
            .iter()
            .map(|(binding, resource)| (*binding, resource.as_binding()));
        let group = gpu.guarded(|| gpu.bind_group(self.label, &self.layout, bindings))?;
        self.last = Some((resources.to_vec(), group.clone()));
        Ok(group)
    }

    /// Lets go of the resources.
    pub fn clear(&mut self) {
        self.last = None;
    }
}
