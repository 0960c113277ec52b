//! The outputs of a loaded effect, with the GPU objects that draw them.

use std::sync::Arc;

use emberwake_compiler::{CompiledEffect, CompiledOutput};
use emberwake_gpu::{Error, Kernel};

use crate::appearance::Appearance;
use crate::mesh::MeshBuffers;
use crate::shared::Shared;
use crate::style::{Style, Summing};
use crate::target::Target;
use crate::view_id::ViewId;

/// The pipelines that an effect must have, and what builds them.
#[derive(Debug)]
pub(crate) struct Needs {
    pub shared: Arc<Shared>,
    pub targets: Vec<(ViewId, Target)>,
    /// Whether the host may give any output a texture.
    pub may_override: bool,
}

#[derive(Debug)]
pub(crate) struct LoadedOutput {
    /// For GPU objects. It has the names of the effect and the emitter.
    label: String,
    /// Its list kernel, for each kind of target that a view has had.
    kernels: Vec<(Summing, Kernel)>,
    pub appearance: Appearance,
    pub mesh: Option<MeshBuffers>,
}

impl LoadedOutput {
    fn new(shared: &Shared, label: String, compiled: &CompiledOutput) -> Result<Self, Error> {
        let output = &compiled.output;
        let appearance = Appearance::new(&shared.pictures, compiled)?;
        let asset = output.geometry.mesh.as_ref();
        let mesh = match asset.and_then(|asset| asset.contents.as_ref()) {
            Some(mesh) => Some(MeshBuffers::new(&shared.gpu, &label, mesh)?),
            None => None,
        };
        Ok(Self {
            label,
            kernels: Vec::new(),
            appearance,
            mesh,
        })
    }

    /// Builds whatever it lacks.
    fn complete(&mut self, compiled: &CompiledOutput, needs: &Needs) -> Result<(), Error> {
        let (label, shared) = (&self.label, &*needs.shared);
        for (view, target) in &needs.targets {
            let view = (*view, target);
            let style = Style::of(compiled).on(target);
            if self.kernel(&style).is_none() {
                let kernels = &shared.list_kernels;
                let kernel = kernels.get(&shared.gpu, label, compiled, style.summing())?;
                self.kernels.push((style.summing(), kernel));
            }
            self.appearance
                .complete(shared, label, compiled, view, needs.may_override)?;
        }
        Ok(())
    }

    /// The list kernel for a view on which it has `style`.
    pub fn kernel(&self, style: &Style) -> Option<Kernel> {
        let mut kernels = self.kernels.iter();
        let found = kernels.find(|(summing, _)| *summing == style.summing());
        found.map(|(_, kernel)| kernel.clone())
    }
}

#[derive(Debug)]
pub(crate) struct LoadedEffect {
    pub compiled: Arc<CompiledEffect>,
    /// The outputs of each emitter. There are none until the renderer has had a view.
    pub emitters: Vec<Vec<LoadedOutput>>,
}

impl LoadedEffect {
    pub fn new(compiled: &Arc<CompiledEffect>) -> Self {
        Self {
            compiled: compiled.clone(),
            emitters: compiled.emitters.iter().map(|_| Vec::new()).collect(),
        }
    }

    /// Returns false if it has them all.
    pub fn load_next_output(&mut self, needs: &Needs) -> Result<bool, Error> {
        for (loaded, emitter) in self.emitters.iter_mut().zip(&self.compiled.emitters) {
            let index = loaded.len();
            if let Some(compiled) = emitter.outputs.get(index) {
                let effect = self.compiled.effect.source.name.escape_debug();
                let label = format!("{effect} {:?} output {index}", emitter.name());
                let mut output = LoadedOutput::new(&needs.shared, label, compiled)?;
                output.complete(compiled, needs)?;
                loaded.push(output);
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// Builds whatever it lacks.
    pub fn complete(&mut self, needs: &Needs) -> Result<(), Error> {
        while self.load_next_output(needs)? {}
        let emitters = self.compiled.emitters.iter();
        let outputs = emitters.flat_map(|emitter| &emitter.outputs);
        for (loaded, compiled) in self.emitters.iter_mut().flatten().zip(outputs) {
            loaded.complete(compiled, needs)?;
        }
        Ok(())
    }

    pub fn forget_view(&mut self, view: ViewId) {
        for output in self.emitters.iter_mut().flatten() {
            output.appearance.forget_view(view);
        }
    }
}
