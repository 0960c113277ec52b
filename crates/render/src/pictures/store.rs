//! The pictures that are in use, each made once, and the bind groups that show them to shaders.

use std::sync::Arc;

use emberwake_effect::Image;
use emberwake_effect::output::{Blend, Material, Sprite};
use emberwake_gpu::{Error, Gpu, Texture, WeakCache, layout_entry};
use emberwake_shaders::lib::cell::{FX_SAMPLER, FX_SECOND_TEXTURE, FX_TEXTURE};
use wgpu::{
    BindGroup, BindGroupLayout, BindingResource, BindingType, ShaderStages, TextureFormat,
    TextureUsages, TextureView,
};

use super::atlas::Atlas;
use super::mips::{Encoding, Mips};
use super::outline::Outline;
use super::picture::{Frames, Home, Picture};
use super::sprites;

const LABEL: &str = "emberwake textures";

/// What a picture is made from.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
enum Original {
    Sprite(Sprite),
    /// With its columns and rows of frames.
    Image(Arc<Image>, [u32; 2], Encoding),
}

/// Makes the bind groups of `lib/cell.wgsl`.
#[derive(Debug)]
struct TextureBinder {
    layout: BindGroupLayout,
    sampler: wgpu::Sampler,
}

impl TextureBinder {
    fn new(gpu: &Gpu) -> Self {
        let stages = ShaderStages::COMPUTE | ShaderStages::FRAGMENT;
        let texture = BindingType::Texture {
            sample_type: wgpu::TextureSampleType::Float { filterable: true },
            view_dimension: wgpu::TextureViewDimension::D2,
            multisampled: false,
        };
        let sampler = BindingType::Sampler(wgpu::SamplerBindingType::Filtering);
        let entries = [
            layout_entry(FX_TEXTURE, stages, texture),
            layout_entry(FX_SECOND_TEXTURE, stages, texture),
            layout_entry(FX_SAMPLER, stages, sampler),
        ];
        Self {
            layout: gpu.bind_group_layout(LABEL, &entries),
            sampler: gpu.device.create_sampler(&wgpu::SamplerDescriptor {
                label: Some("emberwake sampler"),
                address_mode_u: wgpu::AddressMode::Repeat,
                address_mode_v: wgpu::AddressMode::Repeat,
                mag_filter: wgpu::FilterMode::Linear,
                min_filter: wgpu::FilterMode::Linear,
                mipmap_filter: wgpu::MipmapFilterMode::Linear,
                ..Default::default()
            }),
        }
    }

    fn bind(&self, gpu: &Gpu, first: &TextureView, second: &TextureView) -> BindGroup {
        let resources = [
            (FX_TEXTURE, BindingResource::TextureView(first)),
            (FX_SECOND_TEXTURE, BindingResource::TextureView(second)),
            (FX_SAMPLER, BindingResource::Sampler(&self.sampler)),
        ];
        gpu.bind_group(LABEL, &self.layout, resources)
    }
}

#[derive(Debug)]
pub(crate) struct Pictures {
    gpu: Gpu,
    queue: wgpu::Queue,
    binder: TextureBinder,
    blank: Texture,
    atlas: Atlas,
    atlas_group: BindGroup,
    known: WeakCache<Original, Picture>,
}

impl Pictures {
    pub fn new(gpu: &Gpu, queue: &wgpu::Queue) -> Result<Self, Error> {
        let binder = TextureBinder::new(gpu);
        let (format, usage) = (TextureFormat::Rgba8Unorm, TextureUsages::empty());
        let blank = Texture::new(gpu, "emberwake blank", [1; 2], 1, format, usage)?;
        let atlas = Atlas::new(gpu)?;
        Ok(Self {
            gpu: gpu.clone(),
            queue: queue.clone(),
            atlas_group: binder.bind(gpu, &atlas.texture.view, &blank.view),
            binder,
            blank,
            atlas,
            known: WeakCache::default(),
        })
    }

