//! The plan of a whole effect: its pools, and where the channels between them lie.

use emberwake_shaders::kernels::address::FX_GROUP_SLOTS;
use emberwake_shaders::kernels::events::fx_event_words;
use emberwake_shaders::kernels::pool::FX_INSTANCE_BYTES;

use crate::plan::channel::Channel;
use crate::plan::packing::Packing;
use crate::plan::step::buffers::{Buffer, Role, Traffic, buffers, list_words};
use crate::plan::step::contents::PoolContents;
use crate::plan::step::stages::{Stage, stages};

/// The buffers and stages of one emitter.
#[derive(Clone, Debug, PartialEq)]
pub struct PoolPlan {
    /// What the buffers hold.
    pub contents: PoolContents,
    /// The buffers that it has to itself.
    pub buffers: Vec<Buffer>,
    /// Its dispatches, in order.
    pub stages: Vec<Stage>,
    /// The groups of the largest channel that it listens to, or 0.
    pub longest_inlet: u32,
}

impl PoolPlan {
    fn buffer(&self, role: Role) -> Option<&Buffer> {
        self.buffers.iter().find(|buffer| buffer.role == role)
    }

    /// Whether one team takes each instance through its whole step.
    pub fn is_small(&self) -> bool {
        self.stages.len() == 1
    }

    /// The bytes that an instance takes in one of its own buffers.
    pub fn row_bytes(&self, role: Role) -> u64 {
        self.buffer(role).map_or(0, |buffer| buffer.row_bytes)
    }
}

/// Where a channel lies.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ChannelPlan {
    /// The channel.
    pub channel: Channel,
    /// Where its marks, counts and records begin in a row of the events.
    pub first_event_word: u32,
    /// Where its ranks begin in a row of its listener's ranks.
    pub first_rank_word: u32,
}

/// The GPU work and memory of an effect.
#[derive(Clone, Debug, PartialEq)]
pub struct StepPlan {
    /// For each emitter that is built.
    pub pools: Vec<PoolPlan>,
    /// For each channel between them.
    pub channels: Vec<ChannelPlan>,
    /// The bytes of an instance's record, with its params.
    pub record_bytes: u64,
    /// The bytes of an instance's channels.
    pub event_bytes: u64,
    /// The bytes at the end of the events that hold those for the host.
    pub report_bytes: u64,
    params: Packing,
    host_events: Vec<String>,
    host_event_record: Packing,
}

impl StepPlan {
    pub(crate) fn new(
        pools: Vec<PoolContents>,
        channels: &[Channel],
        params: &Packing,
        host_events: &[String],
        host_event_record: &Packing,
    ) -> Self {
        let mut rank_words: Vec<_> = pools.iter().map(|pool| list_words(pool.groups())).collect();
        let mut event_words = 0;
        let mut placed = Vec::new();
        for channel in channels {
            placed.push(ChannelPlan {
                channel: channel.clone(),
                first_event_word: event_words as u32,
                first_rank_word: rank_words[channel.listener] as u32,
            });
            let parent = &pools[channel.parent];
            let slot_words = fx_event_words(channel.record.vectors() as u32);
            event_words +=
                u64::from(parent.event_groups()) * u64::from(1 + FX_GROUP_SLOTS * slot_words);
            rank_words[channel.listener] += list_words(parent.event_groups());
        }
        let plan_pool = |(index, contents): (usize, &PoolContents)| {
            let inlets = channels.iter().filter(|channel| channel.listener == index);
            let inlets: Vec<_> = inlets
                .map(|channel| pools[channel.parent].event_groups())
                .collect();
            let longest_inlet = inlets.iter().copied().max().unwrap_or(0);
            let event_runs = host_events.len() + inlets.len();
            let is_parent = channels.iter().any(|channel| channel.parent == index);
            let traffic = Traffic {
                rank_words: rank_words[index],
                event_runs,
                has_events: event_runs > 0 || is_parent || contents.reports_from_end.is_some(),
            };
            PoolPlan {
                contents: contents.clone(),
                buffers: buffers(contents, &traffic),
                stages: stages(
                    1 + inlets.len() as u32,
                    contents.groups().max(longest_inlet),
                ),
                longest_inlet,
            }
        };
        let report_words = pools.iter().filter_map(|pool| pool.reports_from_end).max();
        Self {
            pools: pools.iter().enumerate().map(plan_pool).collect(),
            channels: placed,
            record_bytes: u64::from(FX_INSTANCE_BYTES) + 16 * params.vectors().max(1) as u64,
            event_bytes: 4 * event_words,
            report_bytes: 4 * u64::from(report_words.unwrap_or(0)),
            params: params.clone(),
            host_events: host_events.to_vec(),
            host_event_record: host_event_record.clone(),
        }
    }

