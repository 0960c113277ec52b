//! The host's own scene: boxes, drawn by its own pipeline, seen through its own camera.

use emberwake::glam::camera::rh::proj::directx::perspective_infinite_reverse;
use emberwake::glam::camera::rh::view::look_at_mat4;
use emberwake::glam::{Mat4, Vec3};
use emberwake::wgpu;

use crate::common::DEPTH;

const MOST_BOXES: usize = 8;

/// A view matrix and a projection with reversed depth.
pub fn matrices(eye: Vec3, centre: Vec3, [width, height]: [u32; 2]) -> (Mat4, Mat4) {
    (
        look_at_mat4(eye, centre, Vec3::Y),
        perspective_infinite_reverse(0.8, width as f32 / height as f32, 0.1),
    )
}

/// A pipeline with the entry points `vertex` and `fragment`, whose bind groups have `layouts`.
pub fn pipeline(
    device: &wgpu::Device,
    format: wgpu::TextureFormat,
    wgsl: &str,
    layouts: &[Option<&wgpu::BindGroupLayout>],
) -> wgpu::RenderPipeline {
    let label = Some("scene");
    let module = device.create_shader_module(wgpu::ShaderModuleDescriptor {
        label,
        source: wgpu::ShaderSource::Wgsl(wgsl.into()),
    });
    let layout = device.create_pipeline_layout(&wgpu::PipelineLayoutDescriptor {
        label,
        bind_group_layouts: layouts,
        immediate_size: 0,
    });
    device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
        label,
        layout: Some(&layout),
        vertex: wgpu::VertexState {
            module: &module,
            entry_point: Some("vertex"),
            compilation_options: Default::default(),
            buffers: &[],
        },
        primitive: wgpu::PrimitiveState {
            topology: wgpu::PrimitiveTopology::TriangleStrip,
            ..Default::default()
        },
        depth_stencil: Some(wgpu::DepthStencilState {
            format: DEPTH,
            depth_write_enabled: Some(true),
            depth_compare: Some(wgpu::CompareFunction::GreaterEqual),
            stencil: Default::default(),
            bias: Default::default(),
        }),
        multisample: Default::default(),
        fragment: Some(wgpu::FragmentState {
            module: &module,
            entry_point: Some("fragment"),
            compilation_options: Default::default(),
            targets: &[Some(format.into())],
        }),
        multiview_mask: None,
        cache: None,
    })
}

/// One camera's picture of the boxes.
pub struct Scene {
    /// Its first member is the matrix from the world to clip space.
    uniform: wgpu::Buffer,
    bind_group: wgpu::BindGroup,
    pub pipeline: wgpu::RenderPipeline,
}

impl Scene {
    pub fn new(device: &wgpu::Device, format: wgpu::TextureFormat) -> Self {
        let label = Some("scene");
        let uniform = device.create_buffer(&wgpu::BufferDescriptor {
            label,
            size: 64 + 32 * MOST_BOXES as u64,
            usage: wgpu::BufferUsages::UNIFORM | wgpu::BufferUsages::COPY_DST,
            mapped_at_creation: false,
        });
        let ty = wgpu::BindingType::Buffer {
            ty: wgpu::BufferBindingType::Uniform,
            has_dynamic_offset: false,
            min_binding_size: None,
        };
        let entries = &[wgpu::BindGroupLayoutEntry {
            binding: 0,
            visibility: wgpu::ShaderStages::VERTEX,
            ty,
            count: None,
        }];
        let layout =
            device.create_bind_group_layout(&wgpu::BindGroupLayoutDescriptor { label, entries });
        let entries = &[wgpu::BindGroupEntry {
            binding: 0,
            resource: uniform.as_entire_binding(),
        }];
        Self {
            bind_group: device.create_bind_group(&wgpu::BindGroupDescriptor {
                label,
                layout: &layout,
                entries,
            }),
            pipeline: pipeline(device, format, include_str!("scene.wgsl"), &[Some(&layout)]),
            uniform,
        }
    }

    /// Draws the ground and `boxes`, each a centre and a size. It leaves its uniform in bind group
    /// 0.
    pub fn draw(
        &self,
        queue: &wgpu::Queue,
        pass: &mut wgpu::RenderPass<'_>,
        clip_from_world: Mat4,
        boxes: &[[Vec3; 2]],
    ) {
        let ground = [Vec3::NEG_Y / 2.0, Vec3::new(24.0, 1.0, 24.0)];
        let vectors = ground
            .iter()
            .chain(boxes.as_flattened())
            .flat_map(|vector| vector.extend(0.0).to_array());
        let numbers: Vec<f32> = clip_from_world
            .to_cols_array()
            .into_iter()
            .chain(vectors)
            .collect();
        queue.write_buffer(&self.uniform, 0, bytemuck::cast_slice(&numbers));
        pass.set_pipeline(&self.pipeline);
        pass.set_bind_group(0, &self.bind_group, &[]);
        pass.draw(0..14, 0..1 + boxes.len() as u32);
    }
}
