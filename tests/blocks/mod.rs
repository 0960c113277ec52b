//! The block library, on the real kernels.

mod colliders;
mod collision_events;
mod containment;
mod curves;
mod forces;
mod host_inputs;
mod huge_values;
mod mesh_files;
mod noise;
mod paced_births;
mod paced_effects;
mod paced_motion;
mod paces;
mod received;
mod reference;
mod resting;
mod scene_depth;
mod shapes;

use emberwake::glam::Vec3;
use emberwake::wgpu::{self, util::DeviceExt};
use emberwake::{EffectId, InstanceId, Spawn};
use emberwake_testkit::{Particles, Rig, Sample, TestDevice};

/// One effect, of which each run is a fresh instance.
struct Bench {
    rig: Rig,
    effect: EffectId,
}

impl Bench {
    fn new(text: &str) -> Self {
        let mut rig = Rig::default();
        Self {
            effect: rig.load(text),
            rig,
        }
    }

    /// An effect with `count` particles born at the start. `rest` are more keys of its emitter.
    fn burst(head: &str, count: u32, rest: &str) -> Self {
        Self::new(&burst(head, count, rest))
    }

    /// Replaces the instance of the last run.
    fn start(&mut self, spawn: Spawn) -> InstanceId {
        let earlier: Vec<InstanceId> = self.rig.fx.instances(self.effect).unwrap().collect();
        for id in earlier {
            self.rig.fx.kill(id).unwrap();
        }
        self.rig.fx.spawn(self.effect, spawn.seed(0)).unwrap()
    }

    fn run(&mut self, spawn: Spawn, seconds: f64, fps: f64) -> Particles {
        let instance = self.start(spawn);
        self.rig.run((seconds * fps).round() as u32, fps);
        self.rig.particles(instance)
    }

    /// The particles after one short step.
    fn born(&mut self, spawn: Spawn) -> Particles {
        self.run(spawn, 0.01, 100.0)
    }
}

fn burst(head: &str, count: u32, rest: &str) -> String {
    format!(
        "{head}\n[[emitter]]\nname = 'p'\ncapacity = {count}\n\
         spawn = [{{ block = 'burst', count = {count} }}]\n{rest}"
    )
}

fn set(name: &str, value: impl Into<emberwake::Literal>) -> Spawn {
    Spawn::default().set(name, value)
}

fn at(sample: &Sample) -> Vec3 {
    sample.vec3("position")
}

/// Fails unless the share of the particles for which `holds` is within four standard deviations of
/// `expected`.
#[track_caller]
fn assert_share(particles: &[Sample], expected: f64, holds: impl Fn(&Sample) -> bool) {
    let count = particles.len() as f64;
    let share = particles.iter().filter(|sample| holds(sample)).count() as f64 / count;
    emberwake_testkit::assert_near(
        share,
        expected,
        4.0 * (expected * (1.0 - expected) / count).sqrt(),
    );
}

/// Frame rates at which 0.1 s is a whole number of steps.
const RATES: [f64; 4] = [10.0, 30.0, 60.0, 240.0];

const THROW_PARAMS: &str = "[params]\np = [0, 0, 0]\nv = [0, 0, 0]\nn = [0, 1, 0]\na = 1.0";
const THROW: &str = "'position = params.p', 'velocity = params.v'";

/// One particle that starts as [`shot`] says. `update` may use the params `n` and `a`.
fn thrown(update: &str) -> Bench {
    Bench::burst(
        THROW_PARAMS,
        1,
        &format!("init = [{THROW}]\nupdate = [{update}]"),
    )
}

fn shot(position: impl Into<Vec3>, velocity: impl Into<Vec3>) -> Spawn {
    set("p", position.into()).set("v", velocity.into())
}

/// A texture of the host's that holds `texels`.
fn texture(
    gpu: &TestDevice,
    size: [u32; 3],
    format: wgpu::TextureFormat,
    texels: &[f32],
) -> wgpu::Texture {
    let descriptor = wgpu::TextureDescriptor {
        label: None,
        size: wgpu::Extent3d {
            width: size[0],
            height: size[1],
            depth_or_array_layers: size[2],
        },
        mip_level_count: 1,
        sample_count: 1,
        dimension: if size[2] > 1 {
            wgpu::TextureDimension::D3
        } else {
            wgpu::TextureDimension::D2
        },
        format,
        usage: wgpu::TextureUsages::TEXTURE_BINDING,
        view_formats: &[],
    };
    gpu.device.create_texture_with_data(
        &gpu.queue,
        &descriptor,
        Default::default(),
        bytemuck::cast_slice(texels),
    )
}
