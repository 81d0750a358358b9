//! Identifying a record among its siblings by its content, so that a check finds it before, during and after the work.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::sync::Arc;

use foldhash::{HashMap, HashSet};
use rea_check::outlined::{Fields, Finder, Shape, Wants};
use rea_diff::labels::{is_address, is_id, is_rank, label_rank};
use rea_diff::text::values::{is_blob, is_clock, is_measure};
use rea_diff::{Compared, What};
use rea_view::Value;
use rea_view::outline::{PIXELS, Record};

use super::loose::listing;
use super::records::{Describer, New};
use crate::claims::Ruling;
use crate::claims::names::{Sort, excuse};
use crate::ledger::Judged;
use crate::text::prompt::Prompt;

/// A new record with no name can be identified by having none of its siblings' ids, if there are at most this many.
const MOST_EXCLUDED: usize = 60;
/// A field with this `rank` or higher identifies a record poorly. It is an id, a position or formatting, which may
/// differ when the task is done another way.
const WEAK: usize = 14;
/// The most children that are tried as a way to identify a record that has no name.
const MOST_HELD: usize = 8;
/// A record is identified by its children only in files where at most this many records differ.
const MOST_BY_CONTENT: usize = 200;

type Placed<'a> = Option<(usize, &'a Arc<Record>)>;

pub(super) struct Locator<'a> {
    pub(super) judged: &'a Judged,
    pub(super) file: &'a Compared,
    pub(super) prompt: &'a Prompt,
    pub(super) describer: Describer<'a>,
    wants: &'a Wants,
    /// A cache of the finders of each node's children, keyed by the node and by whether it is the new side.
    finders: RefCell<HashMap<(usize, bool), Finder<'a>>>,
    known: RefCell<HashMap<usize, Shape>>,
    /// The nodes on the new side, keyed by their parent and their position in it.
    nodes: HashMap<(usize, usize), usize>,
    /// The nodes of the removed records, keyed by kind and name.
    removed: HashMap<(&'a str, String), usize>,
    /// The kind and name of each field that changes by itself in some record.
    unsteady: HashSet<(&'a str, &'a str)>,
}

impl<'a> Locator<'a> {
    pub(super) fn new(judged: &'a Judged, prompt: &'a Prompt, wants: &'a Wants) -> Self {
        let file = &judged.file;
        let nodes =
            file.nodes.iter().enumerate().skip(1).filter_map(|(at, it)| Some(((it.parent, it.new.as_ref()?.0), at)));
        let gone =
            file.changes.iter().filter(|it| it.what == What::Removed).map(|it| (it.node, file.nodes[it.node].record()));
        let removed = gone.filter_map(|(node, it)| Some(((&*it.kind, file.label(it)?.1.plain()), node))).collect();
        let own = judged.those(|it| matches!(it, Ruling::Free(_) | Ruling::Kept)).map(|at| (file, &file.changes[at]));
        let others = judged
            .rights
            .iter()
            .chain(&judged.idles)
            .flat_map(|it| it.file.changes.iter().map(|change| (&it.file, change)));
        let unsteady = own.chain(others).filter_map(|(file, it)| Some((&**file.kind(it), &**it.field()?))).collect();
        let (describer, finders, known) = (Describer::new(judged, prompt), RefCell::default(), RefCell::default());
        Self { judged, file, prompt, describer, wants, finders, known, nodes: nodes.collect(), removed, unsteady }
    }

    /// Returns the positions of the children of `parent` that match `shape`, on the new side or the old.
    pub(super) fn class(&self, parent: usize, is_new: bool, shape: &Shape) -> std::rc::Rc<[usize]> {
        let node = &self.file.nodes[parent];
        let owner = if is_new { node.record() } else { node.before().unwrap_or(node.record()) };
        self.finders.borrow_mut().entry((parent, is_new)).or_insert_with(|| Finder::new(owner, self.wants)).class(shape)
    }

    /// Returns the node of the child at `place` on the new side. An unchanged child has none.
    pub(super) fn node_at(&self, parent: usize, place: usize) -> Option<usize> {
        self.nodes.get(&(parent, place)).copied()
    }

    /// Returns the removed node with the same kind and name as the added `node`: the record was moved from there.
    pub(super) fn origin(&self, node: usize) -> Option<usize> {
        let record = self.file.nodes[node].record();
        self.removed.get(&(&*record.kind, self.file.label(record)?.1.plain())).copied()
    }

    pub(super) fn described(&self, node: usize, in_doubt: bool) -> New {
        let origin = self.origin(node).map(|it| &**self.file.nodes[it].record());
        self.describer.describe(self.file.nodes[node].record(), origin, in_doubt)
    }

