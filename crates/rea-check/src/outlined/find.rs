//! Finding the records that a shape selects. Indexes keep this from taking quadratic time on long lists.

use std::rc::Rc;
use std::sync::Arc;

use foldhash::HashMap;
use rea_view::Value;
use rea_view::outline::Record;

use super::want::spoken;
use super::{Shape, Wants};

/// Up to this many records, a linear search is quicker than building an index.
const SHORT_LIST: usize = 16;

/// Positions in a record's list of children, in ascending order.
type Places = Rc<[usize]>;

/// Searches the children of one record. Each index is built when it is first needed.
pub struct Finder<'a> {
    children: &'a [Arc<Record>],
    wants: &'a Wants,
    kinds: HashMap<String, Places>,
    /// For a kind and a field name: the positions of the children, by that field's value in canonical JSON.
    values: HashMap<(String, Arc<str>), HashMap<String, Vec<usize>>>,
    /// Cached results of [`Self::class`], by the shape's kind and by its `where` and `with` as text.
    classes: HashMap<(String, String), Places>,
}

impl<'a> Finder<'a> {
    /// Returns a finder that searches the children of `owner`.
    pub fn new(owner: &'a Record, wants: &'a Wants) -> Self {
        Self {
            children: &owner.children,
            wants,
            kinds: HashMap::default(),
            values: HashMap::default(),
            classes: HashMap::default(),
        }
    }

    fn of_kind(&mut self, kind: &str) -> Places {
        let all = || (0..self.children.len()).filter(|at| &*self.children[*at].kind == kind).collect();
        self.kinds.entry(kind.to_owned()).or_insert_with(all).clone()
    }

    /// Returns the positions of the children whose field `name` has a wanted value, as one list for each value.
    /// Returns `None` if an index cannot answer, because `want` is neither a scalar nor a `one_of` of scalars.
    fn indexed(&mut self, kind: &str, name: &Arc<str>, want: &Value) -> Option<Vec<&[usize]>> {
        let listed = want.get("one_of").map_or(std::slice::from_ref(want), Value::members);
        if !listed.iter().all(Value::is_scalar) {
            return None;
        }
        let all = self.of_kind(kind);
        let children = self.children;
        let index = self.values.entry((kind.to_owned(), name.clone())).or_insert_with(|| {
            let mut index: HashMap<_, Vec<_>> = HashMap::default();
            for at in all.iter() {
                index.entry(children[*at].get(name).unwrap_or(&Value::Null).canonical()).or_default().push(*at);
            }
            index
        });
        Some(listed.iter().filter_map(|value| Some(&index.get(&value.canonical())?[..])).collect())
    }

    /// Returns the positions of the children that may match `shape`, from the index of its most selective `where` field.
    fn candidates(&mut self, shape: &Shape) -> Vec<usize> {
        let indexed_fields = shape.r#where.iter().filter_map(|(name, want)| {
            let count: usize = self.indexed(&shape.is, name, want)?.iter().map(|places| places.len()).sum();
            Some((count, name, want))
        });
        match indexed_fields.min_by_key(|(count, ..)| *count) {
            Some((_, name, want)) => self.indexed(&shape.is, name, want).unwrap_or_default().concat(),
            None => self.of_kind(&shape.is).to_vec(),
        }
    }

    /// Returns the positions of the children that match the shape's `is`, `where` and `with`.
    pub fn class(&mut self, shape: &Shape) -> Places {
        let children = self.children;
        let wants = self.wants;
        let is_match = |at: &usize| *children[*at].kind == shape.is && matches_where(shape, &children[*at], wants);
        if children.len() <= SHORT_LIST {
            return (0..children.len()).filter(is_match).collect();
        }
        let conditions = format!("{}{:?}", Value::map(shape.r#where.iter().cloned()).canonical(), shape.with);
        let key = (shape.is.clone(), conditions);
        if let Some(known) = self.classes.get(&key) {
            return known.clone();
        }
        let mut found = self.candidates(shape);
        found.retain(is_match);
        found.sort_unstable();
        found.dedup();
        self.classes.entry(key).or_insert(found.into()).clone()
    }

    /// Returns the positions of the children that a shape selects with `is`, `where`, `with`, `nth` and `of`.
    pub(super) fn selected(&mut self, shape: &Shape) -> Places {
        let class = self.class(shape);
        if shape.of.is_some_and(|count| count != class.len()) {
            return Rc::new([]);
        }
        match shape.nth {
            Some(nth) => class.get(nth - 1).copied().into_iter().collect(),
            None => class,
        }
    }

    /// Counts the children that a shape selects and that also satisfy its `has`, `holds` and `order`.
    pub fn count(&mut self, shape: &Shape) -> usize {
        self.selected(shape).iter().filter(|at| fits(shape, &self.children[**at], self.wants)).count()
    }

    fn is_in_order(&mut self, chain: &[Shape]) -> bool {
        let places = chain.iter().filter_map(|shape| self.selected(shape).first().copied());
        places.is_sorted_by(|one, next| one < next)
    }
}

/// Whether a record matches the shape's `where` and `with`. The record's own kind is not compared.
pub(super) fn matches_where(shape: &Shape, record: &Record, wants: &Wants) -> bool {
    let has_child = |inner: &Shape| {
        record.children.iter().any(|child| *child.kind == inner.is && matches_where(inner, child, wants))
    };
    shape.r#where.iter().all(|(name, want)| wants.admit(want, record.get(name))) && shape.with.iter().all(has_child)
}

/// Whether a record satisfies the shape's `has`, `holds` and `order`.
pub fn fits(shape: &Shape, record: &Record, wants: &Wants) -> bool {
    let has_fields = shape.has.iter().all(|(name, want)| match name.strip_suffix('*') {
        // A name that ends in `*` applies to every field with that prefix, except fields that `has` lists by full name.
        Some(start) if !want.is_scalar() => {
            let listed: foldhash::HashSet<_> = shape.has.iter().map(|(name, _)| name).collect();
            let mut others = record.fields.iter().filter(|(name, _)| name.starts_with(start) && !listed.contains(name));
            others.all(|(_, found)| wants.admit(want, Some(found)))
        }
        _ => wants.admit(want, record.get(name)),
    });
    let mut finder = Finder::new(record, wants);
    has_fields
        && shape.holds.iter().all(|inner| finder.count(inner) == inner.count.unwrap_or(1))
        && shape.order.iter().all(|chain| finder.is_in_order(chain))
}

/// Describes the records that a shape selects, for a message.
pub(super) fn title(shape: &Shape) -> String {
    let fields = shape.r#where.iter().map(|(name, want)| format!("{name} {}", spoken(want)));
    let conditions = Vec::from_iter(fields.chain(shape.with.iter().map(title)));
    let with = if conditions.is_empty() { String::new() } else { format!(" with {}", conditions.join(", ")) };
    let number = shape.nth.map(|nth| format!(" number {nth}")).unwrap_or_default();
    format!("`{}`{number}{with}", shape.is)
}
