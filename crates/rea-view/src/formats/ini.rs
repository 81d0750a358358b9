//! INI and key=value files. Values stay as written; a repeated key gives a list, and a bare key gives null.

use std::borrow::Cow;
use std::collections::HashMap;

use rea_core::text::{BLANK, lines};

use crate::Value;

/// A file with one of these extensions is prose or code, even if every line holds `=`.
const NOT_SETTINGS: [&str; 8] = ["txt", "md", "rst", "log", "tex", "py", "js", "sh"];

enum Line<'a> {
    Group(&'a str),
    Pair(&'a str, Cow<'a, str>),
    Bare(&'a str),
}

/// Parses the lines of an INI file. A line indented further than the `key=value` line before it continues that value.
fn parse(text: &str) -> Vec<Line<'_>> {
    let mut parsed = Vec::new();
    let mut previous_indent = 0;
    for written in lines(text) {
        let line = written.trim_matches(BLANK);
        if line.is_empty() || line.starts_with(['#', ';']) {
            continue;
        }
        let indent = written.len() - written.trim_start_matches(BLANK).len();
        if let Some(group) = line.strip_prefix('[').and_then(|rest| rest.strip_suffix(']')) {
            parsed.push(Line::Group(group));
        } else if indent > previous_indent
            && let Some(Line::Pair(_, value)) = parsed.last_mut()
        {
            value.to_mut().extend(["\n", line]);
            continue;
        } else if let Some((key, value)) = line.split_once('=')
            && !key.is_empty()
        {
            parsed.push(Line::Pair(key.trim_matches(BLANK), value.trim_matches(BLANK).into()));
        } else {
            parsed.push(Line::Bare(line));
        }
        previous_indent = indent;
    }
    parsed
}

/// Whether a text file should be read as INI.
pub(crate) fn looks_like(text: &str, extension: &str) -> bool {
    if extension == "ini" {
        return true;
    }
    if NOT_SETTINGS.contains(&extension) {
        return false;
    }
    let mut is_in_group = false;
    let mut has_pairs = false;
    for line in parse(text) {
        match line {
            Line::Group(_) => is_in_group = true,
            Line::Pair(key, _) if is_in_group || !key.contains([' ', '\t', '"', '{', '[']) => has_pairs = true,
            _ => return false,
        }
    }
    has_pairs
}

/// Values by key, in the order that the keys first came.
#[derive(Default)]
struct Ordered<'a, T> {
    places: HashMap<&'a str, usize>,
    entries: Vec<(&'a str, T)>,
}

impl<'a, T: Default> Ordered<'a, T> {
    fn at(&mut self, key: &'a str) -> &mut T {
        let place = *self.places.entry(key).or_insert(self.entries.len());
        if place == self.entries.len() {
            self.entries.push((key, T::default()));
        }
        &mut self.entries[place].1
    }
}

pub(crate) fn view(text: &str) -> Value {
    let mut groups: Ordered<'_, Ordered<'_, Vec<Value>>> = Ordered::default();
    let mut group = "";
    for line in parse(text) {
        match line {
            Line::Group(name) => {
                group = name;
                groups.at(name);
            }
            Line::Pair(key, value) => groups.at(group).at(key).push(value.as_ref().into()),
            Line::Bare(key) => groups.at(group).at(key).push(Value::Null),
        }
    }
    let groups = groups.entries.into_iter().map(|(name, keys)| (name, group_view(keys)));
    Value::map([("groups", Value::map(groups))])
}

fn group_view(keys: Ordered<'_, Vec<Value>>) -> Value {
    Value::map(keys.entries.into_iter().map(|(key, mut values)| {
        let value = if values.len() == 1 { values.remove(0) } else { Value::from_iter(values) };
        (key, value)
    }))
}
