//! The `battle` scenario: many of the small built-in effects at once, in a game's set-up.

use std::sync::Arc;

use emberwake::{Diagnostics, Effect};
use glam::Vec3;

use super::workload::Workload;
use crate::canvas::Scene;

/// An effect takes part if its emitters hold fewer particles than this.
const MOST_PARTICLES: u32 = 20_000;
const FIELD_RADIUS: f32 = 15.0;
/// In radians. Turning by it again and again spreads points evenly.
const GOLDEN_ANGLE: f32 = 2.399_963;

pub fn workload(instances_each: u32, samples: u32) -> Result<Workload, Diagnostics> {
    let mut effects = Vec::new();
    for built_in in emberwake_assets::EFFECTS {
        let files = Arc::new(emberwake_assets::read);
        let effect = Effect::from_files(built_in.path(), files)?;
        let capacities = effect
            .emitters
            .iter()
            .filter_map(|emitter| emitter.capacity);
        if capacities.sum::<u32>() < MOST_PARTICLES {
            effects.push((effect, instances_each));
        }
    }
    Ok(Workload {
        scene: Scene::Ground { samples },
        place: on_field,
        camera: [Vec3::new(0.0, 12.0, 26.0), Vec3::new(0.0, 1.0, 0.0)],
        ..Workload::new(effects)
    })
}

fn on_field(index: u32, count: u32) -> Vec3 {
    let (sine, cosine) = (index as f32 * GOLDEN_ANGLE).sin_cos();
    FIELD_RADIUS * ((index as f32 + 0.5) / count as f32).sqrt() * Vec3::new(cosine, 0.0, sine)
}
