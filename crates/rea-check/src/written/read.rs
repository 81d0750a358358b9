//! From written fields to a [`Check`]. Each field is removed as it is read, so any that is left is foreign to the kind.
//!
//! Each error message here is the end of a sentence that starts with "the check `ID` ".

use std::fmt;

use rea_core::Error;
use rea_evidence::{Answer, Expected};
use rea_view::{Pointer, Selector, Value};
use serde::de::value::MapAccessDeserializer;
use serde::de::{Error as _, MapAccess, Visitor};
use serde::{Deserialize, Deserializer};

use super::fields::{Kind, WrittenCheck};
use crate::check::lookup_name;
use crate::outlined::{Found, Rest, Shape, lines_pattern};
use crate::{Check, Count, LineTest, Pattern, Test, Unchanged};

impl<'de> Deserialize<'de> for Check {
    fn deserialize<D: Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
        input.deserialize_map(CheckVisitor)
    }
}

/// Validates a check while the parser is still inside its map, so that the parser adds the check's line to any error.
struct CheckVisitor;

impl<'de> Visitor<'de> for CheckVisitor {
    type Value = Check;

    fn expecting(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str("a check with `id`, `kind` and `file`")
    }

    fn visit_map<A: MapAccess<'de>>(self, fields: A) -> Result<Check, A::Error> {
        let mut written = WrittenCheck::deserialize(MapAccessDeserializer::new(fields))?;
        let id = written.id.take().unwrap_or_default();
        let subject = if id.is_empty() { "a check".to_owned() } else { format!("the check `{id}`") };
        written.into_check(id).map_err(|error| {
            // A serde error carries only text, so the hint is appended to the message.
            let hint = error.next_step().map(|hint| format!("; {hint}")).unwrap_or_default();
            A::Error::custom(format!("{subject} {error}{hint}"))
        })
    }
}

impl WrittenCheck {
    fn into_check(mut self, id: String) -> Result<Check, Error> {
        let kind = required(&mut self.kind, "kind")?;
        let mut file = String::new();
        let mut format = None;
        let mut literal = false;
        if kind.has_file() {
            file = rea_core::relative_path(&required(&mut self.file, "file")?).map_err(bad("file"))?;
            format = self.format.take();
            literal = optional(&mut self.literal);
        }
        let check = Check {
            id,
            description: self.description.take(),
            why: self.why.take(),
            file,
            format,
            test: self.test(kind)?,
            drafted: self.drafted.take(),
            reviewed: optional(&mut self.reviewed),
            literal,
            role: self.role.take(),
            weight: self.weight()?,
        };
        self.refuse_unread_fields(kind)?;
        Ok(check)
    }

    fn refuse_unread_fields(&self, kind: Kind) -> Result<(), Error> {
        let unread = serde_json::json!(self);
        let Some(field) = unread.as_object().and_then(|fields| fields.keys().next()) else { return Ok(()) };
        let kind = serde_json::json!(kind);
        Err(Error::input(format!("has `{field}`, which is not a field of the kind {kind}")))
    }

