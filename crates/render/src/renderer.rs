//! The renderer's state: its views, and the effects that it can draw.

use std::collections::{HashMap, HashSet};
use std::sync::{Arc, Weak};

use emberwake_compiler::{CompiledChild, CompiledEffect};
use emberwake_sim::{EffectId, Error, Simulation, Uploader};
use slotmap::SlotMap;

use crate::gpu_data::FxJob;
use crate::host::HostChoices;
use crate::lists::Lists;
use crate::loaded::{LoadedEffect, LoadedOutput, address};
use crate::scene_depth::SceneDepth;
use crate::stage::Stage;
use crate::style::Style;
use crate::view::View;
use crate::{FastPaths, Light, MaterialOverride, Target, ViewReport};

slotmap::new_key_type! {
    /// A view. After it is removed, calls with it return [`Error::Stale`] or do nothing.
    pub struct ViewId;
}

/// By the address of what they were compiled to.
pub(crate) type Effects = HashMap<usize, LoadedEffect>;

/// Draws a [`Simulation`] for any number of views.
#[derive(Debug)]
pub struct Renderer {
    queue: wgpu::Queue,
    /// `None` until there is a view.
    pub(crate) stage: Option<Stage>,
    pub(crate) effects: Effects,
    pub(crate) views: SlotMap<ViewId, View>,
    pub(crate) choices: HostChoices,
    pub(crate) uploader: Uploader,
    /// Where one view's jobs are put side by side to be uploaded.
    pub(crate) job_data: Vec<FxJob>,
}

impl Renderer {
    /// A renderer with no view. It writes the pixels of textures through `queue`, and submits
    /// nothing.
    pub fn new(simulation: &Simulation, queue: &wgpu::Queue) -> Self {
        Self {
            queue: queue.clone(),
            stage: None,
            effects: Effects::new(),
            views: SlotMap::default(),
            choices: HostChoices::default(),
            uploader: Uploader::new(simulation.gpu()),
            job_data: Vec::new(),
        }
    }

    /// Builds all that the views need to draw an effect and its child effects.
    pub fn load(&mut self, compiled: &Arc<CompiledEffect>) -> Result<(), Error> {
        let Some(stage) = self
            .stage
            .as_mut()
            .filter(|_| !self.effects.contains_key(&address(compiled)))
        else {
            return Ok(());
        };
        self.effects
            .insert(address(compiled), LoadedEffect::new(stage, compiled)?);
        compiled
            .children
            .iter()
            .try_for_each(|child| self.load(&child.effect))?;
        self.build_pipelines()
    }

    /// Drops all that belongs to effects which `simulation` does not have.
    pub fn forget_unloaded(&mut self, simulation: &Simulation) {
        let loaded: HashSet<usize> = simulation.compiled_effects().map(address).collect();
        self.effects
            .retain(|_, effect| loaded.contains(&address(&effect.compiled)));
        self.choices
            .overrides
            .retain(|effect, _| simulation.compiled(*effect).is_ok());
        for view in self.views.values_mut() {
            view.pipelines
                .retain(|_, (style, _)| style.strong_count() > 0);
        }
    }

    /// Gives each view the pipelines that it lacks. Views with equal targets share theirs.
    fn build_pipelines(&mut self) -> Result<(), Error> {
        let Some(stage) = &self.stage else {
            return Ok(());
        };
        let may_override = self.choices.overrides_textures();
        let ids: Vec<ViewId> = self.views.keys().collect();
        let outputs = self
            .effects
            .values()
            .flat_map(|effect| effect.emitters.iter().flatten());
        for LoadedOutput {
            label,
            style,
            overridden_style,
            casts_shadow,
            ..
        } in outputs
        {
            let styles = [style]
                .into_iter()
                .chain(may_override.then_some(overridden_style));
            for (style, &id) in styles.flat_map(|style| ids.iter().map(move |id| (style, id))) {
                let target = &self.views[id].target;
                if self.views[id].pipeline(style).is_some()
                    || (target.color.is_none() && !casts_shadow)
                {
                    continue;
                }
                let twin = self
                    .views
                    .values()
                    .filter(|view| view.target == *target)
                    .find_map(|view| view.pipeline(style));
                let pipeline = twin
                    .cloned()
                    .map_or_else(|| style.pipeline(stage, label, target), Ok)?;
                self.views[id]
                    .pipelines
                    .insert(address(style), (Arc::downgrade(style), pipeline));
            }
        }
        Ok(())
    }

