//! The buffers of a pool, and their sizes.

use emberwake_shaders::kernels::buffers::{
    FX_RUN_BYTES, FX_SPAWNER_HEAD_BYTES, FX_TALLY_BYTES, FX_TIMED_RUNS,
};
use emberwake_shaders::kernels::rank::fx_pairs_offset;

use crate::plan::step::contents::PoolContents;

/// What a buffer that a stage binds is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    /// The engine's clock and step. All effects share it.
    Step,
    /// The pool's sizes, and how the kernels share it out.
    Pool,
    /// The emitter's literal fields, curves and gradients.
    Constants,
    /// Each instance's transform, clock and params. An effect's pools share it.
    Records,
    /// Events between emitters, from the host and for the host. An effect's pools share it.
    Events,
    /// Each slot's stored attributes and trail.
    Attributes,
    /// The dead list: a bit for each slot. The roster follows the rows, with a word for each.
    Bits,
    /// The counts that the host reads back.
    Tallies,
    /// The bits and the incoming events as the step found them, with their prefix sums.
    Ranks,
    /// The place in the loops, the spawn blocks' states, and the step's births.
    Spawners,
}

/// A buffer that a pool has to itself.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Buffer {
    /// What it is for.
    pub role: Role,
    /// Its bytes for each instance.
    pub row_bytes: u64,
}

impl Buffer {
    /// What each instance adds to its size, in its row and after the rows.
    pub fn bytes_for_each_row(&self) -> u64 {
        self.row_bytes + 4 * u64::from(self.role == Role::Bits)
    }
}

/// What a pool hears from outside itself.
pub(super) struct Traffic {
    /// The words that ranking takes, for its own slots and for the channels that it listens to.
    pub rank_words: u64,
    /// Those channels, and the names of host events.
    pub event_runs: usize,
    /// Whether it reads or writes its effect's events.
    pub has_events: bool,
}

pub(super) fn buffers(contents: &PoolContents, traffic: &Traffic) -> Vec<Buffer> {
    let buffer = |role: Role, row_bytes: u64| Buffer { role, row_bytes };
    let mut buffers = vec![
        buffer(
            Role::Attributes,
            16 * u64::from(contents.slots()) * u64::from(contents.vectors()),
        ),
        buffer(
            Role::Bits,
            4 * u64::from(contents.groups() * contents.bit_words()),
        ),
        buffer(Role::Tallies, FX_TALLY_BYTES.into()),
        buffer(Role::Ranks, 4 * traffic.rank_words),
        buffer(Role::Spawners, spawner_bytes(contents, traffic.event_runs)),
    ];
    if !traffic.has_events {
        // An empty one stands in for the effect's. wgpu puts a barrier between dispatches that bind
        // the same writable buffer, even if they do not use it.
        buffers.push(buffer(Role::Events, 0));
    }
    buffers
}

/// The words that ranking a list of so many groups takes.
pub(super) fn list_words(groups: u32) -> u64 {
    u64::from(fx_pairs_offset(groups) + 2 * groups)
}

/// The size of an `FxSpawner`.
fn spawner_bytes(contents: &PoolContents, event_runs: usize) -> u64 {
    let states = 16 * contents.states.vectors().max(1) as u64;
    let blocks = 4 * contents.spawn_blocks.max(1) as u64;
    let runs = u64::from(FX_RUN_BYTES) * (event_runs as u64 + u64::from(FX_TIMED_RUNS) + 1);
    (u64::from(FX_SPAWNER_HEAD_BYTES) + states + blocks + runs).next_multiple_of(16)
}
