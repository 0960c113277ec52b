//! What the engine costs the CPU: compiling an effect, and recording a frame. `cargo bench` runs
//! it.
//!
//! `emberwake bench` times the GPU.

use std::time::{Duration, Instant};

use anyhow::Result;
use criterion::Criterion;
use emberwake::glam::camera::rh::proj::directx;
use emberwake::glam::{Mat4, Vec3};
use emberwake::{Camera, Effect, Engine, InstanceId, Settings, Spawn, Target, ViewId, wgpu};
use emberwake_compiler::{Options, compile};
use emberwake_render::output_modules;

const EFFECTS: [(&str, &str); 3] = [
    (
        "fountain",
        include_str!("../assets/effects/fountain.fx.toml"),
    ),
    (
        "firework",
        include_str!("../assets/effects/firework.fx.toml"),
    ),
    ("tether", include_str!("../assets/effects/tether.fx.toml")),
];
const FORMAT: wgpu::TextureFormat = wgpu::TextureFormat::Rgba16Float;
/// The host's work does not depend on the picture's size, and a small one keeps the untimed waits
/// short.
const SIDE: u32 = 64;

/// From the file's text to the WGSL of every kernel and output.
fn write_wgsl(text: &str) -> Result<Vec<String>> {
    let compiled = compile(&text.parse()?, &Options::default())?;
    let mut sources = Vec::new();
    for emitter in &compiled.emitters {
        sources.push(emitter.simulation.wgsl());
        let modules = emitter.outputs.iter().flat_map(output_modules);
        sources.extend(modules.map(|module| module.wgsl));
    }
    Ok(sources)
}

/// Instances of a small fountain, and a view of them.
struct Scene {
    device: wgpu::Device,
    fx: Engine,
    view: ViewId,
    picture: wgpu::TextureView,
    instances: Vec<InstanceId>,
}

impl Scene {
    fn new(device: &wgpu::Device, queue: &wgpu::Queue, instances: u32) -> Result<Self> {
        let mut fx = Engine::new(device, queue, Settings::default())?;
        let view = fx.add_view(Target::new(FORMAT))?;
        let small: Effect = EFFECTS[0]
            .1
            .replace("capacity = 1250000", "capacity = 32")
            .parse()?;
        let effect = fx.load(&small)?;
        let instances = (0..instances)
            .map(|_| fx.spawn(effect, Spawn::default().set("rate", 2.0)))
            .collect::<Result<_, _>>()?;
        let picture = device.create_texture(&wgpu::TextureDescriptor {
            label: Some("picture"),
            size: wgpu::Extent3d {
                width: SIDE,
                height: SIDE,
                depth_or_array_layers: 1,
            },
            mip_level_count: 1,
            sample_count: 1,
            dimension: wgpu::TextureDimension::D2,
            format: FORMAT,
            usage: wgpu::TextureUsages::RENDER_ATTACHMENT,
            view_formats: &[],
        });
        Ok(Self {
            device: device.clone(),
            fx,
            view,
            picture: picture.create_view(&Default::default()),
            instances,
        })
    }

    /// Moves the first `moving` instances, then records a step and a view.
    fn record(&mut self, moving: usize) -> Result<wgpu::CommandBuffer> {
        let position = Vec3::X * (self.fx.global_time().1 as f32).sin();
        for &instance in &self.instances[..moving] {
            self.fx.set_position(instance, position)?;
        }
        let mut encoder = self.device.create_command_encoder(&Default::default());
        self.fx.simulate(&mut encoder, 1.0 / 60.0);
        let view = Mat4::from_translation(-40.0 * Vec3::Z);
        let projection = directx::perspective_infinite_reverse(0.8, 1.0, 0.1);
        self.fx.prepare(
            &mut encoder,
            self.view,
            &Camera::new(view, projection, [SIDE; 2]),
        );
        let picture = wgpu::RenderPassColorAttachment {
            view: &self.picture,
            depth_slice: None,
            resolve_target: None,
            ops: Default::default(),
        };
        let pass = wgpu::RenderPassDescriptor {
            color_attachments: &[Some(picture)],
            ..Default::default()
        };
        self.fx
            .draw(&mut encoder.begin_render_pass(&pass), self.view);
        Ok(encoder.finish())
    }
}

fn main() -> Result<()> {
    let mut criterion = Criterion::default().sample_size(20).configure_from_args();
    for (name, text) in EFFECTS {
        write_wgsl(text)?;
        criterion.bench_function(&format!("compile/{name}"), |bencher| {
            bencher.iter(|| write_wgsl(text))
        });
    }

    let instance =
        wgpu::Instance::new(wgpu::InstanceDescriptor::new_without_display_handle_from_env());
    let adapter = pollster::block_on(instance.request_adapter(&Default::default()))?;
    let (device, queue) = pollster::block_on(adapter.request_device(&Default::default()))?;
    for (name, instances, moving) in [
        ("one", 1, 0),
        ("5000 still", 5000, 0),
        ("5000 moving", 5000, 5000),
    ] {
        let mut scene = Scene::new(&device, &queue, instances)?;
        let mut frame = || -> Result<Duration> {
            let start = Instant::now();
            let commands = scene.record(moving)?;
            let recorded = start.elapsed();
            queue.submit([commands]);
            device.poll(wgpu::PollType::wait_indefinitely())?;
            Ok(recorded)
        };
        criterion.bench_function(&format!("record a frame/{name}"), |bencher| {
            bencher
                .iter_custom(|frames| (0..frames).map(|_| frame().expect("a frame failed")).sum());
        });
    }
    criterion.final_summary();
    Ok(())
}
