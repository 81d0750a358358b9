//! A check as a task file spells it: one flat map, whose `kind` says which fields belong.

use std::fmt;

use rea_core::Error;
use rea_evidence::{Answer, AnswerType, Expected};
use rea_view::outline::Reading;
use rea_view::{Format, Pointer, Selector, Value};
use serde::de::value::MapAccessDeserializer;
use serde::de::{Error as _, MapAccess, Visitor};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::check::lookup_name;
use crate::outlined::{Found, Rest, Shape, lines_pattern};
use crate::{Bound, Check, CheckRole, LineTest, Pattern, Test, Unchanged};

#[derive(Clone, Copy, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
enum Kind {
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
}

impl Kind {
    fn has_file(self) -> bool {
        !matches!(self, Self::AnyOf | Self::AllOf | Self::Answer | Self::Declined)
    }
}

/// Tells a field that is null from one that is missing.
fn present<'de, D: Deserializer<'de>, T: Deserialize<'de>>(input: D) -> Result<Option<T>, D::Error> {
    T::deserialize(input).map(Some)
}

macro_rules! written {
    ($($field:ident: $type:ty,)*) => {
        #[derive(Default, Serialize, Deserialize)]
        #[serde(deny_unknown_fields)]
        struct WrittenCheck {
            $(#[serde(default, deserialize_with = "present", skip_serializing_if = "Option::is_none")] $field: Option<$type>,)*
        }
    };
}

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

fn need<T>(field: &mut Option<T>, name: &str) -> Result<T, Error> {
    field.take().ok_or_else(|| Error::input(format!("needs `{name}`")))
}

fn some<T>(list: Vec<T>, name: &str) -> Result<Vec<T>, Error> {
    if list.is_empty() { Err(Error::input(format!("has nothing in `{name}`"))) } else { Ok(list) }
}

/// Reading takes each field out, so that whatever is left over does not belong to the kind.
impl WrittenCheck {
    fn pointer(&mut self) -> Result<Pointer, Error> {
        need(&mut self.pointer, "pointer").and_then(|written| Pointer::parse(&written).map_err(bad("pointer")))
    }

    fn optional_pointer(&mut self) -> Result<Pointer, Error> {
        if self.pointer.is_some() { self.pointer() } else { Ok(Pointer::default()) }
    }

    fn bound(&mut self) -> Result<Bound, Error> {
        match (self.equals.take(), self.at_least.take(), self.at_most.take()) {
            (Some(count), None, None) => Ok(Bound::Equals(count)),
            (None, Some(count), None) => Ok(Bound::AtLeast(count)),
            (None, None, Some(count)) => Ok(Bound::AtMost(count)),
            _ => Err(Error::input("needs exactly one of `equals`, `at_least` and `at_most`")),
        }
    }

    fn tolerance(&mut self) -> Result<Option<f64>, Error> {
        let number = |value: Value| {
            value.as_f64().filter(|it| *it >= 0.0).ok_or_else(|| Error::input("needs a `tolerance` of 0 or more"))
        };
        self.tolerance.take().map(number).transpose()
    }

    fn text(&mut self) -> Result<Value, Error> {
        match need(&mut self.value, "value")? {
            value if value.as_str().or(lookup_name(&value)).is_some() => Ok(value),
            other => {
                Err(Error::input(format!("compares text, but its `value` reads as {other}: put quotes around it")))
            }
        }
    }

    fn lines(&mut self) -> Result<Vec<String>, Error> {
        let lines = some(need(&mut self.lines, "lines")?, "lines")?;
        if lines.iter().any(|line| line.contains(['\n', '\r'])) {
            return Err(Error::input("has a line break inside one of its `lines`: give each line on its own"));
        }
        Ok(lines)
    }

    fn columns(&mut self) -> Result<Value, Error> {
        match self.r#where.take().unwrap_or(Value::map::<&str>([])) {
            columns @ Value::Map(_) => Ok(columns),
            _ => Err(Error::input("needs `where` to be a map of column: value")),
        }
    }

    fn kept(&mut self) -> Result<Unchanged, Error> {
        let patterns = |written: Option<Vec<String>>| {
            written.iter().flatten().map(|it| Pattern::parse(it).map_err(bad("pattern"))).collect::<Result<Vec<_>, _>>()
        };
        Ok(Unchanged {
            pointer: self.optional_pointer()?,
            only: patterns(self.only.take())?,
            except: patterns(self.except.take())?,
            expect: need(&mut self.expect, "expect")?,
            tolerance: self.tolerance()?,
            partial: flag(&mut self.partial),
            any_order: flag(&mut self.any_order),
        })
    }

    fn rest(&mut self) -> Result<Rest, Error> {
        let allow = self.allow.take().unwrap_or_default();
        allow.validate()?;
        Ok(Rest {
            reading: self.reading.take().unwrap_or_default(),
            only: self.only.take().unwrap_or_default(),
            allow,
            expect: need(&mut self.expect, "expect")?
                .as_str()
                .ok_or_else(|| Error::input("needs `expect` to be a digest"))?
                .to_owned(),
            rough: self.rough.take().unwrap_or_default(),
            values: self.values.take().unwrap_or_default(),
            start: self.start.take(),
            marks: self.marks.take().unwrap_or_default(),
        })
    }

    fn weight(&mut self) -> Result<Option<f64>, Error> {
        let number = |value: Value| {
            value.as_f64().filter(|it| *it > 0.0).ok_or_else(|| Error::input("needs a `weight` above 0"))
        };
        self.weight.take().map(number).transpose()
    }

    fn test(&mut self, kind: Kind) -> Result<Test, Error> {
        Ok(match kind {
            Kind::FilePresent => Test::FilePresent,
            Kind::FileAbsent => Test::FileAbsent,
            Kind::LinesPresent => Test::LinesPresent(self.lines()?),
            Kind::LinesAbsent => Test::LinesAbsent(self.lines()?),
            Kind::LineCount => match (self.exact.take(), self.contains.take()) {
                (Some(line), None) => Test::LineCount(LineTest::Exact(line), self.bound()?),
                (None, Some(part)) => Test::LineCount(LineTest::Contains(part), self.bound()?),
                _ => return Err(Error::input("needs exactly one of `exact` and `contains`")),
            },
            Kind::ValueEquals => Test::ValueEquals {
                pointer: self.pointer()?,
                value: need(&mut self.value, "value")?,
                tolerance: self.tolerance()?,
                partial: flag(&mut self.partial),
            },
            Kind::ValueAbsent => Test::ValueAbsent(self.pointer()?),
            Kind::TextEquals | Kind::TextContains => {
                let (pointer, value) = (self.pointer()?, self.text()?);
                let normalize_whitespace = flag(&mut self.normalize_whitespace);
                match kind {
                    Kind::TextEquals => Test::TextEquals { pointer, value, normalize_whitespace },
                    _ => Test::TextContains { pointer, value, normalize_whitespace },
                }
            }
            Kind::MemberCount => Test::MemberCount {
                pointer: self.pointer()?,
                matching: self.matching.take().map(|it| Selector::parse(&it).map_err(bad("selector"))).transpose()?,
                bound: self.bound()?,
            },
            Kind::RowPresent => Test::RowPresent { table: need(&mut self.table, "table")?, columns: self.columns()? },
            Kind::RowAbsent => Test::RowAbsent { table: need(&mut self.table, "table")?, columns: self.columns()? },
            Kind::RowCount => Test::RowCount {
                table: need(&mut self.table, "table")?,
                columns: self.columns()?,
                bound: self.bound()?,
            },
            Kind::Unchanged => Test::Unchanged(self.kept()?),
            Kind::ImageSimilar => Test::ImageSimilar {
                pointer: self.optional_pointer()?,
                size: need(&mut self.size, "size")?,
                grid: need(&mut self.grid, "grid")?,
                tolerance: self.tolerance()?.ok_or_else(|| Error::input("needs `tolerance`"))?,
            },
            Kind::AllOf => Test::AllOf(some(need(&mut self.checks, "checks")?, "checks")?),
            Kind::TextMatches => {
                let pattern = need(&mut self.pattern, "pattern")?;
                lines_pattern(&pattern).map_err(|error| error.prefixed("has "))?;
                Test::TextMatches { pointer: self.pointer.is_some().then(|| self.pointer()).transpose()?, pattern }
            }
            Kind::OutlineHas => {
                let find = Some(need(&mut self.find, "find")?).filter(|it| *it != Shape::default());
                let find = find.ok_or_else(|| Error::input("has nothing in `find`"))?;
                find.validate()?;
                Test::OutlineHas(Box::new(Found { reading: self.reading.take().unwrap_or_default(), find }))
            }
            Kind::OutlineUnchanged => Test::OutlineUnchanged(Box::new(self.rest()?)),
            Kind::Answer => {
                let answer = Answer {
                    accept: need(&mut self.accept, "accept")?,
                    r#type: self.r#type.take(),
                    unit: self.unit.take(),
                    choices: self.choices.take().unwrap_or_default(),
                    exactly: flag(&mut self.exactly),
                };
                answer.validate().map_err(bad("answer"))?;
                Test::Reply(Expected::Answer(answer))
            }
            Kind::Declined => Test::Reply(Expected::Infeasible),
            Kind::AnyOf => {
                let options = some(need(&mut self.options, "options")?, "options")?;
                Test::AnyOf(options.into_iter().map(|option| some(option, "options")).collect::<Result<_, _>>()?)
            }
        })
    }

    fn into_check(mut self, id: String) -> Result<Check, Error> {
        let kind = need(&mut self.kind, "kind")?;
        let (file, format) = match kind.has_file() {
            false => (String::new(), None),
            true => (rea_core::relative_path(&need(&mut self.file, "file")?).map_err(bad("file"))?, self.format.take()),
        };
        let (description, why, drafted) = (self.description.take(), self.why.take(), self.drafted.take());
        let check = Check {
            id,
            description,
            why,
            file,
            format,
            test: self.test(kind)?,
            drafted,
            reviewed: flag(&mut self.reviewed),
            literal: kind.has_file() && flag(&mut self.literal),
            role: self.role.take(),
            weight: self.weight()?,
        };
        let left = serde_json::to_value(&self).map_err(Error::input)?;
        match left.as_object().and_then(|fields| fields.keys().next()) {
            Some(field) => Err(Error::input(format!(
                "has `{field}`, which is not a field of the kind {}",
                serde_json::json!(kind)
            ))),
            None => Ok(check),
        }
    }

    fn set_bound(&mut self, bound: Bound) {
        match bound {
            Bound::Equals(count) => self.equals = Some(count),
            Bound::AtLeast(count) => self.at_least = Some(count),
            Bound::AtMost(count) => self.at_most = Some(count),
        }
    }

    fn set_test(&mut self, test: Test) -> Kind {
        let on = |flag: bool| flag.then_some(true);
        let optional = |pointer: Pointer| Some(pointer.to_string()).filter(|written| !written.is_empty());
        let patterns = |all: Vec<Pattern>| (!all.is_empty()).then(|| all.iter().map(Pattern::to_string).collect());
        let kind = kind_of(&test);
        match test {
            Test::FilePresent | Test::FileAbsent | Test::Reply(Expected::Infeasible) => {}
            Test::Reply(Expected::Answer(Answer { accept, r#type, unit, choices, exactly })) => {
                (self.accept, self.r#type, self.unit, self.exactly) = (Some(accept), r#type, unit, on(exactly));
                self.choices = Some(choices).filter(|choices| !choices.is_empty());
            }
            Test::LinesPresent(lines) | Test::LinesAbsent(lines) => self.lines = Some(lines),
            Test::LineCount(line, bound) => {
                match line {
                    LineTest::Exact(line) => self.exact = Some(line),
                    LineTest::Contains(part) => self.contains = Some(part),
                }
                self.set_bound(bound);
            }
            Test::ValueEquals { pointer, value, tolerance, partial } => {
                (self.pointer, self.value) = (Some(pointer.to_string()), Some(value));
                (self.tolerance, self.partial) = (tolerance.map(Value::from), on(partial));
            }
            Test::ValueAbsent(pointer) => self.pointer = Some(pointer.to_string()),
            Test::TextEquals { pointer, value, normalize_whitespace }
            | Test::TextContains { pointer, value, normalize_whitespace } => {
                (self.pointer, self.value) = (Some(pointer.to_string()), Some(value));
                self.normalize_whitespace = on(normalize_whitespace);
            }
            Test::MemberCount { pointer, matching, bound } => {
                (self.pointer, self.matching) = (Some(pointer.to_string()), matching.map(|it| it.to_string()));
                self.set_bound(bound);
            }
            Test::RowPresent { table, columns } | Test::RowAbsent { table, columns } => {
                (self.table, self.r#where) = (Some(table), Some(columns));
            }
            Test::RowCount { table, columns, bound } => {
                (self.table, self.r#where) = (Some(table), Some(columns));
                self.set_bound(bound);
            }
            Test::Unchanged(kept) => {
                (self.pointer, self.only, self.except) =
                    (optional(kept.pointer), patterns(kept.only), patterns(kept.except));
                (self.expect, self.tolerance) = (Some(kept.expect), kept.tolerance.map(Value::from));
                (self.partial, self.any_order) = (on(kept.partial), on(kept.any_order));
            }
            Test::ImageSimilar { pointer, size, grid, tolerance } => {
                (self.pointer, self.size, self.grid) = (optional(pointer), Some(size), Some(grid));
                self.tolerance = Some(tolerance.into());
            }
            Test::AnyOf(options) => self.options = Some(options),
            Test::AllOf(checks) => self.checks = Some(checks),
            Test::TextMatches { pointer, pattern } => {
                (self.pointer, self.pattern) = (pointer.map(|it| it.to_string()), Some(pattern));
            }
            Test::OutlineHas(found) => (self.reading, self.find) = (filled(found.reading), Some(found.find)),
            Test::OutlineUnchanged(rest) => {
                (self.reading, self.only, self.allow) = (filled(rest.reading), filled(rest.only), filled(rest.allow));
                (self.expect, self.start, self.marks) = (Some(rest.expect.into()), rest.start, filled(rest.marks));
                (self.rough, self.values) = (filled(rest.rough), filled(rest.values));
            }
        }
        kind
    }
}

fn kind_of(test: &Test) -> Kind {
    match test {
        Test::FilePresent => Kind::FilePresent,
        Test::FileAbsent => Kind::FileAbsent,
        Test::LinesPresent(_) => Kind::LinesPresent,
        Test::LinesAbsent(_) => Kind::LinesAbsent,
        Test::LineCount(..) => Kind::LineCount,
        Test::ValueEquals { .. } => Kind::ValueEquals,
        Test::ValueAbsent(_) => Kind::ValueAbsent,
        Test::TextEquals { .. } => Kind::TextEquals,
        Test::TextContains { .. } => Kind::TextContains,
        Test::MemberCount { .. } => Kind::MemberCount,
        Test::RowPresent { .. } => Kind::RowPresent,
        Test::RowAbsent { .. } => Kind::RowAbsent,
        Test::RowCount { .. } => Kind::RowCount,
        Test::Unchanged(_) => Kind::Unchanged,
        Test::ImageSimilar { .. } => Kind::ImageSimilar,
        Test::AnyOf(_) => Kind::AnyOf,
        Test::AllOf(_) => Kind::AllOf,
        Test::Reply(Expected::Answer(_)) => Kind::Answer,
        Test::Reply(Expected::Infeasible) => Kind::Declined,
        Test::TextMatches { .. } => Kind::TextMatches,
        Test::OutlineHas(_) => Kind::OutlineHas,
        Test::OutlineUnchanged(_) => Kind::OutlineUnchanged,
    }
}

fn filled<T: Default + PartialEq>(value: T) -> Option<T> {
    Some(value).filter(|value| *value != T::default())
}

fn flag(field: &mut Option<bool>) -> bool {
    field.take().unwrap_or(false)
}

fn bad(what: &str) -> impl Fn(Error) -> Error {
    move |error| error.prefixed(format!("has a bad {what}: "))
}

impl Serialize for Check {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        let Self { id, description, why, file, format, test, drafted, reviewed, literal, role, weight } = self.clone();
        let (id, file, reviewed) = (filled(id), filled(file), reviewed.then_some(true));
        let mut written =
            WrittenCheck { id, description, why, file, format, drafted, reviewed, ..WrittenCheck::default() };
        (written.literal, written.role, written.weight) = (literal.then_some(true), role, weight.map(Value::from));
        written.kind = Some(written.set_test(test));
        written.serialize(out)
    }
}

/// A visitor of its own, so that the parser can give the line of a check that is refused.
impl<'de> Deserialize<'de> for Check {
    fn deserialize<D: Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
        struct OneCheck;
        impl<'de> Visitor<'de> for OneCheck {
            type Value = Check;

            fn expecting(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
                out.write_str("a check with `id`, `kind` and `file`")
            }

            fn visit_map<A: MapAccess<'de>>(self, fields: A) -> Result<Check, A::Error> {
                let mut written = WrittenCheck::deserialize(MapAccessDeserializer::new(fields))?;
                let id = written.id.take().unwrap_or_default();
                let named = if id.is_empty() { "a check".to_owned() } else { format!("the check `{id}`") };
                written.into_check(id).map_err(|error| {
                    // serde carries only text, so the hint goes into the sentence.
                    let hint = error.next_step().map(|hint| format!("; {hint}")).unwrap_or_default();
                    A::Error::custom(format!("{named} {error}{hint}"))
                })
            }
        }
        input.deserialize_map(OneCheck)
    }
}
