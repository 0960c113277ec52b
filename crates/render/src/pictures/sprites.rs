//! The built-in pictures. Each is a function of a point from -1 to 1, with Y up.

use std::f32::consts::{FRAC_PI_3, FRAC_PI_6};
use std::sync::{Arc, OnceLock};

use emberwake_effect::output::Sprite;
use emberwake_effect::table::Choice;
use glam::{UVec2, Vec2, Vec4};

use super::level::{Format, Level};
use super::mips::Mips;

/// A sprite's texels. They are worked out once in a process.
pub(super) fn mips(sprite: Sprite) -> Arc<Mips> {
    static MADE: [OnceLock<Arc<Mips>>; Sprite::ALL.len()] =
        [const { OnceLock::new() }; Sprite::ALL.len()];
    let side = match sprite {
        Sprite::Solid => 1,
        Sprite::Smoke | Sprite::Flame | Sprite::Lightning => 128,
        Sprite::Spark | Sprite::Flake | Sprite::Beam => 128,
        Sprite::Glow | Sprite::Disc | Sprite::Ring | Sprite::Star => 256,
    };
    // Sparks are drawn thin. With square texels, the mip level for their width would blur their
    // length away.
    let size = match sprite {
        Sprite::Spark => UVec2::new(side / 4, side),
        _ => UVec2::splat(side),
    };
    let texel = |frame: u32, at: UVec2| {
        let inside = (at.as_vec2() + 0.5) / size.as_vec2();
        let (x, y) = (2.0 * inside.x - 1.0, 1.0 - 2.0 * inside.y);
        let radius = x.hypot(y);
        let (shade, alpha) = match sprite {
            Sprite::Solid => (1.0, 1.0),
            Sprite::Glow => (1.0, glow(radius)),
            Sprite::Disc => (1.0, ramp(1.0, 1.0 - 3.0 / side as f32, radius)),
            Sprite::Ring => (1.0, bump((radius - 0.8) / 0.2).powi(2)),
            Sprite::Spark => (1.0, bump(x / (1.0 - y * y).max(1e-3)) * bump(y).sqrt()),
            Sprite::Smoke => smoke(x, y, frame),
            Sprite::Flame => (1.0, flame(x, y, frame)),
            Sprite::Star => (1.0, (glow(2.2 * radius) + ray(x, y) + ray(y, x)).min(1.0)),
            Sprite::Flake => (1.0, flake(x, y)),
            Sprite::Beam => (1.0, glow(x.abs())),
            Sprite::Lightning => (1.0, lightning(x, inside.y, frame)),
        };
        Vec4::new(shade * alpha, shade * alpha, shade * alpha, alpha)
    };
    let make = || {
        let grid = UVec2::from(sprite.grid());
        let finest = Level::from_fn(Format::Srgb, size, grid.element_product(), texel);
        Arc::new(Mips::new(finest, grid))
    };
    MADE[sprite as usize].get_or_init(make).clone()
}

/// Rises smoothly from 0 at `from` to 1 at `to`.
fn ramp(from: f32, to: f32, at: f32) -> f32 {
    let along = ((at - from) / (to - from)).clamp(0.0, 1.0);
    along * along * (3.0 - 2.0 * along)
}

/// 1 at 0, and falls smoothly to nothing at ±1.
fn bump(at: f32) -> f32 {
    (1.0 - at * at).max(0.0).powi(2)
}

/// A tight core in a wide halo.
fn glow(radius: f32) -> f32 {
    bump(radius) / (1.0 + 9.0 * radius * radius)
}

fn ray(along: f32, across: f32) -> f32 {
    let left = (1.0 - along.abs()).max(0.0);
    left * left * bump(across / (0.02 + 0.09 * left))
}

/// A number from -1 to 1 for each point of a lattice.
fn lattice(x: i32, y: i32, seed: u32) -> f32 {
    let mixed =
        x.cast_unsigned().wrapping_mul(0x9e37_79b1) ^ y.cast_unsigned().wrapping_mul(0x85eb_ca6b);
    let mixed = mixed.wrapping_add(seed.wrapping_mul(0x27d4_eb2f));
    let mixed = (mixed ^ (mixed >> 15)).wrapping_mul(0x2c1b_3c6d);
    ((mixed ^ (mixed >> 13)).wrapping_mul(0xc2b2_ae35) >> 8) as f32 / (1 << 23) as f32 - 1.0
}

