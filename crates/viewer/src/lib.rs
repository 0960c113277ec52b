//! The viewer and editor of the Emberwake particle engine, and the pictures that it exports.

mod headless;

pub use headless::Headless;
