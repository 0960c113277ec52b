//! A window's surface, and egui's drawing on it.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use anyhow::{Context, Result};
use egui::{FullOutput, TextureId};
use egui_wgpu::{Renderer, ScreenDescriptor};
use emberwake::Loader;
use emberwake::wgpu::{self, CurrentSurfaceTexture};
use winit::event_loop::ActiveEventLoop;
use winit::window::Window;

use crate::headless::Headless;
use crate::preview_scene::attachment;

pub(super) struct Screen {
    pub gpu: Headless,
    /// What egui calls the stage's picture.
    pub picture: TextureId,
    instance: wgpu::Instance,
    window: Arc<Window>,
    /// `None` after it has been lost.
    surface: Option<wgpu::Surface<'static>>,
    configuration: wgpu::SurfaceConfiguration,
    is_configured: bool,
    renderer: Renderer,
    is_lost: Arc<AtomicBool>,
}

impl Screen {
    pub fn new(events: &ActiveEventLoop, window: Arc<Window>) -> Result<Self> {
        let instance =
            wgpu::Instance::new(wgpu::InstanceDescriptor::new_with_display_handle_from_env(
                Box::new(events.owned_display_handle()),
            ));
        // With no driver at all there is no surface either, and the missing adapter is the better
        // thing to report.
        let surface = instance.create_surface(window.clone());
        let gpu = Headless::open(&instance, surface.as_ref().ok())?;
        let surface = surface?;
        let is_lost = Arc::new(AtomicBool::new(false));
        let shared = is_lost.clone();
        gpu.device
            .set_device_lost_callback(move |_, _| shared.store(true, Relaxed));
        // wgpu would panic, and take the user's edits with it.
        gpu.device
            .on_uncaptured_error(Arc::new(|error| log::error!("{error}")));

        let mut configuration = surface
            .get_default_config(&gpu.adapter, 1, 1)
            .context("the graphics adapter cannot draw to this window")?;
        configuration.format = egui_wgpu::preferred_framebuffer_format(
            &surface.get_capabilities(&gpu.adapter).formats,
        )?;
        configuration.present_mode = wgpu::PresentMode::AutoVsync;
        let options = egui_wgpu::RendererOptions {
            dithering: false,
            ..Default::default()
        };
        let mut renderer = Renderer::new(&gpu.device, configuration.format, options);
        Ok(Self {
            picture: renderer.register_native_texture(
                &gpu.device,
                &crate::preview_scene::blank(&gpu.device),
                wgpu::FilterMode::Nearest,
            ),
            gpu,
            instance,
            window,
            surface: Some(surface),
            configuration,
            is_configured: false,
            renderer,
            is_lost,
        })
    }

    pub fn is_device_lost(&self) -> bool {
        // wgpu may report a loss only when it is polled.
        self.gpu.device.poll(wgpu::PollType::Poll).is_err() || self.is_lost.load(Relaxed)
    }

    /// The texture for the next frame. `None` if there is none now, as when the window is
    /// minimised.
    pub fn acquire(&mut self, loader: &Loader) -> Result<Option<wgpu::SurfaceTexture>> {
        let limit = self.gpu.device.limits().max_texture_dimension_2d;
        let [width, height] =
            <[u32; 2]>::from(self.window.inner_size()).map(|side| side.min(limit));
        if width == 0 || height == 0 {
            return Ok(None);
        }
        let surface = match &mut self.surface {
            Some(surface) => surface,
            lost => lost.insert(self.instance.create_surface(self.window.clone())?),
        };
        if !self.is_configured
            || [width, height] != [self.configuration.width, self.configuration.height]
        {
            self.configuration.width = width;
            self.configuration.height = height;
            self.is_configured = true;
            let _pause = loader.pause_submits();
            surface.configure(&self.gpu.device, &self.configuration);
        }
        match surface.get_current_texture() {
            CurrentSurfaceTexture::Success(texture) => return Ok(Some(texture)),
            CurrentSurfaceTexture::Suboptimal(texture) => {
                self.is_configured = false;
                return Ok(Some(texture));
            }
            CurrentSurfaceTexture::Timeout | CurrentSurfaceTexture::Occluded => {}
            CurrentSurfaceTexture::Outdated | CurrentSurfaceTexture::Validation => {
                self.is_configured = false
            }
            CurrentSurfaceTexture::Lost => {
                self.surface = None;
                self.is_configured = false;
            }
        }
        Ok(None)
    }

    pub fn present(
        &mut self,
        target: wgpu::SurfaceTexture,
        context: &egui::Context,
        mut output: FullOutput,
        picture: &wgpu::TextureView,
    ) {
        let Headless { device, queue, .. } = &self.gpu;
        self.renderer.update_egui_texture_from_wgpu_texture(
            device,
            picture,
            wgpu::FilterMode::Nearest,
            self.picture,
        );
        for (id, deltas) in output.textures_delta.set.drain() {
            for delta in deltas.iter() {
                self.renderer.update_texture(device, queue, id, delta);
            }
        }
        let shapes = context.tessellate(output.shapes, output.pixels_per_point);
        let screen = ScreenDescriptor {
            size_in_pixels: [target.texture.width(), target.texture.height()],
            pixels_per_point: output.pixels_per_point,
        };
        let label = Some("viewer panels");
        let mut encoder = device.create_command_encoder(&wgpu::CommandEncoderDescriptor { label });
        let uploads = self
            .renderer
            .update_buffers(device, queue, &mut encoder, &shapes, &screen);
        let view = target.texture.create_view(&Default::default());
        let pass = encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
            label,
            color_attachments: &[attachment(&view, wgpu::LoadOp::Clear(wgpu::Color::BLACK))],
            ..Default::default()
        });
        self.renderer
            .render(&mut pass.forget_lifetime(), &shapes, &screen);
        queue.submit(uploads.into_iter().chain([encoder.finish()]));
        self.window.pre_present_notify();
        queue.present(target);
        for id in output.textures_delta.free.drain() {
            self.renderer.free_texture(&id);
        }
    }
}
