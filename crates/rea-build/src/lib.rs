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
#[doc(hidden)]
pub use drafting::{Asked, lock_experiments};
pub use drafting::{Drafted, Drafting, draft_states, load_tasks, open_take};
pub use measure::{Measured, Measuring};
pub use parallel::STACK_BYTES;
#[doc(hidden)]
pub use parallel::in_parallel;
pub use review::{Card, Review, Seen};
pub use unpack::unpack;
#[doc(hidden)]
pub use vary::{Varied, Varying};
pub use witness::{Testimony, witness};

/// Why a stage of the work stopped.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs)]
pub enum Error {
    #[error("{0}")]
    Refused(String),
    /// The states given do not make a task that can be graded.
    #[error("{task}: {}", with_notes(cause, notes))]
    Draft { task: String, cause: rea_draft::Error, notes: Vec<String> },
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
    #[error(transparent)]
    Host(#[from] rea_host::Error),
    #[error(transparent)]
    Computer(#[from] rea_computer::Error),
}

impl From<rea_family::Error> for Error {
    fn from(error: rea_family::Error) -> Self {
        Self::Refused(error.to_string())
    }
}

/// Puts what the experiments found between a message and its hint.
fn with_notes(cause: &rea_draft::Error, notes: &[String]) -> String {
    let mut advice = rea_evidence::Advice::of(cause);
    advice.problem.extend(notes.iter().map(|note| format!("\n  {note}")));
    advice.to_string()
}

impl Error {
    pub(crate) fn drafting(task: &str, cause: rea_draft::Error) -> Self {
        Self::Draft { task: task.to_owned(), cause, notes: Vec::new() }
    }

    /// Whether rea did its job and found the task wanting, rather than could not do its job.
    pub fn is_verdict(&self) -> bool {
        match self {
            Self::Draft { cause, .. } => !matches!(cause, rea_draft::Error::Unreachable(_)),
            Self::Export(error) => matches!(error, rea_export::Error::Misjudges(_)),
            _ => false,
        }
    }
}
