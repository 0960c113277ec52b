//! The renderer. It reads the simulation's pools in place, and no particle passes through the CPU.
//!
//! For each view, [`Renderer::prepare`] takes these steps:
//!
//! 1. `gather` makes a job of each output of each pool.
//! 2. `schedule` groups the jobs into batches, which are draw calls, and `fit` sizes the list. Jobs
//!    that one list could not hold are first cut into pages, by `paging`.
//! 3. Each of the `passes` describes its dispatches, and one loop encodes them. They run the
//!    outputs' blocks, list what can be seen as shapes in world space, and put those in order.
//! 4. Piles of smooth sprites are drawn into `overlays`, at half size.
//!
//! [`Renderer::draw`] then makes one indirect call for each batch. Its pipelines know nothing of
//! attributes, so effects share them.

mod appearance;
mod builder;
mod camera;
mod draw;
mod fit;
mod frame;
mod gather;
pub mod gpu_data;
mod groups;
mod host;
mod job;
mod list_size;
mod listing;
mod loaded;
mod mesh;
mod modules;
mod overflow;
mod overlays;
mod page;
mod paging;
mod passes;
mod pictures;
mod pipelines;
mod renderer;
mod resources;
mod room;
mod scene_depth;
mod schedule;
mod selection;
mod settings;
mod shading;
mod shared;
mod sort_keys;
mod splatting;
mod style;
mod target;
mod tiles;
mod view;
mod view_id;
mod view_report;
mod warm_up;

pub use builder::{BuiltEffect, OutputBuilder};
pub use camera::Camera;
pub use host::{FastPaths, Light, MaterialOverride};
pub use modules::{Module, fixed_modules, output_modules};
pub use renderer::Renderer;
pub use selection::Selection;
pub use target::Target;
pub use view_id::ViewId;
pub use view_report::ViewReport;
pub use warm_up::{WarmUpStage, WarmUpView};
