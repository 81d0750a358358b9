//! Patterns name any number of places below a value, to leave them out of a comparison or to keep only them.

use std::fmt;

use crate::pointer::{Segment, index};
use crate::{Lookups, Selector, Value};

/// A relative pointer in which `**` is any number of steps, a selector names every member that it matches, and `*`
/// in a segment is any part of a key or of a string in a list.
#[derive(Debug, Clone, PartialEq)]
pub struct Pattern {
    written: String,
    segments: Vec<Segment>,
}

impl Pattern {
    /// Reads a pattern, with or without a leading `/`.
    pub fn parse(written: &str) -> Result<Self, String> {
        let segments = written.strip_prefix('/').unwrap_or(written).split('/').map(Segment::parse);
        Ok(Self { written: written.to_owned(), segments: segments.collect::<Result<_, _>>()? })
    }

    /// The lookups that it uses.
    pub fn lookups(&self) -> impl Iterator<Item = &str> {
        self.segments.iter().flat_map(|segment| &segment.selector).flat_map(Selector::lookups)
    }

    /// What is left of `value` after keeping the places named by `only`, if any, and dropping those named by `except`.
    pub fn trim(value: &Value, only: &[Self], except: &[Self], lookups: &Lookups) -> Value {
        fn starts(patterns: &[Pattern]) -> Vec<&[Segment]> {
            patterns.iter().map(|pattern| &pattern.segments[..]).collect()
        }
        let only = (!only.is_empty()).then(|| starts(only));
        trim(value, only.as_deref(), &starts(except), lookups)
    }
}

impl fmt::Display for Pattern {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(&self.written)
    }
}

/// What remains of each pattern after one step, onto a value that `fits` tests a segment against.
fn advance<'a>(patterns: &[&'a [Segment]], fits: &impl Fn(&Segment) -> bool) -> Vec<&'a [Segment]> {
    let mut next: Vec<&[Segment]> = Vec::new();
    for pattern in patterns {
        let any_depth = pattern.iter().take_while(|segment| segment.key == "**").count();
        let stepped = match &pattern[any_depth..] {
            [] => Some(&[][..]),
            [first, rest @ ..] => fits(first).then_some(rest),
        };
        for rest in stepped.into_iter().chain((any_depth > 0).then_some(*pattern)) {
            if !next.iter().any(|known| std::ptr::eq(*known, rest)) {
                next.push(rest);
            }
        }
    }
    next
}

/// `only` is `None` inside a place that is kept whole.
fn trim(value: &Value, only: Option<&[&[Segment]]>, except: &[&[Segment]], lookups: &Lookups) -> Value {
    let keep = |child: &Value, fits: &dyn Fn(&Segment) -> bool| {
        let reached = |patterns: &[&[Segment]]| patterns.iter().any(|rest| rest.is_empty());
        let except = advance(except, &fits);
        let only = only.map(|only| advance(only, &fits)).filter(|only| !reached(only));
        let dropped = reached(&except) || only.as_ref().is_some_and(|only| only.is_empty() || child.is_scalar());
        (!dropped).then(|| trim(child, only.as_deref(), &except, lookups))
    };
    match value {
        _ if only.is_none() && except.is_empty() => value.clone(),
        Value::Map(fields) => Value::map(
            fields
                .iter()
                .filter_map(|(key, child)| Some((key.clone(), keep(child, &|segment| glob(&segment.key, key))?))),
        ),
        Value::List(members) => {
            let kept = members.iter().enumerate().filter_map(|(at, member)| {
                keep(member, &|segment| match (&segment.selector, index(&segment.key)) {
                    (Some(selector), _) => selector.matches(member, lookups),
                    (None, Some(wanted)) => wanted == at,
                    (None, None) if segment.key.contains('*') => {
                        segment.key == "*" || member.as_str().is_some_and(|text| glob(&segment.key, text))
                    }
                    (None, None) => false,
                })
            });
            kept.collect()
        }
        _ => value.clone(),
    }
}

fn glob(pattern: &str, text: &str) -> bool {
    let Some((first, rest)) = pattern.split_once('*') else { return pattern == text };
    let (middle, last) = rest.rsplit_once('*').unwrap_or(("", rest));
    let inside = text.strip_prefix(first).and_then(|text| text.strip_suffix(last));
    inside.and_then(|text| middle.split('*').try_fold(text, |text, part| Some(text.split_once(part)?.1))).is_some()
}
