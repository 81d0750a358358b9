//! Why no checks could be drafted.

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
    #[error("{0}")]
    Unreachable(String),
}

impl From<rea_check::Unreachable> for Error {
    fn from(error: rea_check::Unreachable) -> Self {
        Self::Unreachable(error.to_string())
    }
}

impl Error {
    /// A file that is damaged has nothing to show. One that this machine cannot read stops the work.
    pub(crate) fn unless_damaged<T>(read: Result<T, rea_view::Error>) -> Result<Option<T>, Self> {
        match read {
            Err(rea_view::Error::Unreachable(why) | rea_view::Error::NoReader(why)) => Err(Self::Unreachable(why)),
            other => Ok(other.ok()),
        }
    }
}
