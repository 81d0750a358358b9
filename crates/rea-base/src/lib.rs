//! Building and keeping the root file systems that computers run.
//!
//! All of this is for rea's other crates, and carries no promise.
#![doc(hidden)]

mod cache;
mod install;
mod pretending;
mod provide;
mod release;
mod tree;
mod vendor;

pub use cache::{Cache, Root};
pub use install::source_files;
pub use provide::provide;
pub use release::{check_package_name, resolve_base};
pub use vendor::{read_deb, read_source};

/// Why there is no root.
#[derive(Debug, thiserror::Error)]
#[allow(missing_docs)]
pub enum Error {
    #[error("{problem}\nhint: {hint}")]
    Refused { problem: String, hint: String },
    #[error(transparent)]
    Computer(#[from] rea_computer::Error),
    #[error(transparent)]
    Evidence(#[from] rea_evidence::Error),
}

fn refused(problem: impl Into<String>, hint: impl Into<String>) -> Error {
    Error::Refused { problem: problem.into(), hint: hint.into() }
}

/// To those who only want a computer, a root that cannot be had is one more reason that it does not start.
impl From<Error> for rea_computer::Error {
    fn from(error: Error) -> Self {
        match error {
            Error::Computer(cause) => cause,
            Error::Evidence(cause) => cause.into(),
            refused => Self::NoRoot(refused.to_string()),
        }
    }
}
