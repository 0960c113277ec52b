//! Finds every mistake of the user's.

pub(crate) mod analysis;
pub(crate) mod code;
pub(crate) mod colliders;
pub(crate) mod constants;
pub(crate) mod contexts;
pub(crate) mod fields;
pub(crate) mod graph;
pub(crate) mod guard;
pub(crate) mod inputs;
pub(crate) mod link;
pub(crate) mod mesh_table;
pub(crate) mod outputs;
pub(crate) mod rules;
pub(crate) mod scope;
pub(crate) mod spawn_context;
pub(crate) mod usage;
pub(crate) mod validate;
