//! The texture of the benchmarks' sprites.

use bevy::asset::RenderAssetUsages;
use bevy::image::ImageSampler;
use bevy::prelude::*;
use image::imageops::thumbnail;

const FILE: &[u8] = include_bytes!("../../../crates/cli/src/bench/puff.png");

/// The image that Emberwake draws, with every mip level, since Bevy makes none.
pub fn puff() -> Result<Image, image::ImageError> {
    let finest = image::load_from_memory(FILE)?.into_rgba8();
    let side = finest.width();
    let levels = side.ilog2() + 1;
    let level = |number: u32| thumbnail(&finest, side >> number, side >> number).into_raw();
    let size = wgpu::Extent3d {
        width: side,
        height: side,
        depth_or_array_layers: 1,
    };
    let mut puff = Image::new_uninit(
        size,
        wgpu::TextureDimension::D2,
        wgpu::TextureFormat::Rgba8UnormSrgb,
        RenderAssetUsages::default(),
    );
    puff.texture_descriptor.mip_level_count = levels;
    puff.data = Some((0..levels).flat_map(level).collect());
    puff.sampler = ImageSampler::linear();
    Ok(puff)
}
