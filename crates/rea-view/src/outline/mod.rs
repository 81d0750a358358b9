//! Outlines: any view as one tree of records with flat fields, so that one method of drafting and grading serves all.
//!
//! A bundle's Python (`rea_checks/outline.py`) mirrors this, and the two must agree. Nothing here guesses. What has to be
//! guessed about a file, such as which elements are records, is settled when a check is drafted and kept in its [`Reading`].

mod build;
mod documents;
mod markup;
mod settings;

use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::sync::Arc;

use serde::{Deserialize, Serialize};

pub use self::settings::setting_of;
use crate::{Value, View};

/// The field that holds an image's grid and, after a `|`, its extremes. It is compared within a tolerance.
pub const PIXELS: &str = "pixels";

/// A row, a paragraph, an element, or a whole file.
#[derive(Debug, Clone, Default)]
pub struct Record {
    /// The names that lead to it from the record that holds it. Empty for the file itself.
    pub kind: Arc<str>,
    /// Single values, sorted by name. None is null or empty.
    pub fields: Vec<(Arc<str>, Value)>,
    /// The records in it, in the file's order.
    pub children: Vec<Arc<Record>>,
    /// The number of a sheet's row, for messages. It is no part of the content.
    pub row: Option<u32>,
}

impl PartialEq for Record {
    fn eq(&self, other: &Self) -> bool {
        let is_same = |(one, other): (&Arc<Self>, &Arc<Self>)| Arc::ptr_eq(one, other) || one == other;
        (&self.kind, &self.fields, self.children.len()) == (&other.kind, &other.fields, other.children.len())
            && self.children.iter().zip(&other.children).all(is_same)
    }
}

impl Record {
    /// The value of a field.
    pub fn get(&self, name: &str) -> Option<&Value> {
        self.fields.binary_search_by(|(own, _)| (**own).cmp(name)).ok().map(|at| &self.fields[at].1)
    }

    /// Gives a field a value, or with none removes it.
    pub fn set(&mut self, name: &str, value: Option<Value>) {
        match (self.fields.binary_search_by(|(own, _)| (**own).cmp(name)), value) {
            (Ok(at), Some(value)) => self.fields[at].1 = value,
            (Ok(at), None) => drop(self.fields.remove(at)),
            (Err(at), Some(value)) => self.fields.insert(at, (name.into(), value)),
            (Err(_), None) => {}
        }
    }

    /// Calls `visit` on this record and on all below it, each before its children.
    pub fn walk<'a>(&'a self, visit: &mut impl FnMut(&'a Self)) {
        visit(self);
        self.children.iter().for_each(|child| child.walk(visit));
    }

    /// As `rea view --outline` prints it, in the words that a check has for its parts.
    pub fn to_value(&self) -> Value {
        let kind = (!self.kind.is_empty()).then(|| ("is", Value::Text(self.kind.clone())));
        let holds =
            (!self.children.is_empty()).then(|| ("holds", self.children.iter().map(|it| it.to_value()).collect()));
        Value::map(kind.into_iter().chain([("has", Value::map(self.fields.iter().cloned()))]).chain(holds))
    }
}

/// How one file's view becomes its outline.
#[derive(Debug, Clone, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Reading {
    /// The elements that are records, as `PARENT/TAG`, and the paths of the maps whose entries are.
    #[serde(skip_serializing_if = "BTreeSet::is_empty")]
    pub records: BTreeSet<String>,
    /// The tags of the elements that only stand for a field, each with the attribute that names the field.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub keyed: BTreeMap<String, String>,
    /// The fields that hold another record's id.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub links: Vec<Link>,
    /// Whether lines such as `key=value` are fields.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub settings: bool,
    /// For a folder: the files directly in it whose names end so are read into, and the others are left out.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub inside: Option<String>,
}

/// The `field` of each record of the kind `from` is read as the `label` of the record of the kind `to` with that `key`.
#[derive(Debug, Clone, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[allow(missing_docs)]
pub struct Link {
    pub from: String,
    pub field: String,
    pub to: String,
    pub key: String,
    pub label: String,
    /// A field and its text, which pick the record where several share the key.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub among: Option<(String, String)>,
}

impl Reading {
    /// The outline of a view.
    pub fn outline(&self, view: &View) -> Record {
        self.linked(build::Builder::new(self).outline(view))
    }

    /// `outline`, with each id that a link covers replaced by what it stands for.
    pub fn linked(&self, mut outline: Record) -> Record {
        let labels: Vec<_> = self.links.iter().map(|link| (link, link.labels(&outline))).collect();
        if !labels.is_empty() {
            follow(&mut outline, &labels);
        }
        outline
    }
}

impl Link {
    /// What each id stands for.
    pub fn labels(&self, outline: &Record) -> HashMap<String, Value> {
        let mut found = HashMap::new();
        outline.walk(&mut |record| {
            let is_picked = |(field, text): &(String, String)| record.get(field).and_then(Value::as_str) == Some(text);
            if *record.kind == self.to
                && self.among.as_ref().is_none_or(is_picked)
                && let Some((key, label)) = record.get(&self.key).zip(record.get(&self.label))
            {
                found.entry(key.plain()).or_insert_with(|| label.clone());
            }
        });
        found
    }
}

fn follow(record: &mut Record, links: &[(&Link, HashMap<String, Value>)]) {
    for (link, labels) in links {
        if link.from == *record.kind
            && let Some(label) = record.get(&link.field).and_then(|id| labels.get(&id.plain()))
        {
            record.set(&link.field, Some(label.clone()));
        }
    }
    record.children.iter_mut().for_each(|child| follow(Arc::make_mut(child), links));
}
