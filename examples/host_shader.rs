//! A host's own shader reads the attribute buffers in place. The engine has no view, and only
//! simulates.
//!
//! `cargo run --release --example host_shader`

mod common;

use anyhow::Result;
use common::scene::{self, Scene, matrices};
use common::{Example, Frame};
use emberwake::glam::Vec3;
use emberwake::{Effect, EffectId, Engine, Keep, Settings, Spawn, wgpu};

const EMITTER: &str = "flock";
const POOL_GROUP: u32 = 1;

struct HostShader {
    scene: Scene,
    fx: Engine,
    effect: EffectId,
    darts: wgpu::RenderPipeline,
}

impl Example for HostShader {
    fn new(
        device: &wgpu::Device,
        queue: &wgpu::Queue,
        format: wgpu::TextureFormat,
    ) -> Result<Self> {
        let mut fx = Engine::new(device, queue, Settings::default())?;
        // The effect has no output, so nothing else would keep `color` in memory.
        let keep = Keep::Named(["position", "velocity", "color"].map(String::from).into());
        let effect = Effect::from_bytes("flock", include_str!("effects/flock.fx.toml"))?;
        let effect = fx.load_keeping(&effect, keep)?;
        for x in [-3.0, 3.0] {
            fx.spawn(effect, Spawn::at(Vec3::X * x))?;
        }

        let scene = Scene::new(device, format);
        let wgsl = fx.reader_wgsl(
            effect,
            EMITTER,
            POOL_GROUP,
            include_str!("host_shader.wgsl"),
        )?;
        let camera_layout = scene.pipeline.get_bind_group_layout(0);
        let darts = scene::pipeline(
            device,
            format,
            &wgsl,
            &[Some(&camera_layout), Some(fx.reader_layout())],
        );
        Ok(Self {
            scene,
            fx,
            effect,
            darts,
        })
    }

    fn draw(&mut self, queue: &wgpu::Queue, frame: &mut Frame<'_>) -> Result<()> {
        self.fx.simulate(frame.encoder, frame.step);
        let (view_matrix, projection) =
            matrices(Vec3::new(0.0, 5.0, 12.0), Vec3::Y * 2.0, frame.size);
        let mut pass = frame.pass(true);
        self.scene
            .draw(queue, &mut pass, projection * view_matrix, &[]);
        pass.set_pipeline(&self.darts);
        // One pool holds all instances, unless they pass the device's limit on a binding.
        for pool in self.fx.emitter_pools(self.effect, EMITTER)? {
            pass.set_bind_group(POOL_GROUP, pool.bind_group, &[]);
            pass.draw(0..3, 0..pool.slots());
        }
        Ok(())
    }
}

fn main() -> Result<()> {
    common::run::<HostShader>()
}
