//! What the other takes show of one file.

use std::sync::Arc;

use foldhash::{HashMap, HashSet};
use rea_check::Subject;
use rea_core::Error;
use rea_diff::{Change, Compared, What, is_same};
use rea_view::Value;
use rea_view::outline::Record;

/// A record of the seed or of the demonstration, identified by its address in memory.
type Held = *const Record;
/// A record and one of its fields. With `None`, it stands for the record's presence and position.
type Part = (Held, Option<Arc<str>>);

#[derive(Default)]
pub(crate) struct Shown {
    /// How each other right take differs from the demonstration.
    pub(crate) rights: Vec<Compared>,
    /// How each take with no edit differs from the seed.
    pub(crate) idles: Vec<Compared>,
    /// The records and fields of the demonstration that differ in another right take.
    varying: HashSet<Part>,
    /// The records that only another right take has.
    extra: Vec<Arc<Record>>,
    /// The values that the seed's fields changed to in idle takes.
    idle_values: HashMap<Part, Vec<Option<Value>>>,
    idle_records: Vec<Arc<Record>>,
}

/// How a change compares with the idle takes, in which nothing was edited.
#[derive(PartialEq)]
pub(super) enum Idle {
    /// The idle takes have exactly this change.
    Same,
    /// The idle takes change this field or record too, but to a different value.
    Alike,
}

impl Shown {
    pub(crate) fn of(
        file: &Compared,
        (seed, done): (&Subject, &Subject),
        rights: &[&Subject],
        idles: &[&Subject],
    ) -> Result<Self, Error> {
        let mut shown = Self::default();
        let differs = |one, other| file.source.format.is_none() || !is_same(one, other, file.path());
        for take in rights.iter().filter(|take| differs(done, take)) {
            let own = file.source.outline(take)?.unwrap_or_default();
            shown.add_right(Compared::new(file.source.clone(), Some(file.outline().clone()), own));
        }
        for take in idles.iter().filter(|take| differs(seed, take) && file.origin.is_none()) {
            if let Some(own) = file.source.outline(take)? {
                shown.add_idle(Compared::new(file.source.clone(), Some(file.old().clone()), own));
            }
        }
        Ok(shown)
    }

    fn add_right(&mut self, other: Compared) {
        for change in &other.changes {
            match other.nodes[change.node].before() {
                Some(record) => drop(self.varying.insert((Arc::as_ptr(record), change.field().cloned()))),
                None => self.extra.push(other.nodes[change.node].record().clone()),
            }
        }
        self.rights.push(other);
    }

    fn add_idle(&mut self, idle: Compared) {
        for change in &idle.changes {
            match idle.nodes[change.node].before() {
                Some(record) => {
                    let key = (Arc::as_ptr(record), change.field().cloned());
                    self.idle_values.entry(key).or_default().push(idle.values(change).1.cloned());
                }
                None => self.idle_records.push(idle.nodes[change.node].record().clone()),
            }
        }
        self.idles.push(idle);
    }

    /// Whether right takes differ in `field` of one of the demonstration's records. With `None`, whether they differ in
    /// the record's presence or position.
    pub(crate) fn varies(&self, record: &Arc<Record>, field: Option<&Arc<str>>) -> bool {
        !self.varying.is_empty() && self.varying.contains(&(Arc::as_ptr(record), field.cloned()))
    }

    pub(super) fn is_optional(&self, file: &Compared, change: &Change) -> bool {
        let node = &file.nodes[change.node];
        match node.after() {
            Some(record) => self.varies(record, change.field()),
            None => self.extra.contains(node.record()),
        }
    }

    pub(super) fn idle(&self, file: &Compared, change: &Change) -> Option<Idle> {
        let node = &file.nodes[change.node];
        let Some(before) = node.before().filter(|_| change.what != What::Added) else {
            let name = |record: &Record| file.label(record).map(|(_, label)| label.clone());
            let is_alike = |it: &&Arc<Record>| it.kind == node.record().kind && name(it) == name(node.record());
            let alike = self.idle_records.iter().find(is_alike)?;
            return Some(if alike == node.record() { Idle::Same } else { Idle::Alike });
        };
        let values = self.idle_values.get(&(Arc::as_ptr(before), change.field().cloned()))?;
        Some(if values.iter().all(|it| it.as_ref() == file.values(change).1) { Idle::Same } else { Idle::Alike })
    }
}