    /// The layout of its bind groups.
    pub fn layout(&self) -> &BindGroupLayout {
        &self.binder.layout
    }

    /// One texel, for the bindings that nothing reads.
    pub fn blank(&self) -> &TextureView {
        &self.blank.view
    }

    /// The atlas, with no second texture.
    pub fn atlas_group(&self) -> &BindGroup {
        &self.atlas_group
    }

    /// A material's texture or sprite.
    pub fn first_of(&mut self, material: &Material) -> Result<Arc<Picture>, Error> {
        let encoding = match material.blend {
            Blend::Premultiplied => Encoding::Premultiplied,
            Blend::Opaque if material.alpha_clip.is_none() => Encoding::Opaque,
            _ => Encoding::Straight,
        };
        let asset = material.texture.as_ref();
        self.get(match asset.and_then(|asset| asset.contents.clone()) {
            Some(image) => Original::Image(image, material.flipbook, encoding),
            None => Original::Sprite(material.sprite),
        })
    }

    /// A material's second texture, if it has one.
    pub fn second_of(&mut self, material: &Material) -> Result<Option<Arc<Picture>>, Error> {
        let asset = material.second_texture.as_ref();
        let Some(image) = asset.and_then(|asset| asset.contents.clone()) else {
            return Ok(None);
        };
        let original = Original::Image(image, [1; 2], Encoding::Numbers);
        self.get(original).map(Some)
    }

    fn get(&mut self, original: Original) -> Result<Arc<Picture>, Error> {
        let before = self.atlas.texture.view.clone();
        let picture = self.known.get(original, |original| {
            make(&self.gpu, &self.queue, &mut self.atlas, original)
        });
        if before != self.atlas.texture.view {
            self.atlas_group = self.bind(&self.atlas.texture.view, None);
        }
        picture
    }

    /// The texture that holds a picture, and its frames there.
    pub fn locate<'a>(&'a self, picture: &'a Picture) -> (&'a TextureView, Frames) {
        let (texture, corner) = match &picture.home {
            Home::Atlas(corner) => (&self.atlas.texture, *corner),
            Home::Own(texture) => (texture, [0; 2]),
        };
        let frames = Frames::of_mips(&picture.mips, corner, texture.size());
        (&texture.view, frames)
    }

    pub fn is_atlas(&self, view: &TextureView) -> bool {
        *view == self.atlas.texture.view
    }

    pub fn bind(&self, first: &TextureView, second: Option<&Picture>) -> BindGroup {
        let second = second.map_or(self.blank(), |picture| self.locate(picture).0);
        self.binder.bind(&self.gpu, first, second)
    }
}

/// Puts a picture in the atlas. One that holds numbers, or finds no room, gets its own texture.
fn make(
    gpu: &Gpu,
    queue: &wgpu::Queue,
    atlas: &mut Atlas,
    original: &Original,
) -> Result<Arc<Picture>, Error> {
    let mips = match original {
        Original::Sprite(sprite) => sprites::mips(*sprite),
        Original::Image(image, grid, encoding) => {
            let most_side = gpu.device.limits().max_texture_dimension_2d;
            Arc::new(Mips::of_image(image, *grid, *encoding, most_side))
        }
    };
    let outline = Outline::around(&mips);
    let size = mips.size();
    if mips.is_color
        && let Some(room) = atlas.find_room(gpu, queue, size)?
    {
        let picture = Arc::new(Picture {
            mips,
            home: Home::Atlas(room.corner()),
            outline,
        });
        atlas.add(queue, room, &picture);
        return Ok(picture);
    }
    let format = if mips.is_color {
        TextureFormat::Rgba8UnormSrgb
    } else {
        TextureFormat::Rgba8Unorm
    };
    let usage = TextureUsages::COPY_DST;
    let own = Texture::new(gpu, "emberwake picture", size, mips.levels(), format, usage)?;
    mips.upload(queue, &own.texture, [0; 2]);
    Ok(Arc::new(Picture {
        mips,
        home: Home::Own(own),
        outline,
    }))
}
