//! Files that the page edits as text, and that a text editor may have open too.

use std::path::Path;

use rea_core::{Error, IoContext, Lock, Purpose, folder_of, write_atomically};
use rea_evidence::sha256_hex;
use serde::Serialize;

/// A file as it was read.
#[derive(Serialize)]
pub(crate) struct Text {
    pub(crate) text: String,
    /// The digest of its bytes. The page sends it back with each change.
    pub(crate) version: String,
}

impl Text {
    pub(crate) fn read(file: &Path) -> Result<Self, Error> {
        let bytes = std::fs::read(file).doing("read", file)?;
        let text = rea_core::text::decode(&bytes).ok_or_else(|| Error::input("is not a text file").in_file(file))?;
        Ok(Self { text: text.to_string(), version: sha256_hex(&bytes) })
    }

    /// Reads a file, and fails unless it is the `version` that the page shows.
    pub(crate) fn read_as_seen(file: &Path, version: &str) -> Result<Self, Error> {
        let now = Self::read(file)?;
        if now.version != version {
            return Err(Error::input(format!("{} has been edited elsewhere, so nothing was saved", file.display()))
                .hint("read it as it is now, and make your change again"));
        }
        Ok(now)
    }
}

/// Replaces the `version` of a file with `text`. Any other version is left alone.
pub(crate) fn save(file: &Path, version: &str, text: &str) -> Result<(), Error> {
    let _lock = Lock::take(folder_of(file), Purpose::Write)?;
    Text::read_as_seen(file, version)?;
    write_atomically(file, text.as_bytes())
}
