//! Drafting a task's checks from its states. Pure: states in, checks out.
//!
//! There are five stages, each of which uses only those before it: the differ (`rea-diff`), `claims`, `ledger`,
//! `checks` and `audit`. `draft` runs them. `docs/drafting.md` describes the method.

mod audit;
mod checks;
mod claims;
mod draft;
mod evidence;
mod explain;
mod fairness;
mod ledger;
mod merge;
mod sharpening;
mod text;

pub use audit::Trial;
pub use draft::{Draft, draft, made_up};
pub use draft::{DraftStatus, status};
pub use evidence::{Evidence, NamedState};
pub use explain::{Difference, Explanation, explain};
pub use ledger::{Fate, Line};
pub use merge::merge;
