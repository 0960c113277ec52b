//! One texture for many pictures.
//!
//! A picture takes a square whose side is a power of two, aligned to its own size, so its mip
//! levels are its own too. Texels are numbered along a Z curve. Such a square is then a run of
//! numbers, and stays where it is when the atlas doubles.
//!
//! General rectangle packers have one alignment for all rectangles, and here each needs its own.

use std::ops::Range;
use std::sync::{Arc, Weak};

use emberwake_gpu::{Error, Gpu, Texture};
use wgpu::{TextureFormat, TextureUsages};

use super::picture::Picture;

/// The most texels along a side. It is WebGPU's default limit.
const MOST_SIDE: u32 = 8192;

/// A run of texel numbers.
#[derive(Clone, Debug)]
pub(super) struct Room(Range<u32>);

impl Room {
    /// The first square of `side` that overlaps none of `taken`, which are in order.
    fn first_free<'a>(side: u32, taken: impl IntoIterator<Item = &'a Self>) -> Self {
        let texels = side * side;
        let mut start = 0;
        for Self(taken) in taken {
            if start + texels > taken.start {
                start = start.max(taken.end).next_multiple_of(texels);
            }
        }
        Self(start..start + texels)
    }

    /// Its top left texel. The even bits of a texel's number are its X, and the odd bits its Y.
    pub fn corner(&self) -> [u32; 2] {
        let mut corner = [0; 2];
        for bit in 0..u32::BITS {
            corner[bit as usize % 2] |= ((self.0.start >> bit) & 1) << (bit / 2);
        }
        corner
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
    let size = [1 << bits.div_ceil(2), 1 << (bits / 2)];
    let (format, usage) = (TextureFormat::Rgba8UnormSrgb, TextureUsages::COPY_DST);
    Texture::new(gpu, "emberwake atlas", size, bits / 2 + 1, format, usage)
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
        let limit = gpu.device.limits().max_texture_dimension_2d;
        let most_side = 1 << limit.min(MOST_SIDE).ilog2();
        let side = size[0].max(size[1]).next_power_of_two();
        if side > most_side / 2 {
            return Ok(None);
        }
        self.tenants
            .retain(|(_, picture)| picture.strong_count() > 0);
        let free = Room::first_free(side, self.tenants.iter().map(|(room, _)| room));
        let end = free.0.end;
        if end > most_side * most_side {
            return Ok(None);
        }
        if end > self.texture.size().iter().product() {
            self.texture = texture(gpu, end)?;
            for (room, picture) in &self.tenants {
                if let Some(picture) = picture.upgrade() {
                    self.upload(queue, room, &picture);
                }
            }
        }
        Ok(Some(free))
    }

    fn upload(&self, queue: &wgpu::Queue, room: &Room, Picture { mips, .. }: &Picture) {
        mips.upload(queue, &self.texture.texture, room.corner());
    }

    pub fn add(&mut self, queue: &wgpu::Queue, room: Room, picture: &Arc<Picture>) {
        self.upload(queue, &room, picture);
        let index = self
            .tenants
            .partition_point(|(Room(taken), _)| taken.start < room.0.start);
        self.tenants.insert(index, (room, Arc::downgrade(picture)));
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn squares_are_aligned_to_their_own_sides_and_later_ones_fill_the_gaps() {
        let mut rooms: Vec<Room> = Vec::new();
        let corners = [1, 256, 128, 256, 1, 128].map(|side| {
            let room = Room::first_free(side, &rooms);
            rooms.push(room.clone());
            rooms.sort_by_key(|room| room.0.start);
            room.corner()
        });
        let expected = [[0, 0], [256, 0], [128, 0], [0, 256], [1, 0], [0, 128]];
        assert_eq!(corners, expected);
    }
}
