//! The size of one instance's row in each buffer, and where the lists and channels lie in it.

use emberwake_compiler::{Channel, CompiledEffect, CompiledEmitter};
use emberwake_effect::output::History;

use crate::Error;
use crate::gpu_data::{FxChannel, FxInstance, FxPool, FxTally, spawner_bytes};

/// As in `kernels/rank.wgsl`, in groups.
const STRETCH: u32 = 8;
pub(crate) const BLOCK: u32 = 256 * STRETCH;
pub(crate) const SHORT_LIST: u32 = 128;

/// The buffers of a pool, in the order of their bindings.
pub(crate) const POOL_BUFFERS: [&str; 5] = ["attributes", "bits", "tallies", "ranks", "spawners"];
pub(crate) const ATTRIBUTES: usize = 0;
pub(crate) const BITS: usize = 1;
pub(crate) const TALLIES: usize = 2;

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct PoolLayout {
    /// With nothing yet of how a step shares out the work.
    pub header: FxPool,
    /// For each of [`POOL_BUFFERS`].
    pub row_bytes: [u64; 5],
    /// The groups of the longest event list that it ranks, and how many such lists there are.
    pub longest_inlet: u32,
    pub inlets: u32,
    /// Whether it reads or writes the batch's events.
    pub has_events: bool,
}

impl PoolLayout {
    pub fn needs_rank_kernel(&self) -> bool {
        self.header.groups.max(self.longest_inlet) > SHORT_LIST
    }
}

#[derive(Clone, Debug)]
pub(crate) struct RowLayout {
    pub pools: Vec<PoolLayout>,
    pub channels: Vec<FxChannel>,
    pub record_words: usize,
    pub event_bytes: u64,
    /// The bytes at the end of a batch's events that hold those for the host.
    pub report_bytes: u64,
    /// The rows that fit the device's bindings.
    pub most_rows: u32,
}

impl RowLayout {
    pub fn new(effect: &CompiledEffect, binding_limit: u64) -> Result<Self, Error> {
        let farthest = effect
            .emitters
            .iter()
            .filter_map(|emitter| emitter.reports_from_end)
            .max();
        let report_bytes = 4 * u64::from(farthest.unwrap_or(0));
        let binding_limit = binding_limit.saturating_sub(report_bytes);
        let mut rank_words: Vec<u64> = effect
            .emitters
            .iter()
            .map(|emitter| list_words(emitter.groups()))
            .collect();
        let mut event_words: u64 = 0;
        let mut channels = Vec::new();
        for Channel {
            parent,
            listener,
            record,
        } in &effect.channels
        {
            let (groups, record_vectors) =
                (effect.emitters[*parent].groups(), record.vectors() as u32);
            channels.push(FxChannel {
                groups,
                events: event_words as u32,
                ranks: rank_words[*listener] as u32,
                record_vectors,
            });
            event_words += u64::from(groups) * (1 + 32 * (1 + 4 * u64::from(record_vectors)));
            rank_words[*listener] += list_words(groups);
        }
        let record_words = size_of::<FxInstance>() / 4 + 4 * effect.params.vectors().max(1);
        let mut layout = Self {
            pools: Vec::new(),
            channels,
            record_words,
            event_bytes: 4 * event_words,
            report_bytes,
            most_rows: 0,
        };
        let mut widest = 4 * record_words as u64;
        for (index, emitter) in effect.emitters.iter().enumerate() {
            let pool = pool_layout(effect, index, rank_words[index], event_words);
            let needs = pool.row_bytes.into_iter().fold(
                if pool.has_events {
                    layout.event_bytes + 4
                } else {
                    0
                },
                u64::max,
            );
            if needs > binding_limit {
                let name = &emitter.emitter.name;
                let message = format!(
                    "one instance of `{name}` needs a buffer of {needs} bytes, over this device's limit of {binding_limit}"
                );
                return Err((name.span.error(message))
                    .help("lower its `capacity`, or raise the device's `max_storage_buffer_binding_size` and `max_buffer_size`")
                    .into());
            }
            widest = widest.max(needs);
            layout.pools.push(pool);
        }
        // A pool that stores nothing still numbers its slots with 32 bits.
        let most_slots = effect
            .emitters
            .iter()
            .map(|emitter| 32 * u64::from(emitter.groups()))
            .max()
            .unwrap_or(1);
        layout.most_rows = (binding_limit / widest).min((1 << 31) / most_slots) as u32;
        Ok(layout)
    }
}

fn list_words(groups: u32) -> u64 {
    u64::from(2 * groups.div_ceil(BLOCK) + groups.div_ceil(STRETCH) + 2 * groups)
}

fn pool_layout(
    effect: &CompiledEffect,
    index: usize,
    rank_words: u64,
    event_words: u64,
) -> PoolLayout {
    let emitter = &effect.emitters[index];
    let parents: Vec<&CompiledEmitter> = effect
        .channels
        .iter()
        .filter(|channel| channel.listener == index)
        .map(|channel| &effect.emitters[channel.parent])
        .collect();
    let groups: u64 = emitter.groups().into();
    let History { seconds, points } = emitter.history.unwrap_or(History {
        seconds: 1.0,
        points: 2,
    });
    PoolLayout {
        header: FxPool {
            groups: emitter.groups(),
            capacity: emitter.capacity,
            emitter: index as u32,
            salt: name_hash(emitter.name()),
            ranks_stride: rank_words as u32,
            events_stride: event_words as u32,
            trail_interval: seconds / (points - 1) as f32,
            trail_seconds: seconds,
            ..FxPool::default()
        },
        row_bytes: [
            groups * 32 * 16 * u64::from(emitter.vectors()),
            groups * 4 * (1 + u64::from(emitter.history.is_some())),
            size_of::<FxTally>() as u64,
            4 * rank_words,
            spawner_bytes(
                emitter.states.vectors(),
                emitter.spawn_blocks,
                effect.host_events.len() + parents.len(),
            ),
        ],
        longest_inlet: parents
            .iter()
            .map(|parent| parent.groups())
            .max()
            .unwrap_or(0),
        inlets: parents.len() as u32,
        has_events: !effect.host_events.is_empty()
            || emitter.reports_from_end.is_some()
            || effect
                .channels
                .iter()
                .any(|channel| [channel.parent, channel.listener].contains(&index)),
    }
}

/// FNV-1a. An emitter's random numbers come from its name, so they stay when other emitters come,
/// go or move.
pub(crate) fn name_hash(name: &str) -> u32 {
    name.bytes().fold(0x811c_9dc5, |hash, byte| {
        (hash ^ u32::from(byte)).wrapping_mul(0x0100_0193)
    })
}
