//! Pointers and their segments.

use std::fmt;

use rea_core::Error;

use super::selector::{Selector, field_or_member};
use super::spelling::unescape;
use crate::Value;

/// One step of a pointer: a key on a map; an index or a selector on an array.
#[derive(Debug, Clone, PartialEq)]
pub struct Segment {
    key: String,
    /// Picks members of a list, where the segment is in brackets.
    pub selector: Option<Selector>,
}

impl Segment {
    /// Reads the text between two slashes.
    pub fn parse(written: &str) -> Result<Self, Error> {
        if written.starts_with('[') && written.contains('=') {
            let selector = Some(Selector::parse(written)?);
            // Applied to a map, a segment in brackets is an ordinary key, and a lookup in it is ordinary text.
            let pieces: Result<Vec<_>, _> = written.split("~{").map(unescape).collect();
            let key = pieces.map_or(written.to_owned(), |pieces| pieces.join("~{"));
            return Ok(Self { selector, key });
        }
        Ok(Self { key: unescape(written)?, selector: None })
    }

    /// Returns the value inside `parent` that this segment names.
    fn resolve<'a>(&self, parent: &'a Value) -> Result<&'a Value, Error> {
        let (Value::List(members), Some(selector)) = (parent, &self.selector) else {
            return field_or_member(parent, &self.key)
                .ok_or_else(|| Error::input(format!("no value at {:?}", self.key)));
        };
        let matching: Vec<&Value> = members.iter().filter(|member| selector.matches(member)).collect();
        match matching[..] {
            [member] => Ok(member),
            [] => {
                let nearest = selector.nearest(members).map(|differences| format!("; the nearest has {differences}"));
                Err(Error::input(format!("nothing matches {selector}{}", nearest.unwrap_or_default())))
            }
            _ => Err(Error::input(format!("{} members match {selector}, not one", matching.len()))),
        }
    }
}

/// A path to one value in a view.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Pointer {
    written: String,
    segments: Vec<Segment>,
}

impl Pointer {
    /// Reads a pointer. The empty pointer means the whole view.
    pub fn parse(written: &str) -> Result<Self, Error> {
        if !written.is_empty() && !written.starts_with('/') {
            return Err(Error::input(format!("the pointer `{written}` must start with /")));
        }
        let segments = written.split('/').skip(1).map(Segment::parse).collect::<Result<_, _>>()?;
        Ok(Self { written: written.to_owned(), segments })
    }

    /// The names of the task's lookups that this pointer's selectors refer to.
    pub fn lookups(&self) -> impl Iterator<Item = &str> {
        self.segments.iter().flat_map(|segment| &segment.selector).flat_map(Selector::lookups)
    }

    /// Returns the value that this pointer names in `view`. The error says why there is none.
    pub fn resolve<'a>(&self, view: &'a Value) -> Result<&'a Value, Error> {
        self.segments.iter().try_fold(view, |value, segment| segment.resolve(value))
    }
}

impl fmt::Display for Pointer {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(&self.written)
    }
}