    /// Returns a shape that identifies the record of `node` among its siblings.
    pub(super) fn node(&self, node: usize) -> Shape {
        if let Some(known) = self.known.borrow().get(&node).filter(|_| node > 0) {
            return known.clone();
        }
        let own = &self.file.nodes[node];
        let [old, new] = [&own.old, &own.new].map(|side| side.as_ref().map(|(at, record)| (*at, record)));
        let shape = match old {
            _ if node == 0 => Shape::default(),
            None => self.added(node),
            _ => self.existing(own.parent, old, new),
        };
        self.known.borrow_mut().insert(node, shape.clone());
        shape
    }

    /// Returns a shape that identifies the child at `place` on the new side, whether or not it changed.
    pub(super) fn child(&self, parent: usize, place: usize) -> Shape {
        self.node_at(parent, place).map(|node| self.node(node)).unwrap_or_else(|| {
            let (owner, record) = (&self.file.nodes[parent], &self.file.nodes[parent].record().children[place]);
            self.existing(parent, owner.sources[place].map(|(from, _)| (from, record)), Some((place, record)))
        })
    }

    /// Ranks how well a field tells a record from others of its kind. Lower is better, and `None` is unusable.
    fn rank(&self, record: &Record, name: &str, value: &Value, is_changed: bool) -> Option<usize> {
        let (kind, profile) = (&*record.kind, self.file.profile);
        let is_passing = !profile.is_faithful
            && (is_clock(value) || excuse("", name, false).is_some_and(|it| it.sort == Sort::View));
        (name != PIXELS
            && name != "gap"
            && !is_blob(value)
            && !is_passing
            && !profile.unsteady.has(kind, name)
            && !profile.is_derived(kind, name))
        .then_some(())?;
        let is_label = self.file.label(record).is_some_and(|(label, _)| &**label == name);
        let class = match label_rank(name, value).filter(|_| !profile.is_styling(kind, name)) {
            _ if is_address(name) => 0,
            _ if self.unsteady.contains(&(kind, name)) && !is_label => 8,
            Some(_) if is_changed => {
                if is_label {
                    4
                } else {
                    6
                }
            }
            Some(_) => {
                if is_label {
                    1
                } else {
                    2
                }
            }
            None if is_changed => 7,
            None if is_rank(name, value) && !profile.is_faithful => 8,
            None if is_id(name, value) && !profile.is_faithful => 7,
            None => {
                if profile.is_styling(kind, name) || is_measure(value) {
                    7
                } else {
                    5
                }
            }
        };
        Some(class * 2 + usize::from(!self.file.census_before().is_distinct(kind, name)))
    }

