//! The instances, by handle, and the lists of those that a frame has to visit.

use std::collections::BTreeSet;

use slotmap::SlotMap;

use crate::error::Error;
use crate::handles::{EffectId, InstanceId};
use crate::instances::instance::Instance;
use crate::transform::Transform;

/// Every instance. A frame visits only those in one of the lists, so an instance that has not
/// changed costs the host nothing.
#[derive(Debug, Default)]
pub struct Instances {
    pub(crate) all: SlotMap<InstanceId, Instance>,
    /// Those whose records must be uploaded.
    changed: Vec<InstanceId>,
    /// Those that have moved since the frame began.
    moved: Vec<InstanceId>,
    /// Those whose records hold motion or events that the next step must not see again.
    pub(crate) unsettled: Vec<InstanceId>,
    /// Those with host events waiting.
    pub(crate) with_events: Vec<InstanceId>,
    /// Those that have, or are about to have, a clock of their own.
    pub(crate) self_paced: BTreeSet<InstanceId>,
}

impl std::ops::Index<InstanceId> for Instances {
    type Output = Instance;

    fn index(&self, id: InstanceId) -> &Instance {
        &self.all[id]
    }
}

impl std::ops::IndexMut<InstanceId> for Instances {
    fn index_mut(&mut self, id: InstanceId) -> &mut Instance {
        &mut self.all[id]
    }
}

impl Instances {
    pub(crate) fn get(&self, id: InstanceId) -> Result<&Instance, Error> {
        self.all.get(id).ok_or(Error::Stale("instance"))
    }

    /// Whether the handle is still good.
    pub fn exists(&self, id: InstanceId) -> bool {
        self.all.contains_key(id)
    }

    /// The effect that it is an instance of.
    pub fn effect_of(&self, id: InstanceId) -> Result<EffectId, Error> {
        Ok(self.get(id)?.effect)
    }

    /// Its transform, as last set.
    pub fn transform(&self, id: InstanceId) -> Result<Transform, Error> {
        Ok(self.get(id)?.transform)
    }

    /// Where its beams end, as last set.
    pub fn target(&self, id: InstanceId) -> Result<glam::Vec3, Error> {
        Ok(self.get(id)?.target)
    }

    /// The instances of its child effects.
    pub fn children(&self, id: InstanceId) -> Result<impl Iterator<Item = InstanceId>, Error> {
        Ok(self.get(id)?.children.iter().map(|child| child.id))
    }

    /// Whether it has been found finished since it was last played.
    pub fn is_finished(&self, id: InstanceId) -> Result<bool, Error> {
        Ok(self.get(id)?.is_finished)
    }

    /// The instance, which must exist, noted as having a record to upload.
    pub(crate) fn change(&mut self, id: InstanceId) -> &mut Instance {
        if !std::mem::replace(&mut self.all[id].is_changed, true) {
            // A host that never steps must not make the list grow without end.
            if self.changed.len() > 2 * self.all.len() + 64 {
                self.changed.retain(|&id| self.all.contains_key(id));
            }
            self.changed.push(id);
        }
        &mut self.all[id]
    }

    /// Calls `change` for every instance.
    pub(crate) fn change_all(&mut self, mut change: impl FnMut(&mut Instance)) {
        for id in self.all.keys().collect::<Vec<_>>() {
            change(self.change(id));
        }
    }

    /// Hands each instance whose record has changed to `upload`, once.
    pub(crate) fn take_changes(&mut self, mut upload: impl FnMut(&Instance)) {
        for id in self.changed.drain(..) {
            if let Some(instance) = self.all.get_mut(id) {
                instance.is_changed = false;
                upload(instance);
            }
        }
    }

    /// Calls `visit` for an instance, which must exist, and each of the children below it.
    pub(crate) fn for_family(
        &mut self,
        id: InstanceId,
        visit: &mut impl FnMut(&mut Self, InstanceId),
    ) {
        visit(self, id);
        for index in 0..self[id].children.len() {
            self.for_family(self[id].children[index].id, visit);
        }
    }

    /// The instance that the host made, of whose family `id` is.
    pub(crate) fn root_of(&self, id: InstanceId) -> InstanceId {
        self[id].parent.map_or(id, |parent| self.root_of(parent))
    }

    /// Whether an instance and all below it are spent and empty.
    pub(crate) fn is_family_quiet(&self, id: InstanceId) -> bool {
        let mut children = self[id].children.iter();
        self[id].is_quiet && children.all(|child| self.is_family_quiet(child.id))
    }

    /// Moves one instance. Without `jump`, the frame's births are spread along the way.
    pub(crate) fn place(&mut self, id: InstanceId, transform: Transform, jump: bool) {
        if self[id].transform == transform && (!jump || self[id].start == transform) {
            return;
        }
        let instance = self.change(id);
        instance.transform = transform;
        if jump {
            instance.start = transform;
        } else if !std::mem::replace(&mut instance.has_moved, true) {
            self.moved.push(id);
        }
    }

    /// Makes the next frame's motion start where this frame's ended.
    pub(crate) fn end_motion(&mut self) {
        for id in self.moved.drain(..) {
            if let Some(instance) = self.all.get_mut(id) {
                instance.start = instance.transform;
                instance.has_moved = false;
                self.unsettled.push(id);
            }
        }
    }

    /// Takes what only the last step was to see out of the records.
    pub(crate) fn settle(&mut self) {
        for id in std::mem::take(&mut self.unsettled) {
            if self.exists(id) {
                self.change(id).event_table = 0;
            }
        }
    }
}
