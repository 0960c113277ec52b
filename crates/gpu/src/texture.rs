//! Two-dimensional textures that count against the budget.

use wgpu::{TextureDescriptor, TextureFormat, TextureUsages, TextureView};

use crate::device::Gpu;
use crate::error::Error;
use crate::memory::Allocation;

/// With one layer, one level and one sample.
fn flat(
    label: &str,
    [width, height]: [u32; 2],
    format: TextureFormat,
    usage: TextureUsages,
) -> TextureDescriptor<'_> {
    TextureDescriptor {
        label: Some(label),
        size: wgpu::Extent3d {
            width,
            height,
            depth_or_array_layers: 1,
        },
        mip_level_count: 1,
        sample_count: 1,
        dimension: wgpu::TextureDimension::D2,
        format,
        usage,
        view_formats: &[],
    }
}

fn bytes(descriptor: &TextureDescriptor<'_>) -> u64 {
    let sizes =
        (0..descriptor.mip_level_count).filter_map(|level| descriptor.mip_level_size(level));
    let levels = sizes.map(|size| descriptor.format.theoretical_memory_footprint(size));
    u64::from(descriptor.sample_count) * levels.sum::<u64>()
}

impl Gpu {
    /// A texture of zeros, with all its levels, layers and samples counted against the budget.
    pub fn texture(
        &self,
        descriptor: &TextureDescriptor<'_>,
    ) -> Result<Allocation<wgpu::Texture>, Error> {
        let label = descriptor.label.unwrap_or_default();
        self.allocate(label, bytes(descriptor), |device| {
            device.create_texture(descriptor)
        })
    }
}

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
        size: [u32; 2],
        levels: u32,
        format: TextureFormat,
        usage: TextureUsages,
    ) -> Result<Self, Error> {
        let descriptor = TextureDescriptor {
            mip_level_count: levels,
            ..flat(label, size, format, usage | TextureUsages::TEXTURE_BINDING)
        };
        let texture = gpu.texture(&descriptor)?;
        let view = texture.create_view(&wgpu::TextureViewDescriptor {
            label: Some(label),
            ..Default::default()
        });
        Ok(Self { texture, view })
    }

    /// The memory that one of a single level takes.
    pub fn bytes_for(size: [u32; 2], format: TextureFormat) -> u64 {
        bytes(&flat("", size, format, TextureUsages::empty()))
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
    size: [u32; 2],
    format: TextureFormat,
    sample_count: u32,
    usage: TextureUsages,
) -> Result<Allocation<TextureView>, Error> {
    let descriptor = TextureDescriptor {
        sample_count,
        ..flat(
            label,
            size,
            format,
            usage | TextureUsages::RENDER_ATTACHMENT,
        )
    };
    gpu.allocate(label, bytes(&descriptor), |device| {
        let texture = device.create_texture(&descriptor);
        texture.create_view(&Default::default())
    })
}
