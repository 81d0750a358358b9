//! Drafting a task's checks from its states. Pure: states in, checks out.
//!
//! There are five stages, each of which uses only those before it: `changes`, `claims`, `ledger`, `checks` and `audit`.
//! `draft` runs them. `docs/drafting.md` describes the method.

mod audit;
mod changes;
mod checks;
mod claims;
mod documents;
mod draft;
mod error;
mod evidence;
mod explain;
mod fairness;
mod ledger;
mod merge;
mod profile;
mod sharpening;
mod text;

pub use audit::Trial;
#[doc(hidden)]
pub use changes::outline;
pub use draft::{Draft, draft, made_up};
#[doc(hidden)]
pub use draft::{DraftStatus, status};
pub use error::Error;
pub use evidence::{Evidence, Take};
pub use explain::{Difference, Explanation, explain};
#[doc(hidden)]
pub use ledger::{Fate, Line};
pub use merge::merge;
