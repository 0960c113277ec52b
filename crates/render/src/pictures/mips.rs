//! A picture's texels at every mip level.
//!
//! Each frame is resized by itself to powers of two, so no level mixes two frames. Colours are
//! multiplied by their alpha, in linear light, before anything is filtered, so transparent texels
//! leave no fringe.

use std::sync::LazyLock;

use emberwake_effect::{Image, srgb_to_linear};
use glam::{Vec2, Vec4};

static LINEAR: LazyLock<[f32; 256]> =
    LazyLock::new(|| std::array::from_fn(|byte| srgb_to_linear(byte as f64 / 255.0) as f32));

/// What an image's bytes mean.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Encoding {
    /// sRGB colour, and alpha.
    Straight,
    /// sRGB colour that is used as it is, and alpha.
    Premultiplied,
    /// sRGB colour. Its alpha is ignored.
    Opaque,
    /// Four numbers from 0 to 1.
    Numbers,
}

impl Encoding {
    fn decode(self, [red, green, blue, alpha]: [u8; 4]) -> Vec4 {
        let color = |alpha: f32| {
            Vec4::new(
                LINEAR[red as usize],
                LINEAR[green as usize],
                LINEAR[blue as usize],
                alpha,
            )
        };
        let cover = f32::from(alpha) / 255.0;
        match self {
            Self::Straight => color(1.0) * cover,
            Self::Premultiplied => color(cover),
            Self::Opaque => color(1.0),
            Self::Numbers => Vec4::new(red.into(), green.into(), blue.into(), alpha.into()) / 255.0,
        }
    }
}

fn encode(texel: Vec4, is_color: bool) -> [u8; 4] {
    let plain = |value: f32| (value * 255.0 + 0.5) as u8;
    let channel = |value: f32| match value {
        _ if !is_color => plain(value),
        ..=0.003_130_8 => plain(12.92 * value),
        _ => plain(1.055 * value.powf(1.0 / 2.4) - 0.055),
    };
    [
        channel(texel.x),
        channel(texel.y),
        channel(texel.z),
        plain(texel.w),
    ]
}

pub(super) struct Mips {
    /// The columns and rows of frames.
    pub grid: [u32; 2],
    /// The texels of one frame, across and down.
    pub cell: [u32; 2],
    /// Whether texels are sRGB, not plain numbers.
    pub is_color: bool,
    /// Down to the level at which a frame is one texel wide or high.
    pub texels: Vec<Vec<[u8; 4]>>,
}

impl std::fmt::Debug for Mips {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(formatter, "Mips({:?} frames of {:?})", self.grid, self.cell)
    }
}

impl Mips {
    /// `texel` gives the premultiplied value of the frame at a column and row, at a place from 0 to
    /// 1.
    pub fn from_fn(
        grid: [u32; 2],
        cell: [u32; 2],
        is_color: bool,
        texel: impl Fn([u32; 2], Vec2) -> Vec4,
    ) -> Self {
        let mut mips = Self {
            grid,
            cell,
            is_color,
            texels: Vec::new(),
        };
        let [width, height] = mips.size();
        let first = (0..width * height).map(|index| {
            let (x, y) = (index % width, index / width);
            let inside = |at: u32, side: u32| ((at % side) as f32 + 0.5) / side as f32;
            encode(
                texel(
                    [x / cell[0], y / cell[1]],
                    Vec2::new(inside(x, cell[0]), inside(y, cell[1])),
                ),
                is_color,
            )
        });
        mips.texels.push(first.collect());
        let stored = if is_color {
            Encoding::Premultiplied
        } else {
            Encoding::Numbers
        };
        for level in 1..=cell[0].min(cell[1]).ilog2() as usize {
            let (finer, row) = (&mips.texels[level - 1], width as usize >> level);
            let average = |index: usize| -> [u8; 4] {
                let corner = index / row * 4 * row + index % row * 2;
                let block = [0, 1, 2 * row, 2 * row + 1]
                    .into_iter()
                    .map(|step| stored.decode(finer[corner + step]));
                encode(0.25 * block.sum::<Vec4>(), is_color)
            };
            let coarser: Vec<[u8; 4]> = (0..finer.len() / 4).map(average).collect();
            mips.texels.push(coarser);
        }
        mips
    }

    /// `most_side` is the device's limit on a texture.
    pub fn of_image(image: &Image, grid: [u32; 2], encoding: Encoding, most_side: u32) -> Self {
        let frame = [image.width / grid[0], image.height / grid[1]];
        let cell = [0, 1].map(|axis| {
            frame[axis]
                .next_power_of_two()
                .min(1 << (most_side / grid[axis]).ilog2())
        });
        let pixels = image.rgba.as_chunks().0;
        Self::from_fn(
            grid,
            cell,
            encoding != Encoding::Numbers,
            |[column, row], place| {
                let (left, top) = (column * image.width / grid[0], row * image.height / grid[1]);
                let pixel = |x: u32, y: u32| {
                    encoding.decode(
                        pixels[((top + y.min(frame[1] - 1)) * image.width
                            + left
                            + x.min(frame[0] - 1)) as usize],
                    )
                };
                let at =
                    (place * Vec2::new(frame[0] as f32, frame[1] as f32) - 0.5).max(Vec2::ZERO);
                let (x, y) = (at.x as u32, at.y as u32);
                if cell == frame {
                    return pixel(x, y);
                }
                let across = |y: u32| pixel(x, y).lerp(pixel(x + 1, y), at.x.fract());
                across(y).lerp(across(y + 1), at.y.fract())
            },
        )
    }

    pub fn size(&self) -> [u32; 2] {
        [self.grid[0] * self.cell[0], self.grid[1] * self.cell[1]]
    }

    pub fn levels(&self) -> u32 {
        self.texels.len() as u32
    }

    /// Writes every level, with its top left texel at `corner` of level 0.
    pub fn upload(&self, queue: &wgpu::Queue, texture: &wgpu::Texture, corner: [u32; 2]) {
        for (mip_level, texels) in (0..).zip(&self.texels) {
            let [[x, y], [width, height]] =
                [corner, self.size()].map(|pair| pair.map(|length| length >> mip_level));
            queue.write_texture(
                wgpu::TexelCopyTextureInfo {
                    mip_level,
                    origin: wgpu::Origin3d { x, y, z: 0 },
                    ..texture.as_image_copy()
                },
                texels.as_flattened(),
                wgpu::TexelCopyBufferLayout {
                    bytes_per_row: Some(4 * width),
                    ..Default::default()
                },
                wgpu::Extent3d {
                    width,
                    height,
                    depth_or_array_layers: 1,
                },
            );
        }
    }
}
