//! The scenarios, at their sizes.

use std::hash::{BuildHasher, RandomState};

use emberwake::{Diagnostics, Effect, EmitterBuilder, FastPaths, Table};

use super::battle;
use super::effects::{self, effect, fountain, glowing, puffs, sparks};
use super::workload::{Activity, Workload};
use super::world::{NEAR_FIRES, world};
use crate::canvas::Scene;

type Built = Result<Workload, Diagnostics>;

/// When a scenario runs without being named.
#[derive(Clone, Copy, PartialEq)]
pub enum Tier {
    Usual,
    UsualOnGpu,
    /// With `--all`.
    Extra,
}

pub struct Scenario {
    pub name: &'static str,
    pub tier: Tier,
    /// The number that `build` takes: on a GPU, and on a software adapter.
    sizes: [u32; 2],
    build: fn(u32) -> Built,
    about: &'static str,
}

const fn scenario(
    name: &'static str,
    tier: Tier,
    sizes: [u32; 2],
    build: fn(u32) -> Built,
    about: &'static str,
) -> Scenario {
    Scenario {
        name,
        tier,
        sizes,
        build,
        about,
    }
}

const MANY: [u32; 2] = [1_000_000, 100_000];
const LARGE: [u32; 2] = [20_000, 2_000];

#[rustfmt::skip]
pub static SCENARIOS: &[Scenario] = &[
    scenario("tiny", Tier::Usual, [100, 100], plain, "One fountain of 100 particles"),
    scenario("fountain", Tier::Usual, MANY, plain, "One fountain of 1M particles"),
    scenario("fountain-depth", Tier::Usual, MANY, with_depth, "The same, with the scene's depth"),
    scenario("fountain-plain", Tier::Usual, MANY, without_short_cuts,
        "The same, with the short cuts off"),
    scenario("fountain-3x", Tier::UsualOnGpu, [3_000_000, 300_000], plain, "3M particles"),
    scenario("fountain-16x", Tier::UsualOnGpu, [16_000_000, 1_600_000], plain, "16M particles"),
    scenario("crowd", Tier::Usual, [5_000, 500], |count| crowd(count, 200),
        "5,000 instances of 200 particles"),
    scenario("variety", Tier::Usual, [300, 30], variety,
        "300 fountains of 1,200 that share no kernel"),
    scenario("cold", Tier::Usual, [8, 8], cold,
        "8 of those that the driver has never compiled"),
    scenario("ribbons", Tier::Usual, [200, 50], ribbons, "200 ribbons of 90 points"),
    scenario("ribbons-10x", Tier::UsualOnGpu, [2_000, 500], ribbons, "2,000 ribbons"),
    scenario("smoke", Tier::Usual, LARGE, |count| drawn(count, glowing("quad", 2.0)),
        "20k quads of size 2"),
    scenario("glow", Tier::Usual, LARGE, |count| drawn(count, puffs("add", 2.0)),
        "20k textured additive quads of size 2"),
    scenario("cloud", Tier::Usual, LARGE, |count| drawn(count, puffs("alpha", 2.0)),
        "The same, blended and sorted"),
    scenario("puffs", Tier::Usual, [200_000, 20_000], |count| drawn(count, puffs("alpha", 0.3)),
        "200k of those, of size 0.3"),
    scenario("debris", Tier::Usual, [100_000, 10_000], debris, "100k opaque cubes of size 0.2"),
    scenario("battle", Tier::Usual, [20, 3], |each| battle::workload(each, 1),
        "20 of each small built-in effect, on a ground"),
    scenario("battle-msaa", Tier::Usual, [20, 3], |each| battle::workload(each, 4),
        "The same, with 4 samples"),
    scenario("sorted", Tier::Usual, MANY, |count| drawn(count, sparks().set("blend", "alpha")),
        "1M blended quads"),
    scenario("beams", Tier::Usual, [10_000, 500], beams,
        "10,000 beams and 1,000 of 64 ribs, whose targets move"),
    scenario("events", Tier::Usual, MANY, events, "1M children, 100 from each death"),
    scenario("turbulence", Tier::Usual, MANY, turbulence,
        "1M particles with curl noise and four colliders"),
    scenario("churn", Tier::Usual, [200, 20], churn,
        "200 one-shots of 50 particles started in each frame"),
    scenario("world", Tier::Usual, [20_000, 2_000], world,
        "20,000 campfires over 4 km, which sleep while unseen"),
    scenario("world-near", Tier::Usual, [NEAR_FIRES; 2], world, "Only the 20 nearest of those"),
    scenario("fountain-tenth", Tier::Extra, [100_000, 10_000], plain, "100k particles"),
    scenario("crowd-unseen", Tier::Extra, [5_000, 500], unseen, "`crowd`, behind the camera"),
    scenario("split", Tier::Extra, [2_000; 2], |count| crowd(count, 100),
        "2,000 instances of 100 particles"),
    scenario("joined", Tier::Extra, [200_000; 2], plain, "As many particles in one instance"),
    scenario("sparse", Tier::Extra, [50_000; 2], |count| roomy(count, 60.0),
        "50k particles in a capacity of 3M"),
    scenario("dense", Tier::Extra, [50_000; 2], |count| roomy(count, 1.2),
        "The same in a capacity of 60k"),
    scenario("idle", Tier::Extra, [30; 2], idle, "30 loaded effects with no instance"),
    scenario("disc", Tier::Extra, LARGE, |count| drawn(count, disc()),
        "`smoke` with a round sprite"),
    scenario("disc-full-quad", Tier::Extra, LARGE, on_whole_quads,
        "The same, drawn on whole quads"),
];