    fn test(&mut self, kind: Kind) -> Result<Test, Error> {
        Ok(match kind {
            Kind::FilePresent => Test::FilePresent,
            Kind::FileAbsent => Test::FileAbsent,
            Kind::LinesPresent => Test::LinesPresent(self.lines()?),
            Kind::LinesAbsent => Test::LinesAbsent(self.lines()?),
            Kind::LineCount => Test::LineCount(self.line_test()?, self.bound()?),
            Kind::ValueEquals => Test::ValueEquals {
                pointer: self.pointer()?,
                value: required(&mut self.value, "value")?,
                tolerance: self.tolerance()?,
                partial: optional(&mut self.partial),
            },
            Kind::ValueAbsent => Test::ValueAbsent(self.pointer()?),
            Kind::TextEquals => Test::TextEquals {
                pointer: self.pointer()?,
                value: self.text()?,
                normalize_whitespace: optional(&mut self.normalize_whitespace),
            },
            Kind::TextContains => Test::TextContains {
                pointer: self.pointer()?,
                value: self.text()?,
                normalize_whitespace: optional(&mut self.normalize_whitespace),
            },
            Kind::TextMatches => Test::TextMatches { pattern: self.regex()?, pointer: self.optional_pointer()? },
            Kind::MemberCount => {
                Test::MemberCount { pointer: self.pointer()?, matching: self.selector()?, bound: self.bound()? }
            }
            Kind::RowPresent => Test::RowPresent { table: self.table()?, columns: self.columns()? },
            Kind::RowAbsent => Test::RowAbsent { table: self.table()?, columns: self.columns()? },
            Kind::RowCount => Test::RowCount { table: self.table()?, columns: self.columns()?, bound: self.bound()? },
            Kind::Unchanged => Test::Unchanged(self.unchanged()?),
            Kind::ImageSimilar => Test::ImageSimilar {
                pointer: self.optional_pointer()?.unwrap_or_default(),
                size: required(&mut self.size, "size")?,
                grid: required(&mut self.grid, "grid")?,
                tolerance: required(&mut self.tolerance()?, "tolerance")?,
            },
            Kind::AnyOf => Test::AnyOf(self.options()?),
            Kind::AllOf => Test::AllOf(required_list(&mut self.checks, "checks")?),
            Kind::Goal => Test::Goal(optional(&mut self.checks)),
            Kind::OutlineHas => Test::OutlineHas(Box::new(self.outline_has()?)),
            Kind::OutlineUnchanged => Test::OutlineUnchanged(Box::new(self.outline_unchanged()?)),
            Kind::Answer => Test::Reply(Expected::Answer(self.answer()?)),
            Kind::Declined => Test::Reply(Expected::Infeasible),
        })
    }

    fn weight(&mut self) -> Result<Option<f64>, Error> {
        let Some(weight) = self.weight.take() else { return Ok(None) };
        match weight.as_f64() {
            Some(number) if number > 0.0 => Ok(Some(number)),
            _ => Err(Error::input("needs a `weight` above 0")),
        }
    }

    fn tolerance(&mut self) -> Result<Option<f64>, Error> {
        let Some(tolerance) = self.tolerance.take() else { return Ok(None) };
        match tolerance.as_f64() {
            Some(number) if number >= 0.0 => Ok(Some(number)),
            _ => Err(Error::input("needs a `tolerance` of 0 or more")),
        }
    }

    fn pointer(&mut self) -> Result<Pointer, Error> {
        required(&mut self.optional_pointer()?, "pointer")
    }

    fn optional_pointer(&mut self) -> Result<Option<Pointer>, Error> {
        let Some(written) = self.pointer.take() else { return Ok(None) };
        Pointer::parse(&written).map(Some).map_err(bad("pointer"))
    }

    fn selector(&mut self) -> Result<Option<Selector>, Error> {
        let Some(written) = self.matching.take() else { return Ok(None) };
        Selector::parse(&written).map(Some).map_err(bad("selector"))
    }

    fn bound(&mut self) -> Result<Count, Error> {
        match (self.equals.take(), self.at_least.take(), self.at_most.take()) {
            (Some(count), None, None) => Ok(Count::Equals(count)),
            (None, Some(count), None) => Ok(Count::AtLeast(count)),
            (None, None, Some(count)) => Ok(Count::AtMost(count)),
            _ => Err(Error::input("needs exactly one of `equals`, `at_least` and `at_most`")),
        }
    }

    fn text(&mut self) -> Result<Value, Error> {
        let value = required(&mut self.value, "value")?;
        if value.as_str().is_none() && lookup_name(&value).is_none() {
            return Err(Error::input(format!("compares text, but its `value` reads as {value}: put quotes around it")));
        }
        Ok(value)
    }

    fn regex(&mut self) -> Result<String, Error> {
        let pattern = required(&mut self.pattern, "pattern")?;
        lines_pattern(&pattern).map_err(|error| error.prefixed("has "))?;
        Ok(pattern)
    }

