//! The host's depth, and the distances that soft particles read in its place.

use emberwake_sim::{Counters, Error, Gpu};
use wgpu::{BindGroup, BindingResource, ComputePipeline, TextureView};

use crate::layouts::{Layouts, bind, joined, pipeline_layout};
use crate::pictures::Texture;
use crate::stage::Stage;

/// The side of a workgroup in `draw/eye_depth.wgsl`.
const SIDE: u32 = 16;

/// For one sample, and for several.
pub(crate) fn kernels(gpu: &Gpu, layouts: &Layouts) -> [ComputePipeline; 2] {
    const LABEL: &str = "emberwake eye depth";
    let module = gpu.shader(
        LABEL,
        &joined(&[
            "draw/view.wgsl",
            "draw/bound_view.wgsl",
            "draw/eye_depth.wgsl",
        ]),
    );
    [(0, "fx_copy_depth"), (1, "fx_copy_multisampled_depth")].map(|(index, entry)| {
        gpu.compute_pipeline(
            LABEL,
            Some(&pipeline_layout(gpu, LABEL, &[&layouts.eye_depth[index]])),
            &module,
            entry,
        )
    })
}

#[derive(Debug, Default)]
pub(crate) struct SceneDepth {
    /// The view that the host gave, and one of its depth alone.
    given: Option<(TextureView, TextureView)>,
    pub distances: Option<Texture>,
    copy: Option<BindGroup>,
}

impl SceneDepth {
    pub fn set(&mut self, depth: Option<&TextureView>) -> Result<(), Error> {
        if self.given.as_ref().map(|(given, _)| given) == depth {
            return Ok(());
        }
        (self.given, self.copy) = (None, None);
        let Some(depth) = depth else { return Ok(()) };
        let texture = depth.texture();
        if !texture
            .usage()
            .contains(wgpu::TextureUsages::TEXTURE_BINDING)
        {
            return Err(Error::Invalid(
                "the texture of `scene_depth` needs the usage `TEXTURE_BINDING`".into(),
            ));
        }
        // A shader cannot bind depth and stencil together.
        let readable = if texture.format().is_combined_depth_stencil_format() {
            texture.create_view(&wgpu::TextureViewDescriptor {
                label: Some("emberwake scene depth"),
                aspect: wgpu::TextureAspect::DepthOnly,
                ..Default::default()
            })
        } else {
            depth.clone()
        };
        self.given = Some((depth.clone(), readable));
        Ok(())
    }

    pub fn is_given(&self) -> bool {
        self.given.is_some()
    }

    /// The host's depth, if it has one sample.
    pub fn single_sampled(&self) -> Option<&TextureView> {
        self.given
            .as_ref()
            .map(|(_, readable)| readable)
            .filter(|depth| depth.texture().sample_count() == 1)
    }

    /// Makes the distances of a viewport of `size`. `uniform` is the view's.
    pub fn copy(
        &mut self,
        stage: &Stage,
        encoder: &mut wgpu::CommandEncoder,
        uniform: &wgpu::Buffer,
        size: [u32; 2],
    ) -> Result<(), Error> {
        let Some((_, depth)) = &self.given else {
            return Ok(());
        };
        let (gpu, kind) = (&stage.gpu, usize::from(depth.texture().sample_count() > 1));
        let distances = match self
            .distances
            .take()
            .filter(|texture| texture.size() == size)
        {
            Some(kept) => self.distances.insert(kept),
            None => {
                self.copy = None;
                let (format, usage) = (
                    wgpu::TextureFormat::R32Float,
                    wgpu::TextureUsages::STORAGE_BINDING,
                );
                self.distances.insert(Texture::new(
                    gpu,
                    "emberwake eye depth",
                    size,
                    1,
                    format,
                    usage,
                )?)
            }
        };
        let resources = [
            (0, uniform.as_entire_binding()),
            (1, BindingResource::TextureView(&distances.view)),
            (2 + kind as u32, BindingResource::TextureView(depth)),
        ];
        let group: &BindGroup = match &mut self.copy {
            Some(group) => group,
            none => none.insert(gpu.guarded(|| {
                bind(
                    gpu,
                    "emberwake eye depth",
                    &stage.layouts.eye_depth[kind],
                    resources,
                )
            })?),
        };
        let mut pass = gpu.compute_pass(encoder, "eye depth");
        pass.set_pipeline(&stage.depth_copies[kind]);
        pass.set_bind_group(0, group, &[]);
        pass.dispatch_workgroups(size[0].div_ceil(SIDE), size[1].div_ceil(SIDE), 1);
        gpu.count(|counters| counters.dispatches += 1);
        Ok(())
    }
}