    /// Adds to the `where` of `shape` each of `fields` that makes it match fewer siblings, until `is_enough` accepts
    /// the numbers of matches on the old and new sides. Returns whether it does.
    fn narrow(&self, parent: usize, shape: &mut Shape, fields: Fields, is_enough: impl Fn([usize; 2]) -> bool) -> bool {
        let sizes = |shape: &Shape| [false, true].map(|is_new| self.class(parent, is_new, shape).len());
        let mut size = sizes(shape);
        for field in fields {
            let is_needed = shape.r#where.is_empty() && field.1 != Value::Null || is_address(&field.0);
            if !is_needed && is_enough(size) {
                break;
            }
            shape.r#where.push(field);
            match sizes(shape) {
                same if same == size && !is_needed => drop(shape.r#where.pop()),
                fewer => size = fewer,
            }
        }
        is_enough(size)
    }

    /// Returns `shape` narrowed by the first child in `held` that is enough to tell the record from its siblings.
    fn by_content(
        &self,
        parent: usize,
        shape: &Shape,
        held: impl Iterator<Item = Shape>,
        is_enough: impl Fn([usize; 2]) -> bool,
    ) -> Option<Shape> {
        // Skip files with many changes, since each search scans all the siblings.
        (!self.file.profile.is_faithful && self.file.nodes.len() <= MOST_BY_CONTENT).then_some(())?;
        held.map(|inner| Shape { with: vec![inner], ..shape.clone() })
            .find(|it| is_enough([false, true].map(|is_new| self.class(parent, is_new, it).len())))
    }

    fn existing(&self, parent: usize, old: Placed<'_>, new: Placed<'_>) -> Shape {
        let (place, record) = new.or(old).expect("a record is on at least one side");
        let before = old.map_or(record, |(_, record)| record);
        let mut ranked = Vec::from_iter(record.fields.iter().filter_map(|(name, value)| {
            let was = before.get(name).cloned().unwrap_or_default();
            let want = if was == *value { was.clone() } else { listing("one_of", [was.clone(), value.clone()]) };
            Some((self.rank(record, name, value, was != *value)?, (name.clone(), want)))
        }));
        ranked.sort_by_key(|(rank, _)| *rank);
        let (mut shape, most) = (Shape::of_kind(&record.kind), [1, usize::from(new.is_some())]);
        let is_enough = |size: [usize; 2]| size[0] <= most[0] && size[1] <= most[1];
        // A record that is the only one of its kind needs no identifying field, so keep only the best ones.
        let is_alone = new.is_some() && is_enough([false, true].map(|it| self.class(parent, it, &shape).len()));
        ranked.retain(|(rank, _)| !is_alone || *rank < 4);
        let (good, weak): (Vec<_>, Vec<_>) = ranked.into_iter().partition(|(rank, _)| *rank < WEAK);
        let mut named = shape.clone();
        let labels =
            record.children.iter().take(MOST_HELD).filter(|it| before.children.contains(it)).filter_map(|it| {
                Some(Shape { r#where: vec![self.file.label(it)?.clone()], ..Shape::of_kind(&it.kind) })
            });
        if !is_alone
            && !self.narrow(parent, &mut named, good.iter().map(|it| it.1.clone()).collect(), is_enough)
            && let Some(found) = self.by_content(parent, &named, labels, is_enough)
        {
            return found;
        }
        if !self.narrow(parent, &mut shape, good.into_iter().chain(weak).map(|it| it.1).collect(), is_enough)
            && !self.file.is_own
        {
            let class = self.class(parent, new.is_some(), &shape);
            shape.nth = class.binary_search(&place).ok().map(|at| at + 1);
            shape.of = new.is_none().then_some(class.len());
        }
        shape
    }

    fn added(&self, node: usize) -> Shape {
        let (own, wanted) = (&self.file.nodes[node], self.described(node, false).shape);
        let (record, mut shape) = (own.record(), Shape::of_kind(&wanted.is));
        let mut ranked = Vec::from_iter(wanted.has.into_iter().filter_map(|(name, want)| {
            let rank = record.get(&name).map_or(Some(usize::MAX), |value| self.rank(record, &name, value, false))?;
            (!self.file.profile.looks.has(&record.kind, &name)).then_some((rank, (name, want)))
        }));
        ranked.sort_by_key(|(rank, _)| *rank);
        let siblings = self.file.nodes[own.parent].before().map_or(&[][..], |it| &it.children);
        let kin = Vec::from_iter(siblings.iter().filter(|it| it.kind == record.kind).take(MOST_EXCLUDED + 1));
        let names = record.fields.iter().filter(|(name, value)| is_id(name, value) || &**name == "name");
        let novel = names.filter(|(name, value)| {
            kin.len() <= MOST_EXCLUDED && kin.iter().all(|it| it.get(name).is_some_and(|it| it != value))
        });
        let novel = novel.filter(|(name, _)| !self.unsteady.contains(&(&record.kind, name)) && !kin.is_empty()).take(1);
        let others = novel
            .map(|(name, _)| (name.clone(), listing("none_of", kin.iter().filter_map(|it| it.get(name).cloned()))));
        let mut fields = Vec::from_iter(ranked.into_iter().map(|it| it.1));
        fields.extend(others.filter(|(name, _)| fields.iter().all(|(own, _)| own != name)).collect::<Fields>());
        let is_enough = |[old, new]: [usize; 2]| old == 0 && new == 1;
        if !self.narrow(own.parent, &mut shape, fields, is_enough) && !self.file.is_own {
            let held = wanted.holds.into_iter().filter(|it| it.count.is_none()).take(MOST_HELD);
            let held = held.map(|it| Shape { r#where: [it.r#where, it.has].concat(), ..Shape::of_kind(&it.is) });
            if let Some(found) = self.by_content(own.parent, &shape, held, is_enough) {
                return found;
            }
            let class = self.class(own.parent, true, &shape);
            let place = own.new.as_ref().and_then(|(place, _)| class.binary_search(place).ok());
            (shape.nth, shape.of) = (place.map(|at| at + 1), Some(class.len()));
        }
        shape
    }
}

/// A `Shape` being built: one part for each node that it mentions, and for each ancestor of such a node.
pub(super) struct Sketch<'a, 'b> {
    locator: &'a Locator<'b>,
    parts: BTreeMap<usize, Shape>,
}

impl<'a, 'b> Sketch<'a, 'b> {
    pub(super) fn new(locator: &'a Locator<'b>) -> Self {
        Self { locator, parts: BTreeMap::from([(0, Shape::default())]) }
    }

    pub(super) fn at(&mut self, node: usize) -> &mut Shape {
        for own in self.locator.file.lineage(node) {
            self.parts.entry(own).or_insert_with(|| self.locator.node(own));
        }
        self.parts.get_mut(&node).expect("it has just been put there")
    }

    pub(super) fn finish(mut self) -> Shape {
        let mut held: HashMap<usize, Vec<Shape>> = HashMap::default();
        loop {
            let (node, mut shape) = self.parts.pop_last().expect("the file's own part is the last to go");
            shape.holds.extend(held.remove(&node).into_iter().flatten().rev());
            match node {
                0 => return shape,
                _ => held.entry(self.locator.file.nodes[node].parent).or_default().push(shape),
            }
        }
    }
}
