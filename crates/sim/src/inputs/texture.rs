//! Checks a texture of the host's before it is bound.

use emberwake_gpu::Gpu;
use wgpu::{TextureAspect, TextureDimension, TextureSampleType, TextureUsages};

use crate::error::Error;

/// A view of a texture, which messages call `what`, if a shader can read it as floats.
pub(super) fn float_view(
    gpu: &Gpu,
    what: &str,
    texture: &wgpu::Texture,
    dimension: TextureDimension,
    least_side: u32,
) -> Result<wgpu::TextureView, Error> {
    let refuse = |need: &str| {
        Err(Error::Invalid(format!(
            "the texture for {what} must {need}"
        )))
    };
    let (format, size) = (texture.format(), texture.size());
    let is_3d = dimension == TextureDimension::D3;
    if texture.dimension() != dimension || (!is_3d && size.depth_or_array_layers > 1) {
        return refuse(if is_3d {
            "be a 3D texture"
        } else {
            "be a 2D texture with one layer"
        });
    }
    if !texture.usage().contains(TextureUsages::TEXTURE_BINDING) {
        return refuse("have the usage TEXTURE_BINDING");
    }
    let aspect = if format.has_depth_aspect() {
        TextureAspect::DepthOnly
    } else {
        TextureAspect::All
    };
    let Some(TextureSampleType::Float { .. } | TextureSampleType::Depth) =
        format.sample_type(Some(aspect), None)
    else {
        return refuse(&format!(
            "have a format that shaders read as floats, not {format:?}"
        ));
    };
    if size.width.min(size.height) < least_side
        || (is_3d && size.depth_or_array_layers < least_side)
    {
        return refuse(&format!(
            "have at least {least_side} texels along each axis"
        ));
    }
    let descriptor = wgpu::TextureViewDescriptor {
        label: Some("emberwake input"),
        aspect,
        ..Default::default()
    };
    Ok(gpu.guarded(|| texture.create_view(&descriptor))?)
}
