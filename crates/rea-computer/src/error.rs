//! The errors of a computer that cannot be started or used.

use rea_core::{Error, ErrorKind};

use crate::doctor::sandbox_cure;

/// This machine lacks a program.
pub(crate) fn missing(program: &str, package: &str) -> Error {
    Error::new(ErrorKind::Machine, format!("{program} is not installed"))
        .hint(format!("run `sudo apt-get install {package}`"))
        .cli_hint("`rea doctor` lists all that is missing")
}

/// bubblewrap refused to start, with this complaint.
pub fn sandbox_failed(said: &str) -> Error {
    Error::new(ErrorKind::Machine, "the sandbox could not start").because(said).cli_hint(sandbox_cure(said))
}

pub(crate) fn stopped(why: impl ToString) -> Error {
    Error::new(ErrorKind::Stopped, "the computer stopped")
        .because(why.to_string())
        .cli_hint("run `rea doctor`, then try again")
}

pub(crate) fn cannot_run(program: &str, cause: impl ToString) -> Error {
    Error::new(ErrorKind::NotFound, format!("cannot run `{program}`")).because(cause.to_string())
}

/// For `map_err` on a request to the X server.
pub(crate) fn display_failed(cause: impl ToString) -> Error {
    Error::new(ErrorKind::Stopped, "the computer's X server stopped answering")
        .because(cause.to_string())
        .cli_hint("run `rea doctor`, then try again")
}
