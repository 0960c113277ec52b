//! The host's calls on groups of instances.

use crate::control::within;
use crate::error::Error;
use crate::handles::InstanceId;
use crate::instances::group::{Group, GroupState};
use crate::population::Population;

impl Population {
    pub(crate) fn group_state(&self, group: Group) -> GroupState {
        self.groups.get(&group).copied().unwrap_or_default()
    }

    /// Puts an instance and its children in a group.
    pub fn set_group(&mut self, id: InstanceId, group: Group) -> Result<(), Error> {
        let state = self.group_state(group);
        self.change_family(id, |instance| {
            instance.group = group;
            instance.group_state = state;
        })
    }

    /// Makes a group's time run `scale` times as fast as the engine's.
    pub fn set_group_time_scale(&mut self, group: Group, scale: f64) -> Result<(), Error> {
        let scale = within("a time scale", scale, 1e6)?;
        self.change_group(group, |state| state.time_scale = scale);
        Ok(())
    }

    /// Changes what is set on a group, for the instances that it has and those to come.
    pub fn change_group(&mut self, group: Group, change: impl FnOnce(&mut GroupState)) {
        let before = self.group_state(group);
        let mut state = before;
        change(&mut state);
        if state == before {
            return;
        }
        self.groups.insert(group, state);
        self.groups
            .retain(|_, state| *state != GroupState::default());
        let members = self
            .instances
            .all
            .iter()
            .filter(|(_, instance)| instance.group == group);
        for id in members.map(|(id, _)| id).collect::<Vec<_>>() {
            self.instances.change(id).group_state = state;
            self.instances.review_pace(id);
        }
    }
}
