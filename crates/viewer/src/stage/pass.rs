//! A pass that covers its whole target with one fragment function.

use emberwake::wgpu;

/// The stage's WGSL.
pub(super) fn module(device: &wgpu::Device) -> wgpu::ShaderModule {
    let files = [
        include_str!("screen.wgsl"),
        include_str!("ground.wgsl"),
        include_str!("bloom.wgsl"),
        include_str!("develop.wgsl"),
    ];
    let source = wgpu::ShaderSource::Wgsl(files.concat().into());
    device.create_shader_module(wgpu::ShaderModuleDescriptor {
        label: Some("stage"),
        source,
    })
}

/// A colour attachment that is kept.
pub(crate) fn attachment(
    view: &wgpu::TextureView,
    load: wgpu::LoadOp<wgpu::Color>,
) -> Option<wgpu::RenderPassColorAttachment<'_>> {
    let ops = wgpu::Operations {
        load,
        store: wgpu::StoreOp::Store,
    };
    Some(wgpu::RenderPassColorAttachment {
        view,
        depth_slice: None,
        resolve_target: None,
        ops,
    })
}

/// Begins a pass that has depth.
pub(super) fn begin<'e>(
    encoder: &'e mut wgpu::CommandEncoder,
    color_attachments: &[Option<wgpu::RenderPassColorAttachment<'_>>],
    depth: &wgpu::TextureView,
    load: wgpu::LoadOp<f32>,
) -> wgpu::RenderPass<'e> {
    encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
        label: Some("stage scene"),
        color_attachments,
        depth_stencil_attachment: Some(wgpu::RenderPassDepthStencilAttachment {
            view: depth,
            depth_ops: Some(wgpu::Operations {
                load,
                store: wgpu::StoreOp::Store,
            }),
            stencil_ops: None,
        }),
        ..Default::default()
    })
}

pub(super) struct ScreenPass {
    device: wgpu::Device,
    entry_point: &'static str,
    pipeline: wgpu::RenderPipeline,
}

impl ScreenPass {
    pub fn new(
        device: &wgpu::Device,
        module: &wgpu::ShaderModule,
        entry_point: &'static str,
        target: wgpu::ColorTargetState,
    ) -> Self {
        let pipeline = device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
            label: Some(entry_point),
            layout: None,
            vertex: wgpu::VertexState {
                module,
                entry_point: Some("cover"),
                compilation_options: Default::default(),
                buffers: &[],
            },
            fragment: Some(wgpu::FragmentState {
                module,
                entry_point: Some(entry_point),
                compilation_options: Default::default(),
                targets: &[Some(target)],
            }),
            primitive: Default::default(),
            depth_stencil: None,
            multisample: Default::default(),
            multiview_mask: None,
            cache: None,
        });
        Self {
            device: device.clone(),
            entry_point,
            pipeline,
        }
    }

    /// `resources` are those that its function uses, each with its binding.
    pub fn record(
        &self,
        encoder: &mut wgpu::CommandEncoder,
        target: &wgpu::TextureView,
        resources: &[(u32, wgpu::BindingResource<'_>)],
    ) {
        let label = Some(self.entry_point);
        let entries: Vec<wgpu::BindGroupEntry<'_>> = resources
            .iter()
            .cloned()
            .map(|(binding, resource)| wgpu::BindGroupEntry { binding, resource })
            .collect();
        let layout = self.pipeline.get_bind_group_layout(0);
        let bindings = self.device.create_bind_group(&wgpu::BindGroupDescriptor {
            label,
            layout: &layout,
            entries: &entries,
        });
        let mut pass = encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
            label,
            color_attachments: &[attachment(target, wgpu::LoadOp::Load)],
            ..Default::default()
        });
        pass.set_pipeline(&self.pipeline);
        pass.set_bind_group(0, &bindings, &[]);
        pass.draw(0..3, 0..1);
    }
}
