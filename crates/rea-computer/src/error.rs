/// Why a computer could not be started or used.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs)]
pub enum Error {
    #[error(
        "{program} is not installed\nhint: run `sudo apt-get install {package}`; `rea doctor` lists all that is missing"
    )]
    Missing { program: &'static str, package: &'static str },
    #[error("the sandbox could not start: {said}\nhint: {cure}")]
    Sandbox { said: String, cure: String },
    #[error("the computer stopped: {0}\nhint: run `rea doctor`, then try again")]
    Stopped(String),
    #[error("cannot run `{program}`: {cause}")]
    CannotRun { program: String, cause: String },
    #[error("the computer's X server stopped answering: {0}\nhint: run `rea doctor`, then try again")]
    Display(String),
    #[error("{0}")]
    BadInput(String),
    #[doc(hidden)]
    #[error("{0}")]
    NoRoot(String),
    #[error("interrupted")]
    Interrupted,
    #[error(transparent)]
    Files(#[from] rea_evidence::Error),
}

macro_rules! from_x11 {
    ($($kind:ident),*) => {$(
        impl From<x11rb::errors::$kind> for Error {
            fn from(error: x11rb::errors::$kind) -> Self {
                Self::Display(error.to_string())
            }
        }
    )*};
}

from_x11!(ConnectError, ConnectionError, ReplyError, ReplyOrIdError);
