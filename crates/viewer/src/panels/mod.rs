//! The parts of the window.

pub(crate) mod banners;
pub(crate) mod insight;
pub(crate) mod inspector;
pub(crate) mod library;
mod listing;
pub(crate) mod menu;
mod particles;
mod scene;
pub(crate) mod sidebar;
mod statistics;
pub(crate) mod timeline;
pub(crate) mod viewport;
