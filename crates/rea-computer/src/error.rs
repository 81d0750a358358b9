//! The errors of a computer that cannot be started or used.

use rea_core::{Error, ErrorKind};

use crate::cure::{NamespaceSettings, sandbox_cure};

/// The error for a program that this machine lacks, with the Debian package that has it.
pub(crate) fn missing(program: &str, package: &str) -> Error {
    Error::new(ErrorKind::Machine, format!("{program} is not installed"))
        .hint(format!("run `sudo apt-get install {package}`"))
        .cli_hint("`rea doctor` lists all that is missing")
}

/// The error for a bubblewrap that printed `complaint` and did not start, with the cure for this machine as its hint.
pub fn sandbox_failed(complaint: &str) -> Error {
    Error::new(ErrorKind::Machine, "the sandbox could not start")
        .because(complaint)
        .cli_hint(sandbox_cure(&NamespaceSettings::read(), complaint))
}

/// The error for a computer whose init or desktop has died, or no longer answers.
pub(crate) fn stopped(cause: impl Into<Box<dyn std::error::Error + Send + Sync>>) -> Error {
    Error::new(ErrorKind::Stopped, "the computer stopped").because(cause).cli_hint("run `rea doctor`, then try again")
}

/// The error for a program that could not be started.
pub(crate) fn cannot_run(program: &str, cause: impl ToString) -> Error {
    Error::new(ErrorKind::NotFound, format!("cannot run `{program}`")).because(cause.to_string())
}

/// The error for a request to the X server that failed.
pub(crate) fn display_failed(cause: impl Into<Box<dyn std::error::Error + Send + Sync>>) -> Error {
    Error::new(ErrorKind::Stopped, "the computer's X server stopped answering")
        .because(cause)
        .cli_hint("run `rea doctor`, then try again")
}
