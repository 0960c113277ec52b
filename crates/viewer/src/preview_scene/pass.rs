//! A pass that covers its whole target with one fragment function.

use emberwake::wgpu;
use emberwake_gpu::Gpu;

/// The stage's WGSL.
pub(super) fn module(gpu: &Gpu) -> wgpu::ShaderModule {
    let files = [
        include_str!("screen.wgsl"),
        include_str!("ground.wgsl"),
        include_str!("bloom.wgsl"),
        include_str!("tone_map.wgsl"),
    ];
    gpu.device
        .create_shader_module(wgpu::ShaderModuleDescriptor {
            label: Some("stage"),
            source: wgpu::ShaderSource::Wgsl(files.concat().into()),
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

fn depth_attachment(
    view: &wgpu::TextureView,
    load: wgpu::LoadOp<f32>,
) -> Option<wgpu::RenderPassDepthStencilAttachment<'_>> {
    let store = wgpu::StoreOp::Store;
    Some(wgpu::RenderPassDepthStencilAttachment {
        view,
        depth_ops: Some(wgpu::Operations { load, store }),
        stencil_ops: None,
    })
}

/// Fills a depth texture with `value`.
pub(super) fn clear_depth(
    encoder: &mut wgpu::CommandEncoder,
    depth: &wgpu::TextureView,
    value: f32,
) {
    encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
        label: Some("clear depth"),
        depth_stencil_attachment: depth_attachment(depth, wgpu::LoadOp::Clear(value)),
        ..Default::default()
    });
}

/// Begins a pass, which is timed if `gpu`'s timer runs. It keeps what `depth` holds.
pub(super) fn begin<'e>(
    gpu: &Gpu,
    encoder: &'e mut wgpu::CommandEncoder,
    label: &'static str,
    color: Option<wgpu::RenderPassColorAttachment<'_>>,
    depth: Option<&wgpu::TextureView>,
) -> wgpu::RenderPass<'e> {
    encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
        label: Some(label),
        color_attachments: &[color],
        depth_stencil_attachment: depth.and_then(|view| depth_attachment(view, wgpu::LoadOp::Load)),
        timestamp_writes: gpu.timer().render_pass(label),
        ..Default::default()
    })
}

pub(super) struct ScreenPass {
    gpu: Gpu,
    entry_point: &'static str,
    pipeline: wgpu::RenderPipeline,
}

impl ScreenPass {
    pub fn new(
        gpu: &Gpu,
        module: &wgpu::ShaderModule,
        entry_point: &'static str,
        target: wgpu::ColorTargetState,
    ) -> Self {
        let pipeline = gpu
            .device
            .create_render_pipeline(&wgpu::RenderPipelineDescriptor {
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
            gpu: gpu.clone(),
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
        let entries: Vec<_> = resources
            .iter()
            .cloned()
            .map(|(binding, resource)| wgpu::BindGroupEntry { binding, resource })
            .collect();
        let layout = self.pipeline.get_bind_group_layout(0);
        let bindings = self
            .gpu
            .device
            .create_bind_group(&wgpu::BindGroupDescriptor {
                label,
                layout: &layout,
                entries: &entries,
            });
        let color = attachment(target, wgpu::LoadOp::Load);
        let mut pass = begin(&self.gpu, encoder, self.entry_point, color, None);
        pass.set_pipeline(&self.pipeline);
        pass.set_bind_group(0, &bindings, &[]);
        pass.draw(0..3, 0..1);
    }
}
