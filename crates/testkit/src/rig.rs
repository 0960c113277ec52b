//! An engine on a test device, and the particles that it holds.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use emberwake::glam::Vec3;
use emberwake::{
    Counts, Effect, EffectId, EmitterSnapshot, Engine, Files, InstanceId, Keep, Literal, Settings,
    Snapshot, Spawn,
};

use crate::device::{TestDevice, device};

/// A loader that has just these files, each a path and its contents.
pub fn files(files: &[(&str, &[u8])]) -> Arc<dyn Files> {
    let files: HashMap<PathBuf, Vec<u8>> = files
        .iter()
        .map(|&(path, bytes)| (path.into(), bytes.into()))
        .collect();
    Arc::new(move |path: &Path| {
        files
            .get(path)
            .cloned()
            .ok_or(std::io::ErrorKind::NotFound.into())
    })
}

/// Reads an effect, which messages call `test.fx.toml`.
pub fn effect(text: &str) -> Effect {
    effect_with_files(text, &[])
}

/// Reads an effect that uses other files.
pub fn effect_with_files(text: &str, others: &[(&str, &[u8])]) -> Effect {
    Effect::from_bytes_with("test.fx.toml", text, files(others)).unwrap()
}

/// What `check` says of an effect, warnings included: `FILE:LINE:COLUMN: message (help)` for each.
pub fn errors(text: &str, others: &[(&str, &[u8])]) -> Vec<String> {
    let loader = files(&[&[("test.fx.toml", text.as_bytes())], others].concat());
    let report = match emberwake_compiler::check(Path::new("test.fx.toml"), loader) {
        Ok(compiled) => compiled.warnings,
        Err(errors) => errors,
    };
    let line = |diagnostic: &emberwake::Diagnostic| {
        let place = diagnostic
            .span
            .as_ref()
            .map(|span| format!("{span}: "))
            .unwrap_or_default();
        let help = diagnostic
            .help
            .as_ref()
            .map(|help| format!(" ({help})"))
            .unwrap_or_default();
        format!("{place}{}{help}", diagnostic.message)
    };
    report.iter().map(line).collect()
}

/// Fails unless `actual` is within `tolerance` of `expected`.
#[track_caller]
pub fn assert_near(actual: impl Into<f64>, expected: f64, tolerance: f64) {
    let actual: f64 = actual.into();
    assert!(
        (actual - expected).abs() <= tolerance,
        "{actual} is not within {tolerance} of {expected}"
    );
}

/// Fails unless each channel of `actual` is within `tolerance` of `expected`.
#[track_caller]
pub fn assert_near3(actual: Vec3, expected: impl Into<Vec3>, tolerance: f32) {
    let expected: Vec3 = expected.into();
    assert!(
        actual.abs_diff_eq(expected, tolerance),
        "{actual} is not within {tolerance} of {expected}"
    );
}

/// An engine and its device.
#[derive(Debug)]
pub struct Rig {
    /// The engine.
    pub fx: Engine,
    /// Its device.
    pub gpu: TestDevice,
}

impl Default for Rig {
    fn default() -> Self {
        Self::new(device(), Settings::default())
    }
}

impl Rig {
    /// An engine on `gpu`. Unless `settings` say otherwise it shares out work as for a GPU, which
    /// is what games run on; the tests of the program cover the adapter's own way.
    pub fn new(gpu: TestDevice, mut settings: Settings) -> Self {
        settings.tune_for_software.get_or_insert(false);
        Self {
            fx: Engine::new(&gpu.device, &gpu.queue, settings).unwrap(),
            gpu,
        }
    }

    /// A new engine with one instance of the effect `text`, at the origin with seed 0.
    pub fn playing(text: &str) -> (Self, InstanceId) {
        let mut rig = Self::default();
        let effect = rig.load(text);
        let instance = rig.fx.spawn(effect, Spawn::default().seed(0)).unwrap();
        (rig, instance)
    }

    /// Loads the effect `text`, and keeps all that it writes.
    pub fn load(&mut self, text: &str) -> EffectId {
        self.fx.load_keeping(&effect(text), Keep::Written).unwrap()
    }

    /// Takes one step, and waits for it.
    pub fn step(&mut self, seconds: f64) {
        self.gpu
            .submit(|encoder| self.fx.simulate(encoder, seconds));
    }

    /// Takes `frames` steps at `fps`.
    pub fn run(&mut self, frames: u32, fps: f64) {
        for _ in 0..frames {
            self.step(1.0 / fps);
        }
    }

    /// All particles of an instance.
    pub fn snapshot(&mut self, instance: InstanceId) -> Snapshot {
        let mut pending = self
            .gpu
            .submit(|encoder| self.fx.snapshot(encoder, instance, u32::MAX))
            .unwrap();
        pending.try_take().unwrap().unwrap()
    }

    /// The particles of an instance's first emitter.
    pub fn particles(&mut self, instance: InstanceId) -> Particles {
        Particles::new(&self.snapshot(instance).emitters[0])
    }

    /// The particles of one emitter of an instance.
    pub fn emitter(&mut self, instance: InstanceId, name: &str) -> Particles {
        Particles::new(self.snapshot(instance).emitter(name).unwrap())
    }
}

/// One emitter's live particles, in the order of `particle_id`. Equal means bit for bit, in the
/// same slots.
#[derive(Clone, Debug, PartialEq)]
pub struct Particles {
    /// The exact counts.
    pub counts: Counts,
    samples: Vec<Sample>,
}

impl Particles {
    fn new(emitter: &EmitterSnapshot) -> Self {
        let names: Arc<[String]> = emitter
            .written()
            .iter()
            .cloned()
            .chain(["particle_id".into()])
            .collect();
        let sample = |particle: emberwake::Particle<'_>| Sample {
            slot: particle.slot,
            names: names.clone(),
            values: names.iter().map(|name| particle.get(name)).collect(),
        };
        let mut samples: Vec<Sample> = emitter.particles().map(sample).collect();
        samples.sort_by_key(|sample| {
            let id = sample.values.last().copied().flatten();
            id.map(|id| id.words()[0])
        });
        Self {
            counts: emitter.counts,
            samples,
        }
    }
}

impl std::ops::Deref for Particles {
    type Target = [Sample];

    fn deref(&self) -> &[Sample] {
        &self.samples
    }
}

/// One particle.
#[derive(Clone, Debug, PartialEq)]
pub struct Sample {
    /// Its slot within its instance.
    pub slot: u32,
    names: Arc<[String]>,
    values: Vec<Option<Literal>>,
}

impl Sample {
    /// An attribute that the effect writes.
    #[track_caller]
    pub fn get(&self, name: &str) -> Literal {
        let value = self
            .names
            .iter()
            .position(|known| known == name)
            .and_then(|index| self.values[index]);
        value.unwrap_or_else(|| panic!("`{name}` is not written, or not kept"))
    }

    /// Its `particle_id`.
    pub fn id(&self) -> u32 {
        self.get("particle_id").words()[0]
    }

    /// A scalar attribute of any type.
    #[track_caller]
    pub fn number(&self, name: &str) -> f64 {
        self.get(name).numbers()[0]
    }

    /// A `vec3f` attribute.
    #[track_caller]
    pub fn vec3(&self, name: &str) -> Vec3 {
        Vec3::from_slice(bytemuck::cast_slice(self.get(name).words()))
    }
}
