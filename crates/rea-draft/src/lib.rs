//! Proposing a task from its takes, auditing one, and saying what changed between two states.
//!
//! The method is the Python in `templates/runtime/rea_drafting`, which shares its outlines and its pairing with the
//! grader. `docs/drafting.md` describes it. This crate gives it its inputs, and its results their types.

mod audit;
mod evidence;
mod explain;
mod propose;
mod trial;

pub use audit::{Finding, audit};
pub use evidence::{Evidence, NamedState};
pub use explain::{Difference, Explanation, documents, explain, outline};
pub use propose::propose;
pub use trial::Trial;
