//! A picture's texels at every mip level. No level mixes two frames.

use glam::{UVec2, Vec2};

use super::level::{Format, Level};

#[derive(Debug)]
pub(super) struct Mips {
    /// The columns and rows of frames.
    pub grid: UVec2,
    pub levels: Vec<Level>,
}

impl Mips {
    /// The levels of a texture, or of an array with a layer for each frame.
    pub fn new(finest: Level, grid: UVec2) -> Self {
        let mut levels = vec![finest];
        for finer in 0..levels[0].size.max_element().ilog2() as usize {
            levels.push(levels[finer].halved());
        }
        Self { grid, levels }
    }

    pub fn finest(&self) -> &Level {
        &self.levels[0]
    }
}

/// A picture whose frames lie side by side in one texture, each in a cell of its own.
///
/// There a level's texels are exactly twice as wide as those of the level before, whatever the
/// frame's size. So the last texel of a row can reach past the frame, and is the average of the
/// part that lies inside.
#[derive(Debug)]
pub(super) struct Sheet {
    pub grid: UVec2,
    levels: Vec<Level>,
}

/// The side of a cell, which is a whole number of texels at every level.
fn pitch(size: UVec2, last_level: u32) -> UVec2 {
    size.map(|side| side.next_multiple_of(1 << last_level))
}

impl Sheet {
    /// The level at which a frame is one texel wide or high.
    pub fn full_last_level(mips: &Mips) -> u32 {
        let side = mips.finest().size.min_element();
        side.next_power_of_two().ilog2()
    }

    /// The size that the sheet of `mips` would have.
    pub fn size_of(mips: &Mips, last_level: u32) -> UVec2 {
        mips.grid * pitch(mips.finest().size, last_level)
    }

    pub fn new(mips: &Mips, last_level: u32) -> Self {
        let size = mips.finest().size;
        // As long as the sides halve evenly, a texture's levels are the same.
        let alike = (size.x | size.y).trailing_zeros().min(last_level);
        let mut levels = mips.levels[..=alike as usize].to_vec();
        for number in alike..last_level {
            let finer = &levels[number as usize];
            let extent = size.as_vec2() / (1 << number) as f32;
            levels.push(finer.averaged((finer.size + 1) / 2, Vec2::splat(2.0), extent));
        }
        Self {
            grid: mips.grid,
            levels,
        }
    }

    pub fn finest(&self) -> &Level {
        &self.levels[0]
    }

    pub fn last_level(&self) -> u32 {
        self.levels.len() as u32 - 1
    }

    /// From one frame to the next.
    pub fn pitch(&self) -> UVec2 {
        pitch(self.finest().size, self.last_level())
    }

    /// Writes every level, with its top left texel at `corner` of level 0.
    pub fn upload(
        &self,
        queue: &wgpu::Queue,
        texture: &wgpu::Texture,
        format: Format,
        corner: UVec2,
    ) {
        for (number, level) in (0u32..).zip(&self.levels) {
            let sheet = level.as_sheet(self.grid, self.pitch() >> number, format);
            sheet.upload(queue, texture, number, corner >> number);
        }
    }
}

#[cfg(test)]
mod tests {
    use glam::Vec4;

    use super::*;

    /// Two frames of 5x3 texels. The first is a ramp whose mean is 0.2, and the second is 1.
    fn mips() -> Mips {
        let value = |frame, at: UVec2| [0.1 * at.x as f32, 1.0][frame as usize];
        let texel = |frame, at| Vec4::splat(value(frame, at));
        let finest = Level::from_fn(Format::Halves, UVec2::new(5, 3), 2, texel);
        Mips::new(finest, UVec2::new(2, 1))
    }

    #[track_caller]
    fn assert_row(level: &Level, frame: u32, expected: &[f32]) {
        assert_eq!(level.size.x as usize, expected.len());
        for (x, expected) in (0..).zip(expected) {
            let value = level.texel(frame, UVec2::new(x, 0)).x;
            assert!((value - expected).abs() < 1e-3, "{value} at {x}");
        }
    }

    #[test]
    fn a_textures_levels_share_out_an_odd_side_by_area() {
        let Mips { levels, .. } = mips();
        assert_row(&levels[1], 0, &[0.08, 0.32]);
        assert_row(&levels[2], 0, &[0.2]);
        assert_row(&levels[2], 1, &[1.0]);
    }

    #[test]
    fn a_sheets_last_texel_averages_only_what_lies_in_the_frame() {
        let mips = mips();
        let sheet = Sheet::new(&mips, Sheet::full_last_level(&mips));
        assert_eq!(sheet.pitch(), UVec2::new(8, 4));
        assert_row(&sheet.levels[1], 0, &[0.05, 0.25, 0.4]);
        assert_row(&sheet.levels[2], 0, &[0.15, 0.4]);
        assert_row(&sheet.levels[2], 1, &[1.0, 1.0]);
    }
}
