//! Which version of the views a file is seen in, and with which readers.

use rea_evidence::{Limits, NamedReader, State};

use crate::reader::Reader;
use crate::{Error, Format, View};

/// How files are seen. Stored checks hold digests of views, so a task is graded on the version that it was written for.
#[doc(hidden)]
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub struct Lens {
    /// The version of the views, which is the format of the tasks that read them.
    pub version: u64,
    /// The programs that read files which rea does not know.
    pub readers: Vec<NamedReader>,
}

impl Lens {
    /// The views of tasks of format 1.
    pub const FIRST: Self = Self { version: 1, readers: Vec::new() };

    /// The newest views.
    pub fn newest(readers: &[NamedReader]) -> Self {
        Self { version: rea_evidence::Stored::Task.format(), readers: readers.to_vec() }
    }

    /// The view of the regular file `path` in `state`, as `format` or as what its content and name suggest.
    pub fn view(&self, state: &State, path: &str, format: Option<Format>, limits: &Limits) -> Result<View, Error> {
        Reader::new(limits, self).view_file(state, path, format)
    }

    /// The reader that is named for a file.
    pub fn reader_of(&self, path: &str) -> Option<&NamedReader> {
        self.readers.iter().find(|reader| path.to_lowercase().ends_with(&reader.suffix.to_lowercase()))
    }
}
