//! Turns the host's depth into distances from the camera, in frames that have a soft output.

use emberwake_gpu::{Dispatch, Error, Gpu, Kernel, Recording, Texture};
use emberwake_shaders::draw::bound_view::{self, FX_VIEW};
use emberwake_shaders::draw::eye_depth::{
    self, FX_COPY_SIDE, FX_DEPTH, FX_EYE_DEPTH, FX_MULTISAMPLED_DEPTH,
};
use emberwake_shaders::draw::view;
use wgpu::{BindingType, ShaderStages, TextureFormat, TextureUsages, TextureView};

use super::pass::{Pass, PassKind};
use crate::frame::{Frame, VIEW};
use crate::groups::{Binder, Group, Source, VIEW_GROUP, unfiltered_texture};
use crate::resources::Resources;

pub(super) const PASS: PassKind = PassKind {
    name: "eye depth",
    wgsl: Some(wgsl),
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

const SINGLE_SAMPLED: Group = Group {
    label: LABEL,
    entries: &[
        (FX_VIEW, COMPUTE, Source::Buffer(VIEW)),
        (FX_EYE_DEPTH, COMPUTE, Source::Texture(WRITTEN, distances)),
        (FX_DEPTH, COMPUTE, scene_depth(false)),
    ],
};

const MULTISAMPLED: Group = Group {
    label: LABEL,
    entries: &[
        (FX_VIEW, COMPUTE, Source::Buffer(VIEW)),
        (FX_EYE_DEPTH, COMPUTE, Source::Texture(WRITTEN, distances)),
        (FX_MULTISAMPLED_DEPTH, COMPUTE, scene_depth(true)),
    ],
};

const fn scene_depth(multisampled: bool) -> Source {
    let ty = unfiltered_texture(multisampled);
    Source::Texture(ty, |resources| resources.scene_depth.view())
}

/// What this pass writes, if it has run.
pub(crate) fn distances(resources: &Resources) -> Option<&TextureView> {
    resources.eye_depth.as_ref().map(|texture| &texture.view)
}

/// The memory that it takes for a viewport of `size`.
pub(crate) fn bytes([width, height]: [u32; 2]) -> u64 {
    FORMAT.theoretical_memory_footprint(wgpu::Extent3d {
        width,
        height,
        depth_or_array_layers: 1,
    })
}

/// The memory that it has taken.
pub(crate) fn held_bytes(resources: &Resources) -> u64 {
    let texture = resources.eye_depth.as_ref();
    texture.map_or(0, |texture| bytes(texture.size()))
}

fn wgsl() -> String {
    emberwake_shaders::join(&[view::FILE, bound_view::FILE, eye_depth::FILE])
}

/// The kernel for one kind of depth texture.
#[derive(Clone, Debug)]
struct Variant {
    kernel: Kernel,
    binder: Binder,
}

#[derive(Clone, Debug)]
struct EyeDepth {
    single_sampled: Variant,
    multisampled: Variant,
}

fn build(gpu: &Gpu) -> Result<Box<dyn Pass>, Error> {
    let variant = |group, entry_point| -> Result<Variant, Error> {
        let binder = Binder::new(gpu, group);
        let kernel = gpu.kernel(LABEL, wgsl(), &[binder.layout()], entry_point)?;
        Ok(Variant { kernel, binder })
    };
    Ok(Box::new(EyeDepth {
        single_sampled: variant(SINGLE_SAMPLED, "fx_copy_depth")?,
        multisampled: variant(MULTISAMPLED, "fx_copy_multisampled_depth")?,
    }))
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
            // A bind group would keep the host's texture alive after the host has replaced it.
            self.single_sampled.binder.unbind();
            self.multisampled.binder.unbind();
            return Ok(());
        }
        if resources.eye_depth.as_ref().map(Texture::size) != Some(frame.size) {
            // The old one leaves the budget first.
            resources.eye_depth = None;
            let usage = TextureUsages::STORAGE_BINDING;
            let texture = Texture::new(&resources.gpu, LABEL, frame.size, 1, FORMAT, usage)?;
            resources.eye_depth = Some(texture);
        }
        let (used, unused) = match resources.scene_depth.single_sampled() {
            Some(_) => (&mut self.single_sampled, &mut self.multisampled),
            None => (&mut self.multisampled, &mut self.single_sampled),
        };
        unused.binder.unbind();
        let group = used.binder.bind(resources)?;
        let workgroups = frame.size.map(|pixels| pixels.div_ceil(FX_COPY_SIDE));
        let copy = Dispatch::grid(&used.kernel, workgroups).bind(VIEW_GROUP, &group);
        recording.pass(PASS.name, [copy]);
        Ok(())
    }
}
