//! Particles in a host's own scene. The host owns the window, the device, the encoder and the
//! passes.
//!
//! `cargo run --release --example embed`

mod common;

use anyhow::Result;
use common::scene::{Scene, matrices};
use common::{DEPTH, Example, Frame};
use emberwake::glam::Vec3;
use emberwake::{
    Camera, Effect, EffectId, Engine, InstanceId, Settings, Spawn, Target, ViewId, wgpu,
};

const PILLAR: [Vec3; 2] = [Vec3::new(0.0, 1.5, 0.0), Vec3::new(1.0, 3.0, 1.0)];

struct Embed {
    scene: Scene,
    fx: Engine,
    view: ViewId,
    impact: EffectId,
    torch: InstanceId,
}

impl Example for Embed {
    fn new(
        device: &wgpu::Device,
        queue: &wgpu::Queue,
        format: wgpu::TextureFormat,
    ) -> Result<Self> {
        let mut fx = Engine::new(device, queue, Settings::default())?;
        let view =
            fx.add_view(Target::new(format).depth(DEPTH, wgpu::CompareFunction::GreaterEqual))?;
        let torch = Effect::from_bytes("torch", include_str!("effects/torch.fx.toml"))?;
        let torch = fx.load(&torch)?;
        let impact = Effect::from_bytes("impact", include_str!("effects/impact.fx.toml"))?;
        let impact = fx.load(&impact)?;
        let torch = fx.spawn(torch, Spawn::at(circling(0.0)))?;
        Ok(Self {
            scene: Scene::new(device, format),
            fx,
            view,
            impact,
            torch,
        })
    }

    fn draw(&mut self, queue: &wgpu::Queue, frame: &mut Frame<'_>) -> Result<()> {
        // Game code: one instance that lasts is moved, and twice a second one is played that cleans
        // up after itself.
        let (_, seconds) = self.fx.global_time();
        self.fx
            .set_position(self.torch, circling(seconds + frame.step))?;
        if (2.0 * seconds).fract() + 2.0 * frame.step >= 1.0 {
            self.fx.play(
                self.impact,
                Spawn::at(Vec3::Y * 3.0).set("tint", [0.6, 1.5, 4.0]),
            )?;
        }

        // Render code. The scene goes first, so that the smoke can fade against its depth.
        let (view_matrix, projection) =
            matrices(Vec3::new(5.0, 4.0, 8.0), Vec3::Y * 1.5, frame.size);
        self.scene.draw(
            queue,
            &mut frame.pass(true),
            projection * view_matrix,
            &[PILLAR],
        );
        self.fx.simulate(frame.encoder, frame.step);
        let camera = Camera::new(view_matrix, projection, frame.size).scene_depth(frame.depth);
        self.fx.prepare(frame.encoder, self.view, &camera);
        self.fx.draw(&mut frame.pass(false), self.view);
        Ok(())
    }
}

fn circling(seconds: f64) -> Vec3 {
    Vec3::new(2.5 * seconds.cos() as f32, 0.2, 2.5 * seconds.sin() as f32)
}

fn main() -> Result<()> {
    common::run::<Embed>()
}
