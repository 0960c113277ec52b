//! Finds every mistake of the user's, and reports it at the user's line.
//!
//! [`scope`] gathers the names that an effect can use, and [`graph`] the emitters that are built
//! and their events. For each [`emitter`], [`contexts`] turns its lists into WGSL functions,
//! [`validate`] has naga judge them, [`usage`] finds what they read and write, and [`rules`]
//! whether they may. [`advice`] words the errors, and [`warnings`] finds what is allowed but
//! unlikely to be meant. The result is an [`effect::CheckedEffect`].

mod advice;
pub(crate) mod behaviour;
pub(crate) mod code;
mod complaints;
pub(crate) mod constants;
pub(crate) mod contexts;
mod division;
pub(crate) mod effect;
pub(crate) mod emitter;
pub(crate) mod ending;
pub(crate) mod geometry;
pub(crate) mod graph;
mod guard;
pub(crate) mod inputs;
mod lists;
mod mesh_table;
pub(crate) mod motion;
pub(crate) mod prelude;
mod rules;
pub(crate) mod scope;
mod smoothstep;
mod tree;
pub(crate) mod usage;
mod validate;
mod walk;
mod warnings;
