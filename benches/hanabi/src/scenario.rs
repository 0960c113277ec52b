//! What plays in each scenario.

use std::collections::VecDeque;

use bevy::prelude::*;
use bevy_hanabi::AlphaMode;
use bevy_hanabi::prelude::*;

use crate::effects::{CHILDREN, Fountain, parents};
use crate::puff::puff;

/// Hanabi passes at most 256 births a frame from a parent to its child, and drops the rest without
/// a word. So `events` is shared among as many pairs of effects as keep each at two deaths a frame.
const DEATHS_IN_A_SECOND: f32 = 120.0;
/// A one-shot is removed this many frames after it starts, when its particles have just died.
const ONE_SHOT_FRAMES: u32 = 31;
/// The places that one-shots take in turn.
const ONE_SHOT_PLACES: u32 = 1024;

#[derive(Default)]
pub struct Scenario {
    /// The effect, and how many of it start in each frame.
    one_shots: Option<(Handle<EffectAsset>, u32)>,
    playing: VecDeque<Entity>,
    started: u32,
}

impl Scenario {
    pub fn start(
        world: &mut World,
        kind: &str,
        instances: u32,
        particles: u32,
        size: f32,
    ) -> Result<Self, String> {
        let mut scenario = Self::default();
        let fountain = || -> Fountain { Fountain::new(particles, size) };
        match kind {
            "fountain" | "ribbons" => {
                let ribbon = Fountain {
                    radius: 0.001,
                    speed: [0.0; 2],
                    lifetime: [2.0; 2],
                    is_ribbon: true,
                    ..fountain()
                };
                let effect = world.add_asset(
                    if kind == "ribbons" {
                        ribbon
                    } else {
                        fountain()
                    }
                    .asset(),
                );
                for index in 0..instances {
                    scenario.spawn(world, effect.clone(), place(index, instances));
                }
            }
            "glow" | "cloud" => {
                let textured = Fountain {
                    alpha_mode: match kind {
                        "glow" => AlphaMode::Add,
                        _ => AlphaMode::Blend,
                    },
                    is_textured: true,
                    ..fountain()
                };
                let effect = world.add_asset(textured.asset());
                let images = vec![world.add_asset(puff().map_err(|error| error.to_string())?)];
                let entity = scenario.spawn(world, effect, Transform::IDENTITY);
                world.entity_mut(entity).insert(EffectMaterial { images });
            }
            "debris" => {
                let opaque = Fountain {
                    alpha_mode: AlphaMode::Opaque,
                    ..fountain()
                };
                let effect = world.add_asset(opaque.asset());
                let cube = world.add_asset(Mesh::from(Cuboid::from_length(1.0)));
                let entity = scenario.spawn(world, effect, Transform::IDENTITY);
                world.entity_mut(entity).insert(EffectMesh(cube));
            }
            "variety" | "cold" => {
                for index in 0..instances {
                    let effect = world.add_asset(
                        Fountain {
                            drag: 0.5 + index as f32 * 1e-3,
                            ..fountain()
                        }
                        .asset(),
                    );
                    scenario.spawn(world, effect, place(index, instances));
                }
            }
            "events" => {
                let deaths = particles as f32 / 2.0 / CHILDREN as f32;
                let pairs = (deaths / DEATHS_IN_A_SECOND).ceil() as u32;
                let child = Fountain {
                    is_child: true,
                    ..Fountain::new(particles / pairs, size)
                };
                let parent = world.add_asset(parents(deaths / pairs as f32));
                let child = world.add_asset(child.asset());
                for _ in 0..pairs {
                    let parent = scenario.spawn(world, parent.clone(), Transform::IDENTITY);
                    let child = scenario.spawn(world, child.clone(), Transform::IDENTITY);
                    world.entity_mut(child).insert(EffectParent::new(parent));
                }
            }
            "churn" => {
                let spawner = SpawnerSettings::once((particles as f32).into());
                let effect = Fountain {
                    capacity: particles,
                    spawner,
                    lifetime: [0.5; 2],
                    ..fountain()
                }
                .asset();
                scenario.one_shots = Some((world.add_asset(effect), instances));
            }
            _ => return Err(format!("unknown scenario `{kind}`")),
        }
        Ok(scenario)
    }

    /// The game's part of a frame.
    pub fn play_frame(&mut self, world: &mut World) {
        let Some((effect, count)) = self.one_shots.clone() else {
            return;
        };
        for _ in 0..count {
            let entity = self.spawn(
                world,
                effect.clone(),
                place(self.started % ONE_SHOT_PLACES, ONE_SHOT_PLACES),
            );
            self.playing.push_back(entity);
        }
        let most = (count * ONE_SHOT_FRAMES) as usize;
        let ended = self.playing.len().saturating_sub(most);
        for entity in self.playing.drain(..ended) {
            world.despawn(entity);
        }
    }

    fn spawn(&mut self, world: &mut World, handle: Handle<EffectAsset>, at: Transform) -> Entity {
        self.started += 1;
        world
            .spawn((
                ParticleEffect {
                    handle,
                    prng_seed: Some(self.started),
                },
                at,
            ))
            .id()
    }
}

/// A cell of a square grid that spans 30 by 10 units around the origin.
fn place(index: u32, instances: u32) -> Transform {
    let side = (instances as f32).sqrt().ceil() as u32;
    let along = |cell: u32| -> f32 { (cell as f32 + 0.5) / side as f32 - 0.5 };
    Transform::from_xyz(30.0 * along(index % side), 10.0 * along(index / side), 0.0)
}
