//! The checks that read a file's outline: that it has some records, and that it is otherwise as it was.
//!
//! The drafter tries thousands of these on outlines that it has in memory, so it can evaluate them here. No verdict
//! comes from here: those are the Python's, and `tests/test_parity.py` holds the two together.

mod find;
mod neighbours;
mod rest;
mod want;

use rea_core::{Error, ErrorKind};
use rea_view::Value;
use rea_view::outline::Reading;
use serde::{Deserialize, Serialize};

use crate::{Check, Subject, Task, Test, grade};

pub use self::find::{Finder, fits};
pub use self::neighbours::looser_place;
pub use self::rest::{Rest, is_roughly};
pub(crate) use self::want::lines_pattern;
pub use self::want::{Wants, levels_apart, parts_of};

/// Whether a check that is being drafted for `task` holds on a state.
pub fn holds(task: &Task, check: &Check, state: &Subject) -> Result<bool, Error> {
    let reading = match &check.test {
        Test::OutlineHas(wanted) => &wanted.reading,
        Test::OutlineUnchanged(rest) => &rest.reading,
        _ => return Ok(grade(&task.with_only(check), state)?[0].passed),
    };
    let outline = match state.outline_through(&task.lens(), &check.file, check.format, reading).transpose() {
        Ok(outline) => outline,
        Err(error) if error.is(ErrorKind::Unreadable) => return Err(error),
        Err(_) => return Ok(false),
    };
    Ok(match &check.test {
        Test::OutlineHas(wanted) => fits(&wanted.find, &outline.unwrap_or_default(), &Wants::default()),
        Test::OutlineUnchanged(rest) => rest.admits(outline.as_deref()),
        _ => unreachable!("the other kinds have been graded"),
    })
}

/// Fields by name, each with a value or with one of the looser wants that `docs/checks.md` lists.
pub type Fields = Vec<(std::sync::Arc<str>, Value)>;

/// Some records of an outline, and what must be so of them or may become of them.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Shape {
    /// Their kind. The file itself has none.
    #[serde(skip_serializing_if = "String::is_empty")]
    pub is: String,
    /// What tells them from others of the kind.
    #[serde(with = "as_map", skip_serializing_if = "Vec::is_empty")]
    pub r#where: Fields,
    /// Only those with a record in them that fits the `is` and `where` of each of these.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub with: Vec<Shape>,
    /// Only the one at this place among those, from 1.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub nth: Option<usize>,
    /// None, unless there are just so many of those.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub of: Option<usize>,
    /// In a guard: those at any depth are meant.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub anywhere: bool,
    /// How many must be as `has`, `holds` and `order` say. With none, it is one.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub count: Option<usize>,
    /// What their fields must be.
    #[serde(with = "as_map", skip_serializing_if = "Vec::is_empty")]
    pub has: Fields,
    /// In a guard: these fields may be anything. A `*` at either end of a name is any text.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub free: Vec<String>,
    /// In a guard: they may be there or not, with anything in them.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub ignored: bool,
    /// In a guard: they may stand anywhere among their siblings.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub moves: bool,
    /// The same, of the records in them.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub holds: Vec<Shape>,
    /// Lists of the records in them. Those of one list that are there must come in its order.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub order: Vec<Vec<Shape>>,
}

impl Shape {
    /// All records of a kind.
    pub fn of_kind(kind: &str) -> Self {
        Self { is: kind.to_owned(), ..Self::default() }
    }

    /// Refuses a want that could not be graded.
    pub(crate) fn validate(&self) -> Result<(), Error> {
        let wants = Wants::default();
        self.validate_with(&wants)
    }

    fn validate_with(&self, wants: &Wants) -> Result<(), Error> {
        if self.nth == Some(0) {
            return Err(Error::input("has `nth: 0`, but places count from 1"));
        }
        for (name, want) in self.r#where.iter().chain(&self.has) {
            wants.validate(want).map_err(|error| error.prefixed(format!("wants of `{name}` ")))?;
        }
        self.holds.iter().chain(&self.with).chain(self.order.iter().flatten()).try_for_each(|shape| {
            match shape.is.is_empty() {
                true => Err(Error::input("has a record with no `is`; `rea view --outline` shows the kinds")),
                false => shape.validate_with(wants),
            }
        })
    }
}

/// The fields of an `outline_has` check.
#[derive(Debug, Clone, Default, PartialEq)]
#[allow(missing_docs)]
pub struct Found {
    pub reading: Reading,
    pub find: Shape,
}

mod as_map {
    use rea_view::Value;
    use serde::de::Error;
    use serde::{Deserialize, Deserializer, Serializer};

    use super::Fields;

    pub(super) fn serialize<S: Serializer>(fields: &Fields, out: S) -> Result<S::Ok, S::Error> {
        out.collect_map(fields.iter().map(|(name, want)| (&**name, want)))
    }

    pub(super) fn deserialize<'de, D: Deserializer<'de>>(input: D) -> Result<Fields, D::Error> {
        match Value::deserialize(input)? {
            Value::Map(fields) => Ok(fields.to_vec()),
            _ => Err(D::Error::custom("`where` and `has` are maps of field: value")),
        }
    }
}
