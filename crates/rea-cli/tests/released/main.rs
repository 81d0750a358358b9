//! What holds a release in place: its task files' verdicts, and the drafts of the corpus.

mod corpus;

use std::path::{Path, PathBuf};

fn repository(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../..").join(path)
}