    /// Whether each row of `old`, copied to the start of a row of this plan, means the same there.
    pub fn extends(&self, old: &Self) -> bool {
        let mut pools = self.pools.iter().zip(&old.pools);
        let mut channels = self.channels.iter().zip(&old.channels);
        self.pools.len() == old.pools.len()
            && pools.all(|(new, old)| new.contents.extends(&old.contents))
            && self.channels.len() == old.channels.len()
            && channels.all(|(new, old)| new.channel == old.channel)
            && self.params == old.params
            && self.host_events == old.host_events
            && self.host_event_record == old.host_event_record
    }

    /// The most bytes that one instance takes in any buffer that `pool` binds.
    pub fn widest_row(&self, pool: &PoolPlan) -> u64 {
        // One word follows the rows of the events, so that no host event begins at 0.
        let events = pool
            .buffer(Role::Events)
            .map_or(self.event_bytes + 4, |_| 0);
        pool.buffers
            .iter()
            .map(Buffer::bytes_for_each_row)
            .fold(events, u64::max)
    }
}

#[cfg(test)]
mod tests {
    use emberwake_effect::Effect;

    use super::*;

    fn plan(text: &str) -> StepPlan {
        let effect: Effect = text.parse().unwrap();
        crate::compile(&effect, &Default::default()).unwrap().plan
    }

    fn emitter(name: &str, capacity: u32, lines: &str) -> String {
        format!("[[emitter]]\nname = '{name}'\ncapacity = {capacity}\n{lines}\n")
    }

    fn entry_points(pool: &PoolPlan) -> Vec<&str> {
        pool.stages.iter().map(|stage| stage.entry_point).collect()
    }

    #[test]
    fn a_pool_with_only_short_lists_steps_in_one_stage() {
        let listens = "spawn = { block = 'on_death', emitter = 'large' }";
        let text = emitter("small", 4096, "")
            + &emitter("large", 4097, "")
            + &emitter("child", 1, listens);
        let plan = plan(&text);
        assert_eq!(entry_points(&plan.pools[0]), ["fx_step_kernel"]);
        assert_eq!(entry_points(&plan.pools[1])[1], "fx_rank_kernel");
        assert_eq!(entry_points(&plan.pools[2])[1], "fx_rank_kernel");
    }

    #[test]
    fn a_row_has_whole_groups_of_what_is_stored() {
        let moving = "init = 'velocity.y = 1; lifetime = 2'\noutput = { draw = 'quad' }";
        let pool = &plan(&emitter("e", 33, moving)).pools[0];
        // Position, velocity, age and lifetime are eight floats.
        assert_eq!(pool.row_bytes(Role::Attributes), 64 * 32);
        assert_eq!(pool.row_bytes(Role::Bits), 8);
    }

    #[test]
    fn a_literal_leaves_the_plan_as_it_is_and_a_stored_attribute_does_not() {
        let version = |init: &str| {
            plan(&emitter(
                "e",
                9,
                &format!("init = '{init}'\noutput = {{ draw = 'quad' }}"),
            ))
        };
        assert_eq!(version("size = 1"), version("size = 2"));
        assert_ne!(version("size = 1"), version("alpha = 1"));
    }
}
