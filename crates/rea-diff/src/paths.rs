//! What can happen to a path between two states, and whether anything did.

use rea_check::Subject;
use rea_core::file_name;
use rea_evidence::{Entry, JOURNALS, Side};

/// What happened to a path.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Happened {
    /// The path is only in the new state.
    Created,
    /// The path is only in the old state.
    Deleted,
    /// The path is new, and has the bytes of the given file, which has gone.
    Moved(String),
    /// The path is new, and has the bytes of the given file, which is still there.
    Copied(String),
    /// The file's bytes differ, and its content is not compared.
    Changed,
}

/// A change to a path that is not a change in a file's content.
pub struct FileChange {
    /// The path in the home.
    pub path: String,
    /// What happened to the path.
    pub happened: Happened,
    /// Whether the path is a folder, or was one if it has gone.
    pub is_folder: bool,
    /// Which sort of side file it is, such as a lock, a log or a backup, if it is one.
    pub side: Option<Side>,
    /// Why a file's content cannot be seen, as in "is in a format that is opaque to rea".
    pub unseen: Option<String>,
}

pub(crate) fn is_file(subject: &Subject, path: &str) -> bool {
    matches!(subject.state().entries().get(path), Some(Entry::File { .. }))
}

/// Whether `path` holds the same in both states. A database is read together with its journal.
pub fn is_same(one: &Subject, other: &Subject, path: &str) -> bool {
    let same = |path: &str| match (one.state().entries().get(path), other.state().entries().get(path)) {
        (Some(Entry::File { size: a, .. }), Some(Entry::File { size: b, .. })) => {
            a == b && one.state().digest(path).ok() == other.state().digest(path).ok()
        }
        (Some(Entry::Folder { .. }), Some(Entry::Folder { .. })) => true,
        (a, b) => a == b,
    };
    same(path) && JOURNALS.iter().all(|suffix| same(&format!("{path}{suffix}")))
}

/// A file's extension with its dot, or an empty text if it has none.
pub fn extension(path: &str) -> &str {
    file_name(path).rfind('.').map_or("", |at| &file_name(path)[at..])
}
