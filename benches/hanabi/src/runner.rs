//! A Bevy app with no window, one camera, and timestamps around Hanabi's work.

use std::error::Error;
use std::sync::{Arc, OnceLock};
use std::time::Duration;

use bevy::camera::{Hdr, RenderTarget};
use bevy::core_pipeline::schedule::{Core3d, Core3dSystems};
use bevy::core_pipeline::tonemapping::Tonemapping;
use bevy::prelude::*;
use bevy::render::gpu_readback::{Readback, ReadbackComplete};
use bevy::render::pipelined_rendering::PipelinedRenderingPlugin;
use bevy::render::renderer::{
    RenderAdapterInfo, RenderContext, RenderDevice, RenderGraph, RenderGraphSystems, RenderQueue,
};
use bevy::render::{RenderApp, RenderPlugin};
use bevy::time::TimeUpdateStrategy;
use bevy::window::ExitCondition;
use bevy_hanabi::HanabiPlugin;

/// Three timestamps a frame: before the simulation, before the main pass, and after it.
#[derive(Resource, Clone)]
struct Stamps(wgpu::QuerySet);

fn stamp<const INDEX: u32>(mut context: RenderContext, stamps: Res<Stamps>) {
    context.command_encoder().write_timestamp(&stamps.0, INDEX);
}

pub struct Runner {
    pub app: App,
    device: wgpu::Device,
    stamps: Stamps,
    picture: Handle<Image>,
}

impl Runner {
    pub fn new() -> Self {
        let mut app = App::new();
        app.add_plugins(
            DefaultPlugins
                .set(WindowPlugin {
                    primary_window: None,
                    exit_condition: ExitCondition::DontExit,
                    ..default()
                })
                .set(RenderPlugin {
                    synchronous_pipeline_compilation: true,
                    ..default()
                })
                .set(bevy::log::LogPlugin {
                    level: bevy::log::Level::ERROR,
                    ..default()
                })
                .disable::<bevy::winit::WinitPlugin>()
                .disable::<PipelinedRenderingPlugin>(),
        )
        .add_plugins(HanabiPlugin)
        .insert_resource(TimeUpdateStrategy::ManualDuration(Duration::from_secs_f64(
            1.0 / 60.0,
        )));
        while app.plugins_state() == bevy::app::PluginsState::Adding {
            bevy::tasks::tick_global_task_pools_on_main_thread();
        }
        app.finish();
        app.cleanup();

        let device = app.world().resource::<RenderDevice>().wgpu_device().clone();
        let stamps = Stamps(device.create_query_set(&wgpu::QuerySetDescriptor {
            label: Some("stamps"),
            ty: wgpu::QueryType::Timestamp,
            count: 3,
        }));
        let around_main_pass = (
            stamp::<1>
                .after(Core3dSystems::Prepass)
                .before(Core3dSystems::MainPass),
            stamp::<2>
                .after(Core3dSystems::MainPass)
                .before(Core3dSystems::EarlyPostProcess),
        );
        app.sub_app_mut(RenderApp)
            .insert_resource(stamps.clone())
            .add_systems(RenderGraph, stamp::<0>.in_set(RenderGraphSystems::Begin))
            .add_systems(Core3d, around_main_pass);

        // The camera draws into an `Rgba16Float` texture of its own, and copies that here after the
        // last stamp.
        let mut picture =
            Image::new_target_texture(1920, 1080, wgpu::TextureFormat::Rgba8UnormSrgb, None);
        picture.texture_descriptor.usage |= wgpu::TextureUsages::COPY_SRC;
        let picture = app.world_mut().add_asset(picture);
        app.world_mut().spawn((
            Camera3d::default(),
            Camera {
                clear_color: Color::BLACK.into(),
                ..default()
            },
            RenderTarget::Image(picture.clone().into()),
            Hdr,
            Msaa::Off,
            Tonemapping::None,
            Transform::from_xyz(0.0, -5.0, 40.0),
        ));
        Self {
            app,
            device,
            stamps,
            picture,
        }
    }

    pub fn adapter(&self) -> &str {
        &self.app.world().resource::<RenderAdapterInfo>().name
    }

    pub fn wait(&self) -> Result<(), wgpu::PollError> {
        self.device
            .poll(wgpu::PollType::wait_indefinitely())
            .map(drop)
    }

    /// The milliseconds that the last frame took to simulate and to draw.
    pub fn gpu_times(&self) -> Result<[f64; 2], Box<dyn Error>> {
        let queue = self.app.world().resource::<RenderQueue>();
        let buffer = |usage: wgpu::BufferUsages| -> wgpu::Buffer {
            self.device.create_buffer(&wgpu::BufferDescriptor {
                label: Some("stamps"),
                size: 24,
                usage,
                mapped_at_creation: false,
            })
        };
        let resolved = buffer(wgpu::BufferUsages::QUERY_RESOLVE | wgpu::BufferUsages::COPY_SRC);
        let readable = buffer(wgpu::BufferUsages::MAP_READ | wgpu::BufferUsages::COPY_DST);
        let mut encoder = self.device.create_command_encoder(&default());
        encoder.resolve_query_set(&self.stamps.0, 0..3, &resolved, 0);
        encoder.copy_buffer_to_buffer(&resolved, 0, &readable, 0, 24);
        encoder.map_buffer_on_submit(&readable, wgpu::MapMode::Read, .., drop);
        queue.submit([encoder.finish()]);
        self.wait()?;
        let bytes = readable.get_mapped_range(..)?;
        let ticks = |index: usize| -> u64 { u64::from_le_bytes(bytes.as_chunks().0[index]) };
        let tick_ms = f64::from(queue.get_timestamp_period()) * 1e-6;
        Ok([0, 1].map(|index| ticks(index + 1).wrapping_sub(ticks(index)) as f64 * tick_ms))
    }

    /// The pixels of the next frame that are not black.
    pub fn lit_pixels(&mut self) -> Result<usize, wgpu::PollError> {
        let lit: Arc<OnceLock<usize>> = Arc::default();
        let seen = lit.clone();
        let reader = self
            .app
            .world_mut()
            .spawn(Readback::texture(self.picture.clone()))
            .observe(move |picture: On<ReadbackComplete>| {
                seen.get_or_init(|| picture.data.chunks(4).filter(|pixel| pixel[0] > 0).count());
            })
            .id();
        loop {
            self.app.update();
            self.wait()?;
            if let Some(&count) = lit.get() {
                self.app.world_mut().despawn(reader);
                return Ok(count);
            }
        }
    }
}
