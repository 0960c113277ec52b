//! The viewer and editor of the Emberwake particle engine, and the pictures that it exports.
//!
//! It uses only the engine's public API.
//!
//! - The `preview_scene`, which users know as the stage, turns particles into a picture, and
//!   `framing` finds where to take it from. [`Export`] uses both.
//! - A [`Document`] is an effect file's text. A `session` keeps it playing as it changes.
//! - The `editor` carries out the user's commands on a session, and asks its `dialogs`.
//! - The [`Viewer`] is the `panels` around an editor, and [`run_window`] puts it on the screen.

mod background;
mod command;
mod dialogs;
mod document;
mod editor;
mod export;
mod frame_times;
mod framing;
mod headless;
mod panels;
mod player;
mod preview_scene;
mod replace;
mod session;
mod take;
mod transport;
mod viewer;
mod viewpoint;
mod widgets;
mod window;

pub use document::{Document, Edit, Place};
pub use export::Export;
pub use export::destination::Destination;
pub use export::product::Product;
pub use headless::Headless;
pub use preview_scene::Look;
pub use take::Take;
pub use viewer::Viewer;
pub use viewpoint::{Lens, Viewpoint};
pub use window::{NoDisplay, run_window};
