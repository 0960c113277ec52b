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
    /// Those that have been played and have taken no frame since.
    pub(crate) fresh: Vec<InstanceId>,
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
        Ok(self.get(id)?.course.to)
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
            prune(&mut self.changed, &self.all);
            self.changed.push(id);
        }
        &mut self.all[id]
    }

    /// Notes that an instance has been played.
    pub(crate) fn refresh(&mut self, id: InstanceId) {
        if !std::mem::replace(&mut self.all[id].is_fresh, true) {
            prune(&mut self.fresh, &self.all);
            self.fresh.push(id);
        }
    }

    /// Gives an instance a clock of its own, if it needs one now.
    pub(crate) fn review_pace(&mut self, id: InstanceId) {
        if !self[id].keeps_engine_pace() {
            self.self_paced.insert(id);
        }
    }

    /// Calls `change` for every instance.
    pub(crate) fn change_all(&mut self, mut change: impl FnMut(&mut Instance)) {
        for id in self.all.keys().collect::<Vec<_>>() {
            change(self.change(id));
        }
    }

    pub(crate) fn has_changes(&self) -> bool {
        !self.changed.is_empty()
    }

    /// Hands each instance whose record has changed to `upload`, once.
    pub(crate) fn take_changes(&mut self, mut upload: impl FnMut(InstanceId, &Instance)) {
        for id in self.changed.drain(..) {
            if let Some(instance) = self.all.get_mut(id) {
                instance.is_changed = false;
                upload(id, instance);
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

    /// An instance, which must exist, and the children below it.
    pub(crate) fn family(&mut self, id: InstanceId) -> Vec<InstanceId> {
        let mut family = Vec::new();
        self.for_family(id, &mut |_, member| family.push(member));
        family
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
        let course = self[id].course;
        if course.to == transform && !(jump && course.moves()) {
            return;
        }
        let instance = self.change(id);
        if jump {
            // A teleport to where it is headed says that the move was a jump.
            if course.to != transform {
                instance.finish_move();
            }
            instance.course.from = transform;
            instance.course.to = transform;
            instance.course.jumps = course.jumps.wrapping_add(1);
            self.review_pace(id);
        } else {
            instance.course.to = transform;
            self.note_move(id);
        }
    }

    /// Notes that an instance has a move to make, which is over when the coming frame is.
    pub(crate) fn note_move(&mut self, id: InstanceId) {
        if !std::mem::replace(&mut self.all[id].has_moved, true) {
            self.moved.push(id);
        }
    }

    /// Makes the next frame's motion start where this frame's ended.
    pub(crate) fn end_motion(&mut self) {
        self.moved.retain(|&id| {
            let Some(instance) = self.all.get_mut(id) else {
                return false;
            };
            self.unsettled.push(id);
            // If this frame went to the move before a teleport, the one after it takes the next.
            instance.has_moved =
                instance.earlier_course.take().is_some() && instance.course.is_playing;
            if !instance.has_moved {
                instance.course.from = instance.course.to;
            }
            instance.has_moved
        });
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

/// A host that never steps must not make a list grow without end.
fn prune(list: &mut Vec<InstanceId>, all: &SlotMap<InstanceId, Instance>) {
    if list.len() > 2 * all.len() + 64 {
        list.retain(|&id| all.contains_key(id));
    }
}
