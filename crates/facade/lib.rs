//! A GPU particle engine for wgpu. An effect file compiles to WGSL kernels that spawn, initialize
//! and update particles, and the renderer draws quads, beams, strips and meshes from the same
//! buffers.
//!
//! You own the device, the encoder and the render pass. The engine never submits and never waits.
//!
//! ```no_run
//! use emberwake::{Camera, Effect, Engine, Settings, Spawn, Target, wgpu};
//! # use emberwake::glam::Mat4;
//! # fn frame(device: wgpu::Device, queue: wgpu::Queue, mut encoder: wgpu::CommandEncoder,
//! #     mut pass: wgpu::RenderPass, view_matrix: Mat4, projection: Mat4,
//! # ) -> Result<(), emberwake::Error> {
//!
//! let mut fx = Engine::new(&device, &queue, Settings::default())?;
//! let view = fx.add_view(Target::new(wgpu::TextureFormat::Rgba16Float))?;
//! let sparks = fx.load(&Effect::from_path("sparks.fx.toml")?)?;
//! fx.play(sparks, Spawn::at([0.0, 1.0, 0.0]))?;
//!
//! // Each frame:
//! fx.simulate(&mut encoder, 1.0 / 60.0);
//! fx.prepare(&mut encoder, view, &Camera::new(view_matrix, projection, [1920, 1080]));
//! fx.draw(&mut pass, view);
//! # Ok(())
//! # }
//! ```
//!
//! Start at [`Engine`] and [`Effect`]. The manual is the `docs` folder of the repository.
//!
//! | Feature, on by default | Loads |
//! |---|---|
//! | `image` | PNG and JPEG textures |
//! | `gltf` | glTF meshes |

mod building;
mod detail;
mod drawing;
mod engine;
mod gpu;
mod groups;
mod inputs;
mod instances;
mod load;
mod loader;
mod reading;
mod time;
mod warm_up;

pub use building::Building;
pub use emberwake_compiler::{Happening, Keep};
pub use emberwake_effect::{
    Block, Diagnostic, Diagnostics, Effect, EmitterBuilder, Files, Literal, Table,
};
pub use emberwake_gpu::Counters;
pub use emberwake_render::{
    Camera, FastPaths, Light, MaterialOverride, Selection, Target, ViewId, ViewReport,
};
pub use emberwake_sim::{
    Bounds, Counts, DetailState, EffectId, EmitterSnapshot, Error, Event, Group, InstanceId,
    Palette, Particle, ParticleEvent, PendingSnapshot, Points, PoolView, SceneDepth, Settings,
    Skip, Snapshot, Spawn, Transform,
};
pub use engine::Engine;
pub use glam;
pub use gpu::Gpu;
pub use load::Load;
pub use loader::{Built, Loader};
pub use wgpu;

/// Where an effect's files come from, and how large it may be.
pub mod effect {
    pub use emberwake_effect::{
        Detail, Disk, EffectBuilder, FieldValue, Folder, Preview, Sleep, limits,
    };
}

/// The manual's Rust is compiled as doctests.
#[cfg(doctest)]
mod manual {
    #[doc = include_str!("../../README.md")]
    struct Readme;
    #[doc = include_str!("../../docs/detail.md")]
    struct Detail;
    #[doc = include_str!("../../docs/embedding.md")]
    struct Embedding;
    #[doc = include_str!("../../docs/inputs.md")]
    struct Inputs;
    #[doc = include_str!("../../docs/loading.md")]
    struct Loading;
    #[doc = include_str!("../../docs/rendering.md")]
    struct Rendering;
    #[doc = include_str!("../../docs/tutorial.md")]
    struct Tutorial;
}
