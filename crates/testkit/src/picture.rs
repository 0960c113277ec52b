//! The pixels of a drawn view.

use std::io::Cursor;
use std::path::Path;

use emberwake::glam::{UVec2, Vec2, Vec4};
use image::{ImageFormat, RgbaImage};

use crate::rig::assert_near3;

/// A PNG file whose pixels `pixel` gives.
pub fn png(width: u32, height: u32, pixel: impl Fn(u32, u32) -> [u8; 4]) -> Vec<u8> {
    let mut bytes = Cursor::default();
    RgbaImage::from_fn(width, height, |x, y| pixel(x, y).into())
        .write_to(&mut bytes, ImageFormat::Png)
        .unwrap();
    bytes.into_inner()
}

/// A JPEG file of one colour.
pub fn jpeg(color: [u8; 3]) -> Vec<u8> {
    let mut bytes = Cursor::default();
    image::RgbImage::from_pixel(8, 8, color.into())
        .write_to(&mut bytes, ImageFormat::Jpeg)
        .unwrap();
    bytes.into_inner()
}

/// Linear colours and alpha, row by row from the top.
#[derive(Clone, PartialEq)]
pub struct Picture {
    /// Its width and height.
    pub size: UVec2,
    /// Its pixels. All are finite.
    pub pixels: Vec<Vec4>,
}

impl std::fmt::Debug for Picture {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(
            formatter,
            "{} lit pixels in {:?}, which sum to {}",
            self.lit().count(),
            self.bounds(),
            self.sum()
        )
    }
}

impl Picture {
    /// One pixel.
    pub fn at(&self, x: u32, y: u32) -> Vec4 {
        self.pixels[(y * self.size.x + x) as usize]
    }

    /// Fails unless a pixel's colour is within 1% of `expected`, or within 0.01 where that is more.
    #[track_caller]
    pub fn assert_color(&self, x: u32, y: u32, expected: [f32; 3]) {
        let tolerance = 0.01 * expected.into_iter().fold(1.0, f32::max);
        assert_near3(self.at(x, y).truncate(), expected, tolerance);
    }

    /// The centres of the pixels that are not black.
    pub fn lit(&self) -> impl Iterator<Item = Vec2> {
        let lit = (0..)
            .zip(&self.pixels)
            .filter(|(_, pixel)| pixel.truncate().max_element() > 0.0);
        lit.map(|(index, _)| UVec2::new(index % self.size.x, index / self.size.x).as_vec2() + 0.5)
    }

    /// The left, top, right and bottom edges of the lit pixels. `None` if there are none.
    pub fn bounds(&self) -> Option<[u32; 4]> {
        let (low, high) = self
            .lit()
            .reduce(Vec2::min)
            .zip(self.lit().reduce(Vec2::max))?;
        Some([low.x, low.y, high.x + 1.0, high.y + 1.0].map(|edge| edge as u32))
    }

    /// All pixels added up.
    pub fn sum(&self) -> Vec4 {
        self.pixels.iter().sum()
    }

    /// The largest difference in a colour channel of any pixel.
    pub fn difference(&self, other: &Self) -> f32 {
        let pairs = self.pixels.iter().zip(&other.pixels);
        pairs
            .map(|(a, b)| (a - b).truncate().abs().max_element())
            .fold(0.0, f32::max)
    }

    /// Fails unless the lit pixels are those inside these convex polygons, whose corners are in
    /// pixels. A pixel whose centre is all but on an edge may be either.
    #[track_caller]
    pub fn assert_covers(&self, polygons: &[Vec<Vec2>]) {
        let inside = |point: Vec2, corners: &[Vec2]| {
            let edges = || {
                corners
                    .iter()
                    .zip(corners.iter().cycle().skip(1))
                    .filter(|(a, b)| a != b)
            };
            let sense = edges().map(|(a, b)| a.perp_dot(*b)).sum::<f32>().signum();
            edges()
                .map(|(a, b)| sense * (b - a).normalize().perp_dot(point - a))
                .fold(f32::MAX, f32::min)
        };
        let mut covered = 0;
        for (x, y) in (0..self.size.y).flat_map(|y| (0..self.size.x).map(move |x| (x, y))) {
            let centre = UVec2::new(x, y).as_vec2() + 0.5;
            let depth = polygons
                .iter()
                .map(|corners| inside(centre, corners))
                .fold(f32::MIN, f32::max);
            let is_lit = self.at(x, y).truncate().max_element() > 0.0;
            assert!(
                depth.abs() < 0.05 || is_lit == (depth > 0.0),
                "pixel ({x}, {y}) of {self:?} is wrong for {polygons:?}"
            );
            covered += usize::from(depth > 0.0);
        }
        assert!(covered > 0, "{polygons:?} cover no pixel");
    }

    /// As sRGB, on black.
    pub fn to_image(&self) -> image::RgbImage {
        let encode = |value: f32| {
            if value <= 0.003_130_8 {
                12.92 * value
            } else {
                1.055 * value.powf(1.0 / 2.4) - 0.055
            }
        };
        image::RgbImage::from_fn(self.size.x, self.size.y, |x, y| {
            self.at(x, y)
                .truncate()
                .to_array()
                .map(|value| (255.0 * encode(value) + 0.5) as u8)
                .into()
        })
    }

    /// Fails unless it looks like the PNG file at `path`. With `EMBERWAKE_UPDATE_DOCS` set, it
    /// writes that file first.
    #[track_caller]
    pub fn assert_looks_like(&self, path: &Path) {
        let drawn = self.to_image();
        if std::env::var_os("EMBERWAKE_UPDATE_DOCS").is_some() {
            drawn.save(path).unwrap();
        }
        let stored = image::open(path).unwrap().into_rgb8();
        assert_eq!(drawn.dimensions(), stored.dimensions());
        // GPUs differ a little in filtering, and in the pixels at an edge.
        let apart = drawn
            .iter()
            .zip(stored.iter())
            .filter(|(a, b)| a.abs_diff(**b) > 12)
            .count();
        assert!(
            apart * 200 < drawn.len(),
            "{apart} values differ from {}",
            path.display()
        );
    }
}
