//! The structs that the host and the kernels share. Each has the name and the fields of its WGSL
//! twin, where the fields are explained, and a test compares their offsets with naga's.

#![expect(missing_docs, reason = "the WGSL twins carry the comments")]

use bytemuck::{Pod, Zeroable};

#[repr(C)]
#[derive(Clone, Copy, Debug, Default, Pod, Zeroable)]
pub struct FxStep {
    pub clock: [u32; 3],
    pub frame: u32,
    pub exact_seconds: [u32; 3],
    pub seconds: f32,
    pub motion_share: f32,
    pub motion_after: f32,
    pub late_pass: u32,
    pub padding: u32,
}

#[repr(C)]
#[derive(Clone, Copy, Debug, Default, Pod, Zeroable)]
pub struct FxChannel {
    pub groups: u32,
    pub events: u32,
    pub ranks: u32,
    pub record_vectors: u32,
}

/// Without its `channels`, which follow it.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Pod, Zeroable)]
pub struct FxPool {
    pub rows: u32,
    pub teams: u32,
    pub lanes: u32,
    pub tile: u32,
    pub rank_teams: u32,
    pub groups: u32,
    pub capacity: u32,
    pub emitter: u32,
    pub salt: u32,
    pub ranks_stride: u32,
    pub events_stride: u32,
    pub trail_interval: f32,
    pub trail_seconds: f32,
    pub padding: [u32; 3],
}

#[repr(C)]
#[derive(Clone, Copy, Debug, Default, Pod, Zeroable)]
pub struct FxInstance {
    pub position: [f32; 3],
    pub generation: u32,
    pub rotation: [f32; 4],
    pub scale: [f32; 3],
    pub seed: u32,
    pub moved: [f32; 3],
    pub plays: u32,
    pub turned: [f32; 3],
    pub playing: u32,
    pub grown: [f32; 3],
    pub host_events: u32,
    pub target_position: [f32; 3],
    pub own_clock: u32,
    pub emitters: [u32; 4],
    pub clock: [u32; 3],
    pub frame: u32,
    pub exact_seconds: [u32; 3],
    pub seconds: f32,
}

#[repr(C)]
#[derive(Clone, Copy, Debug, Default, Pod, Zeroable)]
pub struct FxTally {
    pub generation: u32,
    pub plays: u32,
    pub spent: u32,
    pub spawned: u32,
    pub dropped: u32,
    pub died: u32,
    pub freed: u32,
    pub extent: u32,
    pub ring_head: u32,
}

#[repr(C)]
#[derive(Clone, Copy, Debug, Default, Pod, Zeroable)]
pub struct Shift {
    pub offset: [f32; 3],
    pub slots: u32,
    pub points: [u32; 3],
    pub vectors: u32,
    pub trail_points: u32,
    pub padding: [u32; 3],
}

/// The bytes of an `FxSpawner` with so many state vectors, spawn blocks, and runs that are not
/// timed.
pub fn spawner_bytes(state_vectors: usize, blocks: usize, event_runs: usize) -> u64 {
    const PLAN_AND_TIMELINE: usize = 96;
    const TIMED_RUNS: usize = 17;
    const RUN: usize = 24;
    (PLAN_AND_TIMELINE
        + 16 * state_vectors.max(1)
        + 4 * blocks.max(1)
        + RUN * (event_runs + TIMED_RUNS))
        .next_multiple_of(16) as u64
}
