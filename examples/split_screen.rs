//! Two views of one step, in one pass, with beams between moving objects.
//!
//! `cargo run --release --example split_screen`

mod common;

use std::f32::consts::TAU;

use anyhow::Result;
use common::scene::{Scene, matrices};
use common::{DEPTH, Example, Frame};
use emberwake::glam::Vec3;
use emberwake::{Camera, Effect, Engine, InstanceId, Settings, Spawn, Target, ViewId, wgpu};

const DRONES: usize = 3;
const EYES: [Vec3; 2] = [Vec3::new(0.0, 6.0, 15.0), Vec3::new(0.0, 18.0, 0.5)];

struct SplitScreen {
    fx: Engine,
    halves: Vec<(Scene, ViewId)>,
    /// From each drone to the next.
    links: Vec<InstanceId>,
}

impl Example for SplitScreen {
    fn new(
        device: &wgpu::Device,
        queue: &wgpu::Queue,
        format: wgpu::TextureFormat,
    ) -> Result<Self> {
        let mut fx = Engine::new(device, queue, Settings::default())?;
        let target = Target::new(format).depth(DEPTH, wgpu::CompareFunction::GreaterEqual);
        let halves = EYES
            .iter()
            .map(|_| Ok((Scene::new(device, format), fx.add_view(target.clone())?)))
            .collect::<Result<_>>()?;
        let link = Effect::from_bytes("link", include_str!("effects/link.fx.toml"))?;
        let link = fx.load(&link)?;
        let links = (0..DRONES)
            .map(|_| fx.spawn(link, Spawn::default()))
            .collect::<Result<_, _>>()?;
        Ok(Self { fx, halves, links })
    }

    fn draw(&mut self, queue: &wgpu::Queue, frame: &mut Frame<'_>) -> Result<()> {
        let seconds = self.fx.global_time().1 as f32;
        let drones: [Vec3; DRONES] = std::array::from_fn(|index| {
            let turn = 0.4 * seconds + TAU * index as f32 / DRONES as f32;
            let radius = 2.8 + 1.4 * (1.3 * seconds + index as f32).sin();
            Vec3::new(
                radius * turn.cos(),
                1.8 + (2.0 * turn).sin(),
                radius * turn.sin(),
            )
        });
        for (index, &link) in self.links.iter().enumerate() {
            self.fx.set_position(link, drones[index])?;
            self.fx.set_target(link, drones[(index + 1) % DRONES])?;
        }

        // One step serves both views. Each has its own camera, culling and order.
        self.fx.simulate(frame.encoder, frame.step);
        let size = [frame.size[0] / 2, frame.size[1]];
        let cameras = EYES.map(|eye| matrices(eye, Vec3::Y, size));
        for (half, ((_, view), (view_matrix, projection))) in
            (0..).zip(self.halves.iter().zip(cameras))
        {
            self.fx.prepare(
                frame.encoder,
                *view,
                &Camera::new(view_matrix, projection, size).viewport([half * size[0], 0]),
            );
        }
        let boxes = drones.map(|centre| [centre, Vec3::splat(0.6)]);
        let mut pass = frame.pass(true);
        for (half, ((scene, view), (view_matrix, projection))) in
            (0..).zip(self.halves.iter().zip(cameras))
        {
            pass.set_viewport(
                (half * size[0]) as f32,
                0.0,
                size[0] as f32,
                size[1] as f32,
                0.0,
                1.0,
            );
            scene.draw(queue, &mut pass, projection * view_matrix, &boxes);
            self.fx.draw(&mut pass, *view);
        }
        Ok(())
    }
}

fn main() -> Result<()> {
    common::run::<SplitScreen>()
}
