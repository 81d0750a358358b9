//! The result of reading a file.

use crate::{Format, Value};

/// A file read as typed JSON.
#[derive(Debug, Clone, PartialEq)]
pub struct View {
    /// The format that the file was read as.
    pub format: Format,
    /// The file's content.
    pub value: Value,
}
