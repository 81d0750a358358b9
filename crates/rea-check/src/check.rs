//! One declarative test on a view.

use std::fmt;

use rea_view::{Format, Pointer, Selector, Value};
use serde::{Deserialize, Serialize};

use crate::Pattern;
use crate::outlined::{Found, Reading, Rest};

/// The number of lines, members or rows that a counting check requires.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[allow(missing_docs)]
pub enum Count {
    Equals(usize),
    AtLeast(usize),
    AtMost(usize),
}

impl fmt::Display for Count {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Equals(count) => write!(out, "exactly {count}"),
            Self::AtLeast(count) => write!(out, "at least {count}"),
            Self::AtMost(count) => write!(out, "at most {count}"),
        }
    }
}

/// Which lines to count.
#[derive(Debug, Clone, PartialEq, Eq)]
#[allow(missing_docs)]
pub enum LineTest {
    Exact(String),
    Contains(String),
}

/// The fields of an `unchanged` check.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Unchanged {
    /// The value to compare.
    pub pointer: Pointer,
    /// If not empty, only these places below `pointer` are compared.
    pub only: Vec<Pattern>,
    /// The places below `pointer` that are not compared.
    pub except: Vec<Pattern>,
    /// The expected value, once `only` and `except` have been applied. Any part of it may be given as a digest.
    pub expect: Value,
    /// How far a number, or a colour level in an image, may differ from the expected one.
    pub tolerance: Option<f64>,
    /// Whether a map may have keys that `expect` lacks.
    pub partial: bool,
    /// Whether records may come in any order.
    pub any_order: bool,
}

/// What a check tests. `docs/checks.md` describes each kind.
#[derive(Debug, Clone, PartialEq)]
#[allow(missing_docs)]
pub enum Test {
    FilePresent,
    FileAbsent,
    LinesPresent(Vec<String>),
    LinesAbsent(Vec<String>),
    LineCount(LineTest, Count),
    ValueEquals {
        pointer: Pointer,
        value: Value,
        tolerance: Option<f64>,
        partial: bool,
    },
    ValueAbsent(Pointer),
    TextEquals {
        pointer: Pointer,
        value: Value,
        normalize_whitespace: bool,
    },
    TextContains {
        pointer: Pointer,
        value: Value,
        normalize_whitespace: bool,
    },
    MemberCount {
        pointer: Pointer,
        matching: Option<Selector>,
        bound: Count,
    },
    RowPresent {
        table: String,
        columns: Value,
    },
    RowAbsent {
        table: String,
        columns: Value,
    },
    RowCount {
        table: String,
        columns: Value,
        bound: Count,
    },
    Unchanged(Unchanged),
    ImageSimilar {
        pointer: Pointer,
        size: [u32; 2],
        grid: Vec<String>,
        tolerance: f64,
    },
    AnyOf(Vec<Vec<Check>>),
    AllOf(Vec<Check>),
    TextMatches {
        pointer: Option<Pointer>,
        pattern: String,
    },
    OutlineHas(Box<Found>),
    OutlineUnchanged(Box<Rest>),
    Reply(rea_evidence::Expected),
    /// A goal of a task of format 3, or its guard, with the check of another kind that it stands for, if any.
    Goal(Vec<Check>),
}

/// How a check counts towards a task's score.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum CheckRole {
    /// Something that the prompt asks for. A goal that holds earns its share of the score.
    #[default]
    Goal,
    /// Something that must stay as it is. It earns nothing, and if it breaks the score is 0.
    Guard,
}

impl fmt::Display for CheckRole {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.pad(if *self == Self::Goal { "goal" } else { "guard" })
    }
}

/// A test, the file that it reads, and what people need to know of it.
#[derive(Debug, Clone, PartialEq)]
pub struct Check {
    /// The check's name, unique in its task. It may be empty for a check inside `any_of`.
    pub id: String,
    /// What the check tests, in a plain sentence.
    pub description: Option<String>,
    /// Why the drafter proposed the check.
    pub why: Option<String>,
    /// The path in the home of the file to read. Empty for kinds that read no file, such as `any_of`.
    pub file: String,
    /// What to read the file as, whatever it looks like.
    pub format: Option<Format>,
    /// The test.
    pub test: Test,
    /// The check's fingerprint when it was drafted, which tells whether a person has edited it since.
    pub drafted: Option<String>,
    /// Whether a person has accepted the check in review.
    pub reviewed: bool,
    /// Whether a person has said that `file` is meant as it stands, though it looks like a pattern.
    pub literal: bool,
    /// The role that the task file gives the check, if any. [`Self::role`] supplies the default.
    pub role: Option<CheckRole>,
    /// A goal's weight in the score. The default is 1.
    pub weight: Option<f64>,
}

