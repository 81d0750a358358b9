//! Putting an outline's flat fields, such as `axes/y/title`, back into nested values, so that they can be described.

use std::collections::BTreeMap;

use rea_view::Value;
use rea_view::outline::Record;

/// An outline sorts fields by name. A description gives these first, in this order, because they say the most.
const FIRST: &str = "content source range kind type name title text at condition choices series categories rows columns values x y width height color fill";

/// If a record is only one value in a list, as a merged range or a footnote is, returns that value.
pub(super) fn list_value(record: &Record) -> Option<&Value> {
    record.get("value").filter(|_| record.fields.len() == 1 && record.children.is_empty())
}

/// A record's fields and children as one nested value, without those whose path begins with a step in `skipped`.
pub(super) fn of_record(record: &Record, skipped: &[&str]) -> Value {
    if let Some(value) = list_value(record) {
        return value.clone();
    }
    let is_shown = |path: &str| !skipped.contains(&path.split('/').next().unwrap_or(path));
    let mut lists: BTreeMap<&str, Vec<Value>> = BTreeMap::new();
    for child in record.children.iter().filter(|child| is_shown(&child.kind)) {
        lists.entry(&child.kind).or_default().push(of_record(child, &[]));
    }
    let fields = record.fields.iter().filter(|(name, _)| is_shown(name)).map(|(name, value)| (&**name, value.clone()));
    let lists = lists.into_iter().map(|(kind, members)| (kind, Value::List(members.into())));
    of_paths(fields.chain(lists).collect())
}

/// Nests values by the steps of their paths.
pub(super) fn of_paths(entries: Vec<(&str, Value)>) -> Value {
    let mut fields = Vec::new();
    let mut groups: BTreeMap<&str, Vec<(&str, Value)>> = BTreeMap::new();
    for (path, value) in entries {
        match path.split_once('/') {
            Some((step, rest)) => groups.entry(step).or_default().push((rest, value)),
            None => fields.push((path, value)),
        }
    }
    fields.extend(groups.into_iter().map(|(step, group)| (step, of_paths(group))));
    fields.sort_by_key(|(name, _)| (FIRST.split(' ').position(|first| first == *name).unwrap_or(usize::MAX), *name));
    Value::map(fields)
}
