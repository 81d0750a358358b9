//! The seed, respelling, rendering the bundle.

mod about;
mod agentenv;
mod audit;
mod bundle;
mod destination;
mod environment;
mod export;
mod instances;
mod measured;
mod packages;
mod publish;
mod python;
mod quote;
mod readers;
mod render;
mod respell;
mod results;
mod seed;
mod sources;
mod starts;
mod trajectory;
mod update;
mod validate;
mod waits;
mod written;

#[doc(hidden)]
pub use about::About;
pub use agentenv::{BASE, Base};
pub use bundle::{Bundle, Facts, Solution};
pub use export::{Exported, Options, export};
pub use measured::{Rate, Run, RunOutcome};
pub use results::{Change, Graded, Outcome, Results, Setting, Stage, Still, Verdict, Witnessed};
#[doc(hidden)]
pub use {bundle::Row, publish::Published, render::Templates, sources::Digests, trajectory::Trajectory};

/// Why no bundle was written, or one could not be read.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs)]
pub enum Error {
    /// The task would misjudge the capture's own states.
    #[error("{0}")]
    Misjudges(String),
    #[error("{0}")]
    Refused(String),
    #[error(transparent)]
    Evidence(#[from] rea_evidence::Error),
    #[error(transparent)]
    File(#[from] rea_view::yaml::Error),
    #[error(transparent)]
    Unreachable(#[from] rea_check::Unreachable),
    #[error(transparent)]
    Computer(#[from] rea_computer::Error),
}

impl From<rea_family::Error> for Error {
    fn from(error: rea_family::Error) -> Self {
        Self::Refused(error.to_string())
    }
}
