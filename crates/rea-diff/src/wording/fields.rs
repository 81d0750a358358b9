//! The changes to one record's fields, and to its lists of single values, such as a sheet's merged ranges.

use std::collections::{BTreeMap, BTreeSet};

use rea_check::outlined::is_roughly;
use rea_view::Value;
use rea_view::outline::Record;

use super::edit::{Importance, Note};
use super::looks::{self, Look};
use super::nested::{self, list_value};
use super::tree::Branch;
use super::values::{Speaker, around_the_difference, cut, label, singular};
use crate::text::words::last_step;

/// The groups of fields whose members have names, as `columns/B/width` is the width of column B.
const BY_NAME: [&str; 7] = ["rows", "columns", "cells", "comments", "links", "names", "styles"];
/// A changed list with at most this many values is shown whole, before and after.
const SHORT_LIST: usize = 5;
/// A piece of XML is cut off after this many characters.
const LONGEST_XML: usize = 200;
/// Why a length that moved by no more than a guard allows is churn.
const ROUNDING: &str = "rounding";

/// A field or a list that has another value. Null stands for one that is not there.
struct FieldChange<'a> {
    path: &'a str,
    old: Value,
    new: Value,
}

/// Words the changes to the given fields of a record, and those to its lists of single values.
pub(super) fn changes(branch: Branch<'_>, fields: &[&str]) -> Vec<Note> {
    let speaker = Speaker { profile: branch.file().profile, kind: branch.kind() };
    let mut notes = Vec::new();
    let mut changed = Vec::new();
    for &path in fields {
        let [old, new] = [branch.before(), branch.after()].map(|side| side.and_then(|record| record.get(path)));
        let change = FieldChange { path, old: old.cloned().unwrap_or_default(), new: new.cloned().unwrap_or_default() };
        if [&change.old, &change.new].iter().any(|value| looks::is_mixed(speaker.kind, path, value)) {
            let record = branch.record();
            let text = record.get("text").or(record.get("result")).map(Value::plain).unwrap_or_default();
            notes.extend(looks::changes(speaker, path, &Look::of(&change.old), &Look::of(&change.new), &text));
        } else if !is_only_default_format(&change) {
            changed.push(change);
        }
    }
    for (kind, list) in changed_lists(branch) {
        let (owner, name) = kind.rsplit_once('/').unwrap_or(("", kind));
        if name == "other" {
            notes.extend(list.as_xml().into_iter().map(|what| Note { place: place_of(owner), ..Note::new(what) }));
        } else if let Some(what) = list.as_additions_and_removals(speaker, name) {
            notes.push(Note { place: place_of(owner), ..Note::new(what) });
        } else {
            changed.push(FieldChange { path: kind, old: list_or_null(&list.old), new: list_or_null(&list.new) });
        }
    }
    notes.extend(by_group(branch, speaker, changed));
    notes
}

/// Whether a row or a column only came to state the default number format, or ceased to.
fn is_only_default_format(change: &FieldChange<'_>) -> bool {
    let is_default = |value: &Value| *value == Value::Null || value.as_str() == Some("General");
    last_step(change.path) == "format" && is_default(&change.old) && is_default(&change.new)
}

/// Words each change by itself, except that a group of fields that came or went as a whole is told once.
fn by_group(branch: Branch<'_>, speaker: Speaker<'_>, changed: Vec<FieldChange<'_>>) -> Vec<Note> {
    if changed.is_empty() {
        return Vec::new();
    }
    let [old_groups, new_groups] = [branch.before(), branch.after()].map(groups_in);
    let mut notes = Vec::new();
    let mut added: BTreeMap<&str, Vec<(&str, Value)>> = BTreeMap::new();
    let mut removed = BTreeSet::new();
    for change in changed {
        if let Some(group) = groups_of(change.path).find(|group| !old_groups.contains(group)) {
            added.entry(group).or_default().push((&change.path[group.len() + 1..], change.new));
        } else if let Some(group) = groups_of(change.path).find(|group| !new_groups.contains(group)) {
            removed.insert(group);
        } else {
            notes.push(single(speaker, &change));
        }
    }
    for (group, entries) in added {
        let (owner, name) = group.rsplit_once('/').unwrap_or(("", group));
        let what = format!("{}: {}", label(name), speaker.value(name, &nested::of_paths(entries)));
        notes.push(Note { place: place_of(owner), ..Note::new(what) });
    }
    for group in removed {
        let (owner, name) = group.rsplit_once('/').unwrap_or(("", group));
        notes.push(Note { place: place_of(owner), ..Note::new(format!("no {} any more", label(name))) });
    }
    notes
}

