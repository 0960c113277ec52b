//! Pictures that can be worked out on paper, and the renderer's short cuts against its plain path.

use anyhow::Result;
use emberwake::FastPaths;
use glam::Vec4;

use super::report::Check;
use super::rig::{Rig, SIDE};

/// Red shows the sorted quads, green the ribbon and blue the trails.
pub fn check_known(rig: &mut Rig) -> Result<Vec<Check>> {
    rig.play(include_str!("effects/known_picture.fx.toml"), 60)?;
    let picture = rig.picture()?;
    let middles = || (4..SIDE).step_by(8);
    let stacks = middles().flat_map(|row| middles().map(move |column| row * SIDE + column));
    let reds = stacks.map(|pixel| f64::from(picture[pixel].x));
    // The quad that has `rank` others before it has that much red, and each lets half through.
    let blended: f64 = (0..5)
        .map(|rank| f64::from(rank) * 0.5_f64.powi(rank + 1))
        .sum();
    let light = total(&picture);
    let brightest = picture.iter().map(|it| it.y.max(it.z)).fold(0.0, f32::max);
    Ok(vec![
        Check::worst("blend of each stack of sorted quads", blended, 0.01, reds),
        Check::near("pixels of a ribbon", 192.0 * 16.0, 32.0, light.y.into()),
        Check::near(
            "pixels of 32 trails",
            32.0 * 64.0 * 4.0,
            256.0,
            light.z.into(),
        ),
        Check::near(
            "most layers of a strip on one pixel",
            1.0,
            0.01,
            brightest.into(),
        ),
    ])
}

pub fn check_splatting(rig: &mut Rig) -> Result<Vec<Check>> {
    rig.play(include_str!("effects/small_quads.fx.toml"), 2)?;
    against_plain(
        rig,
        FastPaths {
            sums: true,
            ..FastPaths::NONE
        },
    )
}

pub fn check_outlines(rig: &mut Rig) -> Result<Vec<Check>> {
    rig.play(include_str!("effects/large_sprites.fx.toml"), 2)?;
    against_plain(
        rig,
        FastPaths {
            outlines: true,
            ..FastPaths::NONE
        },
    )
}

pub fn check_half_size(rig: &mut Rig) -> Result<Vec<Check>> {
    rig.play(include_str!("effects/large_sprites.fx.toml"), 2)?;
    against_plain(
        rig,
        FastPaths {
            half_size: true,
            ..FastPaths::NONE
        },
    )
}

fn against_plain(rig: &mut Rig, short_cut: FastPaths) -> Result<Vec<Check>> {
    rig.fx.set_fast_paths(short_cut);
    let fast = rig.picture()?;
    let is_summing = rig.is_summing()?;
    rig.fx.set_fast_paths(FastPaths::NONE);
    let plain = rig.picture()?;

    let lit = plain.iter().filter(|pixel| pixel.x > 0.0).count();
    let differs = |(fast, plain): &(&Vec4, &Vec4)| {
        !fast
            .truncate()
            .abs_diff_eq(plain.truncate(), 0.01 + 0.02 * plain.max_element())
    };
    let apart = fast.iter().zip(&plain).filter(differs).count();
    let ratio = total(&fast).x / total(&plain).x;
    Ok(vec![
        Check::count(
            "views that were splatted",
            short_cut.sums.into(),
            is_summing.into(),
        ),
        Check::near(
            "total light, as a part of the plain path's",
            1.0,
            0.02,
            ratio.into(),
        ),
        Check::near(
            "part of the lit pixels that differ",
            0.0,
            0.05,
            apart as f64 / lit as f64,
        ),
    ])
}

fn total(picture: &[Vec4]) -> Vec4 {
    picture.iter().sum()
}
