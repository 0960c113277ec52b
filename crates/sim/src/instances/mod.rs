//! The host's side of instances. Nothing here touches the GPU.

pub(crate) mod course;
pub(crate) mod gates;
pub(crate) mod group;
pub(crate) mod host_events;
pub(crate) mod instance;
pub(crate) mod params;
pub(crate) mod registry;
pub(crate) mod sight;
pub(crate) mod skip;
pub(crate) mod spawn;
