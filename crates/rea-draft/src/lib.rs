//! Tree diff; goals, guards and churn; the self-test. Pure: states in, checks out.
//!
//! One method serves every format, since each view is a tree. `docs/drafting.md` describes it.

mod churn;
mod documents;
mod draft;
mod explain;
mod fairness;
mod files;
mod goals;
mod guards;
mod joining;
mod judge;
mod merge;
mod reading;
mod selftest;
mod tree;

pub use draft::{Draft, Evidence, Take, draft};
pub use explain::{Difference, Explanation, explain};
pub use merge::merge;
pub use selftest::{Trial, made_up};

/// Why no checks could be drafted.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs)]
pub enum Error {
    #[error(
        "the end state does not differ from the seed\nhint: was the work saved? Some apps write only when a dialog \
         closes or when they quit"
    )]
    NoChange,
    #[error(
        "the end state differs from the seed only by churn ({0})\nhint: was the work saved? `rea diff --all` lists \
         every change"
    )]
    OnlyChurn(String),
    #[error(
        "{0}, so no check can see what was done, and a hash would match no second run\nhint: have the task save or \
         export as XML, JSON, text, CSV, SQLite, an office file or an image"
    )]
    Opaque(String),
    #[error(
        "rea sees what was done, but cannot draft a check for it: {0}\nhint: write the checks by hand, in a task with \
         `format: 2`; `rea diff` lists the changes, and `rea view` shows where they are"
    )]
    #[doc(hidden)]
    Undraftable(String),
    #[error("{0}")]
    Unreachable(String),
}

impl From<rea_check::Unreachable> for Error {
    fn from(error: rea_check::Unreachable) -> Self {
        Self::Unreachable(error.to_string())
    }
}
