//! Two-dimensional textures that count against the budget.

use wgpu::{TextureFormat, TextureUsages, TextureView};

use crate::device::Gpu;
use crate::error::Error;
use crate::memory::Allocation;

/// A texture that shaders can read, and a view of all of it.
#[derive(Debug)]
pub struct Texture {
    /// The texture.
    pub texture: Allocation<wgpu::Texture>,
    /// Its view.
    pub view: TextureView,
}

impl Texture {
    /// A texture of zeros with `levels` mip levels.
    pub fn new(
        gpu: &Gpu,
        label: &str,
        [width, height]: [u32; 2],
        levels: u32,
        format: TextureFormat,
        usage: TextureUsages,
    ) -> Result<Self, Error> {
        let size = wgpu::Extent3d {
            width,
            height,
            depth_or_array_layers: 1,
        };
        let descriptor = wgpu::TextureDescriptor {
            label: Some(label),
            size,
            mip_level_count: levels,
            sample_count: 1,
            dimension: wgpu::TextureDimension::D2,
            format,
            usage: usage | TextureUsages::TEXTURE_BINDING,
            view_formats: &[],
        };
        let bytes = (0..levels)
            .map(|level| size.mip_level_size(level, descriptor.dimension))
            .map(|size| format.theoretical_memory_footprint(size))
            .sum();
        let texture = gpu.allocate(label, bytes, |device| device.create_texture(&descriptor))?;
        let view = texture.create_view(&wgpu::TextureViewDescriptor {
            label: Some(label),
            ..Default::default()
        });
        Ok(Self { texture, view })
    }

    /// Its width and height.
    pub fn size(&self) -> [u32; 2] {
        [self.texture.width(), self.texture.height()]
    }
}

/// A texture that a pass can draw into.
pub fn attachment(
    gpu: &Gpu,
    label: &str,
    [width, height]: [u32; 2],
    format: TextureFormat,
    sample_count: u32,
    usage: TextureUsages,
) -> Result<Allocation<TextureView>, Error> {
    let descriptor = wgpu::TextureDescriptor {
        label: Some(label),
        size: wgpu::Extent3d {
            width,
            height,
            depth_or_array_layers: 1,
        },
        mip_level_count: 1,
        sample_count,
        dimension: wgpu::TextureDimension::D2,
        format,
        usage: usage | TextureUsages::RENDER_ATTACHMENT,
        view_formats: &[],
    };
    let bytes = u64::from(sample_count) * format.theoretical_memory_footprint(descriptor.size);
    gpu.allocate(label, bytes, |device| {
        let texture = device.create_texture(&descriptor);
        texture.create_view(&Default::default())
    })
}
