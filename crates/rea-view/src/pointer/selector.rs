//! Selectors such as `[name=Sketch]`, which pick members of an array by their content.

use std::fmt;

use rea_core::Error;

use super::spelling::{array_index, unescape};
use crate::Value;
use crate::meaning::{decimal, same_text};

/// The part of an array's member that a condition reads.
#[derive(Debug, Clone, PartialEq)]
enum Tested {
    /// `[KEY=…]`: a map's field or a list's position. An empty key reads the member itself, or an XML element's text.
    Field(String),
    /// `[@NAME=…]`: an attribute of an XML element.
    Attribute(String),
    /// `[>A/B=…]`: a value up to three steps below the member.
    Child {
        /// The steps to follow if the member is not an XML element.
        keys: Vec<String>,
        /// The steps to follow if the member is an XML element, without any final `@attribute`.
        tags: Vec<String>,
        attribute: Option<String>,
    },
}

#[derive(Debug, Clone, PartialEq)]
enum Wanted {
    Text(String),
    Lookup(String),
}

/// One `[KEY=VALUE]` of a selector.
#[derive(Debug, Clone, PartialEq)]
struct Condition {
    written: String,
    tested: Tested,
    wanted: Wanted,
}

impl Condition {
    fn parse(written: &str) -> Result<Self, Error> {
        let Some((key, value)) = written.split_once('=') else {
            return Err(Error::input(format!("`[{written}]` needs `=`, as in [name=Sketch]")));
        };
        let key = unescape(key)?;
        let tested = if let Some(attribute) = key.strip_prefix('@') {
            Tested::Attribute(attribute.to_owned())
        } else if let Some(path) = key.strip_prefix('>') {
            let keys = steps(path);
            if keys.len() > 3 {
                return Err(Error::input(format!("`[{written}]` goes more than three steps down")));
            }
            match path.rsplit_once('@') {
                Some((tags, name)) => Tested::Child { keys, tags: steps(tags), attribute: Some(name.to_owned()) },
                None => Tested::Child { keys, tags: steps(path), attribute: None },
            }
        } else {
            Tested::Field(key)
        };
        let wanted = match value.strip_prefix("~{").and_then(|rest| rest.strip_suffix('}')) {
            Some(name) => Wanted::Lookup(name.to_owned()),
            None => Wanted::Text(unescape(value)?),
        };
        Ok(Self { written: written.to_owned(), tested, wanted })
    }

    /// Calls `test` on each value that the condition reads in `member`, until one passes.
    fn any(&self, member: &Value, test: &mut impl FnMut(&Value) -> bool) -> bool {
        match &self.tested {
            Tested::Field(key) if key.is_empty() && member.is_scalar() => test(member),
            Tested::Field(key) if key.is_empty() && member.tag().is_some() => test(&member.text().into()),
            Tested::Field(key) => field_or_member(member, key).is_some_and(test),
            Tested::Attribute(name) => attribute(member, name).is_some_and(test),
            Tested::Child { tags, attribute: name, .. } if member.tag().is_some() => {
                descend(member, tags, &mut |child| match (name, child.children()) {
                    (Some(name), _) => attribute(child, name).is_some_and(&mut *test),
                    (None, [text @ Value::Text(_)]) => test(text),
                    (None, _) => test(&child.text().into()),
                })
            }
            Tested::Child { keys, .. } => descend(member, keys, test),
        }
    }

    /// Whether `member` meets the condition. A condition that wants a lookup never holds: only grading resolves lookups.
    fn holds(&self, member: &Value) -> bool {
        matches!(&self.wanted, Wanted::Text(text) if self.any(member, &mut |found| spells(text, found)))
    }

    /// Returns the value in `member` that is most like the wanted one, with its similarity from 0 to 1.
    fn closest_value(&self, member: &Value) -> Option<(f64, String)> {
        let (Wanted::Text(wanted) | Wanted::Lookup(wanted)) = &self.wanted;
        let mut closest: Option<(f64, String)> = None;
        self.any(member, &mut |found| {
            let found: String = found.plain().chars().take(80).collect();
            let similarity = strsim::normalized_damerau_levenshtein(wanted, &found);
            if closest.as_ref().is_none_or(|(best, _)| similarity > *best) {
                closest = Some((similarity, found));
            }
            false
        });
        closest
    }

    /// The part of the condition before `=`, as a message shows it.
    fn key_for_message(&self) -> String {
        let key = self.written.split('=').next().unwrap_or_default();
        key.trim_start_matches(['>', '@']).replace("~1", "/")
    }
}

fn steps(path: &str) -> Vec<String> {
    path.split('/').map(str::to_owned).collect()
}

/// Returns a map's field named `key`, or a list's member at the index that `key` spells.
pub(super) fn field_or_member<'a>(parent: &'a Value, key: &str) -> Option<&'a Value> {
    parent.get(key).or_else(|| parent.members().get(array_index(key)?))
}

fn attribute<'a>(element: &'a Value, name: &str) -> Option<&'a Value> {
    element.attributes().iter().find(|(key, _)| &**key == name).map(|(_, value)| value)
}

/// Whether `test` passes for any value that `steps` lead to. A list on the way is searched member by member.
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
        Value::Int(number) => match text.parse::<i64>() {
            Ok(integer) => integer == *number,
            Err(_) => decimal(text) == Some(*number as f64),
        },
        Value::Float(number) => decimal(text) == Some(*number),
        Value::Null | Value::Bool(_) => found.to_string() == text,
        Value::List(_) | Value::Map(_) => false,
    }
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

    /// Whether `member` meets every condition.
    pub(super) fn matches(&self, member: &Value) -> bool {
        self.0.iter().all(|condition| condition.holds(member))
    }

    /// The names of the task's lookups that this selector refers to.
    pub fn lookups(&self) -> impl Iterator<Item = &str> {
        self.0.iter().filter_map(|condition| match &condition.wanted {
            Wanted::Lookup(name) => Some(name.as_str()),
            Wanted::Text(_) => None,
        })
    }

    /// Describes the member that comes closest to matching, by what it has where the selector wants something else.
    pub fn nearest(&self, members: &[Value]) -> Option<String> {
        let compared = members.iter().map(|member| self.compare(member)).filter(|(score, _)| *score > 0.0);
        let (_, differences) = compared.max_by(|(one, _), (other, _)| one.total_cmp(other))?;
        if differences.is_empty() { None } else { Some(differences.join(", ")) }
    }

    /// Scores how close `member` comes to matching, and describes each condition that it fails.
    fn compare(&self, member: &Value) -> (f64, Vec<String>) {
        let mut score = 0.0;
        let mut differences = Vec::new();
        for condition in &self.0 {
            if condition.holds(member) {
                score += 1.0;
                continue;
            }
            let key = condition.key_for_message();
            match condition.closest_value(member) {
                Some((similarity, found)) => {
                    score += 0.1 + similarity * 0.8;
                    differences.push(format!("{key} {found:?}").trim().to_owned());
                }
                None => differences.push(format!("no {key}")),
            }
        }
        (score, differences)
    }
}

impl fmt::Display for Selector {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        for condition in &self.0 {
            write!(out, "[{}]", condition.written)?;
        }
        Ok(())
    }
}
