//! How two outlines of one file differ: records added, removed and moved, and fields set.

use std::cell::OnceCell;
use std::hash::{BuildHasher, Hash, Hasher};
use std::sync::Arc;

use foldhash::fast::FixedState;
use foldhash::{HashMap, HashSet};
use rea_check::Subject;
use rea_core::Error;
use rea_view::outline::{PIXELS, Reading, Record};
use rea_view::{Format, Value, unless_damaged};

use crate::census::Census;
use crate::labels::{is_address, is_id, setting};
use crate::pairing::{Members, hash_of, pair, unmoved};
use crate::profile::Profile;
use crate::text::values::is_generated_id;
use crate::text::words::tokens;

/// Saving an image again moves the cells of its grid by up to this many levels.
pub const IMAGE_NOISE: u8 = 2;
/// So many of a record's values are enough to know it again.
const MOST_FEATURES: usize = 300;

pub(crate) type Renamed = HashMap<String, Value>;

/// A file or a folder, and how a check reads it.
#[derive(Clone)]
pub struct Source {
    pub path: String,
    /// None for a folder.
    pub format: Option<Format>,
    pub reading: Reading,
}

impl Source {
    /// Its outline in a state, if it is there and has one.
    pub fn outline(&self, state: &Subject) -> Result<Option<Arc<Record>>, Error> {
        state.outline(&self.path, self.format, &self.reading).map_or(Ok(None), unless_damaged)
    }

    pub fn profile(&self) -> &'static Profile {
        Profile::of(self.format.unwrap_or(Format::Zip))
    }
}

/// A record that differs or holds one that does, with its place among its siblings on each side that has it.
pub struct Node {
    pub parent: usize,
    pub old: Option<(usize, Arc<Record>)>,
    pub new: Option<(usize, Arc<Record>)>,
    /// For each of its children on the new side, the old place, and whether it kept its order.
    pub sources: Vec<Option<(usize, bool)>>,
    /// Which of the file's changes are to this very record.
    pub changes: std::ops::Range<usize>,
}

impl Node {
    pub fn before(&self) -> Option<&Arc<Record>> {
        self.old.as_ref().map(|(_, record)| record)
    }

    pub fn after(&self) -> Option<&Arc<Record>> {
        self.new.as_ref().map(|(_, record)| record)
    }

    /// The record as it is, or as it was if it is gone.
    pub fn record(&self) -> &Arc<Record> {
        self.after().or(self.before()).expect("a node is on at least one side")
    }
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum What {
    /// A field has another value, or has come or gone.
    Set(Arc<str>),
    Added,
    Removed,
    Moved,
}

pub struct Change {
    pub node: usize,
    pub what: What,
}

impl Change {
    pub fn field(&self) -> Option<&Arc<str>> {
        if let What::Set(field) = &self.what { Some(field) } else { None }
    }
}

/// One file in two states. Its first node is the file itself, and each node comes after its parent.
pub struct Compared {
    pub source: Source,
    pub profile: &'static Profile,
    /// Whether it is one of the app's own files rather than one of the person's.
    pub is_own: bool,
    pub is_created: bool,
    /// For a created file, the file of the seed that it was made from, which is then its old side.
    pub origin: Option<String>,
    pub nodes: Vec<Node>,
    pub changes: Vec<Change>,
    /// For each record that others refer to and that has a new name, the old name and the new.
    pub renamed: Renamed,
    censuses: [OnceCell<Census>; 2],
}

impl Compared {
    pub fn new(source: Source, old: Option<Arc<Record>>, new: Arc<Record>) -> Self {
        Self::with_renamed(source, old, new, Renamed::default())
    }

    pub(crate) fn with_renamed(source: Source, old: Option<Arc<Record>>, new: Arc<Record>, renamed: Renamed) -> Self {
        let (profile, is_own, is_created) = (source.profile(), rea_core::is_hidden(&source.path), old.is_none());
        let (origin, nodes, changes, censuses) = Default::default();
        let records = Records { profile, outline: old.unwrap_or_default(), census: OnceCell::new(), renamed: &renamed };
        let mut compared =
            Self { source, profile, is_own, is_created, origin, nodes, changes, renamed: Renamed::default(), censuses };
        compared.paired(&records, 0, (0, records.outline.clone()), (0, new), false);
        Self { censuses: [records.census, OnceCell::new()], renamed, ..compared }
    }

    pub fn path(&self) -> &str {
        &self.source.path
    }

