//! From one recording to many proven instances.

mod chains;
mod choosing;
mod judge;
mod outcome;
mod proof;
mod seeds;
mod template;
mod varying;

pub use self::outcome::{DroppedInstance, Varied, VariedTemplate};
pub use self::varying::Varying;
