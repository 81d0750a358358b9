//! What is usual among the records of each kind in one file.

use std::sync::Arc;

use foldhash::HashMap;
use rea_view::Value;
use rea_view::outline::Record;

use crate::labels::label_rank;
use crate::profile::Profile;

/// Only the first this many records of a kind are sampled to tell what is usual.
const SAMPLE: usize = 500;

#[derive(Default)]
struct Tally {
    count: usize,
    /// For each field, how many sampled records have each value.
    values: HashMap<Arc<str>, HashMap<String, usize>>,
}

/// How many records of each kind an outline has, and which values their fields have.
#[derive(Default)]
pub struct Census(HashMap<Arc<str>, Tally>);

impl Census {
    pub(crate) fn of(outline: &Record) -> Self {
        let mut census = Self::default();
        outline.walk(&mut |record| {
            let kind = census.0.entry(record.kind.clone()).or_default();
            kind.count += 1;
            if kind.count <= SAMPLE {
                for (name, value) in &record.fields {
                    *kind.values.entry(name.clone()).or_default().entry(value.plain()).or_default() += 1;
                }
            }
        });
        census
    }

    /// How many sampled records of a kind have each value of a field.
    fn values(&self, kind: &str, field: &str) -> Option<&HashMap<String, usize>> {
        self.0.get(kind)?.values.get(field)
    }

    /// The kinds of record in the outline, in no order.
    pub fn kinds(&self) -> impl Iterator<Item = &str> {
        self.0.keys().map(|kind| &**kind)
    }

    /// How many records of a kind the outline has.
    pub fn count(&self, kind: &str) -> usize {
        self.0.get(kind).map_or(0, |tally| tally.count)
    }

    /// The names of the fields that any sampled record of a kind has, sorted.
    pub fn fields(&self, kind: &str) -> Vec<&Arc<str>> {
        let mut names = Vec::from_iter(self.0.get(kind).into_iter().flat_map(|tally| tally.values.keys()));
        names.sort();
        names
    }

    /// How many sampled records of a kind have a field with a value that passes `test`.
    pub fn having(&self, kind: &str, field: &str, test: impl Fn(&Value) -> bool) -> usize {
        let values = self.values(kind, field);
        values.into_iter().flatten().filter(|(text, _)| test(&text.as_str().into())).map(|(_, count)| count).sum()
    }

    /// Whether more than half of the records of a kind have this value in a field.
    pub fn is_usual(&self, kind: &str, field: &str, value: &Value) -> bool {
        let count = self.values(kind, field).and_then(|values| values.get(&value.plain()));
        count.is_some_and(|count| self.is_most(kind, *count))
    }

    /// Whether most records of a kind have a value of their own in this field.
    pub fn is_distinct(&self, kind: &str, field: &str) -> bool {
        self.is_most(kind, self.values(kind, field).map_or(0, HashMap::len))
    }

    /// Whether no two records of a kind share a value in this field. A short field such as `id` may repeat a little,
    /// because it may be unique only within each parent record.
    pub(crate) fn is_unique(&self, kind: &str, field: &str) -> bool {
        let values = self.values(kind, field);
        values.is_none_or(|values| {
            // Values that all recur in many parents name a slot in the parent, and are no ids.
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
        let ranked = record.fields.iter().filter_map(|field| Some((rank(field)?, field)));
        ranked.min_by_key(|(rank, _)| *rank).map(|(_, field)| field)
    }

    /// Whether `count` is more than half of the sampled records of a kind.
    pub fn is_most(&self, kind: &str, count: usize) -> bool {
        count * 2 > self.count(kind).min(SAMPLE)
    }
}
