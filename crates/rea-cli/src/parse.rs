//! Parsers for text that a user gives, in a flag or an environment variable or at a guided capture's prompt.

use std::path::{Path, PathBuf};

use rea_core::Error;

/// A program and its arguments. This is not a bare `Vec`, because clap would take that for several values of a flag.
#[derive(Clone)]
pub(crate) struct Words(pub(crate) Vec<String>);

/// Splits a command line into words as a shell would.
pub(crate) fn words(line: &str) -> Result<Words, Error> {
    match shlex::split(line) {
        Some(words) if !words.is_empty() => Ok(Words(words)),
        _ => Err(Error::input("it needs a program, with every quote closed")),
    }
}

/// Parses `SRC:DEST` into a path on this machine and a path in the home. A DEST that ends in `/` gets SRC's file name.
pub(crate) fn source_and_destination(written: &str) -> Result<(PathBuf, String), Error> {
    let Some((source, destination)) = written.rsplit_once(':') else {
        return Err(Error::input("write it as SRC:DEST, as in todo.txt:Documents/todo.txt"));
    };
    let mut destination = destination.to_owned();
    if destination.ends_with('/') {
        destination += &Path::new(source).file_name().unwrap_or_default().to_string_lossy();
    }
    Ok((source.into(), rea_core::typed_path(&destination)?))
}

/// Returns the value of an environment variable, or `None` if it is unset or empty.
pub(crate) fn env_var(name: &str) -> Option<String> {
    std::env::var(name).ok().filter(|value| !value.is_empty())
}
