//! The renderer. It reads the simulation's pools in place, and no particle passes through the CPU.
//!
//! For each view, `prepare` records these steps:
//!
//! 1. `plan` makes a job of each output of each pool, and groups the jobs into batches, one for
//!    each draw call.
//! 2. Each job's kernel runs the output's blocks, culls, and lists what is left as shapes in world
//!    space. It adds up small additive quads itself.
//! 3. `order` closes the list's gaps and sorts the blended batches.
//!
//! `draw` then makes one indirect call for each batch. Its pipelines know nothing of attributes, so
//! effects share them.

mod camera;
mod draw;
pub mod gpu_data;
mod host;
mod job;
mod layouts;
mod lists;
mod loaded;
mod order;
mod pictures;
mod plan;
mod prepare;
mod renderer;
mod scene_depth;
mod stage;
mod style;
mod target;
mod view;

pub use camera::Camera;
pub use draw::Selection;
pub use host::{FastPaths, Light, MaterialOverride};
pub use renderer::{Renderer, ViewId};
pub use style::drawing_wgsl;
pub use target::Target;
pub use view::ViewReport;