    pub fn old(&self) -> &Arc<Record> {
        self.nodes[0].before().expect("the file is on both sides")
    }

    pub fn outline(&self) -> &Arc<Record> {
        self.nodes[0].record()
    }

    pub fn census_before(&self) -> &Census {
        self.censuses[0].get_or_init(|| Census::of(self.old()))
    }

    pub fn census_after(&self) -> &Census {
        self.censuses[1].get_or_init(|| Census::of(self.outline()))
    }

    /// The field that best names a record.
    pub fn label<'a>(&self, record: &'a Record) -> Option<&'a (Arc<str>, Value)> {
        self.census_before().label(self.profile, record)
    }

    pub fn is_linked(&self, kind: &str, field: &str) -> bool {
        self.source.reading.links.iter().any(|link| link.from == kind && link.field == field)
    }

    /// Whether a field holds its record's own id. One whose values repeat refers to something else.
    pub fn is_own_id(&self, kind: &str, field: &str, value: &Value) -> bool {
        let census = self.census_after();

        let is_novel = || {
            census.is_unique(kind, field)
                || is_generated_id(value) && self.census_before().having(kind, field, |it| it == value) == 0
        };
        is_id(field, value) && !self.is_linked(kind, field) && is_novel()
    }

    /// For a record that is one of many settings, its key and the field with its value.
    pub fn setting<'a>(&self, record: &'a Record) -> Option<(&'a str, &'a Arc<str>)> {
        let is_keyed = |key: &str| {
            let mut fields = record.fields.iter().filter(|(_, value)| value.as_str() == Some(key));
            fields.any(|(name, _)| self.census_after().is_distinct(&record.kind, name))
        };
        self.is_own.then(|| setting(record))?.filter(|(key, _)| is_keyed(key))
    }

    /// Whether the file has several records of a kind, on either side.
    pub fn is_repeated(&self, kind: &str) -> bool {
        self.census_before().count(kind) > 1 || self.census_after().count(kind) > 1
    }

    /// The old and the new value of the field that a change sets.
    pub fn values(&self, change: &Change) -> (Option<&Value>, Option<&Value>) {
        let (node, field) = (&self.nodes[change.node], change.field());
        let [old, new] = [node.before(), node.after()].map(|record| record?.get(field?));
        (old, new)
    }

    pub fn kind(&self, change: &Change) -> &Arc<str> {
        &self.nodes[change.node].record().kind
    }

    /// A node, and then each that holds it, up to the file.
    pub fn lineage(&self, node: usize) -> impl Iterator<Item = usize> {
        std::iter::successors(Some(node), |node| (*node > 0).then(|| self.nodes[*node].parent))
    }

    fn push(
        &mut self,
        parent: usize,
        old: Option<(usize, Arc<Record>)>,
        new: Option<(usize, Arc<Record>)>,
        whats: Vec<What>,
    ) -> usize {
        let (node, start) = (self.nodes.len(), self.changes.len());
        self.changes.extend(whats.into_iter().map(|what| Change { node, what }));
        self.nodes.push(Node { parent, old, new, sources: Vec::new(), changes: start..self.changes.len() });
        node
    }

    fn paired(
        &mut self,
        records: &Records<'_>,
        parent: usize,
        old: (usize, Arc<Record>),
        new: (usize, Arc<Record>),
        is_moved: bool,
    ) {
        let (before, after) = (old.1.clone(), new.1.clone());
        let gone = before.fields.iter().filter(|(name, _)| after.get(name).is_none());
        let set =
            after.fields.iter().filter(|(name, value)| before.get(name).is_none_or(|old| !is_same(name, old, value)));
        // A constant is its own result, and its row tells of it.
        let is_constant = |(own, _): &(&str, &str)| before.get(own).is_none() && after.get(own).is_none();
        let repeated = self.profile.formula.filter(is_constant).map(|(_, result)| result);
        let whats = set
            .chain(gone)
            .filter(|(name, _)| Some(&**name) != repeated)
            .map(|(name, _)| What::Set(name.clone()))
            .chain(is_moved.then_some(What::Moved));
        let node = self.push(parent, Some(old), Some(new), whats.collect());
        let source = pair(&before.children, &after.children, records);
        let ordered = |(from, child): (&Option<usize>, &Arc<Record>)| {
            from.filter(|_| !self.profile.unordered.has_kind(&child.kind))
        };
        let is_in_order = source.iter().flatten().is_sorted();
        let ordered =
            if is_in_order { Vec::new() } else { Vec::from_iter(source.iter().zip(&after.children).map(ordered)) };
        let (kept, mut is_gone) = (unmoved(&ordered), vec![true; before.children.len()]);
        let mut sources = Vec::with_capacity(source.len());
        for (to, (from, child)) in source.into_iter().zip(&after.children).enumerate() {
            let is_moved = !is_in_order && ordered[to].is_some() && !kept[to];
            sources.push(from.map(|from| (from, !is_moved)));
            match from {
                Some(from) => {
                    is_gone[from] = false;
                    if is_moved || before.children[from] != *child {
                        self.paired(
                            records,
                            node,
                            (from, before.children[from].clone()),
                            (to, child.clone()),
                            is_moved,
                        );
                    }
                }
                None => drop(self.push(node, None, Some((to, child.clone())), vec![What::Added])),
            }
        }
        for (from, child) in before.children.iter().enumerate().filter(|(from, _)| is_gone[*from]) {
            self.push(node, Some((from, child.clone())), None, vec![What::Removed]);
        }
        self.nodes[node].sources = sources;
    }
}

