//! Building the pipelines and layouts that the store lacks.

use std::sync::Arc;

use wgpu::{BindGroupLayout, BindGroupLayoutEntry, RenderPipeline};

use crate::device::Gpu;
use crate::error::Error;
use crate::lock::lock;
use crate::pipeline_store::{Kernel, KernelRecipe, RenderRecipe};

impl Gpu {
    /// The layout of a bind group.
    pub fn bind_group_layout(
        &self,
        label: &str,
        entries: &[BindGroupLayoutEntry],
    ) -> BindGroupLayout {
        let descriptor = wgpu::BindGroupLayoutDescriptor {
            label: Some(label),
            entries,
        };
        let mut layouts = lock(&self.pipelines.layouts);
        let layout = layouts.entry(entries.into());
        layout
            .or_insert_with(|| self.device.create_bind_group_layout(&descriptor))
            .clone()
    }

    /// A kernel that binds `groups`, from group 0 up. Its workgroup memory is not zeroed, which
    /// makes phones compile it several times faster.
    pub fn kernel(
        &self,
        label: &str,
        wgsl: String,
        groups: &[&BindGroupLayout],
        entry_point: &'static str,
    ) -> Result<Kernel, Error> {
        let recipe = KernelRecipe {
            wgsl,
            groups: groups.iter().copied().cloned().collect(),
            entry_point,
        };
        self.check()?;
        self.pipelines.kernels.get(recipe, |recipe| {
            let (module, layout) = self.begin_pipeline(label, &recipe.wgsl, &recipe.groups)?;
            let descriptor = wgpu::ComputePipelineDescriptor {
                label: Some(&format!("{label}: {entry_point}")),
                layout: Some(&layout),
                module: &module,
                entry_point: Some(entry_point),
                compilation_options: wgpu::PipelineCompilationOptions {
                    zero_initialize_workgroup_memory: false,
                    ..Default::default()
                },
                cache: self.pipelines.driver_cache.as_ref(),
            };
            self.guarded(|| self.device.create_compute_pipeline(&descriptor))
        })
    }

    /// Some kernels of one module, which bind one group.
    pub fn kernels<const N: usize>(
        &self,
        label: &str,
        wgsl: &str,
        group: &BindGroupLayout,
        entry_points: [&'static str; N],
    ) -> Result<[Kernel; N], Error> {
        let kernel = |entry_point| self.kernel(label, wgsl.into(), &[group], entry_point);
        let kernels: Vec<_> = entry_points
            .into_iter()
            .map(kernel)
            .collect::<Result<_, _>>()?;
        Ok(std::array::from_fn(|index| kernels[index].clone()))
    }

    /// A render pipeline.
    pub fn render_pipeline(
        &self,
        label: &str,
        recipe: RenderRecipe,
    ) -> Result<Arc<RenderPipeline>, Error> {
        self.check()?;
        self.pipelines.render_pipelines.get(recipe, |recipe| {
            let (module, layout) = self.begin_pipeline(label, &recipe.wgsl, &recipe.groups)?;
            let descriptor = wgpu::RenderPipelineDescriptor {
                label: Some(label),
                layout: Some(&layout),
                vertex: wgpu::VertexState {
                    module: &module,
                    entry_point: Some("fx_vertex"),
                    compilation_options: Default::default(),
                    buffers: recipe.buffers,
                },
                primitive: recipe.primitive,
                depth_stencil: recipe.depth_stencil.clone(),
                multisample: wgpu::MultisampleState {
                    count: recipe.samples,
                    ..Default::default()
                },
                fragment: recipe.fragment.map(|entry_point| wgpu::FragmentState {
                    module: &module,
                    entry_point: Some(entry_point),
                    compilation_options: Default::default(),
                    targets: &recipe.colors,
                }),
                multiview_mask: None,
                cache: self.pipelines.driver_cache.as_ref(),
            };
            self.guarded(|| self.device.create_render_pipeline(&descriptor))
        })
    }

    /// Drops the pipelines that have been unused longest, if there are too many. Building one does
    /// that too.
    pub fn sweep_pipelines(&self) {
        self.pipelines.kernels.sweep();
        self.pipelines.render_pipelines.sweep();
    }

    /// Counts a pipeline, and makes its module and its layout.
    fn begin_pipeline(
        &self,
        label: &str,
        wgsl: &str,
        groups: &[BindGroupLayout],
    ) -> Result<(wgpu::ShaderModule, wgpu::PipelineLayout), Error> {
        self.count(|counters| counters.pipelines += 1);
        let module = wgpu::ShaderModuleDescriptor {
            label: Some(label),
            source: wgpu::ShaderSource::Wgsl(wgsl.into()),
        };
        let layout = wgpu::PipelineLayoutDescriptor {
            label: Some(label),
            bind_group_layouts: &groups.iter().map(Some).collect::<Vec<_>>(),
            immediate_size: 0,
        };
        self.guarded(|| {
            let module = self.device.create_shader_module(module);
            (module, self.device.create_pipeline_layout(&layout))
        })
    }
}
