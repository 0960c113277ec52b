//! The structs that the host and the kernels share. Each has the name and the fields of its WGSL
//! twin, where the fields are explained, and a test compares their types and offsets with naga's.

#![expect(missing_docs, reason = "the WGSL twins carry the comments")]

use bytemuck::{Pod, Zeroable};
use emberwake_shaders::kernels::pool::{self, FX_FACES, FX_MOST_CHANNELS};
use encase::ShaderType;
use glam::{Mat4, UVec2, UVec3, UVec4, Vec2, Vec3, Vec4};

#[derive(Clone, Copy, Debug, Default, PartialEq, ShaderType)]
pub struct FxStep {
    pub clock: UVec3,
    pub frame: u32,
    pub exact_seconds: UVec3,
    pub seconds: f32,
    pub motion_share: f32,
    pub motion_after: f32,
    pub lag: f32,
    pub origin: Vec3,
}

#[derive(Clone, Copy, Debug, Default, ShaderType)]
pub struct FxChannel {
    pub groups: u32,
    pub events: u32,
    pub ranks: u32,
    pub record_vectors: u32,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, ShaderType)]
pub struct FxWork {
    pub rows: u32,
    pub teams: u32,
    pub lanes: u32,
    pub tile: u32,
    pub rank_teams: u32,
    pub roster: u32,
    pub used_rows: u32,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, ShaderType)]
pub struct FxReach {
    pub scaled: Vec4,
    pub unscaled: Vec4,
    pub is_known: u32,
    pub spans: u32,
    pub signature: u32,
}

#[derive(Clone, Copy, Debug, ShaderType)]
pub struct FxPool {
    pub work: FxWork,
    pub reach: FxReach,
    pub groups: u32,
    pub capacity: u32,
    pub emitter: u32,
    pub salt: u32,
    pub ranks_stride: u32,
    pub events_stride: u32,
    pub trail_interval: f32,
    pub trail_seconds: f32,
    #[shader(align(16))]
    pub channels: [FxChannel; FX_MOST_CHANNELS as usize],
}

#[repr(C)]
#[derive(Clone, Copy, Debug, Default, Pod, Zeroable)]
pub struct FxInstance {
    pub position: Vec3,
    pub generation: u32,
    pub rotation: Vec4,
    pub scale: Vec3,
    pub seed: u32,
    pub moved: Vec3,
    pub plays: u32,
    pub turned: Vec3,
    pub flags: InstanceFlags,
    pub grown: Vec3,
    pub host_events: u32,
    pub target_position: Vec3,
    pub jumps: u32,
    pub emitters: UVec4,
    pub clock: UVec3,
    pub frame: u32,
    pub exact_seconds: UVec3,
    pub seconds: f32,
    pub released_at: UVec3,
    pub fade: f32,
    pub mask: UVec2,
    pub detail: f32,
    pub allowance: u32,
}

#[repr(transparent)]
#[derive(Clone, Copy, Debug, Default, Pod, Zeroable)]
pub struct InstanceFlags(u32);

bitflags::bitflags! {
    impl InstanceFlags: u32 {
        const PLAYS = pool::FX_PLAYS;
        const OWN_CLOCK = pool::FX_OWN_CLOCK;
        const RELEASED = pool::FX_RELEASED;
        const FINISHED = pool::FX_FINISHED;
        const SKIPS = pool::FX_SKIPS;
        const SILENT = pool::FX_SILENT;
        const HIDDEN = pool::FX_HIDDEN;
    }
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
    pub signature: u32,
    pub bounds: [u32; FX_FACES as usize],
}

#[derive(Clone, Copy, Debug, Default, ShaderType)]
pub struct FxShift {
    pub offset: Vec3,
    pub slots: u32,
    pub points: [UVec4; 2],
    pub vectors: u32,
    pub trail_points: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, ShaderType, Zeroable)]
pub struct FxScene {
    pub to_clip: Mat4,
    pub to_world: Mat4,
    pub extent: Vec2,
    pub near: f32,
    pub is_multisampled: u32,
}

#[repr(C)]
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
pub struct FxPointsLayout {
    pub count: u32,
    pub stride: u32,
    pub position: u32,
    pub normal: u32,
}

#[repr(C)]
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
pub struct FxReport {
    pub position: Vec3,
    pub row: u32,
    pub velocity: Vec3,
    pub generation: u32,
    pub normal: Vec3,
    pub impacts: u32,
}
