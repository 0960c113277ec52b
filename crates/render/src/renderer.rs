//! The renderer's state: its views, and the effects that it can draw.

use std::sync::Arc;

use emberwake_compiler::CompiledEffect;
use emberwake_gpu::{Recording, Uploader};
use emberwake_sim::{EffectId, Error, Simulation};
use slotmap::{SecondaryMap, SlotMap};
use wgpu::CompareFunction::{Greater, Less};

use crate::builder::{BuiltEffect, OutputBuilder};
use crate::camera::Camera;
use crate::gather::Gatherer;
use crate::host::HostChoices;
use crate::loaded::{LoadedEffect, Needs};
use crate::page::Outbox;
use crate::room::Rooms;
use crate::selection::Selection;
use crate::shared::Shared;
use crate::target::Target;
use crate::view::View;
use crate::view_id::ViewId;
use crate::view_report::ViewReport;
use crate::warm_up::Habits;

/// Draws a [`Simulation`] for any number of views.
#[derive(Debug)]
pub struct Renderer {
    queue: wgpu::Queue,
    /// `None` until it is first needed.
    shared: Option<Arc<Shared>>,
    builder: OutputBuilder,
    effects: SecondaryMap<EffectId, LoadedEffect>,
    views: SlotMap<ViewId, View>,
    rooms: Rooms,
    pub(crate) choices: HostChoices,
    outbox: Outbox,
}

impl Renderer {
    /// A renderer with no view. It writes the pixels of textures through `queue`, and submits
    /// nothing.
    pub fn new(simulation: &Simulation, queue: &wgpu::Queue) -> Self {
        Self {
            queue: queue.clone(),
            shared: None,
            builder: OutputBuilder::default(),
            effects: SecondaryMap::new(),
            views: SlotMap::default(),
            rooms: Rooms::default(),
            choices: HostChoices::new(&simulation.gpu().device.adapter_info()),
            outbox: Outbox {
                uploader: Uploader::new(simulation.gpu()),
                recording: Recording::default(),
                bytes: Vec::new(),
            },
        }
    }

    /// What builds the effects that it can adopt.
    pub fn builder(&self) -> &OutputBuilder {
        &self.builder
    }

    /// Builds whatever an effect lacks for the present views.
    pub fn complete(&self, built: &mut BuiltEffect) -> Result<(), Error> {
        match self.builder.needs() {
            Some(needs) => Ok(built.complete(&needs)?),
            None => Ok(()),
        }
    }

    /// Draws the effect `id` with `built` from now on, and drops what an earlier version had. No
    /// view may have been added, and no material set, since it was completed.
    pub fn adopt(&mut self, simulation: &Simulation, id: EffectId, built: BuiltEffect) {
        let mut waiting = vec![(id, built)];
        while let Some((id, BuiltEffect { effect, children })) = waiting.pop() {
            self.effects.insert(id, effect);
            let child_ids = simulation.child_effects(id).unwrap_or_default();
            waiting.extend(child_ids.iter().copied().zip(children));
        }
        self.forget_unloaded(simulation);
    }

    /// Drops all that belongs to effects which `simulation` does not have.
    pub fn forget_unloaded(&mut self, simulation: &Simulation) {
        let is_loaded = |id| simulation.compiled(id).is_ok();
        self.effects.retain(|id, _| is_loaded(id));
        self.choices.overrides.retain(|&id, _| is_loaded(id));
        self.rooms.forget_unloaded(simulation, &mut self.views);
        self.publish_needs();
    }

    /// Runs `create`, which makes `count` more instances of an effect or reserves them, if the
    /// memory budget also lets every view draw them.
    pub fn with_room<T>(
        &mut self,
        simulation: &mut Simulation,
        effect: EffectId,
        count: u32,
        create: impl FnOnce(&mut Simulation) -> Result<T, Error>,
    ) -> Result<T, Error> {
        self.rooms
            .with_instances(simulation, &mut self.views, effect, count, create)
    }

    /// Runs `reload`, which replaces an effect with `version`, if the memory budget also lets every
    /// view draw its instances then.
    pub fn with_room_for_version<T>(
        &mut self,
        simulation: &mut Simulation,
        effect: EffectId,
        version: &CompiledEffect,
        reload: impl FnOnce(&mut Simulation) -> Result<T, Error>,
    ) -> Result<T, Error> {
        let act = || reload(simulation);
        self.rooms
            .with_version(&mut self.views, effect, version, act)
    }

