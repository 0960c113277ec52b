//! The `emberwake` program, run as its users run it.

mod calls;
mod check;
mod dump;
mod sandbox;
