//! One declarative test on a view.

use std::fmt;

use rea_view::outline::Reading;
use rea_view::{Format, Pointer, Selector, Value};
use serde::{Deserialize, Serialize};

use crate::Pattern;
use crate::outlined::{Found, Rest};

/// How many of something there must be.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[allow(missing_docs)]
pub enum Bound {
    Equals(usize),
    AtLeast(usize),
    AtMost(usize),
}

impl fmt::Display for Bound {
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
    /// If not empty, only these places below it are compared.
    pub only: Vec<Pattern>,
    /// These places below it are not compared.
    pub except: Vec<Pattern>,
    /// What is left must equal this, in which any part may be a digest.
    pub expect: Value,
    /// How far numbers and the levels of images may stray.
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
    LineCount(LineTest, Bound),
    ValueEquals { pointer: Pointer, value: Value, tolerance: Option<f64>, partial: bool },
    ValueAbsent(Pointer),
    TextEquals { pointer: Pointer, value: Value, normalize_whitespace: bool },
    TextContains { pointer: Pointer, value: Value, normalize_whitespace: bool },
    MemberCount { pointer: Pointer, matching: Option<Selector>, bound: Bound },
    RowPresent { table: String, columns: Value },
    RowAbsent { table: String, columns: Value },
    RowCount { table: String, columns: Value, bound: Bound },
    Unchanged(Unchanged),
    ImageSimilar { pointer: Pointer, size: [u32; 2], grid: Vec<String>, tolerance: f64 },
    AnyOf(Vec<Vec<Check>>),
    AllOf(Vec<Check>),
    TextMatches { pointer: Option<Pointer>, pattern: String },
    OutlineHas(Box<Found>),
    OutlineUnchanged(Box<Rest>),
    Reply(rea_evidence::Expected),
}

/// What a check is to a score.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum CheckRole {
    /// One thing that was asked for. It earns its share.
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
    /// Unique in its task. It may be empty inside `any_of`.
    pub id: String,
    /// What it tests, in a plain sentence.
    pub description: Option<String>,
    /// Why it was drafted.
    pub why: Option<String>,
    /// The path in the home. Empty for `any_of`.
    pub file: String,
    /// What to read the file as, whatever it looks like.
    pub format: Option<Format>,
    /// The test.
    pub test: Test,
    /// The check's fingerprint when it was drafted, which tells whether a person has edited it since.
    pub drafted: Option<String>,
    /// Whether a person has accepted it.
    pub reviewed: bool,
    /// Whether a person has said that `file` is meant as it stands, though it looks like a pattern.
    pub literal: bool,
    /// Its role, if it names one.
    pub role: Option<CheckRole>,
    /// A goal's share of the score beside the others, if not 1.
    pub weight: Option<f64>,
}

impl Check {
    /// A check with no words about it yet.
    pub fn new(id: &str, file: &str, format: Option<Format>, test: Test) -> Self {
        let (id, file) = (id.to_owned(), file.to_owned());
        let (description, why, drafted, reviewed, literal, role, weight) = Default::default();
        Self { id, description, why, file, format, test, drafted, reviewed, literal, role, weight }
    }

    /// Its role. With none named, a check that something is unchanged is a guard, and any other a goal.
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

    /// Whether it was drafted, and nobody has accepted or edited it since.
    pub fn is_unreviewed(&self) -> bool {
        !self.reviewed && self.drafted.as_ref().is_some_and(|drafted| *drafted == self.fingerprint())
    }

    /// The check, and every check inside its options.
    pub fn with_options(&self) -> Vec<&Self> {
        let options = match &self.test {
            Test::AnyOf(options) => &options[..],
            Test::AllOf(checks) => std::slice::from_ref(checks),
            _ => &[],
        };
        std::iter::once(self).chain(options.iter().flatten().flat_map(Self::with_options)).collect()
    }

    /// How it reads its file's outline, if it is of a kind that does.
    pub fn reading(&self) -> Option<&Reading> {
        match &self.test {
            Test::OutlineHas(found) => Some(&found.reading),
            Test::OutlineUnchanged(rest) => Some(&rest.reading),
            _ => None,
        }
    }

    /// The lookups that it uses, apart from those inside its options.
    pub fn lookups(&self) -> Vec<&str> {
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
                columns.fields().iter().for_each(|(_, value)| lookups_in(value, &mut names));
            }
            Test::Unchanged(kept) => {
                names.extend(
                    kept.pointer.lookups().chain(kept.only.iter().chain(&kept.except).flat_map(Pattern::lookups)),
                );
            }
            _ => {}
        }
        names
    }
}

/// The name in `{lookup: NAME}`.
pub(crate) fn lookup_name(value: &Value) -> Option<&str> {
    value.get("lookup").filter(|_| value.fields().len() == 1)?.as_str()
}

fn lookups_in<'a>(value: &'a Value, names: &mut Vec<&'a str>) {
    names.extend(lookup_name(value));
    let inside = value.members().iter().chain(value.fields().iter().map(|(_, field)| field));
    inside.for_each(|value| lookups_in(value, names));
}
