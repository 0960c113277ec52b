//! Every integration test, in one binary, because each further binary would link the whole engine
//! again.

#![allow(clippy::unwrap_used, reason = "a failure here is a failed test")]

mod assets;
mod blocks;
mod compiler;
mod drawing;
mod loading;
mod programs;
mod simulation;
mod viewer;
