//! How two workbooks, texts, slide decks, PDFs or media files differ, in the words of someone who has them open.

mod cells;
mod lists;
mod text;
mod walk;
mod words;

use std::collections::HashMap;

use rea_check::Subject;
use rea_evidence::{Entry, is_hidden};
use rea_view::Value;

use crate::profile::Profile;
pub(crate) use walk::Edit;
use walk::Walk;
use words::{MEASURES, label, said};

/// Programs round places and sizes to steps of their own, so this much is no change.
const SLACK: f64 = 0.0151;
/// One change in more places than this is told once.
const MOST_PLACES: usize = 3;

/// The edits from one view to another, either of which may be null.
pub(crate) fn edits(old: &Value, new: &Value) -> Vec<Edit> {
    let mut walk = Walk::new(Walk::each_field);
    walk.fields(old, new, &["entries"]);
    fold(walk.edits)
}

/// The edits that a new document has over the one of the seed that it is most like, and that one's path.
pub(crate) fn since_origin(seed: &Subject, path: &str, new: &Value) -> Option<(String, Vec<Edit>)> {
    let content = |view: &Value| {
        let part =
            ["sheets", "paragraphs", "slides", "pages", "streams"].into_iter().find_map(|it| Some((it, view.get(it)?)));
        part.map(|(name, members)| (name, members.clone()))
    };
    let (part, own) = content(new)?;
    let is_candidate = |(other, entry): &(&String, &Entry)| {
        let extension = other.rsplit_once('.').map(|(_, end)| end).unwrap_or_default();
        let is_alike =
            path.ends_with(extension) || rea_view::yaml::parse(extension).is_ok_and(|it| Profile::of(it).is_document);
        matches!(entry, Entry::File { .. }) && !is_hidden(other) && is_alike
    };
    let shared = seed.state().entries().iter().filter(is_candidate).take(20).filter_map(|(other, _)| {
        let view = seed.view(other, None)?.ok()?.value;
        let (_, members) = content(&view).filter(|(name, _)| *name == part)?;
        Some((lists::pairs(part, members.members(), own.members()).len(), other, view))
    });
    let (_, other, view) = shared.filter(|(count, ..)| count * 2 > own.members().len()).max_by_key(|it| it.0)?;
    Some((other.clone(), edits(&view, new)))
}

/// Tells once what happened alike in many places.
fn fold(edits: Vec<Edit>) -> Vec<Edit> {
    let key = |edit: &Edit| (edit.part.clone(), edit.place.len(), edit.what.clone());
    let mut counts: HashMap<_, usize> = HashMap::new();
    edits.iter().for_each(|edit| *counts.entry(key(edit)).or_default() += 1);
    let folded = edits.into_iter().filter_map(|mut edit| {
        let count = counts.get_mut(&key(&edit))?;
        if *count > MOST_PLACES {
            let others = counts.remove(&key(&edit))? - 1;
            edit.what += &format!(", and the same in {others} more places");
        }
        Some(edit)
    });
    folded.collect()
}

impl Walk {
    fn each_field(&mut self, old: &Value, new: &Value, skipped: &[&str]) {
        let (before, after) = (old.index(), new.index());
        let gone = old.fields().iter().filter(|(key, _)| !after.contains_key(&**key));
        for (key, _) in new.fields().iter().chain(gone).filter(|(key, _)| !skipped.contains(&&**key)) {
            let [old, new] = [&before, &after].map(|all| all.get(&**key).copied().unwrap_or(&Value::Null));
            if old != new {
                self.keys.push(key.to_string());
                self.field(key, old, new);
                self.keys.pop();
            }
        }
    }

    fn field(&mut self, key: &str, old: &Value, new: &Value) {
        let is_in = |owner: &str| self.keys.iter().rev().nth(1).is_some_and(|it| it == owner);
        let any = if *new == Value::Null { old } else { new };
        match (key, any) {
            _ if is_same(key, old, new) || is_in("heights") && is_same("height", old, new) => {}
            ("cells", _) if is_in("sheets") => self.cells(old, new),
            ("other", Value::List(_)) => self.other(old, new),
            ("rows", Value::List(rows)) if rows.first().is_some_and(|row| !row.is_scalar()) => self.grid(old, new),
            (_, Value::List(members)) if members.iter().chain(old.members()).any(|it| !it.fields().is_empty()) => {
                self.list(key, old, new)
            }
            ("rows" | "columns" | "cells" | "comments" | "links" | "names" | "styles", Value::Map(_))
                if !is_in("filter") =>
            {
                self.by_name(key, old, new);
            }
            (_, Value::Map(_)) if *old == Value::Null => self.note(format!("{}: {}", label(key), said(key, new))),
            (_, Value::Map(_)) if *new == Value::Null => self.note(format!("no {} any more", label(key))),
            ("style", Value::Map(_)) => self.fields(old, new, &[]),
            (_, Value::Map(_)) => self.at(label(key), |walk| walk.fields(old, new, &[])),
            _ => self.note(words::change(key, old, new)),
        }
    }

    /// Rows, columns, comments and the like, each of which has a name in place of an order.
    fn by_name(&mut self, key: &str, old: &Value, new: &Value) {
        let (before, after) = (old.index(), new.index());
        for (name, _) in new.fields().iter().chain(old.fields().iter().filter(|(it, _)| !after.contains_key(&**it))) {
            let [old, new] = [&before, &after].map(|all| all.get(&**name).copied().unwrap_or(&Value::Null));
            self.at(format!("{} {name}", words::singular(key)), |walk| match old.is_scalar() && new.is_scalar() {
                true if old != new => walk.note(format!("{} → {}", said(key, old), said(key, new))),
                true => {}
                false => walk.fields(old, new, &[]),
            });
        }
    }

    /// What the view does not model, as the XML that came or went.
    fn other(&mut self, old: &Value, new: &Value) {
        let only = |own: &Value, other: &Value| {
            Vec::from_iter(own.members().iter().filter(|it| !other.members().contains(it)).map(Value::plain))
        };
        match (&only(old, new)[..], &only(new, old)[..]) {
            ([old], [new]) => self.note(format!("in its XML, {}", words::around_the_difference(old, new))),
            (gone, come) => {
                gone.iter().for_each(|xml| self.note(format!("its XML no longer has {}", words::cut(xml, 200))));
                come.iter().for_each(|xml| self.note(format!("its XML now has {}", words::cut(xml, 200))));
            }
        }
    }
}

fn is_same(key: &str, old: &Value, new: &Value) -> bool {
    match (old, new) {
        (Value::List(old), Value::List(new)) if key == "widths" => {
            old.len() == new.len() && old.iter().zip(new.iter()).all(|(old, new)| is_same(key, old, new))
        }
        _ => {
            MEASURES.contains(&key)
                && old.as_f64().zip(new.as_f64()).is_some_and(|(old, new)| (old - new).abs() < SLACK)
        }
    }
}
