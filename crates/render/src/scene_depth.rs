//! The depth of the host's scene, in a form that kernels can bind.

use emberwake_sim::Error;
use wgpu::{TextureUsages, TextureView};

#[derive(Debug, Default)]
pub(crate) struct SceneDepth {
    given: Option<TextureView>,
    /// A view of the given texture's depth alone.
    readable: Option<TextureView>,
}

impl SceneDepth {
    pub fn set(&mut self, depth: Option<&TextureView>) -> Result<(), Error> {
        if self.given.as_ref() != depth {
            *self = Self::default();
            self.readable = depth.map(readable).transpose()?;
            self.given = depth.cloned();
        }
        Ok(())
    }

    /// The host's depth, if it gave one.
    pub fn view(&self) -> Option<&TextureView> {
        self.readable.as_ref()
    }

    /// The samples of the host's depth, or 0 if it gave none.
    pub fn samples(&self) -> u32 {
        let view = self.view();
        view.map_or(0, |depth| depth.texture().sample_count())
    }

    /// The host's depth, if it has several samples.
    pub fn multisampled(&self) -> Option<&TextureView> {
        self.view().filter(|_| self.samples() > 1)
    }

    /// The host's depth, if it has one sample.
    pub fn single_sampled(&self) -> Option<&TextureView> {
        self.view().filter(|_| self.samples() == 1)
    }
}

fn readable(depth: &TextureView) -> Result<TextureView, Error> {
    let texture = depth.texture();
    if !texture.usage().contains(TextureUsages::TEXTURE_BINDING) {
        return Err(Error::Invalid(
            "the texture of `scene_depth` needs the usage `TEXTURE_BINDING`".into(),
        ));
    }
    if !texture.format().is_combined_depth_stencil_format() {
        return Ok(depth.clone());
    }
    // A shader cannot bind depth and stencil together.
    Ok(texture.create_view(&wgpu::TextureViewDescriptor {
        label: Some("emberwake scene depth"),
        aspect: wgpu::TextureAspect::DepthOnly,
        ..Default::default()
    }))
}
