//! Exporting an environment as an agentenv bundle.

mod base;
mod render;
mod rows;
mod values;

pub use self::base::{BASE, Base};
pub(crate) use self::render::{Rendered, render};
