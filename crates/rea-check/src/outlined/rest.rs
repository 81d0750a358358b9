//! The `outline_unchanged` guard, which compares one digest of everything in an outline that the task may not change.

use rea_view::Value;

use super::{Reading, Shape};

/// The fields of an `outline_unchanged` check.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Rest {
    /// How the file is read.
    pub reading: Reading,
    /// If not empty, only records of these kinds are compared, and not the file's own fields.
    pub only: Vec<String>,
    /// The records and fields that the task may change.
    pub allow: Shape,
    /// The fields that programs round as they save: lengths and pixels. A `*` at either end of a name matches any text.
    pub rough: Vec<String>,
    /// The expected values of the `rough` fields, which are left out of the digest.
    pub values: Vec<Value>,
    /// The expected digest of the outline, without the parts that `allow` and `only` exclude.
    pub expect: String,
    /// The digest of the seed's whole outline, or `absent`. An untouched file passes too, since it may differ widely from
    /// what the app writes when it first saves.
    pub start: Option<String>,
    /// The first digits of each record's digest, joined. They never decide a verdict, and only let a failure name its record.
    pub marks: String,
}
