//! A kernel that reads the scene's depth. It is built twice, because a shader must know whether a
//! texture has several samples.

use emberwake_gpu::{Dispatch, Error, Gpu, Kernel};
use emberwake_shaders::draw::depth::{multisampled, single};
use emberwake_shaders::{Binding, File};
use wgpu::ShaderStages;

use crate::groups::{Binder, Group, Source, VIEW_GROUP, unfiltered_texture};
use crate::resources::Resources;

/// The entry of a [`Group`] that holds the depth, if it is of this kind.
pub(super) const fn depth_entry(is_multisampled: bool) -> (Binding, ShaderStages, Source) {
    let ty = unfiltered_texture(is_multisampled);
    if is_multisampled {
        let source = Source::Texture(ty, |resources| resources.scene_depth.multisampled());
        (multisampled::FX_DEPTH, ShaderStages::COMPUTE, source)
    } else {
        let source = Source::Texture(ty, |resources| resources.scene_depth.single_sampled());
        (single::FX_DEPTH, ShaderStages::COMPUTE, source)
    }
}

/// The file that has `fx_depth_sample`.
pub(super) fn depth_file(is_multisampled: bool) -> File {
    if is_multisampled {
        multisampled::FILE
    } else {
        single::FILE
    }
}

/// The module of `files` for one sample, and that for several.
pub(super) fn modules(files: &[File]) -> [String; 2] {
    let with = |depth| emberwake_shaders::join(&[files, &[depth]].concat());
    [false, true].map(depth_file).map(with)
}

/// For one sample, and for several.
#[derive(Clone, Debug)]
pub(super) struct DepthKernel([(Kernel, Binder); 2]);

impl DepthKernel {
    /// `groups` have `depth_entry(false)` and `depth_entry(true)`.
    pub fn new(
        gpu: &Gpu,
        files: &[File],
        entry_point: &'static str,
        groups: [Group; 2],
    ) -> Result<Self, Error> {
        let build = |group: Group, wgsl| -> Result<_, Error> {
            let binder = Binder::new(gpu, group);
            let kernel = gpu.kernel(group.label, wgsl, &[binder.layout()], entry_point)?;
            Ok((kernel, binder))
        };
        let [single, multisampled] = modules(files);
        Ok(Self([
            build(groups[0], single)?,
            build(groups[1], multisampled)?,
        ]))
    }

    pub fn dispatch(
        &mut self,
        resources: &mut Resources,
        workgroups: [u32; 2],
    ) -> Result<Dispatch, Error> {
        let used = usize::from(resources.scene_depth.samples() > 1);
        self.0[1 - used].1.unbind();
        let (kernel, binder) = &mut self.0[used];
        Ok(Dispatch::grid(kernel, workgroups).bind(VIEW_GROUP, &binder.bind(resources)?))
    }

    /// A bind group would keep the host's texture alive after the host has replaced it.
    pub fn unbind(&mut self) {
        for (_, binder) in &mut self.0 {
            binder.unbind();
        }
    }
}
