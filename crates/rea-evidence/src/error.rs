use std::io;
use std::path::{Path, PathBuf};

use crate::Stored;

/// Why a state or a capture could not be read or written.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs)]
pub enum Error {
    #[error("cannot {doing} {}: {cause}{}", path.display(), cure(cause))]
    Io { doing: &'static str, path: PathBuf, cause: io::Error },
    #[error("{} is not a capture: it has no manifest.json\nhint: give the folder that `rea capture` made", .0.display())]
    NotACapture(PathBuf),
    #[error(
        "the capture is not as it was sealed: {} {problem}\nhint: restore that file from a copy, or capture again",
        file.display()
    )]
    Tampered { file: PathBuf, problem: String },
    #[error("{} has format {found}, and this rea reads format {}\nhint: upgrade rea", file.display(), Stored::Capture.format())]
    NewerFormat { file: PathBuf, found: u64 },
    #[error("the capture has no checkpoint `{name}`\nhint: it has {known}")]
    NoCheckpoint { name: String, known: String },
    #[error("{} is already in use\nhint: choose another output folder, or move this one away", .0.display())]
    InUse(PathBuf),
    #[error("{} is not a plain file or folder, and may lead outside\nhint: remove it, or put a copy in its place", .0.display())]
    Stray(PathBuf),
    #[error("another rea is recording into {}\nhint: wait until it has finished", .0.display())]
    Recording(PathBuf),
    #[error("{} holds more than {limit} files\nhint: raise the limit with --limit state-files=N", root.display())]
    TooManyFiles { root: PathBuf, limit: u64 },
    #[error("{} is not a state\nhint: give a home folder, or CAPTURE@CHECKPOINT", .0.display())]
    NotAState(PathBuf),
    #[error("{} is a capture, which holds several states\nhint: name one, as in {}@seed; it has {known}", dir.display(), dir.display())]
    WhichCheckpoint { dir: PathBuf, known: String },
    #[doc(hidden)]
    #[error("another program has {} locked\nhint: wait until any other rea has finished there, and run this again", .0.display())]
    Busy(PathBuf),
}

fn cure(cause: &io::Error) -> &'static str {
    match cause.kind() {
        io::ErrorKind::StorageFull | io::ErrorKind::QuotaExceeded => {
            "\nhint: free some space there, and run this again"
        }
        io::ErrorKind::ReadOnlyFilesystem => "\nhint: work on a copy in a folder that you can write to",
        io::ErrorKind::PermissionDenied => "\nhint: mend its permissions, or work on a copy",
        _ => "",
    }
}

/// Says what was being done to which path when an I/O call failed.
pub trait IoContext<T> {
    /// `doing` completes "cannot …", as in `.doing("read", path)`.
    fn doing(self, doing: &'static str, path: &Path) -> Result<T, Error>;
}

impl<T, E: Into<io::Error>> IoContext<T> for Result<T, E> {
    fn doing(self, doing: &'static str, path: &Path) -> Result<T, Error> {
        self.map_err(|cause| Error::Io { doing, path: path.to_owned(), cause: cause.into() })
    }
}
