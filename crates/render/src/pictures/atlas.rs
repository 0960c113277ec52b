//! One texture for many pictures, so that one draw call can show them all.
//!
//! A picture takes a square whose side is a power of two, aligned to its own size, so its mip
//! levels are its own too. Texels are numbered along a Z curve. Such a square is then a run of
//! numbers, and stays where it is when the atlas doubles.
//!
//! General rectangle packers have one alignment for all rectangles, and here each needs its own.

use std::ops::Range;
use std::sync::{Arc, Weak};

use emberwake_gpu::{Error, Gpu, Texture};
use wgpu::TextureUsages;

use super::level::Format;
use super::mips::Sheet;
use super::picture::{Frames, Picture};

/// The most texels along a side. It is WebGPU's default limit.
const MOST_SIDE: u32 = 8192;

/// A run of texel numbers.
#[derive(Clone, Debug)]
struct Room(Range<u32>);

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
    fn corner(&self) -> [u32; 2] {
        let mut corner = [0; 2];
        for bit in 0..u32::BITS {
            corner[bit as usize % 2] |= ((self.0.start >> bit) & 1) << (bit / 2);
        }
        corner
    }
}

/// A picture's place in the atlas, which is free again once this is dropped.
#[derive(Debug)]
pub(crate) struct Tenant {
    /// The number of its picture.
    picture: u64,
    room: Room,
    /// Kept so that it can be uploaded again when the atlas grows.
    sheet: Sheet,
}

impl Tenant {
    /// Where its frames lie in an atlas of `size`.
    pub fn frames(&self, size: [u32; 2]) -> Frames {
        Frames::of_sheet(&self.sheet, self.room.corner().into(), size.into())
    }
}

#[derive(Debug)]
pub(super) struct Atlas {
    pub texture: Texture,
    /// Bytes of sRGB, until a picture needs more.
    format: Format,
    /// In the order of their rooms.
    tenants: Vec<Weak<Tenant>>,
}

/// A square, or two side by side, of at least so many texels.
fn texture(gpu: &Gpu, texels: u32, format: Format) -> Result<Texture, Error> {
    let bits = texels.next_power_of_two().ilog2();
    let size = [1 << bits.div_ceil(2), 1 << (bits / 2)];
    let (format, usage) = (format.on_gpu(), TextureUsages::COPY_DST);
    Texture::new(gpu, "emberwake atlas", size, bits / 2 + 1, format, usage)
}

impl Atlas {
    pub fn new(gpu: &Gpu) -> Result<Self, Error> {
        Ok(Self {
            texture: texture(gpu, 1, Format::Srgb)?,
            format: Format::Srgb,
            tenants: Vec::new(),
        })
    }

    /// Gives a picture the first free square that holds it, and grows if it must. `None` if it
    /// cannot grow that far, or the picture would take more than a quarter of the largest atlas.
    pub fn add(
        &mut self,
        gpu: &Gpu,
        queue: &wgpu::Queue,
        Picture { number, mips, .. }: &Picture,
    ) -> Result<Option<Arc<Tenant>>, Error> {
        let mut tenants: Vec<_> = self.tenants.iter().filter_map(Weak::upgrade).collect();
        if let Some(known) = tenants.iter().find(|tenant| tenant.picture == *number) {
            return Ok(Some(known.clone()));
        }
        let limit = gpu.device.limits().max_texture_dimension_2d;
        let most_side = 1 << limit.min(MOST_SIDE).ilog2();
        let last_level = Sheet::full_last_level(mips);
        let size = Sheet::size_of(mips, last_level);
        let side = size.max_element().next_power_of_two();
        if side > most_side / 2 {
            return Ok(None);
        }
        let room = Room::first_free(side, tenants.iter().map(|tenant| &tenant.room));
        let end = room.0.end;
        if end > most_side * most_side {
            return Ok(None);
        }

        let texels: u32 = self.texture.size().iter().product();
        let format = match mips.finest().format {
            Format::Halves => Format::Halves,
            Format::Srgb | Format::Bytes => self.format,
        };
        if end > texels || format != self.format {
            self.texture = texture(gpu, end.max(texels), format)?;
            self.format = format;
            for tenant in &tenants {
                self.upload(queue, tenant);
            }
        }
        let tenant = Arc::new(Tenant {
            picture: *number,
            room,
            sheet: Sheet::new(mips, last_level),
        });
        self.upload(queue, &tenant);
        tenants.push(tenant.clone());
        tenants.sort_by_key(|tenant| tenant.room.0.start);
        self.tenants = tenants.iter().map(Arc::downgrade).collect();
        Ok(Some(tenant))
    }

    fn upload(&self, queue: &wgpu::Queue, Tenant { room, sheet, .. }: &Tenant) {
        let corner = room.corner().into();
        sheet.upload(queue, &self.texture.texture, self.format, corner);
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
