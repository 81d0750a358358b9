//! How one task sees files: in the views of its format, and with its own readers.

use rea_core::{Error, ErrorKind, Limits};
use rea_evidence::{Entry, JOURNALS, NamedReader, State};
use serde::Deserialize;
use serde_json::{Map, json};

use crate::error::past_limit;
use crate::reader::view_file;
use crate::{Format, Value, View};

/// A task's settings for reading files. Stored checks hold digests of views, so a task is always graded with the version
/// of the views that it was written for.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub struct Lens {
    /// The `format` number of the task file, which selects the version of the views.
    pub version: u64,
    /// The programs that read files which rea does not know.
    pub readers: Vec<NamedReader>,
}

impl Lens {
    /// The version of the views that `rea view` prints. Goals read the same views, with a few more fields.
    pub const NEWEST: u64 = 2;

    /// Returns a lens with the newest version of the views.
    pub fn newest(readers: &[NamedReader]) -> Self {
        Self { version: Self::NEWEST, readers: readers.to_vec() }
    }

    /// The view of the regular file `path` in `state`, as `format` or as what its content and name suggest.
    pub fn view(&self, state: &State, path: &str, format: Option<Format>, limits: &Limits) -> Result<View, Error> {
        if self.version == 1 {
            return format1_view(state, path, format, limits);
        }
        view_file(state, path, format, self.reader_of(path), limits)
    }

    /// Returns the task's own program for reading `path`, chosen by the end of the file's name.
    pub fn reader_of(&self, path: &str) -> Option<&NamedReader> {
        self.readers.iter().find(|reader| path.to_lowercase().ends_with(&reader.suffix.to_lowercase()))
    }
}

/// The view that a task of format 1 has of a file. Only `templates/runtime/rea_format1.py` implements that version.
fn format1_view(state: &State, path: &str, format: Option<Format>, limits: &Limits) -> Result<View, Error> {
    #[derive(Deserialize)]
    #[serde(rename_all = "snake_case")]
    enum Viewed {
        View(Format, Value),
        Malformed(String),
        PastLimit(String, u64),
    }
    let mut entries = Map::new();
    for suffix in [""].into_iter().chain(JOURNALS) {
        let name = format!("{path}{suffix}");
        if let Some(Entry::File { size, .. }) = state.entries().get(&name) {
            entries.insert(name, json!({"kind": "file", "size": size}));
        }
    }
    if !entries.contains_key(path) {
        return Err(Error::new(ErrorKind::Unreadable, format!("{path} is not a file")));
    }
    let job = json!({
        "job": "format1_view",
        "entries": entries,
        "file": path,
        "format": format,
        "limits": limits,
    });
    match rea_python::ask(&job, |name| state.read(name))? {
        Viewed::View(format, value) => Ok(View { format, value }),
        Viewed::Malformed(why) => Err(Error::new(ErrorKind::Malformed, why)),
        Viewed::PastLimit(name, limit) => Err(past_limit(&name, limit)),
    }
}