impl Scenario {
    pub fn workload(&self, is_software: bool, scale: f64) -> Built {
        let size = f64::from(self.sizes[usize::from(is_software)]) * scale;
        (self.build)((size.round() as u32).max(1))
    }
}

/// The end of `bench --help`.
pub fn help() -> String {
    let mut help = String::from("Scenarios, at their sizes on a GPU:");
    for scenario in SCENARIOS {
        help += &format!("\n  {:16}{}", scenario.name, scenario.about);
        if scenario.tier == Tier::Extra {
            help += " (extra)";
        }
    }
    help
}

fn sized(effects: Vec<(Effect, u32)>, particles_each: u32) -> Workload {
    let workload = Workload::new(effects);
    let alive = u64::from(workload.instances()) * u64::from(particles_each);
    Workload {
        particles_each: Some(particles_each),
        alive: Some(alive),
        ..workload
    }
}

fn instanced(emitter: EmitterBuilder, instances: u32, particles_each: u32) -> Built {
    Ok(sized(vec![(effect([emitter])?, instances)], particles_each))
}

fn drawn(particles: u32, output: Table) -> Built {
    instanced(fountain(particles).output(output), 1, particles)
}

fn plain(particles: u32) -> Built {
    // Hanabi, and kernels written for this one effect, light as many.
    Ok(Workload {
        lit_pixels: (particles == 100_000).then_some(208_000),
        ..drawn(particles, sparks())?
    })
}

fn with_depth(particles: u32) -> Built {
    Ok(Workload {
        scene: Scene::EmptyDepth,
        ..plain(particles)?
    })
}

fn without_short_cuts(particles: u32) -> Built {
    Ok(Workload {
        fast_paths: Some(FastPaths::NONE),
        ..plain(particles)?
    })
}

fn debris(particles: u32) -> Built {
    let cubes = glowing("mesh", 0.2).set("mesh", "cube");
    Ok(Workload {
        scene: Scene::DepthBuffer,
        ..drawn(particles, cubes.set("blend", "opaque"))?
    })
}

fn disc() -> Table {
    glowing("quad", 2.0).set("sprite", "disc")
}

fn on_whole_quads(particles: u32) -> Built {
    Ok(Workload {
        fast_paths: Some(FastPaths {
            outlines: false,
            ..FastPaths::default()
        }),
        ..drawn(particles, disc())?
    })
}

fn crowd(instances: u32, particles: u32) -> Built {
    instanced(fountain(particles).output(sparks()), instances, particles)
}

fn unseen(instances: u32) -> Built {
    let seen = crowd(instances, 200)?;
    let [eye, look_at] = seen.camera;
    Ok(Workload {
        camera: [eye, 2.0 * eye - look_at],
        lit_pixels: Some(0),
        ..seen
    })
}

fn roomy(particles: u32, room: f64) -> Built {
    let capacity = (f64::from(particles) * room).ceil();
    let emitter = fountain(particles).set("capacity", capacity);
    instanced(emitter.output(sparks()), 1, particles)
}

/// Fountains whose speeds differ by so many millionths.
fn kinds(changes: impl Iterator<Item = u32>, instances_each: u32) -> Built {
    // Literal fields lie in a buffer and would share a kernel. A statement's numbers do not.
    let kind = |change: u32| {
        effect([fountain(1200)
            .init(format!("velocity *= 1.0 + {change}e-6"))
            .output(sparks())])
    };
    let effects = changes.map(|change| Ok((kind(change)?, instances_each)));
    Ok(sized(effects.collect::<Result<_, Diagnostics>>()?, 1200))
}

fn variety(count: u32) -> Built {
    kinds(0..count, 1)
}

fn cold(count: u32) -> Built {
    // Kernels that no earlier run has made are in no driver's cache.
    let first = (RandomState::new().hash_one(()) % 100_000) as u32;
    Ok(Workload {
        is_cold: true,
        ..kinds(first..first + count.max(2), 1)?
    })
}

fn idle(count: u32) -> Built {
    kinds(0..count, 0)
}

fn ribbons(instances: u32) -> Built {
    instanced(effects::ribbon(90), instances, 90)
}

fn beams(straight: u32) -> Built {
    let segmented = straight.div_ceil(10);
    let both = vec![
        (effect([effects::beam(1)])?, straight),
        (effect([effects::beam(64)])?, segmented),
    ];
    let alive = u64::from(straight) + 64 * u64::from(segmented);
    Ok(Workload {
        activity: Activity::MovingTargets,
        alive: Some(alive),
        ..Workload::new(both)
    })
}

fn events(children: u32) -> Built {
    Ok(sized(
        vec![(effect(effects::events(children))?, 1)],
        children,
    ))
}

fn turbulence(particles: u32) -> Built {
    instanced(effects::turbulent(particles), 1, particles)
}

fn churn(in_a_frame: u32) -> Built {
    let workload = instanced(effects::one_shot(50), in_a_frame, 50)?;
    // Each lasts 30 frames.
    Ok(Workload {
        activity: Activity::OneShots,
        alive: workload.alive.map(|alive| 30 * alive),
        ..workload
    })
}
