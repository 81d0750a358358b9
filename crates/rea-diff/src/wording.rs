//! The changes in a document, in the words of someone who has it open.

use crate::compared::Compared;
use crate::telling;

/// One thing that was done to a document.
pub struct Edit {
    /// What happened, and where.
    pub words: String,
    /// Why it is the app's own doing, if it is.
    pub churn: Option<&'static str>,
}

/// What was done to a document.
pub fn edits(file: &Compared) -> Vec<Edit> {
    file.changes.iter().map(|change| Edit { words: telling::change(file, change), churn: None }).collect()
}
