//! Emberwake is a GPU particle engine for wgpu.

mod drawing;
mod engine;
mod load;

pub use emberwake_compiler as compiler;
pub use emberwake_compiler::{Happening, Keep};
pub use emberwake_effect as effect;
pub use emberwake_effect::{Block, Diagnostic, Diagnostics, Effect, EmitterBuilder, Files, Literal, Table};
pub use emberwake_render as render;
pub use emberwake_render::{Camera, FastPaths, Light, MaterialOverride, Selection, Target, ViewId, ViewReport};
pub use emberwake_sim::{
    Counters, Counts, EffectId, EmitterSnapshot, Error, Event, Gpu, InstanceId, Palette, Particle, ParticleEvent,
    PendingSnapshot, Points, PoolView, SceneDepth, Settings, Simulation, Snapshot, Spawn, Transform,
};
pub use engine::Engine;
pub use glam;
pub use load::Load;
pub use wgpu;
