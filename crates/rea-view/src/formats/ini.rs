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

/// A line that is indented further than the pair before it goes on with that pair's value.
fn parse(text: &str) -> Vec<Line<'_>> {
    let (mut found, mut indent) = (Vec::new(), 0);
    for written in lines(text) {
        let (line, own) = (written.trim_matches(BLANK), written.len() - written.trim_start_matches(BLANK).len());
        match (line.strip_prefix('[').and_then(|rest| rest.strip_suffix(']')), line.split_once('='), found.last_mut()) {
            _ if line.is_empty() || line.starts_with(['#', ';']) => continue,
            (None, _, Some(Line::Pair(_, value))) if own > indent => {
                value.to_mut().extend(["\n", line]);
                continue;
            }
            (Some(group), ..) => found.push(Line::Group(group)),
            (None, Some((key, value)), _) if !key.is_empty() => {
                found.push(Line::Pair(key.trim_matches(BLANK), value.trim_matches(BLANK).into()));
            }
            _ => found.push(Line::Bare(line)),
        }
        indent = own;
    }
    found
}

pub(crate) fn looks_like(text: &str, extension: &str) -> bool {
    if NOT_SETTINGS.contains(&extension) {
        return false;
    }
    let (mut grouped, mut pairs) = (false, false);
    for line in parse(text) {
        match line {
            Line::Group(_) => grouped = true,
            Line::Pair(key, _) if grouped || !key.contains([' ', '\t', '"', '{', '[']) => pairs = true,
            _ => return extension == "ini",
        }
    }
    extension == "ini" || pairs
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
    let one_or_all =
        |mut values: Vec<Value>| if values.len() == 1 { values.remove(0) } else { values.into_iter().collect() };
    let keys =
        |keys: Ordered<'_, Vec<Value>>| Value::map(keys.entries.into_iter().map(|(k, all)| (k, one_or_all(all))));
    Value::map([("groups", Value::map(groups.entries.into_iter().map(|(name, group)| (name, keys(group)))))])
}
