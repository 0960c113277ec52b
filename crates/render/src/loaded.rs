//! The outputs of a loaded effect, with the GPU objects that draw them.

use std::sync::Arc;

use emberwake_compiler::{CompiledEffect, CompiledOutput};
use emberwake_gpu::Error;
use wgpu::ComputePipeline;

use crate::appearance::Appearance;
use crate::mesh::MeshBuffers;
use crate::shared::Shared;
use crate::style::Style;
use crate::target::Target;
use crate::view_id::ViewId;

/// The render pipelines that an effect must have.
pub(crate) struct Needs<'a> {
    pub targets: Vec<(ViewId, &'a Target)>,
    /// Whether the host may give any output a texture.
    pub may_override: bool,
}

#[derive(Debug)]
pub(crate) struct LoadedOutput {
    /// For GPU objects. It has the names of the effect and the emitter.
    label: String,
    /// Its list kernel, by whether the splats are screened. Each is built once a view needs it.
    kernels: [Option<Arc<ComputePipeline>>; 2],
    pub appearance: Appearance,
    pub mesh: Option<Arc<MeshBuffers>>,
}

impl LoadedOutput {
    fn new(shared: &mut Shared, label: String, compiled: &CompiledOutput) -> Result<Self, Error> {
        let output = &compiled.output;
        let appearance = Appearance::new(&mut shared.pictures, compiled)?;
        let asset = output.geometry.mesh.as_ref();
        let mesh = match asset.and_then(|asset| asset.contents.as_ref()) {
            Some(mesh) => Some(Arc::new(MeshBuffers::new(&shared.gpu, &label, mesh)?)),
            None => None,
        };
        Ok(Self {
            label,
            kernels: [None, None],
            appearance,
            mesh,
        })
    }

    /// Builds whatever it lacks.
    fn complete(
        &mut self,
        shared: &mut Shared,
        compiled: &CompiledOutput,
        needs: &Needs<'_>,
    ) -> Result<(), Error> {
        let label = &self.label;
        for &view @ (_, target) in &needs.targets {
            let screens = Style::of(compiled).on(target).screens();
            let kernel = &mut self.kernels[usize::from(screens)];
            if kernel.is_none() {
                *kernel = Some(
                    shared
                        .list_kernels
                        .get(&shared.gpu, label, compiled, screens)?,
                );
            }
            self.appearance
                .complete(shared, label, compiled, view, needs.may_override)?;
        }
        Ok(())
    }

    /// The list kernel for a view on which it has `style`.
    pub fn kernel(&self, style: &Style) -> Option<Arc<ComputePipeline>> {
        self.kernels[usize::from(style.screens())].clone()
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
            loaded.complete(shared, compiled, needs)?;
        }
        Ok(())
    }

    pub fn forget_view(&mut self, view: ViewId) {
        for output in self.emitters.iter_mut().flatten() {
            output.appearance.forget_view(view);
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
