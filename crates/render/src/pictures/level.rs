//! One mip level of a picture, as the GPU stores it.

use std::sync::LazyLock;

use emberwake_effect::srgb_to_linear;
use glam::{UVec2, Vec2, Vec4};
use half::f16;
use wgpu::TextureFormat;

static LINEAR: LazyLock<[f32; 256]> =
    LazyLock::new(|| std::array::from_fn(|byte| srgb_to_linear(byte as f64 / 255.0) as f32));

/// The light that a byte of sRGB stands for.
pub(super) fn linear(byte: u8) -> f32 {
    LINEAR[usize::from(byte)]
}

/// How a texel's four channels are stored.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Format {
    Srgb,
    Bytes,
    Halves,
}

impl Format {
    pub fn on_gpu(self) -> TextureFormat {
        match self {
            Self::Srgb => TextureFormat::Rgba8UnormSrgb,
            Self::Bytes => TextureFormat::Rgba8Unorm,
            Self::Halves => TextureFormat::Rgba16Float,
        }
    }

    pub fn texel_bytes(self) -> usize {
        match self {
            Self::Srgb | Self::Bytes => 4,
            Self::Halves => 8,
        }
    }

    fn encode(self, texel: Vec4, bytes: &mut Vec<u8>) {
        let byte = |value: f32| (value * 255.0 + 0.5) as u8;
        let curved = |light: f32| match light {
            ..=0.003_130_8 => byte(12.92 * light),
            _ => byte(1.055 * light.powf(1.0 / 2.4) - 0.055),
        };
        let channels @ [red, green, blue, alpha] = texel.to_array();
        match self {
            Self::Srgb => bytes.extend([curved(red), curved(green), curved(blue), byte(alpha)]),
            Self::Bytes => bytes.extend(channels.map(byte)),
            Self::Halves => bytes.extend(bytemuck::bytes_of(&channels.map(f16::from_f32))),
        }
    }

    fn decode(self, bytes: &[u8]) -> Vec4 {
        let plain = |index: usize| f32::from(bytes[index]) / 255.0;
        let light = |index: usize| linear(bytes[index]);
        match self {
            Self::Srgb => Vec4::new(light(0), light(1), light(2), plain(3)),
            Self::Bytes => [0, 1, 2, 3].map(plain).into(),
            Self::Halves => {
                let halves: [f16; 4] = bytemuck::pod_read_unaligned(bytes);
                halves.map(f32::from).into()
            }
        }
    }
}

#[derive(Clone)]
pub(super) struct Level {
    pub format: Format,
    /// The texels of one frame, across and down.
    pub size: UVec2,
    pub frames: u32,
    /// Frame after frame, each row by row from the top.
    pub bytes: Vec<u8>,
}

impl std::fmt::Debug for Level {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(formatter, "Level({} frames of {})", self.frames, self.size)
    }
}

impl Level {
    /// `texel` gives the value in a frame at a column and row.
    pub fn from_fn(
        format: Format,
        size: UVec2,
        frames: u32,
        texel: impl Fn(u32, UVec2) -> Vec4,
    ) -> Self {
        let texels = (frames * size.element_product()) as usize;
        let mut bytes = Vec::with_capacity(texels * format.texel_bytes());
        for frame in 0..frames {
            for y in 0..size.y {
                for x in 0..size.x {
                    format.encode(texel(frame, UVec2::new(x, y)), &mut bytes);
                }
            }
        }
        Self {
            format,
            size,
            frames,
            bytes,
        }
    }

    /// The bytes of each row of each frame.
    pub fn rows(&self) -> impl Iterator<Item = &[u8]> {
        let row_bytes = self.size.x as usize * self.format.texel_bytes();
        self.bytes.chunks(row_bytes)
    }

    pub fn texel(&self, frame: u32, at: UVec2) -> Vec4 {
        let number = (frame * self.size.y + at.y) * self.size.x + at.x;
        let texel_bytes = self.format.texel_bytes();
        let bytes = &self.bytes[number as usize * texel_bytes..];
        self.format.decode(&bytes[..texel_bytes])
    }

    /// The next level of a texture: half the size, rounded down, over the same area.
    pub fn halved(&self) -> Self {
        let size = (self.size / 2).max(UVec2::ONE);
        let extent = self.size.as_vec2();
        self.averaged(size, extent / size.as_vec2(), extent)
    }

    /// A level in which each texel is the average over `step` of these texels. Whatever lies past
    /// `extent` is left out.
    pub fn averaged(&self, size: UVec2, step: Vec2, extent: Vec2) -> Self {
        Self::from_fn(self.format, size, self.frames, |frame, at| {
            let low = at.as_vec2() * step;
            let high = (low + step).min(extent);
            let mut sum = Vec4::ZERO;
            for y in low.y as u32..high.y.ceil() as u32 {
                let height = high.y.min(y as f32 + 1.0) - low.y.max(y as f32);
                for x in low.x as u32..high.x.ceil() as u32 {
                    let width = high.x.min(x as f32 + 1.0) - low.x.max(x as f32);
                    sum += width * height * self.texel(frame, UVec2::new(x, y));
                }
            }
            sum / (high - low).element_product()
        })
    }

    /// Its frames side by side as one, in the columns and rows of `grid`, each `pitch` from the
    /// next.
    pub fn as_sheet(&self, grid: UVec2, pitch: UVec2, format: Format) -> Self {
        if format != self.format {
            let texel = |frame, at| self.texel(frame, at);
            let converted = Self::from_fn(format, self.size, self.frames, texel);
            return converted.as_sheet(grid, pitch, format);
        }
        let size = grid * pitch;
        let mut bytes = vec![0; size.element_product() as usize * format.texel_bytes()];
        for (number, row) in (0..).zip(self.rows()) {
            let frame = number / self.size.y;
            let corner = UVec2::new(frame % grid.x, frame / grid.x) * pitch;
            let first = (corner.y + number % self.size.y) * size.x + corner.x;
            bytes[first as usize * format.texel_bytes()..][..row.len()].copy_from_slice(row);
        }
        Self {
            format,
            size,
            frames: 1,
            bytes,
        }
    }

    /// Writes each frame to a layer of a mip level, with its top left texel at `corner`.
    pub fn upload(
        &self,
        queue: &wgpu::Queue,
        texture: &wgpu::Texture,
        mip_level: u32,
        UVec2 { x, y }: UVec2,
    ) {
        queue.write_texture(
            wgpu::TexelCopyTextureInfo {
                mip_level,
                origin: wgpu::Origin3d { x, y, z: 0 },
                ..texture.as_image_copy()
            },
            &self.bytes,
            wgpu::TexelCopyBufferLayout {
                offset: 0,
                bytes_per_row: Some(self.size.x * self.format.texel_bytes() as u32),
                rows_per_image: Some(self.size.y),
            },
            wgpu::Extent3d {
                width: self.size.x,
                height: self.size.y,
                depth_or_array_layers: self.frames,
            },
        );
    }
}
