//! One texture for many pictures.
//!
//! A picture takes a square whose side is a power of two, aligned to its own size, so its mip
//! levels are its own too. Texels are numbered along a Z curve. Such a square is then a run of
//! numbers, and stays where it is when the atlas doubles.

use std::ops::Range;
use std::sync::{Arc, Weak};

use emberwake_sim::{Error, Gpu};

use super::{Picture, Texture};

/// The most texels along a side. It is WebGPU's default limit.
const MOST_SIDE: u32 = 8192;

/// A run of texel numbers.
#[derive(Clone, Debug)]
pub(super) struct Room(Range<u32>);

impl Room {
    pub fn corner(&self) -> [u32; 2] {
        [0, 1].map(|axis| {
            (0..16)
                .map(|bit| (self.0.start >> (2 * bit + axis) & 1) << bit)
                .sum()
        })
    }
}

#[derive(Debug)]
pub(super) struct Atlas {
    pub texture: Texture,
    /// In the order of their rooms.
    tenants: Vec<(Room, Weak<Picture>)>,
}

/// A square, or two side by side, of at least so many texels.
fn texture(gpu: &Gpu, texels: u32) -> Result<Texture, Error> {
    let bits = texels.next_power_of_two().ilog2();
    let size: [u32; 2] = [1 << bits.div_ceil(2), 1 << (bits / 2)];
    Texture::new(
        gpu,
        "emberwake atlas",
        size,
        bits / 2 + 1,
        wgpu::TextureFormat::Rgba8UnormSrgb,
        wgpu::TextureUsages::COPY_DST,
    )
}

impl Atlas {
    pub fn new(gpu: &Gpu) -> Result<Self, Error> {
        Ok(Self {
            texture: texture(gpu, 1)?,
            tenants: Vec::new(),
        })
    }

    /// The first free square that holds `size`, for which it grows if it must. `None` if it cannot
    /// grow that far, or the picture would take more than a quarter of the largest atlas.
    pub fn find_room(
        &mut self,
        gpu: &Gpu,
        queue: &wgpu::Queue,
        size: [u32; 2],
    ) -> Result<Option<Room>, Error> {
        let most_side: u32 = 1
            << gpu
                .device
                .limits()
                .max_texture_dimension_2d
                .min(MOST_SIDE)
                .ilog2();
        let side = size[0].max(size[1]).next_power_of_two();
        if side > most_side / 2 {
            return Ok(None);
        }
        self.tenants
            .retain(|(_, picture)| picture.strong_count() > 0);
        let mut start: u32 = 0;
        for (Room(taken), _) in &self.tenants {
            if start + side * side > taken.start {
                start = start.max(taken.end).next_multiple_of(side * side);
            }
        }
        let end = start + side * side;
        if end > most_side * most_side {
            return Ok(None);
        }
        if end > self.texture.size().iter().product() {
            self.texture = texture(gpu, end)?;
            for (room, picture) in &self.tenants {
                picture.upgrade().inspect(|picture| {
                    picture
                        .mips
                        .upload(queue, &self.texture.texture, room.corner())
                });
            }
        }
        Ok(Some(Room(start..end)))
    }

    pub fn add(&mut self, queue: &wgpu::Queue, room: Room, picture: &Arc<Picture>) {
        picture
            .mips
            .upload(queue, &self.texture.texture, room.corner());
        let index = self
            .tenants
            .partition_point(|(Room(taken), _)| taken.start < room.0.start);
        self.tenants.insert(index, (room, Arc::downgrade(picture)));
    }
}