    /// Adds a view, and builds its pipelines for every effect that has been adopted. It fails if
    /// the memory budget does not let it draw the instances that there are.
    pub fn add_view(&mut self, simulation: &Simulation, target: Target) -> Result<ViewId, Error> {
        let mut view = View::new(self.shared(simulation)?, target)?;
        self.rooms.claim_for(&mut view)?;
        let id = self.views.insert(view);
        if let Err(error) = self.complete_effects() {
            self.remove_view(id)?;
            return Err(error);
        }
        Ok(id)
    }

    /// Removes a view, and frees its memory.
    pub fn remove_view(&mut self, id: ViewId) -> Result<(), Error> {
        self.views.remove(id).ok_or(Error::Stale("view"))?;
        for effect in self.effects.values_mut() {
            effect.forget_view(id);
        }
        self.publish_needs();
        Ok(())
    }

    /// Records the kernels that make the view's list, for the particles as they are now. If
    /// anything is missing from its picture, its report says why.
    pub fn prepare(
        &mut self,
        simulation: &mut Simulation,
        encoder: &mut wgpu::CommandEncoder,
        id: ViewId,
        camera: &Camera<'_>,
    ) {
        if self.outbox.uploader.take_lost_uploads() {
            for view in self.views.values_mut() {
                view.forget_uploads();
            }
        }
        let (Some(shared), Some(view)) = (&self.shared, self.views.get_mut(id)) else {
            log::error!("`prepare` was given a view that no longer exists");
            return;
        };
        self.builder.set_habits(id, Habits::of(camera));
        simulation.flush(encoder);
        if let Some(lookout) = camera.lookout(&view.target) {
            view.waking_error = simulation.look(encoder, id.number(), lookout).err();
        }
        let gatherer = Gatherer {
            shared,
            atlas: shared.pictures.atlas(),
            choices: &self.choices,
            view: id,
            has_color: view.target.color.is_some(),
            first_covers: matches!(view.target.depth, Some((_, Less | Greater))),
        };
        let schedule = view.begin();
        if !camera.size.contains(&0) {
            gatherer.gather(simulation, &mut self.effects, schedule);
        }
        view.prepare(shared, &self.choices, camera, &mut self.outbox, encoder);
    }

    /// Draws a selection of what the view's last `prepare` listed. It sets the pass's pipeline,
    /// bind groups 0 to 2, index buffer and vertex buffer 0, and does not put them back.
    pub fn draw(&self, pass: &mut wgpu::RenderPass<'_>, id: ViewId, selection: Selection) {
        if let Some(view) = self.views.get(id) {
            view.draw(pass, selection);
        }
    }

    /// Uses every pipeline that the view could draw its jobs with, whether or not they have shapes.
    pub fn draw_to_warm_up(&self, pass: &mut wgpu::RenderPass<'_>, id: ViewId) {
        if let Some(view) = self.views.get(id) {
            view.draw_to_warm_up(pass);
        }
    }

    /// How the view's last `prepare` went.
    pub fn view_report(&self, id: ViewId) -> Result<&ViewReport, Error> {
        let view = self.views.get(id).ok_or(Error::Stale("view"))?;
        Ok(view.report())
    }

    /// Gives back the memory of the views' lists. Each draws nothing until it is prepared again.
    pub fn trim(&mut self, simulation: &Simulation) {
        if let Some(shared) = &self.shared {
            for view in self.views.values_mut() {
                view.trim(shared);
            }
        }
        self.rooms.trim(simulation, &mut self.views);
    }

    /// What all views share. It is built if it has not been.
    pub(crate) fn shared(&mut self, simulation: &Simulation) -> Result<&Shared, Error> {
        let shared = match self.shared.take() {
            Some(shared) => shared,
            None => Arc::new(Shared::new(simulation, &self.queue)?),
        };
        Ok(self.shared.insert(shared))
    }

    /// Builds what the effects lack for the views and the overrides as they are now.
    pub(crate) fn complete_effects(&mut self) -> Result<(), Error> {
        self.publish_needs();
        if let Some(needs) = self.builder.needs() {
            for effect in self.effects.values_mut() {
                effect.complete(&needs)?;
            }
        }
        Ok(())
    }

    /// Tells the builders of the views and the overrides as they are now.
    pub(crate) fn publish_needs(&self) {
        if let Some(shared) = &self.shared {
            let views = self.views.iter();
            self.builder.set_needs(Needs {
                shared: shared.clone(),
                targets: views.map(|(id, view)| (id, view.target.clone())).collect(),
                may_override: self.choices.overrides_textures(),
            });
        }
    }
}