impl Check {
    /// Returns a check with no description, and with every other optional field unset.
    pub fn new(id: &str, file: &str, format: Option<Format>, test: Test) -> Self {
        Self {
            id: id.to_owned(),
            description: None,
            why: None,
            file: file.to_owned(),
            format,
            test,
            drafted: None,
            reviewed: false,
            literal: false,
            role: None,
            weight: None,
        }
    }

    /// The check's role. By default, a check that something is unchanged is a guard, and any other is a goal.
    pub fn role(&self) -> CheckRole {
        let keeps = matches!(self.test, Test::Unchanged(_) | Test::OutlineUnchanged(_));
        self.role.unwrap_or(if keeps { CheckRole::Guard } else { CheckRole::Goal })
    }

    /// A short digest of everything in the check that a person could edit.
    pub fn fingerprint(&self) -> String {
        let bare = Self { drafted: None, reviewed: false, ..self.clone() };
        let value =
            serde_json::to_value(bare).and_then(serde_json::from_value::<Value>).expect("a check is plain data");
        format!("v{}", &value.sha256()[..7])
    }

    /// Whether the check was drafted, and nobody has accepted or edited it since.
    pub fn is_unreviewed(&self) -> bool {
        !self.reviewed && self.drafted.as_ref().is_some_and(|drafted| *drafted == self.fingerprint())
    }

    /// Returns this check, and every check that is nested in it through `any_of` or `all_of`.
    pub fn with_options(&self) -> Vec<&Self> {
        let options = match &self.test {
            Test::AnyOf(options) => &options[..],
            Test::AllOf(checks) | Test::Goal(checks) => std::slice::from_ref(checks),
            _ => &[],
        };
        std::iter::once(self).chain(options.iter().flatten().flat_map(Self::with_options)).collect()
    }

    /// The settings for building the file's outline, if this check reads an outline.
    pub fn reading(&self) -> Option<&Reading> {
        match &self.test {
            Test::OutlineHas(found) => Some(&found.reading),
            Test::OutlineUnchanged(rest) => Some(&rest.reading),
            _ => None,
        }
    }

    /// The names of the task's lookups that this check refers to. Nested checks are not included.
    pub(crate) fn lookups(&self) -> Vec<&str> {
        let mut names = Vec::new();
        match &self.test {
            Test::ValueEquals { pointer, value, .. }
            | Test::TextEquals { pointer, value, .. }
            | Test::TextContains { pointer, value, .. } => {
                names.extend(pointer.lookups());
                lookups_in(value, &mut names);
            }
            Test::ValueAbsent(pointer) | Test::ImageSimilar { pointer, .. } => names.extend(pointer.lookups()),
            Test::TextMatches { pointer, .. } => names.extend(pointer.iter().flat_map(Pointer::lookups)),
            Test::MemberCount { pointer, matching, .. } => {
                names.extend(pointer.lookups().chain(matching.iter().flat_map(Selector::lookups)));
            }
            Test::RowPresent { columns, .. } | Test::RowAbsent { columns, .. } | Test::RowCount { columns, .. } => {
                for (_, value) in columns.fields() {
                    lookups_in(value, &mut names);
                }
            }
            Test::Unchanged(unchanged) => {
                names.extend(unchanged.pointer.lookups());
                for pattern in unchanged.only.iter().chain(&unchanged.except) {
                    names.extend(pattern.lookups());
                }
            }
            _ => {}
        }
        names
    }
}

/// Returns `NAME` if `value` is exactly `{lookup: NAME}`.
pub(crate) fn lookup_name(value: &Value) -> Option<&str> {
    match value.fields() {
        [(key, name)] if &**key == "lookup" => name.as_str(),
        _ => None,
    }
}

fn lookups_in<'a>(value: &'a Value, names: &mut Vec<&'a str>) {
    if let Some(name) = lookup_name(value) {
        names.push(name);
    }
    for inner in value.inner_values() {
        lookups_in(inner, names);
    }
}
