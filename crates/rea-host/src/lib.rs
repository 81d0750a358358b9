//! Booting a bundle on a local computer, and grading it with its own verifier.
//!
//! The bundle's app module runs on rea's own host (`templates/host`), a stand-in for agentenv's app SDK, in the
//! bundle's base or, if it has none, with this machine's copy of the app.

mod episode;
mod hosted;
mod pack;

pub use hosted::Hosted;
#[doc(hidden)]
pub use {
    episode::{Episode, Judged, Turn},
    hosted::{method_of, start_of, system_for},
};

/// Why a bundle did not boot or could not be graded.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs)]
pub enum Error {
    /// The bundle's own code or its app failed.
    #[error("{0}")]
    Bundle(String),
    #[error("the bundle installs {0}, which this machine does not have\nhint: run `sudo apt-get install {0}`")]
    NotInstalled(String),
    #[error(transparent)]
    Export(#[from] rea_export::Error),
    #[error(transparent)]
    Computer(#[from] rea_computer::Error),
    #[error(transparent)]
    Evidence(#[from] rea_evidence::Error),
    #[doc(hidden)]
    #[error("the computer did not start from the seed of {0}\nhint: reset it to that task first")]
    OtherStart(String),
    #[doc(hidden)]
    #[error("the computer was reset before this had finished\nhint: that episode is over; begin again in the new one")]
    Reset,
    #[error("the machine's disk was full, so the app may have failed to save\nhint: make room in the temporary folder")]
    DiskFull,
}