/// Smooth noise from -1 to 1, with detail down to an eighth of a unit.
fn clouds(mut x: f32, mut y: f32, seed: u32) -> f32 {
    let mut sum = 0.0;
    let mut weight = 8.0 / 15.0;
    for octave in 0..4 {
        let (column, row) = (x.floor() as i32, y.floor() as i32);
        let (u, v) = (ramp(0.0, 1.0, x - x.floor()), ramp(0.0, 1.0, y - y.floor()));
        let across = |row: i32| {
            (1.0 - u) * lattice(column, row, 4 * seed + octave)
                + u * lattice(column + 1, row, 4 * seed + octave)
        };
        sum += weight * ((1.0 - v) * across(row) + v * across(row + 1));
        // Each octave is turned, which hides the lattice.
        (x, y) = (1.6 * x + 1.2 * y + 7.3, 1.6 * y - 1.2 * x + 3.1);
        weight *= 0.5;
    }
    sum
}

/// Its shade and its alpha. The billows are lit from above.
fn smoke(x: f32, y: f32, frame: u32) -> (f32, f32) {
    let billows = |y: f32| clouds(2.3 * x + 0.4, 2.3 * y + 0.7, frame);
    let here = billows(y);
    let radius = x.hypot(y);
    let density = ramp(0.0, 1.0, 1.05 - 1.15 * radius + 0.6 * here) * ramp(1.0, 0.7, radius);
    let shade = 0.8 + 0.55 * (here - billows(y + 0.12)) + 0.08 * y;
    (shade.clamp(0.45, 1.0), density)
}

fn flame(x: f32, y: f32, frame: u32) -> f32 {
    let height = 0.5 * (y + 1.0);
    let sway = 0.55 * height * clouds(1.5 * x + 5.0, 1.6 * y, 8 + frame);
    // A drop: round below, and pointed above.
    let half_width = 2.0 * height.sqrt() * (1.0 - height).powf(1.1);
    let body =
        bump((x + sway) / half_width.max(1e-3)) * ramp(0.0, 0.25, height) * ramp(1.0, 0.45, height);
    let wisps = clouds(4.0 * (x + sway), 1.6 * y, 16 + frame);
    (body * (1.0 + (0.25 + 1.3 * height) * wisps) * ramp(1.0, 0.85, x.abs())).clamp(0.0, 1.0)
}

fn flake(x: f32, y: f32) -> f32 {
    // One half of one of the six arms, laid along +X.
    let turn = ((x.atan2(y) + FRAC_PI_6).rem_euclid(FRAC_PI_3) - FRAC_PI_6).abs();
    let point = Vec2::from_angle(turn) * x.hypot(y);
    let from_twig = |(root, angle, length): (f32, f32, f32)| {
        let offset = point - root * Vec2::X;
        let direction = Vec2::from_angle(angle);
        offset.distance(direction * offset.dot(direction).clamp(0.0, length))
    };
    let twigs = [
        (0.0, 0.0, 0.88),
        (0.36, FRAC_PI_3, 0.24),
        (0.62, FRAC_PI_3, 0.17),
    ];
    let nearest = twigs.map(from_twig).into_iter().fold(f32::MAX, f32::min);
    ramp(0.075, 0.035, nearest).max(0.6 * glow(point.length()))
}

/// `along` is from 0 to 1. Every frame starts and ends in the middle, so frames join end to end.
fn lightning(x: f32, along: f32, frame: u32) -> f32 {
    let zigzag = |bends: i32, seed: u32| {
        let at = along * bends as f32;
        let bend = |index: i32| {
            if index % bends == 0 {
                0.0
            } else {
                lattice(index, bends, seed)
            }
        };
        bend(at as i32) * (1.0 - at.fract()) + bend(at as i32 + 1) * at.fract()
    };
    let bolt = |seed: u32, width: f32| {
        let distance =
            (x - 0.45 * zigzag(4, seed) - 0.16 * zigzag(11, seed) - 0.05 * zigzag(29, seed)).abs();
        bump(distance / width) + 0.25 * glow(distance / (7.0 * width))
    };
    ((bolt(frame, 0.09) + 0.45 * bolt(frame + 4, 0.05)) * ramp(1.0, 0.8, x.abs())).min(1.0)
}
