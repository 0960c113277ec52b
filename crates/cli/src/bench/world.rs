//! A large level of campfires, through which the camera walks.

use std::f32::consts::TAU;

use emberwake::{Diagnostics, Effect};
use glam::{Vec2, Vec3};

use super::workload::{Activity, Workload};

/// The fires that lie within `NEAR_RADIUS` of the level's middle. They come first.
pub const NEAR_FIRES: u32 = 20;
const NEAR_RADIUS: f32 = 30.0;
/// The side of the level.
const SIDE: f32 = 4000.0;
/// The camera goes around the first fire at this distance, and at so many units a second.
const WALK_RADIUS: f32 = 8.0;
const WALK_SPEED: f32 = 1.5;

pub fn world(fires: u32) -> Result<Workload, Diagnostics> {
    let campfire = emberwake_assets::find("campfire").expect("it is built in");
    let detail = "[detail]\ncull_distance = 100\nsleep = 'unseen'";
    let effect = Effect::from_bytes(campfire.path(), format!("{}\n{detail}", campfire.text))?;
    Ok(Workload {
        activity: Activity::Walking,
        place,
        ..Workload::new(vec![(effect, fires)])
    })
}

/// Where a fire stands. Both kinds are spread evenly, by sequences of low discrepancy.
fn place(index: u32, _fires: u32) -> Vec3 {
    let share = |step: f64| (f64::from(index) * step).fract() as f32;
    let ground = if index < NEAR_FIRES {
        let radius = NEAR_RADIUS * (index as f32 / NEAR_FIRES as f32).sqrt();
        radius * Vec2::from_angle(TAU * share(0.381_966_011))
    } else {
        let anywhere = SIDE * (Vec2::new(share(0.754_877_666), share(0.569_840_291)) - 0.5);
        anywhere.clamp_length_min(NEAR_RADIUS + 1.0)
    };
    Vec3::new(ground.x, 0.0, ground.y)
}

/// Where the camera stands after so many `seconds`, and the point that it looks at.
pub fn camera(seconds: f32) -> [Vec3; 2] {
    let ground = WALK_RADIUS * Vec2::from_angle(seconds * WALK_SPEED / WALK_RADIUS);
    [Vec3::new(ground.x, 1.7, ground.y), Vec3::Y]
}
