//! The source of a bundle's Python (`templates/runtime`), and the worker that runs it for rea.
//!
//! Every verdict comes from this source, so what rea proves is what a bundle pays.

mod modules;
mod worker;

pub use modules::{Modules, source};
pub use worker::{ask, stop};
