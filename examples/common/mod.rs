//! The window, the device and the event loop that the examples share. Nothing here is particular to
//! particles.

pub mod scene;

use std::sync::Arc;
use std::time::Instant;

use anyhow::{Context, Result};
use emberwake::wgpu;
use winit::application::ApplicationHandler;
use winit::event::WindowEvent;
use winit::event_loop::{ActiveEventLoop, EventLoop};
use winit::window::{Window, WindowId};

/// The format of [`Frame::depth`].
pub const DEPTH: wgpu::TextureFormat = wgpu::TextureFormat::Depth32Float;
const BACKGROUND: wgpu::Color = wgpu::Color {
    r: 0.004,
    g: 0.006,
    b: 0.014,
    a: 1.0,
};

/// What an example draws into.
pub struct Frame<'a> {
    pub encoder: &'a mut wgpu::CommandEncoder,
    pub color: wgpu::TextureView,
    pub depth: &'a wgpu::TextureView,
    pub size: [u32; 2],
    /// Seconds since the last frame.
    pub step: f64,
}

impl Frame<'_> {
    /// A pass on the colour and the depth, which clears them first or keeps what they hold. Far is
    /// 0.
    pub fn pass(&mut self, clears: bool) -> wgpu::RenderPass<'_> {
        fn operations<T>(clear: Option<T>) -> wgpu::Operations<T> {
            wgpu::Operations {
                load: clear.map_or(wgpu::LoadOp::Load, wgpu::LoadOp::Clear),
                store: wgpu::StoreOp::Store,
            }
        }
        self.encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
            label: Some("example"),
            color_attachments: &[Some(wgpu::RenderPassColorAttachment {
                view: &self.color,
                depth_slice: None,
                resolve_target: None,
                ops: operations(clears.then_some(BACKGROUND)),
            })],
            depth_stencil_attachment: Some(wgpu::RenderPassDepthStencilAttachment {
                view: self.depth,
                depth_ops: Some(operations(clears.then_some(0.0))),
                stencil_ops: None,
            }),
            ..Default::default()
        })
    }
}

pub trait Example: Sized {
    /// `format` is the window's.
    fn new(device: &wgpu::Device, queue: &wgpu::Queue, format: wgpu::TextureFormat)
    -> Result<Self>;
    fn draw(&mut self, queue: &wgpu::Queue, frame: &mut Frame<'_>) -> Result<()>;
}

/// Shows an example until its window is closed.
pub fn run<E: Example>() -> Result<()> {
    let mut app: App<E> = App {
        running: None,
        outcome: Ok(()),
    };
    EventLoop::new()?.run_app(&mut app)?;
    app.outcome
}

struct Running<E> {
    example: E,
    surface: wgpu::Surface<'static>,
    configuration: wgpu::SurfaceConfiguration,
    /// `None` until the surface is configured.
    depth: Option<wgpu::TextureView>,
    device: wgpu::Device,
    queue: wgpu::Queue,
    window: Arc<Window>,
    last_frame: Instant,
}

impl<E: Example> Running<E> {
    fn new(events: &ActiveEventLoop) -> Result<Self> {
        let window =
            Arc::new(events.create_window(Window::default_attributes().with_title("Emberwake"))?);
        let display = Box::new(events.owned_display_handle());
        let instance = wgpu::Instance::new(
            wgpu::InstanceDescriptor::new_with_display_handle_from_env(display),
        );
        let surface = instance.create_surface(window.clone())?;
        let adapter = pollster::block_on(wgpu::util::initialize_adapter_from_env_or_default(
            &instance,
            Some(&surface),
        ))?;
        let (device, queue) = pollster::block_on(adapter.request_device(&Default::default()))?;
        let mut configuration = surface
            .get_default_config(&adapter, 1, 1)
            .context("the adapter cannot draw to this window")?;
        configuration.format = configuration.format.add_srgb_suffix();
        let example = E::new(&device, &queue, configuration.format)?;
        Ok(Self {
            example,
            surface,
            configuration,
            depth: None,
            device,
            queue,
            window,
            last_frame: Instant::now(),
        })
    }

    fn draw(&mut self) -> Result<()> {
        let [width, height] = <[u32; 2]>::from(self.window.inner_size()).map(|side| side.max(1));
        if (width, height) != (self.configuration.width, self.configuration.height) {
            self.depth = None;
        }
        let depth = self.depth.get_or_insert_with(|| {
            self.configuration.width = width;
            self.configuration.height = height;
            self.surface.configure(&self.device, &self.configuration);
            let descriptor = wgpu::TextureDescriptor {
                label: Some("depth"),
                size: wgpu::Extent3d {
                    width,
                    height,
                    depth_or_array_layers: 1,
                },
                mip_level_count: 1,
                sample_count: 1,
                dimension: wgpu::TextureDimension::D2,
                format: DEPTH,
                usage: wgpu::TextureUsages::RENDER_ATTACHMENT
                    | wgpu::TextureUsages::TEXTURE_BINDING,
                view_formats: &[],
            };
            self.device
                .create_texture(&descriptor)
                .create_view(&Default::default())
        });
        self.window.request_redraw();
        let (wgpu::CurrentSurfaceTexture::Success(target)
        | wgpu::CurrentSurfaceTexture::Suboptimal(target)) = self.surface.get_current_texture()
        else {
            self.depth = None;
            return Ok(());
        };
        let step = std::mem::replace(&mut self.last_frame, Instant::now())
            .elapsed()
            .as_secs_f64()
            .min(0.1);
        let mut encoder = self.device.create_command_encoder(&Default::default());
        let color = target.texture.create_view(&Default::default());
        let mut frame = Frame {
            encoder: &mut encoder,
            color,
            depth,
            size: [width, height],
            step,
        };
        self.example.draw(&self.queue, &mut frame)?;
        self.queue.submit([encoder.finish()]);
        self.queue.present(target);
        Ok(())
    }
}

struct App<E> {
    running: Option<Running<E>>,
    outcome: Result<()>,
}

impl<E: Example> ApplicationHandler for App<E> {
    fn resumed(&mut self, events: &ActiveEventLoop) {
        match Running::new(events) {
            Ok(running) => self.running = Some(running),
            Err(error) => self.outcome = Err(error),
        }
    }

    fn window_event(&mut self, events: &ActiveEventLoop, _: WindowId, event: WindowEvent) {
        match (event, &mut self.running) {
            (WindowEvent::CloseRequested, _) => events.exit(),
            (WindowEvent::RedrawRequested, Some(running)) => self.outcome = running.draw(),
            _ => {}
        }
    }

    fn about_to_wait(&mut self, events: &ActiveEventLoop) {
        if self.outcome.is_err() {
            events.exit();
        }
    }
}
