//! RFC 6901 pointers, in which a segment on an array may be a selector.

use std::fmt;

use rea_core::Error;

use crate::meaning::decimal;
use crate::{Value, same_text};

/// Spells any text as a key, a segment or a selector's value.
pub fn escape(text: &str) -> String {
    text.replace('~', "~0").replace('/', "~1").replace('[', "~2").replace(']', "~3")
}

pub(crate) fn unescape(text: &str) -> Result<String, Error> {
    let mut parts = text.split('~');
    let first = parts.next().unwrap_or_default().to_owned();
    parts.try_fold(first, |plain, part| match part.as_bytes().first() {
        Some(code @ b'0'..=b'3') => {
            Ok(format!("{plain}{}{}", ['~', '/', '[', ']'][usize::from(code - b'0')], &part[1..]))
        }
        _ => Err(Error::input(format!(
            "`~` in `{text}` must be followed by 0 (for ~), 1 (for /), 2 (for [) or 3 (for ])"
        ))),
    })
}

#[derive(Debug, Clone, PartialEq)]
enum Tested {
    /// A field, a position in a list, or with an empty key the member itself: a scalar, or an element's text.
    Field(String),
    Attribute(String),
    /// Up to three steps down. In XML, `element` is the same with a last `@attribute` split off.
    Child {
        fields: Vec<String>,
        element: (Vec<String>, Option<String>),
    },
}

#[derive(Debug, Clone, PartialEq)]
enum Wanted {
    Text(String),
    Lookup(String),
}

#[derive(Debug, Clone, PartialEq)]
struct Condition {
    written: String,
    subject: Tested,
    wanted: Wanted,
}

impl Condition {
    fn parse(written: &str) -> Result<Self, Error> {
        let (key, value) = written
            .split_once('=')
            .ok_or_else(|| Error::input(format!("`[{written}]` needs `=`, as in [name=Sketch]")))?;
        let key = unescape(key)?;
        let steps = |path: &str| path.split('/').map(str::to_owned).collect::<Vec<_>>();
        let subject = match (key.strip_prefix('@'), key.strip_prefix('>')) {
            (Some(attribute), _) => Tested::Attribute(attribute.to_owned()),
            (_, Some(path)) if steps(path).len() > 3 => {
                return Err(Error::input(format!("`[{written}]` goes more than three steps down")));
            }
            (_, Some(path)) => {
                let element =
                    path.rsplit_once('@').map_or((steps(path), None), |(to, it)| (steps(to), Some(it.to_owned())));
                Tested::Child { fields: steps(path), element }
            }
            _ => Tested::Field(key),
        };
        let wanted = match value.strip_prefix("~{").and_then(|rest| rest.strip_suffix('}')) {
            Some(name) => Wanted::Lookup(name.to_owned()),
            None => Wanted::Text(unescape(value)?),
        };
        Ok(Self { written: written.to_owned(), subject, wanted })
    }

    /// Calls `test` on each value that the condition reads in `member`, until one passes.
    fn any(&self, member: &Value, test: &mut impl FnMut(&Value) -> bool) -> bool {
        match &self.subject {
            Tested::Field(key) if key.is_empty() && member.is_scalar() => test(member),
            Tested::Field(key) if key.is_empty() && member.tag().is_some() => test(&member.text().into()),
            Tested::Field(key) => member.get(key).or_else(|| member.members().get(index(key)?)).is_some_and(test),
            Tested::Attribute(name) => attribute(member, name).is_some_and(test),
            Tested::Child { element: (steps, name), .. } if member.tag().is_some() => {
                descend(member, steps, &mut |child| match (name, child.children()) {
                    (Some(name), _) => attribute(child, name).is_some_and(&mut *test),
                    (None, [text @ Value::Text(_)]) => test(text),
                    (None, _) => test(&child.text().into()),
                })
            }
            Tested::Child { fields, .. } => descend(member, fields, test),
        }
    }

    /// Outside a task a lookup has no value, and so matches nothing.
    fn holds(&self, member: &Value) -> bool {
        matches!(&self.wanted, Wanted::Text(text) if self.any(member, &mut |found| spells(text, found)))
    }
}

fn attribute<'a>(element: &'a Value, name: &str) -> Option<&'a Value> {
    element.attributes().iter().find(|(key, _)| &**key == name).map(|(_, value)| value)
}

fn descend(from: &Value, steps: &[String], test: &mut impl FnMut(&Value) -> bool) -> bool {
    match steps {
        _ if matches!(from, Value::List(_)) => from.members().iter().any(|member| descend(member, steps, test)),
        [] => test(from),
        [step, rest @ ..] if from.tag().is_some() => {
            from.children().iter().any(|child| child.tag() == Some(step) && descend(child, rest, test))
        }
        [step, rest @ ..] => from.get(step).is_some_and(|field| descend(field, rest, test)),
    }
}

/// Whether a selector's `text` stands for the scalar `found`.
fn spells(text: &str, found: &Value) -> bool {
    match found {
        Value::Text(found) => same_text(found, text),
        Value::Int(number) => {
            text.parse().map_or_else(|_| decimal(text) == Some(*number as f64), |it: i64| it == *number)
        }
        Value::Float(number) => decimal(text) == Some(*number),
        Value::Null | Value::Bool(_) => found.to_string() == text,
        Value::List(_) | Value::Map(_) => false,
    }
}

