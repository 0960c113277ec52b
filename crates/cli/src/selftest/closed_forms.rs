//! Particles whose places and numbers can be worked out on paper.

use std::collections::{HashMap, HashSet};

use anyhow::Result;
use emberwake::{EmitterSnapshot, Particle};

use super::report::Check;
use super::rig::{Rig, channel};

/// Plays `effects/closed_forms.fx.toml` for one second.
pub fn check(rig: &mut Rig) -> Result<Vec<Check>> {
    let instance = rig.play(include_str!("effects/closed_forms.fx.toml"), 60)?;
    let snapshot = rig.snapshot(instance)?;
    let mut checks = flight(snapshot.emitter("thrown")?);
    checks.extend(events(
        snapshot.emitter("stream")?,
        snapshot.emitter("children")?,
    ));

    let probe = snapshot.emitter("probe")?;
    let values = |name, index| probe.particles().map(move |it| channel(&it, name, index));
    checks.extend([
        // It meets the floor after half a second, and rises at 1 unit a second.
        Check::worst("height after a bounce", 0.5, 0.002, values("position", 1)),
        Check::worst(
            "smoothstep with reversed edges",
            27.0 / 32.0,
            1e-5,
            values("size", 0),
        ),
        Check::count(
            "alive, of one immortal and one with NaN to live",
            1,
            probe.counts.alive,
        ),
    ]);
    Ok(checks)
}

fn flight(thrown: &EmitterSnapshot) -> Vec<Check> {
    const GRAVITY: f64 = -10.0;
    const DRAG: f64 = 0.5;
    // What one unit of speed adds to the way in a second, as it decays.
    let reach = (1.0 - (-DRAG).exp()) / DRAG;
    let terminal = GRAVITY / DRAG;
    let height = terminal + (8.0 - terminal) * reach;
    let id = |particle: &Particle<'_>| channel(particle, "particle_id", 0);
    let ids: HashSet<u64> = thrown.particles().map(|it| id(&it) as u64).collect();
    let heights = thrown.particles().map(|it| channel(&it, "position", 1));
    let reaches = thrown
        .particles()
        .map(|it| channel(&it, "position", 0) / (1.0 + id(&it)));
    vec![
        Check::count("different particles of a burst", 10_000, ids.len() as u64),
        Check::worst("height under gravity and drag", height, 0.005, heights),
        Check::worst(
            "way under drag, for each unit of speed",
            reach,
            0.001,
            reaches,
        ),
    ]
}

fn events(stream: &EmitterSnapshot, children: &EmitterSnapshot) -> Vec<Check> {
    let mut families = HashMap::new();
    for child in children.particles() {
        *families
            .entry(channel(&child, "parent", 0) as u64)
            .or_insert(0.0) += 1.0;
    }
    let deaths = stream.counts.spawned.saturating_sub(stream.counts.alive);
    let places = children.particles().map(|it| channel(&it, "position", 0));
    vec![
        Check::near(
            "births at a steady rate",
            9000.0,
            1.0,
            stream.counts.spawned as f64,
        ),
        Check::near(
            "of those, still alive",
            4500.0,
            2.0,
            stream.particles().count() as f64,
        ),
        Check::count("deaths that had children", deaths, families.len() as u64),
        Check::worst("children of each death", 2.0, 0.0, families.into_values()),
        Check::worst("place of each death", 1.0, 0.001, places),
    ]
}
