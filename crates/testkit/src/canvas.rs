//! Textures to draw a view into, and cameras to see it through.

use emberwake::glam::camera::rh::proj::directx;
use emberwake::glam::camera::rh::view::look_at_mat4;
use emberwake::glam::{Mat4, UVec2, Vec2, Vec3, Vec4};
use emberwake::wgpu::{self, CommandEncoder, RenderPass, TextureFormat, TextureView};
use emberwake::{Camera, Target, ViewId};
use emberwake_effect::srgb_to_linear;

use crate::device::TestDevice;
use crate::picture::Picture;
use crate::rig::Rig;

/// A camera's matrices and pixels.
#[derive(Clone, Copy, Debug)]
pub struct Lens {
    /// From the world to the camera's space.
    pub view: Mat4,
    /// From there to clip space.
    pub projection: Mat4,
    /// The width and height.
    pub size: UVec2,
}

impl Lens {
    /// A square orthographic view of so many pixels and world units, from (0, 0, 100) along -Z.
    pub fn front(pixels: u32, units: f32) -> Self {
        Self::orthographic(pixels, units, Vec3::Z * 100.0, Vec3::ZERO, Vec3::Y)
    }

    /// A square orthographic view, which sees as far behind `centre` as `eye` is in front of it.
    pub fn orthographic(pixels: u32, units: f32, eye: Vec3, centre: Vec3, up: Vec3) -> Self {
        let half = units / 2.0;
        let projection =
            directx::orthographic(-half, half, -half, half, 0.0, 2.0 * eye.distance(centre));
        Self {
            view: look_at_mat4(eye, centre, up),
            projection,
            size: UVec2::splat(pixels),
        }
    }

    /// A view with Y up and a vertical field of `degrees`.
    pub fn perspective(
        size: [u32; 2],
        degrees: f32,
        eye: impl Into<Vec3>,
        centre: impl Into<Vec3>,
    ) -> Self {
        let projection = directx::perspective(
            degrees.to_radians(),
            size[0] as f32 / size[1] as f32,
            0.1,
            5000.0,
        );
        Self {
            view: look_at_mat4(eye.into(), centre.into(), Vec3::Y),
            projection,
            size: size.into(),
        }
    }

    /// The engine's camera for it.
    pub fn camera<'a>(&self) -> Camera<'a> {
        Camera::new(self.view, self.projection, self.size)
    }

    /// The depth that a point leaves in a depth buffer.
    pub fn depth(&self, point: impl Into<Vec3>) -> f32 {
        (self.projection * self.view).project_point3(point.into()).z
    }

    /// Where a point of the world is seen, in pixels.
    pub fn pixel(&self, point: impl Into<Vec3>) -> Vec2 {
        let projected = (self.projection * self.view).project_point3(point.into());
        (projected.truncate() * Vec2::new(0.5, -0.5) + 0.5) * self.size.as_vec2()
    }

    /// Where the corners of a polygon are seen.
    pub fn polygon(&self, corners: impl IntoIterator<Item = impl Into<Vec3>>) -> Vec<Vec2> {
        corners
            .into_iter()
            .map(|corner| self.pixel(corner))
            .collect()
    }
}

impl TestDevice {
    /// A texture that can be drawn to, sampled, and with one sample read back.
    pub fn attachment(&self, size: UVec2, format: TextureFormat, samples: u32) -> TextureView {
        let copies = if samples == 1 {
            wgpu::TextureUsages::COPY_SRC
        } else {
            wgpu::TextureUsages::empty()
        };
        let descriptor = wgpu::TextureDescriptor {
            label: Some("test attachment"),
            size: wgpu::Extent3d {
                width: size.x,
                height: size.y,
                depth_or_array_layers: 1,
            },
            mip_level_count: 1,
            sample_count: samples,
            dimension: wgpu::TextureDimension::D2,
            format,
            usage: wgpu::TextureUsages::RENDER_ATTACHMENT
                | wgpu::TextureUsages::TEXTURE_BINDING
                | copies,
            view_formats: &[],
        };
        self.device
            .create_texture(&descriptor)
            .create_view(&Default::default())
    }

