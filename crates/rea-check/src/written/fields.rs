//! The names of the kinds of check, and every field that a written check can have.

use rea_evidence::AnswerType;
use rea_view::{Format, Value};
use serde::{Deserialize, Deserializer, Serialize};

use crate::outlined::{Reading, Shape};
use crate::{Check, CheckRole};

#[derive(Clone, Copy, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Kind {
    FilePresent,
    FileAbsent,
    LinesPresent,
    LinesAbsent,
    LineCount,
    ValueEquals,
    ValueAbsent,
    TextEquals,
    TextContains,
    MemberCount,
    RowPresent,
    RowAbsent,
    RowCount,
    Unchanged,
    ImageSimilar,
    AnyOf,
    AllOf,
    TextMatches,
    OutlineHas,
    OutlineUnchanged,
    Answer,
    Declined,
    Goal,
}

impl Kind {
    pub(super) fn has_file(self) -> bool {
        !matches!(self, Self::AnyOf | Self::AllOf | Self::Answer | Self::Declined | Self::Goal)
    }
}

/// Deserializes a field that is present as `Some`, even if it is null, so that `value: null` differs from no `value`.
fn present<'de, D: Deserializer<'de>, T: Deserialize<'de>>(input: D) -> Result<Option<T>, D::Error> {
    T::deserialize(input).map(Some)
}

/// Defines `WrittenCheck`, a struct in which each listed field is an `Option` that is `None` when the file lacks the field.
macro_rules! written {
    ($($field:ident: $type:ty,)*) => {
        #[derive(Default, Serialize, Deserialize)]
        #[serde(deny_unknown_fields)]
        pub(super) struct WrittenCheck {
            $(
                #[serde(default, deserialize_with = "present", skip_serializing_if = "Option::is_none")]
                pub(super) $field: Option<$type>,
            )*
        }
    };
}

// A check's fields are written to a task file in the order of this list.
written! {
    id: String,
    role: CheckRole,
    weight: Value,
    description: String,
    why: String,
    kind: Kind,
    file: String,
    literal: bool,
    format: Format,
    pointer: String,
    matching: String,
    pattern: String,
    reading: Reading,
    find: Shape,
    allow: Shape,
    table: String,
    r#where: Value,
    lines: Vec<String>,
    accept: Vec<String>,
    r#type: AnswerType,
    unit: String,
    choices: Vec<String>,
    exactly: bool,
    exact: String,
    contains: String,
    value: Value,
    equals: usize,
    at_least: usize,
    at_most: usize,
    only: Vec<String>,
    except: Vec<String>,
    tolerance: Value,
    partial: bool,
    any_order: bool,
    normalize_whitespace: bool,
    expect: Value,
    rough: Vec<String>,
    values: Vec<Value>,
    start: String,
    marks: String,
    size: [u32; 2],
    grid: Vec<String>,
    options: Vec<Vec<Check>>,
    checks: Vec<Check>,
    drafted: String,
    reviewed: bool,
}