/// How far apart two grids of pixels are, if they are of one size.
pub fn levels_apart(one: &Value, other: &Value) -> Option<u8> {
    rea_check::outlined::levels_apart(one.as_str()?, other.as_str()?)
}

fn is_same(field: &str, old: &Value, new: &Value) -> bool {
    old == new || field == PIXELS && levels_apart(old, new).is_some_and(|levels| levels <= IMAGE_NOISE)
}

/// Pairs the records of one file.
struct Records<'a> {
    profile: &'static Profile,
    /// The old side, and what is usual in it.
    outline: Arc<Record>,
    census: OnceCell<Census>,
    renamed: &'a Renamed,
}

impl Records<'_> {
    /// What refers to a renamed record is the same on both sides.
    fn current<'a>(&'a self, value: &'a Value) -> &'a Value {
        value.as_str().filter(|_| !self.renamed.is_empty()).and_then(|text| self.renamed.get(text)).unwrap_or(value)
    }
}

fn hash_value(value: &Value, hasher: &mut impl Hasher) {
    match value {
        Value::Text(text) => text.hash(hasher),
        other => (0, other.to_string()).hash(hasher),
    }
}

impl Members<Arc<Record>> for Records<'_> {
    fn fingerprint(&self, member: &Arc<Record>) -> u64 {
        let mut hasher = FixedState::default().build_hasher();
        member.walk(&mut |record| {
            (&record.kind, record.children.len()).hash(&mut hasher);
            for (name, value) in &record.fields {
                name.hash(&mut hasher);
                hash_value(self.current(value), &mut hasher);
            }
        });
        hasher.finish()
    }

    fn sort(&self, member: &Arc<Record>) -> u64 {
        let address = member.fields.iter().filter(|(name, _)| is_address(name)).map(|(_, value)| value.plain());
        hash_of((&member.kind, Vec::from_iter(address)))
    }

    fn features(&self, member: &Arc<Record>) -> HashSet<u64> {
        let mut found = HashSet::default();
        member.walk(&mut |record| {
            let fields = record.fields.iter().take(MOST_FEATURES.saturating_sub(found.len()));
            for (name, value) in
                fields.filter(|(name, _)| !self.profile.is_styling(&record.kind, name) && !is_address(name))
            {
                match value.as_str() {
                    // A sentence counts word by word, and a text is the same in whichever column.
                    Some(text) if text.matches(' ').count() > 2 => {
                        found.extend(tokens(text).iter().map(|it| hash_of(&it.word)))
                    }
                    _ if self.profile.is_faithful => drop(found.insert(hash_of(value.plain()))),
                    _ => drop(found.insert(hash_of((name, self.current(value).plain())))),
                }
            }
        });
        found
    }

    fn name(&self, member: &Arc<Record>) -> Option<u64> {
        if member.fields.iter().any(|(name, _)| is_address(name)) {
            return Some(0);
        }
        let label = self.census.get_or_init(|| Census::of(&self.outline)).label(self.profile, member);
        label.map(|(name, value)| hash_of((name, self.current(value).plain())))
    }

    fn is_known_by_place(&self, member: &Arc<Record>) -> bool {
        self.profile.is_faithful
            || self.profile.spaced.has_kind(&member.kind)
            || member.get("text").is_some() && member.fields.iter().all(|(name, _)| !name.contains('@'))
    }
}
