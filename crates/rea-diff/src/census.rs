//! What is usual among the records of each kind in one file.

use std::sync::Arc;

use foldhash::HashMap;
use rea_view::Value;
use rea_view::outline::Record;

use crate::labels::label_rank;
use crate::profile::Profile;

/// So many records of a kind are enough to tell what is usual.
const SAMPLE: usize = 500;

#[derive(Default)]
struct Kind {
    count: usize,
    /// For each field, how many of the sample have each value.
    values: HashMap<Arc<str>, HashMap<String, usize>>,
}

#[derive(Default)]
pub struct Census(HashMap<Arc<str>, Kind>);

impl Census {
    pub(crate) fn of(outline: &Record) -> Self {
        let mut census = Self::default();
        outline.walk(&mut |record| {
            let kind = census.0.entry(record.kind.clone()).or_default();
            kind.count += 1;
            for (name, value) in record.fields.iter().take_while(|_| kind.count <= SAMPLE) {
                *kind.values.entry(name.clone()).or_default().entry(value.plain()).or_default() += 1;
            }
        });
        census
    }

    pub fn kinds(&self) -> impl Iterator<Item = &str> {
        self.0.keys().map(|kind| &**kind)
    }

    pub fn count(&self, kind: &str) -> usize {
        self.0.get(kind).map_or(0, |it| it.count)
    }

    /// The names of the fields that any of them has, sorted.
    pub fn fields(&self, kind: &str) -> Vec<&Arc<str>> {
        let mut names = Vec::from_iter(self.0.get(kind).into_iter().flat_map(|it| it.values.keys()));
        names.sort();
        names
    }

    /// How many of the sample have a field with a value that passes `test`.
    pub fn having(&self, kind: &str, field: &str, test: impl Fn(&Value) -> bool) -> usize {
        let values = self.0.get(kind).and_then(|it| it.values.get(field));
        values.into_iter().flatten().filter(|(text, _)| test(&text.as_str().into())).map(|(_, count)| count).sum()
    }

    /// Whether more than half of them have this value.
    pub fn is_usual(&self, kind: &str, field: &str, value: &Value) -> bool {
        let own = self.0.get(kind).and_then(|it| it.values.get(field)?.get(&value.plain()));
        own.is_some_and(|count| self.is_most(kind, *count))
    }

    /// Whether most of them have a value of their own in this field.
    pub fn is_distinct(&self, kind: &str, field: &str) -> bool {
        self.is_most(kind, self.0.get(kind).and_then(|it| it.values.get(field)).map_or(0, HashMap::len))
    }

    /// Whether no two of them have the same value in this field, or few do where it is unique only within their owners.
    pub fn is_unique(&self, kind: &str, field: &str) -> bool {
        let values = self.0.get(kind).and_then(|it| it.values.get(field));
        values.is_none_or(|values| {
            // A few values that come back in every owner say which part of it a record is.
            let are_slots = values.values().all(|count| *count > 2);
            values.values().all(|count| *count == 1) || field.len() <= "@id".len() && values.len() > 1 && !are_slots
        })
    }

    /// The field that best names a record. Among equals, that is one whose values differ and read as words.
    pub fn label<'a>(&self, profile: &Profile, record: &'a Record) -> Option<&'a (Arc<str>, Value)> {
        let rank = |(name, value): &(Arc<str>, Value)| {
            let rank = label_rank(name, value).filter(|_| !profile.is_styling(&record.kind, name))?;
            Some((rank, !self.is_distinct(&record.kind, name), value.as_str()?.contains(['/', ':'])))
        };
        record.fields.iter().filter_map(|field| Some((rank(field)?, field))).min_by_key(|it| it.0).map(|it| it.1)
    }

    pub fn is_most(&self, kind: &str, count: usize) -> bool {
        count * 2 > self.count(kind).min(SAMPLE)
    }
}