    fn lines(&mut self) -> Result<Vec<String>, Error> {
        let lines = required_list(&mut self.lines, "lines")?;
        if lines.iter().any(|line| line.contains(['\n', '\r'])) {
            return Err(Error::input("has a line break inside one of its `lines`: give each line on its own"));
        }
        Ok(lines)
    }

    fn line_test(&mut self) -> Result<LineTest, Error> {
        match (self.exact.take(), self.contains.take()) {
            (Some(line), None) => Ok(LineTest::Exact(line)),
            (None, Some(part)) => Ok(LineTest::Contains(part)),
            _ => Err(Error::input("needs exactly one of `exact` and `contains`")),
        }
    }

    fn table(&mut self) -> Result<String, Error> {
        required(&mut self.table, "table")
    }

    fn columns(&mut self) -> Result<Value, Error> {
        match self.r#where.take() {
            None => Ok(Value::map::<&str>([])),
            Some(columns @ Value::Map(_)) => Ok(columns),
            Some(_) => Err(Error::input("needs `where` to be a map of column: value")),
        }
    }

    fn options(&mut self) -> Result<Vec<Vec<Check>>, Error> {
        let options = required_list(&mut self.options, "options")?;
        if options.iter().any(Vec::is_empty) {
            return Err(nothing_in("options"));
        }
        Ok(options)
    }

    fn unchanged(&mut self) -> Result<Unchanged, Error> {
        Ok(Unchanged {
            pointer: self.optional_pointer()?.unwrap_or_default(),
            only: patterns(&mut self.only)?,
            except: patterns(&mut self.except)?,
            expect: required(&mut self.expect, "expect")?,
            tolerance: self.tolerance()?,
            partial: optional(&mut self.partial),
            any_order: optional(&mut self.any_order),
        })
    }

    fn outline_has(&mut self) -> Result<Found, Error> {
        let find = required(&mut self.find, "find")?;
        if find == Shape::default() {
            return Err(nothing_in("find"));
        }
        find.validate()?;
        Ok(Found { reading: optional(&mut self.reading), find })
    }

    fn outline_unchanged(&mut self) -> Result<Rest, Error> {
        let allow = optional(&mut self.allow);
        allow.validate()?;
        let Value::Text(expect) = required(&mut self.expect, "expect")? else {
            return Err(Error::input("needs `expect` to be a digest"));
        };
        Ok(Rest {
            reading: optional(&mut self.reading),
            only: optional(&mut self.only),
            allow,
            expect: expect.to_string(),
            rough: optional(&mut self.rough),
            values: optional(&mut self.values),
            start: self.start.take(),
            marks: optional(&mut self.marks),
        })
    }

    fn answer(&mut self) -> Result<Answer, Error> {
        let answer = Answer {
            accept: required(&mut self.accept, "accept")?,
            r#type: self.r#type.take(),
            unit: self.unit.take(),
            choices: optional(&mut self.choices),
            exactly: optional(&mut self.exactly),
        };
        answer.validate().map_err(bad("answer"))?;
        Ok(answer)
    }
}

/// Removes a field and returns its value, or fails if the field is missing.
fn required<T>(field: &mut Option<T>, name: &str) -> Result<T, Error> {
    field.take().ok_or_else(|| Error::input(format!("needs `{name}`")))
}

/// Removes a list field and returns the list, or fails if it is missing or empty.
fn required_list<T>(field: &mut Option<Vec<T>>, name: &str) -> Result<Vec<T>, Error> {
    let list = required(field, name)?;
    if list.is_empty() { Err(nothing_in(name)) } else { Ok(list) }
}

/// Removes a field and returns its value, or the type's default if the field is missing.
fn optional<T: Default>(field: &mut Option<T>) -> T {
    field.take().unwrap_or_default()
}

fn patterns(field: &mut Option<Vec<String>>) -> Result<Vec<Pattern>, Error> {
    optional(field).iter().map(|written| Pattern::parse(written).map_err(bad("pattern"))).collect()
}

fn nothing_in(name: &str) -> Error {
    Error::input(format!("has nothing in `{name}`"))
}

fn bad(what: &str) -> impl Fn(Error) -> Error {
    move |error| error.prefixed(format!("has a bad {what}: "))
}
