//! A device, and helpers that run effects on the real kernels and read the particles back.

#![expect(clippy::unwrap_used, reason = "a failure here is a failed test")]

mod canvas;
mod device;
mod picture;
mod rig;

pub use canvas::{Canvas, Lens};
pub use device::{TestDevice, device};
pub use emberwake_gpu::Readback;
pub use picture::{Picture, jpeg, png};
pub use rig::{
    Particles, Rig, Sample, assert_near, assert_near3, effect, effect_with_files, errors, files,
};
