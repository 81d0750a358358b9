//! Finding the records that a shape names, in time that grows with the list and not with its square.

use std::rc::Rc;
use std::sync::Arc;

use foldhash::HashMap;
use rea_view::Value;
use rea_view::outline::Record;

use super::want::spoken;
use super::{Shape, Wants};

/// Going through no more records than this is quicker than indexing them.
const SHORT_LIST: usize = 16;

type Places = Rc<[usize]>;

/// The children of one record, indexed as they are asked for.
pub struct Finder<'a> {
    children: &'a [Arc<Record>],
    wants: &'a Wants,
    kinds: HashMap<String, Places>,
    /// By kind and field, then by value.
    values: HashMap<(String, Arc<str>), HashMap<String, Vec<usize>>>,
    /// By kind, and by `where` and `with`.
    classes: HashMap<(String, String), Places>,
}

impl<'a> Finder<'a> {
    /// A finder among the children of `owner`.
    pub fn new(owner: &'a Record, wants: &'a Wants) -> Self {
        let (kinds, values, classes) = Default::default();
        Self { children: &owner.children, wants, kinds, values, classes }
    }

    fn of_kind(&mut self, kind: &str) -> Places {
        let all = || (0..self.children.len()).filter(|at| &*self.children[*at].kind == kind).collect();
        self.kinds.entry(kind.to_owned()).or_insert_with(all).clone()
    }

    /// The places of the records whose field has one of the values that `want` lists, if it only lists values.
    fn indexed(&mut self, kind: &str, name: &Arc<str>, want: &Value) -> Option<Vec<&[usize]>> {
        let listed = want.get("one_of").map_or(std::slice::from_ref(want), Value::members);
        listed.iter().all(Value::is_scalar).then_some(())?;
        let (all, children) = (self.of_kind(kind), self.children);
        let index = self.values.entry((kind.to_owned(), name.clone())).or_insert_with(|| {
            let mut index: HashMap<_, Vec<_>> = HashMap::default();
            for at in all.iter() {
                index.entry(children[*at].get(name).unwrap_or(&Value::Null).canonical()).or_default().push(*at);
            }
            index
        });
        Some(listed.iter().filter_map(|value| Some(&index.get(&value.canonical())?[..])).collect())
    }

    /// The places of all that fit `is`, `where` and `with`.
    pub fn class(&mut self, shape: &Shape) -> Places {
        let (children, wants) = (self.children, self.wants);
        let fits = |at: &usize| *children[*at].kind == shape.is && is_where(shape, &children[*at], wants);
        if children.len() <= SHORT_LIST {
            return (0..children.len()).filter(fits).collect();
        }
        let key =
            (shape.is.clone(), format!("{}{:?}", Value::map(shape.r#where.iter().cloned()).canonical(), shape.with));
        if let Some(known) = self.classes.get(&key) {
            return known.clone();
        }
        let size = |buckets: Vec<&[usize]>| buckets.iter().map(|it| it.len()).sum::<usize>();
        let sized = shape.r#where.iter().filter_map(|it| Some((size(self.indexed(&shape.is, &it.0, &it.1)?), it)));
        let mut found = match sized.min_by_key(|(size, _)| *size) {
            Some((_, (name, want))) => self.indexed(&shape.is, name, want).unwrap_or_default().concat(),
            None => self.of_kind(&shape.is).to_vec(),
        };
        found.retain(fits);
        found.sort_unstable();
        found.dedup();
        self.classes.entry(key).or_insert(found.into()).clone()
    }

    /// The same, as far as `nth` and `of` leave them.
    pub fn named(&mut self, shape: &Shape) -> Places {
        let class = self.class(shape);
        match shape.nth {
            _ if shape.of.is_some_and(|count| count != class.len()) => Rc::new([]),
            Some(nth) => class.get(nth - 1).copied().into_iter().collect(),
            None => class,
        }
    }

    /// How many of the records that a shape names are as it says.
    pub fn count(&mut self, shape: &Shape) -> usize {
        self.named(shape).iter().filter(|at| fits(shape, &self.children[**at], self.wants)).count()
    }

    fn is_in_order(&mut self, chain: &[Shape]) -> bool {
        let places = chain.iter().filter_map(|shape| self.named(shape).first().copied());
        places.is_sorted_by(|one, next| one < next)
    }
}

pub(super) fn is_where(shape: &Shape, record: &Record, wants: &Wants) -> bool {
    let is_held = |inner: &Shape| record.children.iter().any(|it| *it.kind == inner.is && is_where(inner, it, wants));
    shape.r#where.iter().all(|(name, want)| wants.admit(want, record.get(name))) && shape.with.iter().all(is_held)
}

/// Whether a record is as a shape says.
pub fn fits(shape: &Shape, record: &Record, wants: &Wants) -> bool {
    let has_fields = shape.has.iter().all(|(name, want)| match name.strip_suffix('*') {
        // It stands for each field that begins so and is not listed by its own name.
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

/// The records that a shape names, in words.
pub(super) fn title(shape: &Shape) -> String {
    let fields = shape.r#where.iter().map(|(name, want)| format!("{name} {}", spoken(want)));
    let marks = Vec::from_iter(fields.chain(shape.with.iter().map(title)));
    let with = if marks.is_empty() { String::new() } else { format!(" with {}", marks.join(", ")) };
    format!("`{}`{}{with}", shape.is, shape.nth.map(|nth| format!(" number {nth}")).unwrap_or_default())
}
