//! `emberwake dump`. The JSON is written as it is made, so only the particles' packed words are
//! ever in memory.

use std::io::{self, BufWriter, Write};
use std::path::PathBuf;

use anyhow::Context;
use emberwake::{Counts, EmitterSnapshot, Keep, Literal, Particle, Snapshot};
use emberwake_effect::Type;
use serde::ser::{Serialize, SerializeMap, SerializeSeq, Serializer};

use crate::flags::RunFlags;
use crate::open;
use crate::run::Run;

/// Instances are read back in lots of about this many bytes, which bounds the extra GPU memory.
const BYTES_IN_A_READ: u64 = 32 << 20;
/// Each instance takes buffers of its own, and some drivers have few to give.
const INSTANCES_IN_A_READ: u64 = 256;

#[derive(clap::Args)]
pub struct Args {
    /// A file, or the name of a built-in effect
    effect: PathBuf,
    #[command(flatten)]
    flags: RunFlags,
}

pub fn run(args: &Args) -> anyhow::Result<()> {
    let effect = open::effect(&args.effect)?;
    let mut run = Run::start(&effect, &args.flags, Keep::Written)?;
    run.advance(args.flags.frames(&effect, 1.0))?;
    let snapshots = read_back(&mut run)?;
    let emitters = (0..snapshots[0].emitters.len()).map(|index| {
        let instances = snapshots.iter().map(|snapshot| &snapshot.emitters[index]);
        EmitterDump::new(instances.collect())
    });
    let dump = Dump {
        frame: run.frame,
        time: run.time(),
        emitters: emitters.collect(),
    };
    let mut out = BufWriter::with_capacity(1 << 16, io::stdout().lock());
    serde_json::to_writer(&mut out, &dump).map_err(io::Error::from)?;
    writeln!(out)?;
    Ok(out.flush()?)
}

fn read_back(run: &mut Run) -> anyhow::Result<Vec<Snapshot>> {
    let Run {
        gpu, fx, instances, ..
    } = run;
    let lot = BYTES_IN_A_READ * instances.len() as u64 / fx.gpu().bytes();
    let mut snapshots = Vec::with_capacity(instances.len());
    for lot in instances.chunks(lot.clamp(1, INSTANCES_IN_A_READ) as usize) {
        let pending: Result<Vec<_>, _> = gpu.submit(|encoder| {
            lot.iter()
                .map(|&instance| fx.snapshot(encoder, instance, u32::MAX))
                .collect()
        })?;
        for mut snapshot in pending? {
            let arrived = snapshot.try_take()?;
            snapshots.push(arrived.context("the GPU did not hand back the particles")?);
        }
    }
    Ok(snapshots)
}

#[derive(serde::Serialize)]
struct Dump<'a> {
    frame: u32,
    time: f64,
    emitters: Vec<EmitterDump<'a>>,
}

#[derive(serde::Serialize)]
struct EmitterDump<'a> {
    name: &'a str,
    alive: u64,
    spawned: u64,
    dropped: u64,
    #[serde(rename = "particles", serialize_with = "particles")]
    instances: Vec<&'a EmitterSnapshot>,
}

impl<'a> EmitterDump<'a> {
    fn new(instances: Vec<&'a EmitterSnapshot>) -> Self {
        let total =
            |count: fn(Counts) -> u64| instances.iter().map(|emitter| count(emitter.counts)).sum();
        Self {
            name: instances[0].name(),
            alive: total(|counts| counts.alive),
            spawned: total(|counts| counts.spawned),
            dropped: total(|counts| counts.dropped),
            instances,
        }
    }
}

/// Instance by instance, and in each in the order of birth.
fn particles<S: Serializer>(
    instances: &[&EmitterSnapshot],
    serializer: S,
) -> Result<S::Ok, S::Error> {
    let written = instances[0].written().iter().map(String::as_str);
    let mut attributes = vec!["particle_id"];
    attributes.extend(written.filter(|name| *name != "particle_id"));
    let mut list = serializer.serialize_seq(None)?;
    for (instance, emitter) in instances.iter().enumerate() {
        let mut particles: Vec<_> = emitter.particles().collect();
        particles
            .sort_by_cached_key(|particle| particle.get("particle_id").map(|id| id.words()[0]));
        for particle in particles {
            list.serialize_element(&ParticleDump {
                instance,
                particle,
                attributes: &attributes,
            })?;
        }
    }
    list.end()
}

struct ParticleDump<'a> {
    instance: usize,
    particle: Particle<'a>,
    attributes: &'a [&'a str],
}

impl Serialize for ParticleDump<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut map = serializer.serialize_map(None)?;
        map.serialize_entry("instance", &self.instance)?;
        for name in self.attributes {
            map.serialize_entry(name, &self.particle.get(name).map(Value))?;
        }
        map.end()
    }
}

/// Floats get the fewest digits that read back as the same `f32`, and `null` if they are not
/// finite.
struct Value(Literal);

impl Serialize for Value {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let words = self.0.words();
        let floats: &[f32] = bytemuck::cast_slice(words);
        match self.0.ty() {
            Type::Bool => serializer.serialize_bool(words[0] != 0),
            Type::Int => serializer.serialize_i32(words[0].cast_signed()),
            Type::Uint => serializer.serialize_u32(words[0]),
            Type::Float => serializer.serialize_f32(floats[0]),
            Type::Vec2 | Type::Vec3 | Type::Vec4 => serializer.collect_seq(floats),
            Type::Matrix => serializer.collect_seq(floats.chunks(4)),
        }
    }
}
