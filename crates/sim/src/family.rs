//! An instance taking and leaving its row, together with the instances of its child effects.

use std::sync::Arc;

use emberwake_compiler::{CompiledChild, CompiledEffect};
use glam::Vec3;

use crate::batch::Batch;
use crate::clock::prewarm_steps;
use crate::instance::{Child, Instance, Pace, mix};
use crate::loaded::Loaded;
use crate::{InstanceId, Simulation, Transform};

impl Simulation {
    /// Starts an instance from time 0 in a free row, with new children. The rows must have been
    /// reserved.
    pub(crate) fn occupy(&mut self, id: InstanceId) {
        self.generations = self.generations.wrapping_add(1).max(1);
        let instance = &mut self.instances[id];
        let loaded = &mut self.effects[instance.effect];
        let compiled = loaded.blueprint.compiled.clone();
        let mut batches = loaded.batches.iter_mut().enumerate();
        let found = batches.find_map(|(index, batch)| Some((index, batch.occupy(id)?)));
        (instance.batch, instance.row) =
            found.unwrap_or_else(|| unreachable!("a row was reserved"));
        instance.generation = self.generations;
        instance.choose_emitters(&compiled, &self.settings);
        instance.pace = Pace::Shared { origin: self.clock };
        instance.prewarm_steps = prewarm_steps(instance.prewarm);
        instance.plays = instance.is_playing.into();
        instance.start = instance.transform;
        (
            instance.is_quiet,
            instance.is_finished,
            instance.event_table,
        ) = (false, false, 0);
        instance.events.clear();
        if !instance.keeps_engine_pace() {
            self.self_paced.insert(id);
        }
        self.change(id);

        for (link, child) in compiled.children.iter().enumerate() {
            let parent = &self.instances[id];
            if parent.emitters >> child.emitter & 1 == 1 {
                let seed = mix(mix(parent.seed).wrapping_add(link as u32 + 1));
                let effect = self.effects[parent.effect].children[link];
                let instance = Instance {
                    parent: Some(id),
                    target: parent.target,
                    is_playing: parent.is_playing,
                    time_scale: parent.time_scale,
                    is_paused: parent.is_paused,
                    prewarm: parent.prewarm,
                    bones: parent.bones.clone(),
                    ..Instance::new(
                        effect,
                        seed,
                        child_transform(parent, &compiled, child),
                        child.effect.default_params(),
                    )
                };
                let child_id = self.instances.insert(instance);
                self.instances[id]
                    .children
                    .push(Child { link, id: child_id });
                self.occupy(child_id);
            }
        }
    }

    /// Frees an instance's row, and removes its children.
    pub(crate) fn vacate(&mut self, id: InstanceId) {
        for child in std::mem::take(&mut self.instances[id].children) {
            self.remove(child.id);
        }
        let row = self.instances[id].row;
        self.batch_of(id).vacate(row);
    }

    pub(crate) fn remove(&mut self, id: InstanceId) {
        self.vacate(id);
        self.self_paced.remove(&id);
        let parent = self
            .instances
            .remove(id)
            .and_then(|instance| instance.parent);
        if let Some(parent) = parent {
            self.instances[parent]
                .children
                .retain(|child| child.id != id);
            // It may have waited only for this child, and it is the arrival of its counts that
            // finishes it.
            self.instances[parent].is_quiet = false;
            self.batch_of(parent).tallies.is_behind = true;
        }
    }

    /// Calls `visit` for an instance and each of the children below it.
    pub(crate) fn for_family(
        &mut self,
        id: InstanceId,
        visit: &mut impl FnMut(&mut Self, InstanceId),
    ) {
        visit(self, id);
        for index in 0..self.instances[id].children.len() {
            self.for_family(self.instances[id].children[index].id, visit);
        }
    }

    /// Moves an instance and its children. Without `jump`, the frame's births are spread along the
    /// way.
    pub(crate) fn place(&mut self, id: InstanceId, transform: Transform, jump: bool) {
        let instance = &self.instances[id];
        if instance.transform != transform || (jump && instance.start != transform) {
            self.moved
                .extend((!instance.has_moved && !jump).then_some(id));
            let instance = self.change(id);
            instance.has_moved |= !jump;
            instance.transform = transform;
            if jump {
                instance.start = transform;
            }
        }
        self.place_children(id, jump);
    }

    pub(crate) fn place_children(&mut self, id: InstanceId, jump: bool) {
        for index in 0..self.instances[id].children.len() {
            self.place_child(id, index, jump);
        }
    }

    pub(crate) fn place_child(&mut self, id: InstanceId, index: usize, jump: bool) {
        let parent = &self.instances[id];
        let (child, compiled) = (
            parent.children[index],
            &self.effects[parent.effect].blueprint.compiled,
        );
        self.place(
            child.id,
            child_transform(parent, compiled, &compiled.children[child.link]),
            jump,
        );
    }

    /// Whether an instance and all below it are spent and empty.
    pub(crate) fn is_family_quiet(&self, id: InstanceId) -> bool {
        let instance = &self.instances[id];
        instance.is_quiet
            && instance
                .children
                .iter()
                .all(|child| self.is_family_quiet(child.id))
    }
}

/// A bone that the host has not set lies at the instance itself.
fn child_transform(
    parent: &Instance,
    compiled: &CompiledEffect,
    child: &CompiledChild,
) -> Transform {
    let bone = parent
        .bones
        .iter()
        .find(|(name, _)| Some(name) == child.link.bone.as_ref());
    let mut transform = bone.map_or(parent.transform, |(_, bone)| parent.transform.around(bone));
    transform.scale *= Vec3::from(compiled.emitters[child.emitter].emitter.particle_scale);
    if child.link.uniform_scale {
        transform.scale = Vec3::splat(transform.scale.x);
    }
    transform
}

/// The bones that an effect and the effects below it follow.
pub(crate) fn bone_names(compiled: &CompiledEffect) -> Vec<&str> {
    compiled
        .children
        .iter()
        .flat_map(|child| {
            child
                .link
                .bone
                .as_deref()
                .into_iter()
                .chain(bone_names(&child.effect))
        })
        .collect()
}
