//! The same calls give the same bits, however threads are scheduled and whenever read-backs arrive.

use anyhow::Result;
use emberwake::{EffectId, Happening, Load, Snapshot, Spawn};
use glam::Vec4;

use super::report::Check;
use super::rig::Rig;

const BUSY: &str = include_str!("effects/busy.fx.toml");
const FRAMES: u32 = 48;
/// How many frames the host runs ahead of the GPU, where read-backs are to be late.
const AHEAD: u32 = 8;

/// What a run of [`BUSY`] ends with.
struct Outcome {
    /// The slot and the attributes of each particle.
    particles: Vec<Vec<u32>>,
    picture: Vec<Vec4>,
}

pub fn check_particles(rig: &mut Rig) -> Result<Vec<Check>> {
    let effect = rig.load(BUSY, Load::default())?;
    let first = run(rig, effect, 1)?;
    let again = run(rig, effect, 1)?;
    let late = run(rig, effect, AHEAD)?;
    let is_busy = first.particles.len() > 20_000 && first.picture.iter().any(|it| it.x > 0.0);
    let particles = |name, other: &Outcome| differences(name, &first.particles, &other.particles);
    let pixels = |name, other: &Outcome| differences(name, &first.picture, &other.picture);
    Ok(vec![
        Check::count(
            "runs with a picture and over 20,000 particles",
            1,
            is_busy.into(),
        ),
        particles("particles that differ in a second run", &again),
        pixels("pixels that differ in a second run", &again),
        particles("particles that differ when read-backs are late", &late),
        pixels("pixels that differ when read-backs are late", &late),
    ])
}

pub fn check_across(first: &mut Rig, second: &mut Rig) -> Result<Vec<Check>> {
    let outcome = |rig: &mut Rig| {
        let effect = rig.load(BUSY, Load::default())?;
        run(rig, effect, 1)
    };
    let first = outcome(first)?;
    let second = outcome(second)?;
    let check = differences("particles that differ", &first.particles, &second.particles);
    Ok(vec![check])
}

/// Plays three instances, and waits for the GPU after every `together` frames.
fn run(rig: &mut Rig, effect: EffectId, together: u32) -> Result<Outcome> {
    rig.fx.reset_global_time();
    let mut instances = Vec::new();
    for seed in 0..3 {
        let place = [2.0 * seed as f32 - 2.0, 0.0, 0.0];
        instances.push(rig.fx.spawn(effect, Spawn::at(place).seed(seed))?);
    }
    for _ in 0..FRAMES / together {
        rig.submit_together(together, |_| ())?;
    }
    let mut outcome = Outcome {
        particles: Vec::new(),
        picture: rig.picture()?,
    };
    for instance in instances {
        outcome.particles.extend(bits(&rig.snapshot(instance)?));
        rig.fx.kill(instance)?;
    }
    // Equal depths are drawn in the order of the instances' rows, so each run starts with none.
    rig.submit_together(1, |_| ())?;
    rig.fx.trim()?;
    Ok(outcome)
}

fn bits(snapshot: &Snapshot) -> Vec<Vec<u32>> {
    let mut all = Vec::new();
    for emitter in &snapshot.emitters {
        for particle in emitter.particles() {
            let mut words = vec![particle.slot];
            for value in emitter
                .written()
                .iter()
                .filter_map(|name| particle.get(name))
            {
                words.extend(value.words());
            }
            all.push(words);
        }
    }
    all
}

fn differences<T: PartialEq>(name: &'static str, first: &[T], second: &[T]) -> Check {
    let unequal = first.iter().zip(second).filter(|(a, b)| a != b).count();
    Check::count(
        name,
        0,
        (unequal + first.len().abs_diff(second.len())) as u64,
    )
}

/// What the host is told of a one-shot, while it always runs ahead of the GPU.
pub fn check_late_news(rig: &mut Rig) -> Result<Vec<Check>> {
    let load = Load::default()
        .receive("sparks", Happening::Death)
        .room(5000);
    let effect = rig.load(include_str!("effects/one_shot.fx.toml"), load)?;
    rig.fx.play(effect, Spawn::default().seed(1))?;
    let mut deaths = 0;
    let mut endings = 0;
    for _ in 0..2 * FRAMES / AHEAD {
        rig.submit_together(AHEAD, |fx| {
            deaths += fx.received().len() as u64;
            endings += fx.finished().len() as u64;
        })?;
    }
    let (_, counts) = rig.fx.counts(effect)?[0];
    let instances = rig.fx.instances(effect)?.count();
    Ok(vec![
        Check::count("births counted", 5000, counts.spawned),
        Check::count("deaths received", 5000, deaths),
        Check::count("times that it was listed as finished", 1, endings),
        Check::count("instances left", 0, instances as u64),
    ])
}