    /// Adds a view, and builds its pipelines for every effect that `simulation` has.
    pub fn add_view(&mut self, simulation: &Simulation, target: Target) -> Result<ViewId, Error> {
        let view = View::new(self.stage(simulation)?, target)?;
        let id = self.views.insert(view);
        let built = simulation
            .compiled_effects()
            .try_for_each(|compiled| self.load(compiled));
        built
            .and_then(|()| self.build_pipelines())
            .map(|()| id)
            .inspect_err(|_| drop(self.views.remove(id)))
    }

    fn stage(&mut self, simulation: &Simulation) -> Result<&Stage, Error> {
        let stage = self
            .stage
            .take()
            .map_or_else(|| Stage::new(simulation, &self.queue), Ok)?;
        Ok(self.stage.insert(stage))
    }

    /// Removes a view, and frees its memory.
    pub fn remove_view(&mut self, view: ViewId) -> Result<(), Error> {
        self.views
            .remove(view)
            .map(drop)
            .ok_or(Error::Stale("view"))
    }

    /// How the view's last `prepare` went.
    pub fn view_report(&self, view: ViewId) -> Result<&ViewReport, Error> {
        self.views
            .get(view)
            .map(|view| &view.report)
            .ok_or(Error::Stale("view"))
    }

    /// Gives back the memory of the views' lists. Each draws nothing until it is prepared again.
    pub fn trim(&mut self, simulation: &Simulation) -> Result<(), Error> {
        for view in self.views.values_mut() {
            view.plan.clear();
            (view.lists, view.scene_depth, view.asked) =
                (Lists::new(simulation.gpu())?, SceneDepth::default(), 0);
        }
        Ok(())
    }

    /// Hides or shows every emitter of this name, in all effects.
    pub fn set_hidden(&mut self, emitter: &str, hidden: bool) {
        if !hidden {
            self.choices.hidden.remove(emitter);
        } else if !self.choices.hidden.contains(emitter) {
            self.choices.hidden.insert(emitter.into());
        }
    }

    /// Moves the outputs of every emitter of this name to a layer, or with `None` back to their
    /// own.
    pub fn set_layer(&mut self, emitter: &str, layer: Option<u8>) {
        match layer {
            Some(layer) => self.choices.layers.insert(emitter.into(), layer),
            None => self.choices.layers.remove(emitter),
        };
    }

    /// Sets the light of the outputs that are `lit`.
    pub fn set_light(&mut self, light: Light) -> Result<(), Error> {
        if !(light.direction.is_finite() && light.color.is_finite() && light.ambient.is_finite()) {
            return Err(Error::Invalid(format!(
                "a light must be finite, but is {light:?}"
            )));
        }
        self.choices.light = light;
        Ok(())
    }

    /// Allows or forbids the short cuts.
    pub fn set_fast_paths(&mut self, fast_paths: FastPaths) {
        self.choices.fast_paths = fast_paths;
    }

    /// Supplies or withdraws the texture that outputs name in `host_texture`.
    pub fn set_texture(
        &mut self,
        simulation: &Simulation,
        name: &str,
        texture: Option<&wgpu::TextureView>,
    ) -> Result<(), Error> {
        self.check_texture(simulation, texture)?;
        match texture {
            Some(texture) => self.choices.textures.insert(name.into(), texture.clone()),
            None => self.choices.textures.remove(name),
        };
        Ok(())
    }

    /// Overrides the materials of an effect's plain emitters.
    pub fn set_material(
        &mut self,
        simulation: &Simulation,
        effect: EffectId,
        material: MaterialOverride,
    ) -> Result<(), Error> {
        simulation.compiled(effect)?;
        self.check_texture(simulation, material.texture.as_ref())?;
        if !material.tint.is_finite() {
            return Err(Error::Invalid(format!(
                "a tint must be finite, but is {}",
                material.tint
            )));
        }
        let is_first_texture = material.texture.is_some() && !self.choices.overrides_textures();
        let before = self
            .choices
            .overrides
            .insert(effect, material)
            .unwrap_or_default();
        let built = if is_first_texture {
            self.build_pipelines()
        } else {
            Ok(())
        };
        built.inspect_err(|_| drop(self.choices.overrides.insert(effect, before)))
    }

    /// Fails unless a sampler can filter the texture.
    fn check_texture(
        &mut self,
        simulation: &Simulation,
        texture: Option<&wgpu::TextureView>,
    ) -> Result<(), Error> {
        let Some(texture) = texture else {
            return Ok(());
        };
        let stage = self.stage(simulation)?;
        Ok(stage
            .gpu
            .guarded(|| drop(stage.pictures.bind(texture, None)))?)
    }
}
