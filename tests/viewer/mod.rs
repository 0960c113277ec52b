//! The viewer: its document, its panels, its window, and the pictures that `render` makes with it.

mod desk;
mod editing;
mod exports;
mod files;
mod framing;
mod inspector;
mod loading;
mod pictures;
mod playback;
mod replacing;
mod saving;
#[cfg(target_os = "linux")]
mod window;
