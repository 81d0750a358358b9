//! The work in order, called by both fronts.

mod build;
mod drafting;
mod experiments;
mod measure;
mod parallel;
mod review;
mod unpack;
mod vary;
mod witness;

pub use build::{Built, Recipe, build};
pub use drafting::{Asked, lock_experiments};
pub use drafting::{Drafted, Drafting, draft_states, load_tasks, open_take};
pub use measure::{Measured, Measuring};
pub use parallel::in_parallel;
pub use review::{Card, Review, StateVerdict};
pub use unpack::unpack;
pub use vary::{Varied, Varying};
pub use witness::{Testimony, witness};
