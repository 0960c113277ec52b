//! The pictures that are in use, each made once.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, Mutex};

use emberwake_effect::Image;
use emberwake_effect::output::{Asset, Blend, Filter, Material, Sprite};
use emberwake_gpu::{Error, Gpu, WeakCache, lock};
use glam::UVec2;
use wgpu::{BindGroup, BindGroupLayout, TextureView};

use super::atlas::{Atlas, Tenant};
use super::binder::{Bound, TextureBinder};
use super::mips::Mips;
use super::picture::{Layout, Picture};
use super::pixels::{self, Encoding};
use super::sprites;

/// What a picture is made from.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
enum Original {
    Sprite(Sprite),
    /// With its columns and rows of frames.
    Image(Arc<Image>, UVec2, Encoding),
}

impl Original {
    fn of(asset: Option<&Asset<Image>>, material: &Material, encoding: Encoding) -> Option<Self> {
        let image = asset?.contents.clone()?;
        Some(Self::Image(image, material.flipbook.into(), encoding))
    }

    /// An image keeps its size, unless it passes `most_side`.
    fn mips(&self, most_side: u32) -> Arc<Mips> {
        match self {
            Self::Sprite(sprite) => sprites::mips(*sprite),
            Self::Image(image, grid, encoding) => {
                let mut finest = pixels::finest_level(image, *grid, *encoding);
                while (finest.size * *grid).max_element() > most_side {
                    finest = finest.halved();
                }
                Arc::new(Mips::new(finest, *grid))
            }
        }
    }
}

/// The atlas at one moment. A loading thread may give it a larger texture at any time, and all
/// jobs of a frame must agree on one.
#[derive(Clone, Debug)]
pub(crate) struct AtlasView {
    pub group: BindGroup,
    pub size: [u32; 2],
}

#[derive(Debug)]
pub(crate) struct Pictures {
    gpu: Gpu,
    queue: wgpu::Queue,
    binder: TextureBinder,
    /// It is locked while texels are uploaded, so frames use `atlas_view`.
    atlas: Mutex<Atlas>,
    atlas_view: Mutex<AtlasView>,
    known: WeakCache<Original, Picture>,
    /// How many it has made.
    made: AtomicU64,
}

impl Pictures {
    pub fn new(gpu: &Gpu, queue: &wgpu::Queue) -> Result<Self, Error> {
        let binder = TextureBinder::new(gpu)?;
        let atlas = Atlas::new(gpu)?;
        Ok(Self {
            gpu: gpu.clone(),
            queue: queue.clone(),
            atlas_view: bind_atlas(gpu, &binder, &atlas).into(),
            binder,
            atlas: atlas.into(),
            known: WeakCache::default(),
            made: 0.into(),
        })
    }

    /// The layout of its bind groups.
    pub fn layout(&self) -> &BindGroupLayout {
        &self.binder.layout
    }

    /// One texel, for the bindings that nothing reads.
    pub fn blank(&self) -> &TextureView {
        &self.binder.blank
    }

    /// A material's texture or sprite.
    pub fn first_of(&self, material: &Material) -> Result<Arc<Picture>, Error> {
        let encoding = match material.blend {
            Blend::Premultiplied => Encoding::Premultiplied,
            Blend::Opaque if material.alpha_clip.is_none() => Encoding::Opaque,
            _ => Encoding::Straight,
        };
        let image = Original::of(material.texture.as_ref(), material, encoding);
        self.get(image.unwrap_or(Original::Sprite(material.sprite)))
    }

    /// A material's second texture, if it has one.
    pub fn second_of(&self, material: &Material) -> Result<Option<Arc<Picture>>, Error> {
        let asset = material.second_texture.as_ref();
        let image = Original::of(asset, material, Encoding::Numbers);
        image.map(|image| self.get(image)).transpose()
    }

    fn get(&self, original: Original) -> Result<Arc<Picture>, Error> {
        self.known.get(original, |original| {
            let mips = original.mips(self.gpu.device.limits().max_texture_dimension_2d);
            let number = self.made.fetch_add(1, Relaxed) + 1;
            Picture::new(&self.gpu, &self.queue, number, mips).map(Arc::new)
        })
    }

    /// Puts a picture in the atlas too, if it finds room. It stays there while the result lives.
    pub fn share(&self, picture: &Picture) -> Result<Option<Arc<Tenant>>, Error> {
        let mut atlas = lock(&self.atlas);
        let before = atlas.texture.view.clone();
        let tenant = atlas.add(&self.gpu, &self.queue, picture)?;
        if before != atlas.texture.view {
            *lock(&self.atlas_view) = bind_atlas(&self.gpu, &self.binder, &atlas);
        }
        Ok(tenant)
    }

    /// The atlas as it is now. It has every tenant that there is.
    pub fn atlas(&self) -> AtlasView {
        lock(&self.atlas_view).clone()
    }

    pub fn bind(&self, first: &Picture, second: Option<&Picture>, filter: Filter) -> BindGroup {
        let second = second.map(bound);
        self.binder.bind(&self.gpu, bound(first), second, filter)
    }

    /// As `bind`, with a texture of the host's as the first.
    pub fn bind_hosted(
        &self,
        first: &TextureView,
        second: Option<&Picture>,
        filter: Filter,
    ) -> BindGroup {
        let (first, second) = ((first, Layout::Whole), second.map(bound));
        self.binder.bind(&self.gpu, first, second, filter)
    }
}

fn bound(picture: &Picture) -> Bound<'_> {
    (&picture.view, picture.layout)
}

/// Its tenants differ in their filters, so the shader finds the nearest texel itself.
fn bind_atlas(gpu: &Gpu, binder: &TextureBinder, atlas: &Atlas) -> AtlasView {
    let cells = (&atlas.texture.view, Layout::Cells);
    AtlasView {
        group: binder.bind(gpu, cells, None, Filter::Linear),
        size: atlas.texture.size(),
    }
}
