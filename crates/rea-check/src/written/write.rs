//! From a [`Check`] to its written fields.

use rea_evidence::Expected;
use rea_view::{Pointer, Selector, Value};
use serde::{Serialize, Serializer};

use super::fields::{Kind, WrittenCheck};
use crate::{Check, Count, LineTest, Pattern, Test};

impl Serialize for Check {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        let Self { id, description, why, file, format, test, drafted, reviewed, literal, role, weight } = self.clone();
        let written = WrittenCheck {
            id: unless_default(id),
            role,
            weight: weight.map(Value::from),
            description,
            why,
            file: unless_default(file),
            literal: unless_default(literal),
            format,
            drafted,
            reviewed: unless_default(reviewed),
            ..fields_of(test)
        };
        written.serialize(out)
    }
}

/// Returns the `kind` of a test, together with the fields that belong to that kind.
fn fields_of(test: Test) -> WrittenCheck {
    match test {
        Test::FilePresent => of_kind(Kind::FilePresent),
        Test::FileAbsent => of_kind(Kind::FileAbsent),
        Test::LinesPresent(lines) => WrittenCheck { lines: Some(lines), ..of_kind(Kind::LinesPresent) },
        Test::LinesAbsent(lines) => WrittenCheck { lines: Some(lines), ..of_kind(Kind::LinesAbsent) },
        Test::LineCount(LineTest::Exact(line), bound) => {
            WrittenCheck { exact: Some(line), ..with_bound(Kind::LineCount, bound) }
        }
        Test::LineCount(LineTest::Contains(part), bound) => {
            WrittenCheck { contains: Some(part), ..with_bound(Kind::LineCount, bound) }
        }
        Test::ValueEquals { pointer, value, tolerance, partial } => WrittenCheck {
            pointer: Some(pointer.to_string()),
            value: Some(value),
            tolerance: tolerance.map(Value::from),
            partial: unless_default(partial),
            ..of_kind(Kind::ValueEquals)
        },
        Test::ValueAbsent(pointer) => WrittenCheck { pointer: Some(pointer.to_string()), ..of_kind(Kind::ValueAbsent) },
        Test::TextEquals { pointer, value, normalize_whitespace } => WrittenCheck {
            pointer: Some(pointer.to_string()),
            value: Some(value),
            normalize_whitespace: unless_default(normalize_whitespace),
            ..of_kind(Kind::TextEquals)
        },
        Test::TextContains { pointer, value, normalize_whitespace } => WrittenCheck {
            pointer: Some(pointer.to_string()),
            value: Some(value),
            normalize_whitespace: unless_default(normalize_whitespace),
            ..of_kind(Kind::TextContains)
        },
        Test::TextMatches { pointer, pattern } => WrittenCheck {
            pointer: pointer.as_ref().map(Pointer::to_string),
            pattern: Some(pattern),
            ..of_kind(Kind::TextMatches)
        },
        Test::MemberCount { pointer, matching, bound } => WrittenCheck {
            pointer: Some(pointer.to_string()),
            matching: matching.as_ref().map(Selector::to_string),
            ..with_bound(Kind::MemberCount, bound)
        },
        Test::RowPresent { table, columns } => {
            WrittenCheck { table: Some(table), r#where: Some(columns), ..of_kind(Kind::RowPresent) }
        }
        Test::RowAbsent { table, columns } => {
            WrittenCheck { table: Some(table), r#where: Some(columns), ..of_kind(Kind::RowAbsent) }
        }
        Test::RowCount { table, columns, bound } => {
            WrittenCheck { table: Some(table), r#where: Some(columns), ..with_bound(Kind::RowCount, bound) }
        }
        Test::Unchanged(unchanged) => WrittenCheck {
            pointer: unless_default(unchanged.pointer.to_string()),
            only: unless_default(unchanged.only.iter().map(Pattern::to_string).collect()),
            except: unless_default(unchanged.except.iter().map(Pattern::to_string).collect()),
            expect: Some(unchanged.expect),
            tolerance: unchanged.tolerance.map(Value::from),
            partial: unless_default(unchanged.partial),
            any_order: unless_default(unchanged.any_order),
            ..of_kind(Kind::Unchanged)
        },
        Test::ImageSimilar { pointer, size, grid, tolerance } => WrittenCheck {
            pointer: unless_default(pointer.to_string()),
            size: Some(size),
            grid: Some(grid),
            tolerance: Some(tolerance.into()),
            ..of_kind(Kind::ImageSimilar)
        },
        Test::AnyOf(options) => WrittenCheck { options: Some(options), ..of_kind(Kind::AnyOf) },
        Test::AllOf(checks) => WrittenCheck { checks: Some(checks), ..of_kind(Kind::AllOf) },
        Test::Goal(checks) => WrittenCheck { checks: unless_default(checks), ..of_kind(Kind::Goal) },
        Test::OutlineHas(found) => {
            WrittenCheck { reading: unless_default(found.reading), find: Some(found.find), ..of_kind(Kind::OutlineHas) }
        }
        Test::OutlineUnchanged(rest) => WrittenCheck {
            reading: unless_default(rest.reading),
            only: unless_default(rest.only),
            allow: unless_default(rest.allow),
            expect: Some(rest.expect.into()),
            rough: unless_default(rest.rough),
            values: unless_default(rest.values),
            start: rest.start,
            marks: unless_default(rest.marks),
            ..of_kind(Kind::OutlineUnchanged)
        },
        Test::Reply(Expected::Answer(answer)) => WrittenCheck {
            accept: Some(answer.accept),
            r#type: answer.r#type,
            unit: answer.unit,
            choices: unless_default(answer.choices),
            exactly: unless_default(answer.exactly),
            ..of_kind(Kind::Answer)
        },
        Test::Reply(Expected::Infeasible) => of_kind(Kind::Declined),
    }
}

fn of_kind(kind: Kind) -> WrittenCheck {
    WrittenCheck { kind: Some(kind), ..WrittenCheck::default() }
}

fn with_bound(kind: Kind, bound: Count) -> WrittenCheck {
    match bound {
        Count::Equals(count) => WrittenCheck { equals: Some(count), ..of_kind(kind) },
        Count::AtLeast(count) => WrittenCheck { at_least: Some(count), ..of_kind(kind) },
        Count::AtMost(count) => WrittenCheck { at_most: Some(count), ..of_kind(kind) },
    }
}

/// Returns `None` for `false`, an empty text or any other default value, so that the field is not written.
fn unless_default<T: Default + PartialEq>(value: T) -> Option<T> {
    if value == T::default() { None } else { Some(value) }
}
