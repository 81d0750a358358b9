//! The source of a bundle's Python (`templates/runtime`), and the worker that runs it for rea.
//!
//! Every verdict comes from this source, so rea and an exported bundle always grade a state alike.

mod modules;
mod worker;

pub use modules::{Modules, source};
pub use worker::{ask, stop};
