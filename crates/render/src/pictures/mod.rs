//! Sprites and images on the GPU. They share one atlas, so that quads with different pictures sort
//! together.

mod atlas;
mod mips;
mod outline;
mod sprites;

use std::sync::Arc;

use emberwake_effect::Image;
use emberwake_effect::output::{Asset, Blend, Material, Sprite};
use emberwake_sim::{Allocation, Error, Gpu, WeakCache};
use wgpu::{BindGroup, BindingResource, TextureFormat, TextureView};

use self::atlas::Atlas;
use self::mips::{Encoding, Mips};
pub(crate) use self::outline::Outline;
use crate::layouts::{Layouts, bind};

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
enum Source {
    Sprite(Sprite),
    /// With its columns and rows of frames.
    Image(Arc<Image>, [u32; 2], Encoding),
}

/// A texture and its one view.
#[derive(Debug)]
pub(crate) struct Texture {
    texture: Allocation<wgpu::Texture>,
    pub view: TextureView,
}

impl Texture {
    /// A texture of zeros, at four bytes a texel.
    pub fn new(
        gpu: &Gpu,
        label: &str,
        [width, height]: [u32; 2],
        levels: u32,
        format: TextureFormat,
        usage: wgpu::TextureUsages,
    ) -> Result<Self, Error> {
        let bytes: u64 = (0..levels)
            .map(|level| (4 * u64::from(width) * u64::from(height)) >> (2 * level))
            .sum();
        let texture = gpu.allocate(label, bytes, |device| {
            device.create_texture(&wgpu::TextureDescriptor {
                label: Some(label),
                size: wgpu::Extent3d {
                    width,
                    height,
                    depth_or_array_layers: 1,
                },
                mip_level_count: levels,
                sample_count: 1,
                dimension: wgpu::TextureDimension::D2,
                format,
                usage: usage | wgpu::TextureUsages::TEXTURE_BINDING,
                view_formats: &[],
            })
        })?;
        Ok(Self {
            view: texture.create_view(&wgpu::TextureViewDescriptor {
                label: Some(label),
                ..Default::default()
            }),
            texture,
        })
    }

    pub fn size(&self) -> [u32; 2] {
        [self.texture.width(), self.texture.height()]
    }
}

#[derive(Debug)]
enum Home {
    /// At this texel.
    Atlas([u32; 2]),
    Own(Texture),
}

#[derive(Debug)]
pub(crate) struct Picture {
    mips: Arc<Mips>,
    home: Home,
    pub outline: Outline,
}

/// Where a picture's frames lie in the texture that is bound.
pub(crate) struct Frames {
    pub grid: [u32; 2],
    /// As in `FxCell`, for frame 0.
    pub rectangle: [f32; 4],
    pub texels: [f32; 3],
}

impl Frames {
    /// Of a whole texture of the host's.
    pub fn of_host(view: &TextureView, grid: [u32; 2]) -> Self {
        let [columns, rows] = grid.map(|count| count as f32);
        let (width, height) = (
            view.texture().width() as f32 / columns,
            view.texture().height() as f32 / rows,
        );
        let last_level = (view.texture().mip_level_count() - 1) as f32;
        Self {
            grid,
            rectangle: [0.0, 0.0, 1.0 / columns, 1.0 / rows],
            texels: [width, height, last_level],
        }
    }
}

#[derive(Debug)]
pub(crate) struct Pictures {
    gpu: Gpu,
    queue: wgpu::Queue,
    layout: wgpu::BindGroupLayout,
    sampler: wgpu::Sampler,
    /// One texel, for the bindings that nothing reads.
    pub blank: Texture,
    atlas: Atlas,
    /// The atlas, with no second texture.
    pub atlas_group: BindGroup,
    known: WeakCache<Source, Picture>,
}

