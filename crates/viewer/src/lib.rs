//! The viewer and editor of the Emberwake particle engine, and the pictures that it exports.
//!
//! It uses only the engine's public API.
//!
//! - The `stage` turns particles into a picture, and `framing` finds where to take it from.
//!   [`Export`] uses both.
//! - A [`Document`] is an effect file's text. A `session` keeps it playing as it changes.
//! - The [`Viewer`] is the `panels` around a session, and [`run_window`] puts it on the screen.

mod command;
mod dialogs;
mod document;
mod export;
mod framing;
mod headless;
mod panels;
mod player;
mod session;
mod stage;
mod stamps;
mod stopwatch;
mod take;
mod transport;
mod viewer;
mod viewpoint;
mod widgets;
mod window;

pub use document::{Document, Edit, Place};
pub use export::{Export, Product};
pub use headless::Headless;
pub use stage::Look;
pub use stamps::Stamps;
pub use take::Take;
pub use viewer::Viewer;
pub use viewpoint::{Lens, Viewpoint};
pub use window::{NoDisplay, run_window};
