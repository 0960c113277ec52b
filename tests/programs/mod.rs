//! The `emberwake` program, run as its users run it.

mod bench;
mod calls;
mod check;
mod dump;
mod gallery;
pub mod sandbox;
mod selftest;
mod soak;