fn single(speaker: Speaker<'_>, change: &FieldChange<'_>) -> Note {
    let FieldChange { path, old, new } = change;
    let (owner, name) = path.rsplit_once('/').unwrap_or(("", path));
    let mut note = if let Some(part) = path.strip_prefix("parts/") {
        Note::new(format!("{part}: {}", speaker.old_and_new("", old, new))).within(&label("parts"))
    } else if is_by_name(owner) {
        Note { place: place_of(path), ..Note::new(speaker.old_and_new("", old, new)) }
    } else if last_step(owner) == "heights" {
        Note::new(speaker.change("height", old, new)).within(&format!("row {name}"))
    } else {
        Note { place: place_of(owner), ..Note::new(speaker.change(name, old, new)) }
    };
    if speaker.profile.lengths.has(speaker.kind, path) && is_roughly(old, new) {
        note.importance = Importance::Churn(ROUNDING);
    }
    note
}

/// Whether the members of the group at `path` have names. A filter's columns are described with the filter instead.
fn is_by_name(path: &str) -> bool {
    BY_NAME.contains(&last_step(path)) && !path.starts_with("filter/")
}

/// The groups that hold a field and can be told as a whole, outermost first: `page` and `page/margins` for `page/margins/top`.
fn groups_of(path: &str) -> impl Iterator<Item = &str> {
    let can_be_whole = |group: &&str| {
        let owner = group.rsplit_once('/').map_or("", |(owner, _)| owner);
        !is_by_name(group) && !is_by_name(owner) && last_step(group) != "heights" && !group.starts_with("parts")
    };
    path.match_indices('/').map(|(end, _)| &path[..end]).filter(can_be_whole)
}

/// Every group in which a record has a field or a child.
fn groups_in(record: Option<&Record>) -> BTreeSet<&str> {
    let Some(record) = record else { return BTreeSet::new() };
    let paths = record.fields.iter().map(|(name, _)| name).chain(record.children.iter().map(|child| &child.kind));
    paths.flat_map(|path| groups_of(path)).collect()
}

/// A path as a place: `columns/B/style` gives `column B` and `style`.
pub(super) fn place_of(path: &str) -> Vec<String> {
    let mut place = Vec::new();
    let mut steps = path.split('/').filter(|step| !step.is_empty());
    while let Some(step) = steps.next() {
        if BY_NAME.contains(&step)
            && let Some(name) = steps.next()
        {
            place.push(format!("{} {name}", singular(step)));
        } else {
            place.push(label(step));
        }
    }
    place
}

/// A list of single values that changed.
#[derive(Default)]
struct ListChange {
    old: Vec<Value>,
    new: Vec<Value>,
    removed: Vec<Value>,
    added: Vec<Value>,
}

/// Whether a node is a single value in a list. [`changes`] tells such a node along with the record that holds it.
pub(super) fn is_list_value(branch: Branch<'_>) -> bool {
    [branch.before(), branch.after()].into_iter().flatten().all(|record| list_value(record).is_some())
}

/// The changed lists of single values in a record, by their kind.
fn changed_lists(branch: Branch<'_>) -> BTreeMap<&str, ListChange> {
    let mut lists: BTreeMap<&str, ListChange> = BTreeMap::new();
    for child in branch.children().filter(|child| is_list_value(*child)) {
        let list = lists.entry(child.kind()).or_default();
        list.removed.extend(child.before().and_then(list_value).cloned());
        list.added.extend(child.after().and_then(list_value).cloned());
    }
    // A record that was added or removed has no nodes for its children, so all its lists count as changed.
    let is_whole = branch.before().is_none() || branch.after().is_none();
    for (record, is_new) in [(branch.before(), false), (branch.after(), true)] {
        for child in record.iter().flat_map(|record| &record.children) {
            let Some(value) = list_value(child) else { continue };
            if is_whole {
                let list = lists.entry(&child.kind).or_default();
                if is_new { &mut list.added } else { &mut list.removed }.push(value.clone());
            }
            if let Some(list) = lists.get_mut(&*child.kind) {
                if is_new { &mut list.new } else { &mut list.old }.push(value.clone());
            }
        }
    }
    lists
}

fn list_or_null(values: &[Value]) -> Value {
    if values.is_empty() { Value::Null } else { Value::List(values.into()) }
}

impl ListChange {
    /// Words a change to `other`, the list of the XML that a view does not model.
    fn as_xml(&self) -> Vec<String> {
        if let ([old], [new]) = (&self.removed[..], &self.added[..]) {
            return vec![format!("in its XML, {}", around_the_difference(&old.plain(), &new.plain()))];
        }
        let removed =
            self.removed.iter().map(|xml| format!("its XML no longer has {}", cut(&xml.plain(), LONGEST_XML)));
        let added = self.added.iter().map(|xml| format!("its XML now has {}", cut(&xml.plain(), LONGEST_XML)));
        removed.chain(added).collect()
    }

    /// Words only the values that came and went. Returns `None` if the list is better shown whole.
    fn as_additions_and_removals(&self, speaker: Speaker<'_>, name: &str) -> Option<String> {
        if self.old.len().min(self.new.len()) <= SHORT_LIST {
            return None;
        }
        let mut parts = Vec::new();
        for (verb, values) in [("removed", &self.removed), ("added", &self.added)] {
            if !values.is_empty() {
                parts.push(format!("{verb} {}", speaker.value(name, &list_or_null(values))));
            }
        }
        Some(format!("{}: {}", label(name), parts.join(", ")))
    }
}
