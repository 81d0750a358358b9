//! The errors for a file that has no view.

use rea_core::{Error, ErrorKind};

/// Returns a function, for `map_err`, that turns a reason into the error "it is not valid `format`: reason".
pub fn malformed<E: ToString>(format: &'static str) -> impl Fn(E) -> Error {
    move |reason| Error::new(ErrorKind::Malformed, format!("it is not valid {format}")).because(reason.to_string())
}

/// The error for a file that exceeds a limit. `name` is the limit's name in `--limit NAME=N`.
pub(crate) fn past_limit(name: &str, limit: u64) -> Error {
    Error::new(ErrorKind::Limit, format!("it goes past the limit {name} ({limit}); --limit {name}=N raises it"))
}

/// Gives `None` for a file that is damaged or too large, which has nothing to show. A file that this machine cannot
/// read is still an error.
pub fn unless_damaged<T>(read: Result<T, Error>) -> Result<Option<T>, Error> {
    match read {
        Ok(value) => Ok(Some(value)),
        Err(error) if error.is(ErrorKind::Unreadable) => Err(error),
        Err(_) => Ok(None),
    }
}
