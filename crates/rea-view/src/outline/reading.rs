//! The settings that decide how a view becomes an outline.

use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::Record;
use crate::Value;

/// How one file's view becomes its outline.
#[derive(Debug, Clone, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Reading {
    /// What becomes a record: XML elements, given as `PARENT/TAG`, and the entries of maps, given as the map's path.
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
    /// For a folder: a file name suffix. Files directly in the folder that have the suffix are parsed, and others are left out.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub inside: Option<String>,
}

/// A foreign key between two kinds of record. The outline shows the target's label in place of its id.
#[derive(Debug, Clone, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Link {
    /// The kind of the records that refer to another record.
    pub from: String,
    /// The referring record's field that holds the target's id.
    pub field: String,
    /// The kind of the records that are referred to.
    pub to: String,
    /// The target record's field that holds its id.
    pub key: String,
    /// The target record's field whose value replaces the id.
    pub label: String,
    /// A field and the text that it must have, to pick the target where several records share an id.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub among: Option<(String, String)>,
}

impl Reading {
    /// Returns `outline` with each id that a link covers replaced by the label of the record that it refers to.
    pub fn linked(&self, mut outline: Record) -> Record {
        let labels: Vec<_> = self.links.iter().map(|link| (link, link.labels(&outline))).collect();
        if !labels.is_empty() {
            follow(&mut outline, &labels);
        }
        outline
    }
}

impl Link {
    /// Maps the id of each target record in `outline` to that record's label.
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
    for child in &mut record.children {
        follow(Arc::make_mut(child), links);
    }
}
