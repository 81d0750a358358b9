//! The settings that decide how a view becomes an outline.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};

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
