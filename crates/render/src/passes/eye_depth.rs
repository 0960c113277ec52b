//! Turns the host's depth into distances from the camera, in frames that have a soft output.

use emberwake_gpu::{Error, Gpu, Recording, Texture};
use emberwake_shaders::File;
use emberwake_shaders::draw::bound_view::{self, FX_VIEW};
use emberwake_shaders::draw::eye_depth::{self, FX_COPY_SIDE, FX_EYE_DEPTH};
use emberwake_shaders::draw::view;
use wgpu::{BindingType, ShaderStages, TextureFormat, TextureUsages, TextureView};

use super::depth_kernel::{self, DepthKernel, depth_entry};
use super::pass::{Pass, PassKind};
use crate::frame::{Frame, VIEW};
use crate::groups::{Group, Source};
use crate::resources::Resources;

pub(super) const PASS: PassKind = PassKind {
    name: "eye depth",
    modules: || depth_kernel::modules(FILES).into(),
    buffers: &[],
    build,
};

const LABEL: &str = "emberwake eye depth";
const FORMAT: TextureFormat = TextureFormat::R32Float;
const COMPUTE: ShaderStages = ShaderStages::COMPUTE;

const WRITTEN: BindingType = BindingType::StorageTexture {
    access: wgpu::StorageTextureAccess::WriteOnly,
    format: FORMAT,
    view_dimension: wgpu::TextureViewDimension::D2,
};

const FILES: &[File] = &[view::FILE, bound_view::FILE, eye_depth::FILE];

const fn group<const IS_MULTISAMPLED: bool>() -> Group {
    Group {
        label: LABEL,
        entries: const {
            &[
                (FX_VIEW, COMPUTE, Source::Buffer(VIEW)),
                (FX_EYE_DEPTH, COMPUTE, Source::Texture(WRITTEN, distances)),
                depth_entry(IS_MULTISAMPLED),
            ]
        },
    }
}

/// What this pass writes, if it has run.
pub(crate) fn distances(resources: &Resources) -> Option<&TextureView> {
    resources.eye_depth.as_ref().map(|texture| &texture.view)
}

/// The memory that it takes for a viewport of `size`.
pub(crate) fn bytes(size: [u32; 2]) -> u64 {
    Texture::bytes_for(size, FORMAT)
}

/// The memory that it has taken.
pub(crate) fn held_bytes(resources: &Resources) -> u64 {
    let texture = resources.eye_depth.as_ref();
    texture.map_or(0, |texture| bytes(texture.size()))
}

#[derive(Clone, Debug)]
struct EyeDepth(DepthKernel);

fn build(gpu: &Gpu) -> Result<Box<dyn Pass>, Error> {
    let groups = [group::<false>(), group::<true>()];
    let kernel = DepthKernel::new(gpu, FILES, "fx_copy_depth", groups)?;
    Ok(Box::new(EyeDepth(kernel)))
}

impl Pass for EyeDepth {
    fn for_view(&self) -> Box<dyn Pass> {
        Box::new(self.clone())
    }

    fn record(
        &mut self,
        frame: &Frame<'_>,
        resources: &mut Resources,
        recording: &mut Recording,
    ) -> Result<(), Error> {
        if frame.uniform.has_scene_depth == 0 {
            self.0.unbind();
            return Ok(());
        }
        if resources.eye_depth.as_ref().map(Texture::size) != Some(frame.size) {
            // The old one leaves the budget first.
            resources.eye_depth = None;
            let usage = TextureUsages::STORAGE_BINDING;
            let texture = Texture::new(&resources.gpu, LABEL, frame.size, 1, FORMAT, usage)?;
            resources.eye_depth = Some(texture);
        }
        let workgroups = frame.size.map(|pixels| pixels.div_ceil(FX_COPY_SIDE));
        recording.pass(PASS.name, [self.0.dispatch(resources, workgroups)?]);
        Ok(())
    }
}