    /// The pixels of an attachment. A depth is given in every channel.
    pub fn picture(&self, view: &TextureView) -> Picture {
        let texture = view.texture();
        let texel_bytes = texture.format().block_copy_size(None).unwrap();
        let row_bytes =
            (texel_bytes * texture.width()).next_multiple_of(wgpu::COPY_BYTES_PER_ROW_ALIGNMENT);
        let buffer = self.device.create_buffer(&wgpu::BufferDescriptor {
            label: Some("test pixels"),
            size: (row_bytes * texture.height()).into(),
            usage: wgpu::BufferUsages::MAP_READ | wgpu::BufferUsages::COPY_DST,
            mapped_at_creation: false,
        });
        self.submit(|encoder| {
            let layout = wgpu::TexelCopyBufferLayout {
                bytes_per_row: Some(row_bytes),
                ..Default::default()
            };
            encoder.copy_texture_to_buffer(
                texture.as_image_copy(),
                wgpu::TexelCopyBufferInfo {
                    buffer: &buffer,
                    layout,
                },
                texture.size(),
            );
            encoder.map_buffer_on_submit(&buffer, wgpu::MapMode::Read, .., Result::unwrap);
        });
        let decode = |texel: &[u8]| -> Vec4 {
            let channel = |index: usize| -> f32 {
                match texture.format() {
                    TextureFormat::Rgba16Float => {
                        bytemuck::pod_read_unaligned::<half::f16>(&texel[2 * index..][..2]).into()
                    }
                    TextureFormat::Depth32Float => bytemuck::pod_read_unaligned(texel),
                    TextureFormat::Rgba8UnormSrgb if index < 3 => {
                        srgb_to_linear(f64::from(texel[index]) / 255.0) as f32
                    }
                    _ => f32::from(texel[index]) / 255.0,
                }
            };
            [0, 1, 2, 3].map(channel).into()
        };
        let bytes = buffer.get_mapped_range(..).unwrap();
        let rows = bytes.chunks(row_bytes as usize);
        let pixels: Vec<Vec4> = rows
            .flat_map(|row| {
                row.chunks(texel_bytes as usize)
                    .take(texture.width() as usize)
                    .map(decode)
            })
            .collect();
        assert!(
            pixels.iter().all(|pixel| pixel.is_finite()),
            "a pixel is not finite"
        );
        Picture {
            size: UVec2::new(texture.width(), texture.height()),
            pixels,
        }
    }
}

/// A view and the textures that it is drawn into.
#[derive(Debug)]
pub struct Canvas {
    /// The view.
    pub view: ViewId,
    /// What [`Canvas::shoot`] sees through.
    pub lens: Lens,
    /// What the colour is cleared to.
    pub background: wgpu::Color,
    /// The colour, with one sample.
    pub color: TextureView,
    /// The colour that is drawn to, where that has several samples.
    pub multisampled: Option<TextureView>,
    /// The depth attachment, and what it is cleared to.
    pub depth: Option<(TextureView, f32)>,
}

impl Canvas {
    /// `Rgba16Float` with one sample and no depth.
    pub fn new(rig: &mut Rig, lens: Lens) -> Self {
        Self::with(rig, lens, TextureFormat::Rgba16Float, 1, None, |target| {
            target
        })
    }

    /// `depth` is the test, and the depth of a wall that fills the view. `adjust` can add to the
    /// target.
    pub fn with(
        rig: &mut Rig,
        lens: Lens,
        format: TextureFormat,
        samples: u32,
        depth: Option<(wgpu::CompareFunction, f32)>,
        adjust: impl FnOnce(Target) -> Target,
    ) -> Self {
        const DEPTH: TextureFormat = TextureFormat::Depth32Float;
        let mut target = Target::new(format).samples(samples);
        if let Some((test, _)) = depth {
            target = target.depth(DEPTH, test);
        }
        Self {
            view: rig.fx.add_view(adjust(target)).unwrap(),
            lens,
            background: wgpu::Color::TRANSPARENT,
            color: rig.gpu.attachment(lens.size, format, 1),
            multisampled: (samples > 1).then(|| rig.gpu.attachment(lens.size, format, samples)),
            depth: depth.map(|(_, wall)| (rig.gpu.attachment(lens.size, DEPTH, samples), wall)),
        }
    }

    /// A pass on its textures, which clears them first or keeps what they hold.
    pub fn pass<'e>(&self, encoder: &'e mut CommandEncoder, clears: bool) -> RenderPass<'e> {
        fn operations<T>(clear: Option<T>) -> wgpu::Operations<T> {
            wgpu::Operations {
                load: clear.map_or(wgpu::LoadOp::Load, wgpu::LoadOp::Clear),
                store: wgpu::StoreOp::Store,
            }
        }
        encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
            color_attachments: &[Some(wgpu::RenderPassColorAttachment {
                view: self.multisampled.as_ref().unwrap_or(&self.color),
                depth_slice: None,
                resolve_target: self.multisampled.as_ref().map(|_| &self.color),
                ops: operations(clears.then_some(self.background)),
            })],
            depth_stencil_attachment: self.depth.as_ref().map(|(view, wall)| {
                wgpu::RenderPassDepthStencilAttachment {
                    view,
                    depth_ops: Some(operations(clears.then_some(*wall))),
                    stencil_ops: None,
                }
            }),
            ..Default::default()
        })
    }

    /// Clears, prepares and draws through its lens, with its depth as the scene's.
    pub fn shoot(&self, rig: &mut Rig) -> Picture {
        let mut camera = self.lens.camera();
        if let Some((depth, _)) = &self.depth {
            camera = camera.scene_depth(depth);
        }
        self.shoot_with(rig, &camera)
    }

    /// Clears, prepares and draws through any camera.
    pub fn shoot_with(&self, rig: &mut Rig, camera: &Camera<'_>) -> Picture {
        rig.gpu.submit(|encoder| {
            self.pass(encoder, true);
            rig.fx.prepare(encoder, self.view, camera);
            rig.fx.draw(&mut self.pass(encoder, false), self.view);
        });
        rig.gpu.picture(&self.color)
    }
}
