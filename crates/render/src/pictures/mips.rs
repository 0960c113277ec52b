//! A picture's texels at every mip level.
//!
//! Each frame is resized by itself to powers of two, so no level mixes two frames. Colours are
//! multiplied by their alpha, in linear light, before anything is filtered, so transparent texels
//! leave no fringe.

use std::sync::LazyLock;

use emberwake_effect::{Image, srgb_to_linear};
use glam::{UVec2, Vec2, Vec3, Vec4};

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
        let color = Vec3::from([red, green, blue].map(|byte| LINEAR[usize::from(byte)]));
        let cover = f32::from(alpha) / 255.0;
        match self {
            Self::Straight => color.extend(1.0) * cover,
            Self::Premultiplied => color.extend(cover),
            Self::Opaque => color.extend(1.0),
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

/// The next mip level after one of `width`. Each of its texels is the average of four.
fn halve(finer: &[[u8; 4]], width: usize, is_color: bool) -> Vec<[u8; 4]> {
    let stored = if is_color {
        Encoding::Premultiplied
    } else {
        Encoding::Numbers
    };
    let half_width = width / 2;
    let average = |index: usize| {
        let corner = 2 * (index / half_width * width + index % half_width);
        let block = [0, 1, width, width + 1].map(|step| stored.decode(finer[corner + step]));
        encode(0.25 * block.into_iter().sum::<Vec4>(), is_color)
    };
    (0..finer.len() / 4).map(average).collect()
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
    /// `texel` gives the premultiplied value of the frame at a column and row, at a point from 0 to
    /// 1.
    pub fn from_fn(
        grid: [u32; 2],
        cell: [u32; 2],
        is_color: bool,
        texel: impl Fn([u32; 2], Vec2) -> Vec4,
    ) -> Self {
        let [width, height] = [grid[0] * cell[0], grid[1] * cell[1]];
        let cell_size = UVec2::from(cell);
        let finest = (0..width * height).map(|index| {
            let at = UVec2::new(index % width, index / width);
            let inside = ((at % cell_size).as_vec2() + 0.5) / cell_size.as_vec2();
            encode(texel((at / cell_size).into(), inside), is_color)
        });
        let mut texels: Vec<Vec<_>> = vec![finest.collect()];
        for level in 0..cell_size.min_element().ilog2() as usize {
            texels.push(halve(&texels[level], width as usize >> level, is_color));
        }
        Self {
            grid,
            cell,
            is_color,
            texels,
        }
    }

    /// `most_side` is the device's limit on a texture.
    pub fn of_image(image: &Image, grid: [u32; 2], encoding: Encoding, most_side: u32) -> Self {
        let size = UVec2::new(image.width, image.height);
        let frame_size = size / UVec2::from(grid);
        let cell = [0, 1].map(|axis| {
            let most = 1 << (most_side / grid[axis]).ilog2();
            frame_size[axis].next_power_of_two().min(most)
        });
        let texel = |frame: [u32; 2], inside: Vec2| {
            let corner = UVec2::from(frame) * size / UVec2::from(grid);
            let pixel = |x, y| {
                let at = corner + UVec2::new(x, y).min(frame_size - 1);
                encoding.decode((image.pixel(at.x, at.y) * 255.0).round().as_u8vec4().into())
            };
            let at = (inside * frame_size.as_vec2() - 0.5).max(Vec2::ZERO);
            let (x, y) = (at.x as u32, at.y as u32);
            if cell == frame_size.to_array() {
                return pixel(x, y);
            }
            let across = |y| pixel(x, y).lerp(pixel(x + 1, y), at.x.fract());
            across(y).lerp(across(y + 1), at.y.fract())
        };
        Self::from_fn(grid, cell, encoding != Encoding::Numbers, texel)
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
            let [x, y] = corner.map(|texels| texels >> mip_level);
            let [width, height] = self.size().map(|texels| texels >> mip_level);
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

#[cfg(test)]
mod tests {
    use super::*;

    const RED: [u8; 4] = [255, 0, 0, 255];
    const BLUE: [u8; 4] = [0, 0, 255, 255];
    const CLEAR_GREEN: [u8; 4] = [0, 255, 0, 0];

    /// An image of `height` equal rows.
    fn image(row: &[[u8; 4]], height: u32) -> Image {
        Image {
            width: row.len() as u32,
            height,
            pixels: emberwake_effect::Pixels::Bytes(row.repeat(height as usize)),
        }
    }

    #[test]
    fn colours_are_averaged_in_linear_light_and_clear_texels_leave_no_fringe() {
        let mips = Mips::of_image(
            &image(&[RED, CLEAR_GREEN], 2),
            [1; 2],
            Encoding::Straight,
            64,
        );
        // Half of full light is 188 in sRGB.
        assert_eq!(mips.texels[1], [[188, 0, 0, 128]]);
    }

    #[test]
    fn numbers_are_averaged_as_they_are() {
        let mips = Mips::of_image(
            &image(&[RED, CLEAR_GREEN], 2),
            [1; 2],
            Encoding::Numbers,
            64,
        );
        assert_eq!(mips.texels[1], [[128, 128, 0, 128]]);
    }

    #[test]
    fn no_level_mixes_two_frames_even_when_they_are_resized() {
        let sheet = image(&[RED, RED, RED, BLUE, BLUE, BLUE], 3);
        let mips = Mips::of_image(&sheet, [2, 1], Encoding::Straight, 64);
        assert_eq!((mips.cell, mips.levels()), ([4, 4], 3));
        assert_eq!(mips.texels[2], [RED, BLUE]);
    }

    #[test]
    fn frames_shrink_until_the_sheet_fits_the_device() {
        let mips = Mips::of_image(&image(&[RED; 48], 4), [3, 1], Encoding::Straight, 32);
        assert_eq!(mips.size(), [24, 4]);
    }
}