/// RFC 6901's array index: digits, with no leading zero.
pub(crate) fn index(text: &str) -> Option<usize> {
    text.parse().ok().filter(|at: &usize| at.to_string() == text)
}

/// Conditions on a member of an array, all of which must hold.
#[derive(Debug, Clone, PartialEq)]
pub struct Selector(Vec<Condition>);

impl Selector {
    /// Reads `[KEY=V][@ATTR=V][>CHILD=V]`.
    pub fn parse(written: &str) -> Result<Self, Error> {
        let inside = written.strip_prefix('[').and_then(|rest| rest.strip_suffix(']'));
        let conditions = inside.ok_or_else(|| {
            Error::input(format!("`{written}` is not a selector such as [name=Sketch]; in one, write / as ~1"))
        })?;
        if conditions.split("][").any(|condition| condition.contains(['[', ']'])) {
            return Err(Error::input(format!(
                "`{written}` has a stray bracket; in a selector, write [ as ~2 and ] as ~3"
            )));
        }
        conditions.split("][").map(Condition::parse).collect::<Result<_, _>>().map(Self)
    }

    /// Whether `member` is meant.
    pub fn matches(&self, member: &Value) -> bool {
        self.0.iter().all(|condition| condition.holds(member))
    }

    /// The lookups that it uses.
    pub fn lookups(&self) -> impl Iterator<Item = &str> {
        self.0.iter().filter_map(|it| if let Wanted::Lookup(name) = &it.wanted { Some(name.as_str()) } else { None })
    }

    /// Describes the member that comes closest to matching, by what it has where the selector wants something else.
    pub fn nearest(&self, members: &[Value]) -> Option<String> {
        let compare = |member: &Value| {
            let (mut score, mut differences) = (0.0, Vec::new());
            for condition in &self.0 {
                if condition.holds(member) {
                    score += 1.0;
                    continue;
                }
                let (Wanted::Text(wanted) | Wanted::Lookup(wanted)) = &condition.wanted;
                let mut best: Option<(f64, String)> = None;
                condition.any(member, &mut |found| {
                    let found: String = found.plain().chars().take(80).collect();
                    let likeness = strsim::normalized_damerau_levenshtein(wanted, &found);
                    best = best.take().filter(|(best, _)| *best >= likeness).or(Some((likeness, found)));
                    false
                });
                let key = condition.written.split('=').next().unwrap_or_default().trim_start_matches(['>', '@']);
                let key = key.replace("~1", "/");
                score += best.as_ref().map_or(0.0, |(likeness, _)| 0.1 + likeness * 0.8);
                differences
                    .push(best.map_or(format!("no {key}"), |(_, found)| format!("{key} {found:?}").trim().to_owned()));
            }
            (score, differences)
        };
        let best = members.iter().map(compare).filter(|(score, _)| *score > 0.0).max_by(|a, b| a.0.total_cmp(&b.0));
        best.filter(|(_, differences)| !differences.is_empty()).map(|(_, differences)| differences.join(", "))
    }
}

impl fmt::Display for Selector {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.iter().try_for_each(|condition| write!(out, "[{}]", condition.written))
    }
}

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
            // On a map it is only a key, and a lookup in it is only text.
            let key = written
                .split("~{")
                .map(unescape)
                .collect::<Result<Vec<_>, _>>()
                .map_or(written.to_owned(), |it| it.join("~{"));
            return Ok(Self { selector, key });
        }
        Ok(Self { key: unescape(written)?, selector: None })
    }
}

/// A path to one value in a view.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Pointer {
    written: String,
    segments: Vec<Segment>,
}

impl Pointer {
    /// Reads a pointer. The empty one means the whole view.
    pub fn parse(written: &str) -> Result<Self, Error> {
        if !written.is_empty() && !written.starts_with('/') {
            return Err(Error::input(format!("the pointer `{written}` must start with /")));
        }
        let segments = written.split('/').skip(1).map(Segment::parse).collect::<Result<_, _>>()?;
        Ok(Self { written: written.to_owned(), segments })
    }

    /// The lookups that it uses.
    pub fn lookups(&self) -> impl Iterator<Item = &str> {
        self.segments.iter().flat_map(|segment| &segment.selector).flat_map(Selector::lookups)
    }

    /// The value that it points to in `view`, or why there is none.
    pub fn resolve<'a>(&self, view: &'a Value) -> Result<&'a Value, Error> {
        self.segments.iter().try_fold(view, |value, segment| {
            let (Value::List(members), Some(selector)) = (value, &segment.selector) else {
                let next = value.get(&segment.key).or_else(|| value.members().get(index(&segment.key)?));
                return next.ok_or_else(|| Error::input(format!("no value at {:?}", segment.key)));
            };
            match members.iter().filter(|member| selector.matches(member)).collect::<Vec<_>>()[..] {
                [one] => Ok(one),
                [] => {
                    let nearest = selector.nearest(members).map(|it| format!("; the nearest has {it}"));
                    Err(Error::input(format!("nothing matches {selector}{}", nearest.unwrap_or_default())))
                }
                ref several => Err(Error::input(format!("{} members match {selector}, not one", several.len()))),
            }
        })
    }
}

impl fmt::Display for Pointer {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(&self.written)
    }
}
