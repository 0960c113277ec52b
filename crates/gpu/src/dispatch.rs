//! Running kernels.

use emberwake_shaders::gpu::dispatch::FX_DISPATCH_WIDTH;

use crate::device::Gpu;

/// The columns and rows of a dispatch of at least `workgroups`.
pub(crate) fn fold(workgroups: u32) -> [u32; 2] {
    let rows = workgroups.div_ceil(FX_DISPATCH_WIDTH);
    [workgroups.min(FX_DISPATCH_WIDTH), rows]
}

impl Gpu {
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
