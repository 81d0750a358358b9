//! The records that an outline is made of.

use std::sync::Arc;

use crate::Value;

/// The name of the field that holds an image's mean colours and, after a `|`, its extreme colours. The field is compared
/// within a tolerance.
pub const PIXELS: &str = "pixels";

/// A node of an outline: a row, a paragraph, an element, or a whole file.
#[derive(Debug, Clone, Default)]
pub struct Record {
    /// The path of names from the parent record to this record. Empty for the file itself.
    pub kind: Arc<str>,
    /// Scalar values, sorted by name. A null or an empty string is never stored.
    pub fields: Vec<(Arc<str>, Value)>,
    /// The records inside this record, in the file's order.
    pub children: Vec<Arc<Record>>,
    /// The row number, if this record is a spreadsheet row. Only messages use the number; comparisons ignore it.
    pub row: Option<u32>,
}

impl PartialEq for Record {
    fn eq(&self, other: &Self) -> bool {
        let is_same = |(one, other): (&Arc<Self>, &Arc<Self>)| Arc::ptr_eq(one, other) || one == other;
        self.kind == other.kind
            && self.fields == other.fields
            && self.children.len() == other.children.len()
            && self.children.iter().zip(&other.children).all(is_same)
    }
}

impl Record {
    /// The value of a field.
    pub fn get(&self, name: &str) -> Option<&Value> {
        let at = self.search(name).ok()?;
        Some(&self.fields[at].1)
    }

    /// Sets a field, or removes it if `value` is `None`.
    pub fn set(&mut self, name: &str, value: Option<Value>) {
        match (self.search(name), value) {
            (Ok(at), Some(value)) => self.fields[at].1 = value,
            (Ok(at), None) => {
                self.fields.remove(at);
            }
            (Err(at), Some(value)) => self.fields.insert(at, (name.into(), value)),
            (Err(_), None) => {}
        }
    }

    /// Returns the index of a field, or as `Err` the index at which the field would be inserted.
    fn search(&self, name: &str) -> Result<usize, usize> {
        self.fields.binary_search_by(|(field, _)| (**field).cmp(name))
    }

    /// Calls `visit` on this record and on all below it, each before its children.
    pub fn walk<'a>(&'a self, visit: &mut impl FnMut(&'a Self)) {
        visit(self);
        for child in &self.children {
            child.walk(visit);
        }
    }

    /// Returns the record as `rea view --outline` prints it, with the keys `is`, `has` and `holds` that checks use.
    pub fn to_value(&self) -> Value {
        let mut parts = Vec::new();
        if !self.kind.is_empty() {
            parts.push(("is", Value::Text(self.kind.clone())));
        }
        parts.push(("has", Value::map(self.fields.iter().cloned())));
        if !self.children.is_empty() {
            parts.push(("holds", self.children.iter().map(|child| child.to_value()).collect()));
        }
        Value::map(parts)
    }
}
