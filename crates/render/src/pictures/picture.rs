//! One sprite or image in a texture of its own, and where a picture's frames lie.

use std::sync::{Arc, OnceLock};

use emberwake_gpu::{Allocation, Error, Gpu};
use emberwake_shaders::lib::cell::{FX_CELLS, FX_LAYERS, FX_WHOLE};
use glam::{UVec2, Vec2, Vec3, Vec4};
use wgpu::{TextureUsages, TextureView, TextureViewDimension};

use super::mips::{Mips, Sheet};
use super::outline::Outline;
use super::smoothness::smooth_side;

const LABEL: &str = "emberwake picture";

/// The layers of an array, within WebGPU's default limits.
const MOST_LAYERS: u32 = 256;

/// How a picture's frames lie in its texture. `lib/cell.wgsl` explains each.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[repr(u32)]
pub(crate) enum Layout {
    Whole = FX_WHOLE,
    Layers = FX_LAYERS,
    Cells = FX_CELLS,
}

impl Layout {
    /// Of a picture of the engine's with these columns and rows of frames.
    pub fn of([columns, rows]: [u32; 2]) -> Self {
        match columns * rows {
            1 => Self::Whole,
            ..=MOST_LAYERS => Self::Layers,
            _ => Self::Cells,
        }
    }

    /// Of a texture of the host's.
    pub fn of_host(grid: [u32; 2]) -> Self {
        match grid {
            [1, 1] => Self::Whole,
            _ => Self::Cells,
        }
    }
}

/// What `FxJob` says of a picture's frames, under the same names.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Frames {
    pub grid: UVec2,
    pub rectangle: Vec4,
    pub frame_size: Vec2,
    pub texels: Vec3,
}

impl Frames {
    /// Of frames of `texels` that fill their texture.
    fn filling(grid: UVec2, texels: Vec2, last_level: u32) -> Self {
        let frame_size = grid.as_vec2().recip();
        Self {
            grid,
            rectangle: (Vec2::ZERO, frame_size).into(),
            frame_size,
            texels: texels.extend(last_level as f32),
        }
    }

    /// Of a whole texture of the host's.
    pub fn of_host(view: &TextureView, grid: [u32; 2]) -> Self {
        let texture = view.texture();
        let grid = UVec2::from(grid);
        let texels = UVec2::new(texture.width(), texture.height()).as_vec2() / grid.as_vec2();
        let last_apart = texels.min_element().log2() as u32;
        Self::filling(grid, texels, last_apart.min(texture.mip_level_count() - 1))
    }

    /// Of a sheet whose top left is at `corner`, in a texture of `size`.
    pub(super) fn of_sheet(sheet: &Sheet, corner: UVec2, size: UVec2) -> Self {
        let fraction = |texels: UVec2| texels.as_vec2() / size.as_vec2();
        let texels = sheet.finest().size;
        Self {
            grid: sheet.grid,
            rectangle: (fraction(corner), fraction(sheet.pitch())).into(),
            frame_size: fraction(texels),
            texels: texels.as_vec2().extend(sheet.last_level() as f32),
        }
    }
}

#[derive(Debug)]
pub(crate) struct Picture {
    /// It differs from that of every other.
    pub number: u64,
    pub frames: Frames,
    pub outline: Outline,
    pub(super) layout: Layout,
    pub(super) view: TextureView,
    /// Kept for the atlas.
    pub(super) mips: Arc<Mips>,
    smooth_side: OnceLock<Option<f32>>,
    _texture: Allocation<wgpu::Texture>,
}

impl Picture {
    /// The frames of `mips` side by side must fit in a texture.
    pub(super) fn new(
        gpu: &Gpu,
        queue: &wgpu::Queue,
        number: u64,
        mips: Arc<Mips>,
    ) -> Result<Self, Error> {
        let layout = Layout::of(mips.grid.into());
        let (texture, frames) = match layout {
            Layout::Whole | Layout::Layers => upload_layers(gpu, queue, &mips)?,
            Layout::Cells => upload_cells(gpu, queue, &mips)?,
        };
        let dimension = match layout {
            Layout::Layers => TextureViewDimension::D2Array,
            Layout::Whole | Layout::Cells => TextureViewDimension::D2,
        };
        Ok(Self {
            number,
            frames,
            outline: Outline::around(mips.finest()),
            layout,
            view: view(&texture, dimension),
            mips,
            smooth_side: OnceLock::new(),
            _texture: texture,
        })
    }

    /// The side, in pixels, from which it can be drawn at half size, if there is one.
    pub fn smooth_side(&self) -> Option<f32> {
        *self.smooth_side.get_or_init(|| smooth_side(&self.mips))
    }
}

type Uploaded = (Allocation<wgpu::Texture>, Frames);

fn upload_layers(gpu: &Gpu, queue: &wgpu::Queue, mips: &Mips) -> Result<Uploaded, Error> {
    let finest = mips.finest();
    let levels = mips.levels.len() as u32;
    let size = finest.size.extend(finest.frames);
    let texture = texture(gpu, size.into(), levels, finest.format.on_gpu())?;
    for (number, level) in (0..).zip(&mips.levels) {
        level.upload(queue, &texture, number, UVec2::ZERO);
    }
    let frames = Frames::filling(mips.grid, finest.size.as_vec2(), levels - 1);
    Ok((texture, frames))
}

/// Coarse levels need room between the frames, so a sheet at the device's limit has fewer.
fn upload_cells(gpu: &Gpu, queue: &wgpu::Queue, mips: &Mips) -> Result<Uploaded, Error> {
    let most_side = gpu.device.limits().max_texture_dimension_2d;
    let fits = |&last_level: &u32| Sheet::size_of(mips, last_level).max_element() <= most_side;
    let last_level = (0..=Sheet::full_last_level(mips)).rfind(fits).unwrap_or(0);
    let sheet = Sheet::new(mips, last_level);
    let size = Sheet::size_of(mips, last_level);
    let format = mips.finest().format;
    let texture = texture(gpu, size.extend(1).into(), last_level + 1, format.on_gpu())?;
    sheet.upload(queue, &texture, format, UVec2::ZERO);
    Ok((texture, Frames::of_sheet(&sheet, UVec2::ZERO, size)))
}

/// A texture of zeros that counts against the budget.
pub(super) fn texture(
    gpu: &Gpu,
    [width, height, depth_or_array_layers]: [u32; 3],
    mip_level_count: u32,
    format: wgpu::TextureFormat,
) -> Result<Allocation<wgpu::Texture>, Error> {
    let descriptor = wgpu::TextureDescriptor {
        label: Some(LABEL),
        size: wgpu::Extent3d {
            width,
            height,
            depth_or_array_layers,
        },
        mip_level_count,
        sample_count: 1,
        dimension: wgpu::TextureDimension::D2,
        format,
        usage: TextureUsages::TEXTURE_BINDING | TextureUsages::COPY_DST,
        view_formats: &[],
    };
    gpu.texture(&descriptor)
}

pub(super) fn view(texture: &wgpu::Texture, dimension: TextureViewDimension) -> TextureView {
    texture.create_view(&wgpu::TextureViewDescriptor {
        label: Some(LABEL),
        dimension: Some(dimension),
        ..Default::default()
    })
}
