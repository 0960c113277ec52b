//! The device, the canvas, and the textures between the particles and it.

use emberwake::wgpu;
use wasm_bindgen::JsError;
use web_sys::HtmlCanvasElement;

pub const LIGHT: wgpu::TextureFormat = wgpu::TextureFormat::Rgba16Float;
pub const DEPTH: wgpu::TextureFormat = wgpu::TextureFormat::Depth32Float;
/// Not quite black, so that dark smoke shows.
const BACKDROP: wgpu::Color = wgpu::Color {
    r: 0.005,
    g: 0.006,
    b: 0.01,
    a: 1.0,
};

pub struct Screen {
    pub device: wgpu::Device,
    pub queue: wgpu::Queue,
    canvas: HtmlCanvasElement,
    surface: wgpu::Surface<'static>,
    configuration: wgpu::SurfaceConfiguration,
    tone_map: wgpu::RenderPipeline,
    /// The light and the depth, at the size of `configuration`.
    scene: [wgpu::TextureView; 2],
}

impl Screen {
    pub async fn open(canvas: HtmlCanvasElement) -> Result<Self, JsError> {
        let instance = wgpu::Instance::new(wgpu::InstanceDescriptor::new_without_display_handle());
        let surface = instance.create_surface(wgpu::SurfaceTarget::Canvas(canvas.clone()))?;
        let adapter = instance
            .request_adapter(&wgpu::RequestAdapterOptions::default())
            .await?;
        let (device, queue) = adapter
            .request_device(&wgpu::DeviceDescriptor {
                label: Some("player"),
                ..Default::default()
            })
            .await?;
        let configuration = surface
            .get_default_config(&adapter, canvas.width(), canvas.height())
            .ok_or_else(|| JsError::new("the adapter cannot draw on a canvas"))?;
        surface.configure(&device, &configuration);
        let module = &device.create_shader_module(wgpu::include_wgsl!("tone_map.wgsl"));
        let tone_map = device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
            label: Some("tone map"),
            layout: None,
            vertex: wgpu::VertexState {
                module,
                entry_point: None,
                compilation_options: Default::default(),
                buffers: &[],
            },
            fragment: Some(wgpu::FragmentState {
                module,
                entry_point: None,
                compilation_options: Default::default(),
                targets: &[Some(configuration.format.into())],
            }),
            primitive: Default::default(),
            depth_stencil: None,
            multisample: Default::default(),
            multiview_mask: None,
            cache: None,
        });
        let scene = scene_textures(&device, &configuration);
        Ok(Self {
            device,
            queue,
            canvas,
            surface,
            configuration,
            tone_map,
            scene,
        })
    }

    pub fn encoder(&self) -> wgpu::CommandEncoder {
        self.device
            .create_command_encoder(&wgpu::CommandEncoderDescriptor {
                label: Some("player"),
            })
    }

    /// Takes on the canvas's size, and gives it.
    pub fn fit_canvas(&mut self) -> [u32; 2] {
        let longest = self.device.limits().max_texture_dimension_2d;
        let size = [self.canvas.width(), self.canvas.height()].map(|side| side.clamp(1, longest));
        if size != [self.configuration.width, self.configuration.height] {
            [self.configuration.width, self.configuration.height] = size;
            self.surface.configure(&self.device, &self.configuration);
            self.scene = scene_textures(&self.device, &self.configuration);
        }
        size
    }

    /// The pass for the particles, with reversed depth.
    pub fn scene_pass<'e>(&self, encoder: &'e mut wgpu::CommandEncoder) -> wgpu::RenderPass<'e> {
        encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
            label: Some("particles"),
            color_attachments: &[cleared(&self.scene[0])],
            depth_stencil_attachment: Some(wgpu::RenderPassDepthStencilAttachment {
                view: &self.scene[1],
                depth_ops: Some(wgpu::Operations {
                    load: wgpu::LoadOp::Clear(0.0),
                    store: wgpu::StoreOp::Discard,
                }),
                stencil_ops: None,
            }),
            ..Default::default()
        })
    }

    /// Puts the scene on the canvas, and submits.
    pub fn present(&self, mut encoder: wgpu::CommandEncoder) -> Result<(), JsError> {
        let wgpu::CurrentSurfaceTexture::Success(frame) = self.surface.get_current_texture() else {
            return Err(JsError::new("the canvas was lost"));
        };
        let bindings = self.device.create_bind_group(&wgpu::BindGroupDescriptor {
            label: Some("tone map"),
            layout: &self.tone_map.get_bind_group_layout(0),
            entries: &[wgpu::BindGroupEntry {
                binding: 0,
                resource: wgpu::BindingResource::TextureView(&self.scene[0]),
            }],
        });
        let mut pass = encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
            label: Some("tone map"),
            color_attachments: &[cleared(&frame.texture.create_view(&Default::default()))],
            ..Default::default()
        });
        pass.set_pipeline(&self.tone_map);
        pass.set_bind_group(0, &bindings, &[]);
        pass.draw(0..3, 0..1);
        drop(pass);
        self.queue.submit([encoder.finish()]);
        self.queue.present(frame);
        Ok(())
    }
}

fn cleared(view: &wgpu::TextureView) -> Option<wgpu::RenderPassColorAttachment<'_>> {
    let ops = wgpu::Operations {
        load: wgpu::LoadOp::Clear(BACKDROP),
        store: wgpu::StoreOp::Store,
    };
    Some(wgpu::RenderPassColorAttachment {
        view,
        depth_slice: None,
        resolve_target: None,
        ops,
    })
}

fn scene_textures(
    device: &wgpu::Device,
    canvas: &wgpu::SurfaceConfiguration,
) -> [wgpu::TextureView; 2] {
    [LIGHT, DEPTH].map(|format| {
        let descriptor = wgpu::TextureDescriptor {
            label: Some("scene"),
            size: wgpu::Extent3d {
                width: canvas.width,
                height: canvas.height,
                depth_or_array_layers: 1,
            },
            mip_level_count: 1,
            sample_count: 1,
            dimension: wgpu::TextureDimension::D2,
            format,
            usage: wgpu::TextureUsages::RENDER_ATTACHMENT | wgpu::TextureUsages::TEXTURE_BINDING,
            view_formats: &[],
        };
        device
            .create_texture(&descriptor)
            .create_view(&Default::default())
    })
}
