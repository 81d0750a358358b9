//! Shapes: how a check names records of an outline, and says what must be true of them.

use std::sync::Arc;

use rea_core::Error;
use rea_view::Value;
use serde::de::Error as _;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::Reading;
use super::want::validate_want;

/// Field names, each with its wanted value or with one of the conditions, such as `one_of`, that `docs/checks.md` lists.
pub type Fields = Vec<(Arc<str>, Value)>;

/// Selects records of an outline. In a goal it says what they must contain, and in a guard how they may change.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Shape {
    /// The kind of record to select. Empty for the record of the whole file.
    #[serde(skip_serializing_if = "String::is_empty")]
    pub is: String,
    /// Selects only records whose fields have these values.
    #[serde(serialize_with = "write_fields", deserialize_with = "read_fields", skip_serializing_if = "Vec::is_empty")]
    pub r#where: Fields,
    /// Selects only records that have, for each listed shape, a child that matches its `is` and `where`.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub with: Vec<Shape>,
    /// Selects only the record at this position, counted from 1, among those that match `is`, `where` and `with`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub nth: Option<usize>,
    /// Selects nothing unless exactly this many records match `is`, `where` and `with`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub of: Option<usize>,
    /// In a guard: selects records at any depth, and not only direct children.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub anywhere: bool,
    /// How many of the selected records must satisfy `has`, `holds` and `order`. The default is one.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub count: Option<usize>,
    /// The values that a selected record's fields must have.
    #[serde(serialize_with = "write_fields", deserialize_with = "read_fields", skip_serializing_if = "Vec::is_empty")]
    pub has: Fields,
    /// In a guard: the fields that may have any value. A `*` at either end of a name matches any text.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub free: Vec<String>,
    /// In a guard: the selected records may be present or absent, with any content.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub ignored: bool,
    /// In a guard: the selected records may be at any position among their siblings.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub moves: bool,
    /// Shapes that apply to the children of each selected record.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub holds: Vec<Shape>,
    /// Lists of shapes that select children. The children that one list finds must come in that list's order.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub order: Vec<Vec<Shape>>,
}

impl Shape {
    /// Refuses a shape that could not be graded, such as one with a bad regular expression.
    pub(crate) fn validate(&self) -> Result<(), Error> {
        if self.nth == Some(0) {
            return Err(Error::input("has `nth: 0`, but places count from 1"));
        }
        for (name, want) in self.r#where.iter().chain(&self.has) {
            validate_want(want).map_err(|error| error.prefixed(format!("wants of `{name}` ")))?;
        }
        for inner in self.holds.iter().chain(&self.with).chain(self.order.iter().flatten()) {
            if inner.is.is_empty() {
                return Err(Error::input("has a record with no `is`, which names its kind"));
            }
            inner.validate()?;
        }
        Ok(())
    }
}

/// The fields of an `outline_has` check.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Found {
    /// How the file's view becomes an outline.
    pub reading: Reading,
    /// What the outline must contain.
    pub find: Shape,
}

fn write_fields<S: Serializer>(fields: &Fields, out: S) -> Result<S::Ok, S::Error> {
    out.collect_map(fields.iter().map(|(name, want)| (&**name, want)))
}

fn read_fields<'de, D: Deserializer<'de>>(input: D) -> Result<Fields, D::Error> {
    match Value::deserialize(input)? {
        Value::Map(fields) => Ok(fields.to_vec()),
        _ => Err(D::Error::custom("`where` and `has` are maps of field: value")),
    }
}
