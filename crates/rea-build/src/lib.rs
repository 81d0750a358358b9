//! The work in order, called by both fronts.

mod build;
mod drafting;
mod review;
mod unpack;

pub use build::{Built, build};
pub use drafting::{Drafted, draft_capture, draft_states, load_tasks, open_take};
pub use review::{Card, Review, Seen};
pub use unpack::unpack;

/// Why a stage of the work stopped.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs)]
pub enum Error {
    #[error("{0}")]
    Refused(String),
    /// The states given do not make a task that can be graded.
    #[error("{task}: {cause}")]
    Draft { task: String, cause: rea_draft::Error },
    #[error(transparent)]
    Evidence(#[from] rea_evidence::Error),
    #[error(transparent)]
    File(#[from] rea_view::yaml::Error),
    #[error(transparent)]
    Unreachable(#[from] rea_check::Unreachable),
    #[error(transparent)]
    Capture(#[from] rea_capture::Error),
    #[error(transparent)]
    Export(#[from] rea_export::Error),
}

impl Error {
    /// Whether rea did its job and found the task wanting, rather than could not do its job.
    pub fn is_verdict(&self) -> bool {
        match self {
            Self::Draft { cause, .. } => !matches!(cause, rea_draft::Error::Unreachable(_)),
            Self::Export(error) => matches!(error, rea_export::Error::Misjudges(_)),
            _ => false,
        }
    }
}
