//! The outputs of a loaded effect, with the GPU objects that draw them.

use std::sync::Arc;

use emberwake_compiler::{CompiledEffect, CompiledOutput};
use emberwake_gpu::Error;
use slotmap::SecondaryMap;
use wgpu::{BindGroup, ComputePipeline, RenderPipeline, TextureView};

use crate::mesh::MeshBuffers;
use crate::pictures::{Picture, Pictures};
use crate::shared::Shared;
use crate::style::{Shading, Style};
use crate::target::Target;
use crate::view_id::ViewId;

/// The render pipelines that an effect must have.
pub(crate) struct Needs<'a> {
    pub targets: Vec<(ViewId, &'a Target)>,
    /// Whether the host may give any output a texture.
    pub may_override: bool,
}

/// One style of an output, with its pipeline for each view that draws it.
#[derive(Debug)]
pub(crate) struct Look {
    pub style: Style,
    pub pipelines: SecondaryMap<ViewId, Arc<RenderPipeline>>,
}

impl Look {
    fn new(compiled: &CompiledOutput, least: Shading) -> Self {
        Self {
            style: Style::of(compiled, least),
            pipelines: SecondaryMap::new(),
        }
    }

    /// Gets the pipelines that it lacks. A target with no colour draws only what casts a shadow.
    fn complete(
        &mut self,
        shared: &mut Shared,
        label: &str,
        compiled: &CompiledOutput,
        needs: &Needs<'_>,
    ) -> Result<(), Error> {
        let Shared { gpu, pipelines, .. } = shared;
        let pixel = compiled.pixel.as_ref();
        for &(view, target) in &needs.targets {
            let is_drawn = target.color.is_some() || compiled.output.material.cast_shadow;
            if is_drawn && !self.pipelines.contains_key(view) {
                let pipeline = pipelines.get(gpu, label, self.style, pixel, target)?;
                self.pipelines.insert(view, pipeline);
            }
        }
        Ok(())
    }
}

#[derive(Debug)]
pub(crate) struct LoadedOutput {
    /// For GPU objects. It has the names of the effect and the emitter.
    label: String,
    pub kernel: Arc<ComputePipeline>,
    pub own_look: Look,
    /// Its look once the host has replaced its picture.
    pub overridden_look: Look,
    pub picture: Arc<Picture>,
    pub second_picture: Option<Arc<Picture>>,
    pub mesh: Option<Arc<MeshBuffers>>,
    /// The last bind group that it needed for itself, and the first texture in that.
    own_textures: Option<(TextureView, BindGroup)>,
}

impl LoadedOutput {
    fn new(shared: &mut Shared, label: String, compiled: &CompiledOutput) -> Result<Self, Error> {
        let output = &compiled.output;
        let picture = shared.pictures.first_of(&output.material)?;
        let second_picture = shared.pictures.second_of(&output.material)?;
        let kernel = shared.list_kernels.get(&shared.gpu, &label, compiled)?;
        let asset = output.geometry.mesh.as_ref();
        let mesh = match asset.and_then(|asset| asset.contents.as_ref()) {
            Some(mesh) => Some(Arc::new(MeshBuffers::new(&shared.gpu, &label, mesh)?)),
            None => None,
        };
        Ok(Self {
            label,
            kernel,
            own_look: Look::new(compiled, Shading::Flat),
            overridden_look: Look::new(compiled, Shading::Textured),
            picture,
            second_picture,
            mesh,
            own_textures: None,
        })
    }

    /// The bind group of `first` and its second picture.
    pub fn bind_textures(&mut self, pictures: &Pictures, first: &TextureView) -> BindGroup {
        if let Some((bound, group)) = &self.own_textures
            && bound == first
        {
            return group.clone();
        }
        let group = pictures.bind(first, self.second_picture.as_deref());
        self.own_textures = Some((first.clone(), group.clone()));
        group
    }
}

#[derive(Debug)]
pub(crate) struct LoadedEffect {
    pub compiled: Arc<CompiledEffect>,
    /// The outputs of each emitter. It is empty until the renderer has had a view.
    pub emitters: Vec<Vec<LoadedOutput>>,
}

impl LoadedEffect {
    pub fn new(compiled: &Arc<CompiledEffect>) -> Self {
        Self {
            compiled: compiled.clone(),
            emitters: Vec::new(),
        }
    }

    /// Builds whatever it lacks.
    pub fn complete(&mut self, shared: &mut Shared, needs: &Needs<'_>) -> Result<(), Error> {
        if self.emitters.is_empty() {
            self.emitters = load_outputs(shared, &self.compiled)?;
        }
        let emitters = self.compiled.emitters.iter();
        let outputs = emitters.flat_map(|emitter| &emitter.outputs);
        for (loaded, compiled) in self.emitters.iter_mut().flatten().zip(outputs) {
            let LoadedOutput {
                label,
                own_look,
                overridden_look,
                ..
            } = loaded;
            own_look.complete(shared, label, compiled, needs)?;
            if needs.may_override {
                overridden_look.complete(shared, label, compiled, needs)?;
            }
        }
        Ok(())
    }

    pub fn forget_view(&mut self, view: ViewId) {
        for output in self.emitters.iter_mut().flatten() {
            output.own_look.pipelines.remove(view);
            output.overridden_look.pipelines.remove(view);
        }
    }
}

fn load_outputs(
    shared: &mut Shared,
    compiled: &CompiledEffect,
) -> Result<Vec<Vec<LoadedOutput>>, Error> {
    let effect = compiled.effect.source.name.escape_debug();
    let mut emitters = Vec::new();
    for emitter in &compiled.emitters {
        let mut outputs = Vec::new();
        for (index, output) in emitter.outputs.iter().enumerate() {
            let label = format!("{effect} {:?} output {index}", emitter.name());
            outputs.push(LoadedOutput::new(shared, label, output)?);
        }
        emitters.push(outputs);
    }
    Ok(emitters)
}

/// All that the views need to draw an effect and its child effects.
/// [`Renderer::adopt`](crate::Renderer::adopt) puts it to use, and dropping it undoes it.
#[derive(Debug)]
#[must_use]
pub struct BuiltEffect {
    pub(crate) effect: LoadedEffect,
    /// In the order of [`CompiledEffect::children`].
    pub(crate) children: Vec<BuiltEffect>,
}