impl Pictures {
    pub fn new(gpu: &Gpu, queue: &wgpu::Queue, layouts: &Layouts) -> Result<Self, Error> {
        let sampler = gpu.device.create_sampler(&wgpu::SamplerDescriptor {
            label: Some("emberwake sampler"),
            address_mode_u: wgpu::AddressMode::Repeat,
            address_mode_v: wgpu::AddressMode::Repeat,
            mag_filter: wgpu::FilterMode::Linear,
            min_filter: wgpu::FilterMode::Linear,
            mipmap_filter: wgpu::MipmapFilterMode::Linear,
            ..Default::default()
        });
        let blank = Texture::new(
            gpu,
            "emberwake blank",
            [1; 2],
            1,
            TextureFormat::Rgba8Unorm,
            wgpu::TextureUsages::empty(),
        )?;
        let atlas = Atlas::new(gpu)?;
        Ok(Self {
            atlas_group: bind_textures(
                gpu,
                &layouts.textures,
                &sampler,
                [&atlas.texture.view, &blank.view],
            ),
            gpu: gpu.clone(),
            queue: queue.clone(),
            layout: layouts.textures.clone(),
            sampler,
            blank,
            atlas,
            known: WeakCache::default(),
        })
    }

    /// A material's texture or sprite, and its second texture.
    pub fn of_material(
        &mut self,
        material: &Material,
    ) -> Result<(Arc<Picture>, Option<Arc<Picture>>), Error> {
        let encoding = match material.blend {
            Blend::Premultiplied => Encoding::Premultiplied,
            Blend::Opaque if material.alpha_clip.is_none() => Encoding::Opaque,
            _ => Encoding::Straight,
        };
        let first = match material
            .texture
            .as_ref()
            .and_then(|texture| texture.contents.clone())
        {
            Some(image) => Source::Image(image, material.flipbook, encoding),
            None => Source::Sprite(material.sprite),
        };
        let second = (material.second_texture.as_ref()).and_then(|texture| {
            Some(Source::Image(
                texture.contents.clone()?,
                [1; 2],
                Encoding::Numbers,
            ))
        });
        Ok((
            self.get(first)?,
            second.map(|source| self.get(source)).transpose()?,
        ))
    }

    fn get(&mut self, source: Source) -> Result<Arc<Picture>, Error> {
        let Self {
            gpu, queue, atlas, ..
        } = self;
        let before = atlas.texture.view.clone();
        let picture = self.known.get(source, |source| {
            let mips = match source {
                Source::Sprite(sprite) => sprites::mips(*sprite),
                Source::Image(image, grid, encoding) => Arc::new(Mips::of_image(
                    image,
                    *grid,
                    *encoding,
                    gpu.device.limits().max_texture_dimension_2d,
                )),
            };
            let outline = Outline::around(&mips);
            if mips.is_color
                && let Some(room) = atlas.find_room(gpu, queue, mips.size())?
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
            let texture = Texture::new(
                gpu,
                "emberwake picture",
                mips.size(),
                mips.levels(),
                format,
                wgpu::TextureUsages::COPY_DST,
            )?;
            mips.upload(queue, &texture.texture, [0; 2]);
            Ok(Arc::new(Picture {
                mips,
                home: Home::Own(texture),
                outline,
            }))
        });
        if before != self.atlas.texture.view {
            self.atlas_group = self.bind(&self.atlas.texture.view, None);
        }
        picture
    }

    /// The texture that holds a picture, and its frames there.
    pub fn locate<'a>(&'a self, picture: &'a Picture) -> (&'a TextureView, Frames) {
        let (texture, [x, y]) = match &picture.home {
            Home::Atlas(corner) => (&self.atlas.texture, *corner),
            Home::Own(texture) => (texture, [0; 2]),
        };
        let ([width, height], [across, down]) = (texture.size(), picture.mips.cell);
        let rectangle = [(x, width), (y, height), (across, width), (down, height)]
            .map(|(part, whole)| part as f32 / whole as f32);
        let texels = [across, down, picture.mips.levels() - 1].map(|count| count as f32);
        (
            &texture.view,
            Frames {
                grid: picture.mips.grid,
                rectangle,
                texels,
            },
        )
    }

    pub fn is_atlas(&self, view: &TextureView) -> bool {
        *view == self.atlas.texture.view
    }

    pub fn bind(&self, first: &TextureView, second: Option<&Picture>) -> BindGroup {
        let second = second.map_or(&self.blank.view, |picture| self.locate(picture).0);
        bind_textures(&self.gpu, &self.layout, &self.sampler, [first, second])
    }
}

fn bind_textures(
    gpu: &Gpu,
    layout: &wgpu::BindGroupLayout,
    sampler: &wgpu::Sampler,
    views: [&TextureView; 2],
) -> BindGroup {
    let resources = views
        .map(BindingResource::TextureView)
        .into_iter()
        .chain([BindingResource::Sampler(sampler)]);
    bind(gpu, "emberwake textures", layout, (0..).zip(resources))
}
