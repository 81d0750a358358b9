/// Why a file has no view.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs)]
pub enum Error {
    #[error("it is not valid {format}: {reason}")]
    Malformed { format: &'static str, reason: String },
    #[error("it goes past the limit {name} ({limit}); --limit {name}=N raises it")]
    Limit { name: &'static str, limit: u64 },
    /// The state could not be read, which says nothing about the file.
    #[error("{0}")]
    Unreachable(String),
    /// This machine lacks what reads the format, which says nothing about the file either.
    #[doc(hidden)]
    #[error("{0}")]
    NoReader(String),
}

/// For `map_err`: the input is not valid `format`.
pub(crate) fn malformed<E: ToString>(format: &'static str) -> impl Fn(E) -> Error {
    move |reason| Error::Malformed { format, reason: reason.to_string() }
}
