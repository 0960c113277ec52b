//! The textures that a picture of one size passes through.

use emberwake::wgpu;

pub(super) const LIGHT: wgpu::TextureFormat = wgpu::TextureFormat::Rgba16Float;
pub(super) const DEPTH: wgpu::TextureFormat = wgpu::TextureFormat::Depth32Float;
/// It holds sRGB-encoded values, which is what both image files and egui want.
pub(super) const PICTURE: wgpu::TextureFormat = wgpu::TextureFormat::Rgba8Unorm;

pub(super) struct Targets {
    /// The picture's size, and the scene's.
    pub sizes: [[u32; 2]; 2],
    pub scene: wgpu::TextureView,
    pub depth: wgpu::TextureView,
    /// The bloom's levels: each half the size of the last, from half the scene's size on.
    pub bloom: Vec<wgpu::TextureView>,
    pub picture: wgpu::TextureView,
}

impl Targets {
    pub fn new(device: &wgpu::Device, sizes: [[u32; 2]; 2]) -> Self {
        let [picture, scene] = sizes;
        // The smallest level is 8 to 16 texels across, so the widest glow is the same share of any
        // picture.
        let levels = (scene[0].min(scene[1]) / 8).max(2).ilog2();
        let halved = |level: u32| scene.map(|side| side.div_ceil(1 << level));
        Self {
            sizes,
            scene: texture(device, "stage light", scene, LIGHT),
            depth: texture(device, "stage depth", scene, DEPTH),
            bloom: (1..=levels)
                .map(|level| texture(device, "stage bloom", halved(level), LIGHT))
                .collect(),
            picture: texture(device, "stage picture", picture, PICTURE),
        }
    }
}

pub(super) fn texture(
    device: &wgpu::Device,
    label: &str,
    [width, height]: [u32; 2],
    format: wgpu::TextureFormat,
) -> wgpu::TextureView {
    use wgpu::TextureUsages as Usage;
    let descriptor = wgpu::TextureDescriptor {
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
        usage: Usage::RENDER_ATTACHMENT | Usage::TEXTURE_BINDING | Usage::COPY_SRC,
        view_formats: &[],
    };
    device
        .create_texture(&descriptor)
        .create_view(&Default::default())
}
