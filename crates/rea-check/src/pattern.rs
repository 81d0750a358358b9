//! Patterns name any number of places below a value. Rust only parses patterns; `rea_checks/pattern.py` applies them.

use std::fmt;

use rea_core::Error;
use rea_view::{Segment, Selector};

/// A relative pointer in which `**` is any number of steps, a selector names every member that it matches, and `*`
/// in a segment is any part of a key or of a string in a list.
#[derive(Debug, Clone, PartialEq)]
pub struct Pattern {
    written: String,
    segments: Vec<Segment>,
}

impl Pattern {
    /// Reads a pattern, with or without a leading `/`.
    pub fn parse(written: &str) -> Result<Self, Error> {
        let segments = written.strip_prefix('/').unwrap_or(written).split('/').map(Segment::parse);
        Ok(Self { written: written.to_owned(), segments: segments.collect::<Result<_, _>>()? })
    }

    /// The names of the task's lookups that this pattern's selectors refer to.
    pub fn lookups(&self) -> impl Iterator<Item = &str> {
        self.segments.iter().flat_map(|segment| &segment.selector).flat_map(Selector::lookups)
    }
}

impl fmt::Display for Pattern {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(&self.written)
    }
}
