//! Building kernels, and running them.

use emberwake_shaders::gpu::dispatch::FX_DISPATCH_WIDTH;

use crate::device::Gpu;

/// The columns and rows of a dispatch of at least `workgroups`.
pub(crate) fn fold(workgroups: u32) -> [u32; 2] {
    let rows = workgroups.div_ceil(FX_DISPATCH_WIDTH);
    [workgroups.min(FX_DISPATCH_WIDTH), rows]
}

impl Gpu {
    /// Compiles WGSL.
    pub fn shader(&self, label: &str, wgsl: &str) -> wgpu::ShaderModule {
        self.device
            .create_shader_module(wgpu::ShaderModuleDescriptor {
                label: Some(label),
                source: wgpu::ShaderSource::Wgsl(wgsl.into()),
            })
    }

    /// The layout of a pipeline that binds `groups`, from group 0 up.
    pub fn pipeline_layout(
        &self,
        label: &str,
        groups: &[&wgpu::BindGroupLayout],
    ) -> wgpu::PipelineLayout {
        let groups: Vec<_> = groups.iter().copied().map(Some).collect();
        self.device
            .create_pipeline_layout(&wgpu::PipelineLayoutDescriptor {
                label: Some(label),
                bind_group_layouts: &groups,
                immediate_size: 0,
            })
    }

    /// Builds a kernel. Its workgroup memory is not zeroed, which makes phones compile it several
    /// times faster.
    pub fn compute_pipeline(
        &self,
        label: &str,
        layout: Option<&wgpu::PipelineLayout>,
        module: &wgpu::ShaderModule,
        entry: &str,
    ) -> wgpu::ComputePipeline {
        self.count(|counters| counters.pipelines += 1);
        self.device
            .create_compute_pipeline(&wgpu::ComputePipelineDescriptor {
                label: Some(&format!("{label}: {entry}")),
                layout,
                module,
                entry_point: Some(entry),
                compilation_options: wgpu::PipelineCompilationOptions {
                    zero_initialize_workgroup_memory: false,
                    ..Default::default()
                },
                cache: None,
            })
    }

    /// Builds some kernels of one module, which bind one group.
    pub fn kernels<const N: usize>(
        &self,
        label: &str,
        wgsl: &str,
        group: &wgpu::BindGroupLayout,
        entry_points: [&str; N],
    ) -> [wgpu::ComputePipeline; N] {
        let module = self.shader(label, wgsl);
        let layout = self.pipeline_layout(label, &[group]);
        entry_points.map(|entry| self.compute_pipeline(label, Some(&layout), &module, entry))
    }

    /// Begins a compute pass, timed if the host has asked for that.
    pub fn compute_pass<'e>(
        &self,
        encoder: &'e mut wgpu::CommandEncoder,
        label: &'static str,
    ) -> wgpu::ComputePass<'e> {
        encoder.begin_compute_pass(&wgpu::ComputePassDescriptor {
            label: Some(label),
            timestamp_writes: self.timer().compute_pass(label),
        })
    }

    /// Dispatches at least `workgroups`, folded as `fx_workgroup_index` unfolds them.
    pub fn dispatch(&self, pass: &mut wgpu::ComputePass<'_>, workgroups: u32) {
        let [columns, rows] = fold(workgroups);
        pass.dispatch_workgroups(columns, rows, 1);
        self.count(|counters| counters.dispatches += 1);
    }
}
