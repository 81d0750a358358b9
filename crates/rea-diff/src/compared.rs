//! How two outlines of one file differ: records added, removed and moved, and fields set.

use std::cell::OnceCell;
use std::sync::Arc;

use rea_check::Subject;
use rea_core::Error;
use rea_view::outline::{PIXELS, Reading, Record};
use rea_view::{Format, Value, unless_damaged};

use crate::census::Census;
use crate::labels::{is_id, setting};
use crate::links::Renamed;
use crate::pairing::{pair, unmoved};
use crate::profile::Profile;
use crate::records::Records;
use crate::text::values::is_generated_id;

/// Saving an image again moves the cells of its grid by up to this many levels.
pub const IMAGE_NOISE: u8 = 2;

/// A file or a folder, and how a check reads it.
#[derive(Clone)]
pub struct Source {
    /// The path in the home.
    pub path: String,
    /// The file's format, or `None` for a folder.
    pub format: Option<Format>,
    /// How the view becomes an outline.
    pub reading: Reading,
}

impl Source {
    /// The file's outline in a state. Returns `None` if the file is missing or damaged.
    pub fn outline(&self, state: &Subject) -> Result<Option<Arc<Record>>, Error> {
        state.outline(&self.path, self.format, &self.reading).map_or(Ok(None), unless_damaged)
    }

    /// The profile of the file's format. A folder has that of an archive.
    pub fn profile(&self) -> &'static Profile {
        Profile::of(self.format.unwrap_or(Format::Zip))
    }
}

/// A record that differs between two states, or that holds a record that does.
pub struct Node {
    /// The index of the node that holds this one. The file's own node, at 0, is its own parent.
    pub parent: usize,
    /// The record in the old state, with its index among its siblings. `None` if it was added.
    pub old: Option<(usize, Arc<Record>)>,
    /// The record in the new state, with its index among its siblings. `None` if it was removed.
    pub new: Option<(usize, Arc<Record>)>,
    /// For each child of the new record, its old index and whether it kept its order. `None` for an added child.
    pub sources: Vec<Option<(usize, bool)>>,
    /// Which of the file's changes are to this very record.
    pub changes: std::ops::Range<usize>,
}

impl Node {
    /// The record in the old state, unless it was added.
    pub fn before(&self) -> Option<&Arc<Record>> {
        self.old.as_ref().map(|(_, record)| record)
    }

    /// The record in the new state, unless it was removed.
    pub fn after(&self) -> Option<&Arc<Record>> {
        self.new.as_ref().map(|(_, record)| record)
    }

    /// The record as it is, or as it was if it is gone.
    pub fn record(&self) -> &Arc<Record> {
        self.after().or(self.before()).expect("a node is on at least one side")
    }
}

/// What happened to a record.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum What {
    /// A field has another value, or has come or gone.
    Set(Arc<str>),
    /// The record is only in the new state.
    Added,
    /// The record is only in the old state.
    Removed,
    /// The record has another position among its siblings.
    Moved,
}

/// One change to one record.
pub struct Change {
    /// The index of the record's node in [`Compared::nodes`].
    pub node: usize,
    /// What happened to the record.
    pub what: What,
}

impl Change {
    /// The name of the field that the change sets, if it sets one.
    pub fn field(&self) -> Option<&Arc<str>> {
        if let What::Set(field) = &self.what { Some(field) } else { None }
    }
}

/// One file in two states. Its first node is the file itself, and each node comes after its parent.
pub struct Compared {
    /// Which file was compared, and how it was read.
    pub source: Source,
    /// The profile of the file's format.
    pub profile: &'static Profile,
    /// Whether the file is one of the app's own files rather than one of the person's.
    pub is_own: bool,
    /// Whether the old state has no file at this path that can be read in this format.
    pub is_created: bool,
    /// For a created file, the file of the seed that it was made from, which is then its old side.
    pub origin: Option<String>,
    /// The records that differ, and the records that hold them.
    pub nodes: Vec<Node>,
    /// Every change, in the order of the nodes.
    pub changes: Vec<Change>,
    /// For each record that others refer to and that has a new name, the old name and the new.
    pub renamed: Renamed,
    censuses: [OnceCell<Census>; 2],
}

impl Compared {
    /// Compares two outlines of a file. With no `old`, the file is new and all its records are added.
    pub fn new(source: Source, old: Option<Arc<Record>>, new: Arc<Record>) -> Self {
        Self::with_renamed(source, old, new, Renamed::default())
    }

    pub(crate) fn with_renamed(source: Source, old: Option<Arc<Record>>, new: Arc<Record>, renamed: Renamed) -> Self {
        let profile = source.profile();
        let mut compared = Self {
            profile,
            is_own: rea_core::is_hidden(&source.path),
            is_created: old.is_none(),
            source,
            origin: None,
            nodes: Vec::new(),
            changes: Vec::new(),
            renamed: Renamed::default(),
            censuses: Default::default(),
        };
        let records = Records { profile, outline: old.unwrap_or_default(), census: OnceCell::new(), renamed: &renamed };
        compared.paired(&records, 0, (0, records.outline.clone()), (0, new), false);
        Self { censuses: [records.census, OnceCell::new()], renamed, ..compared }
    }

    /// The file's path in the home.
    pub fn path(&self) -> &str {
        &self.source.path
    }

    /// The outline in the old state. It is empty for a file that was made from nothing.
    pub fn old(&self) -> &Arc<Record> {
        self.nodes[0].before().expect("the file is on both sides")
    }

    /// The outline in the new state.
    pub fn outline(&self) -> &Arc<Record> {
        self.nodes[0].record()
    }

    /// What is usual in the old outline.
    pub fn census_before(&self) -> &Census {
        self.censuses[0].get_or_init(|| Census::of(self.old()))
    }

    /// What is usual in the new outline.
    pub fn census_after(&self) -> &Census {
        self.censuses[1].get_or_init(|| Census::of(self.outline()))
    }

    /// The field that best names a record.
    pub fn label<'a>(&self, record: &'a Record) -> Option<&'a (Arc<str>, Value)> {
        self.census_before().label(self.profile, record)
    }

    /// Whether a field of a kind refers to another record.
    pub fn is_linked(&self, kind: &str, field: &str) -> bool {
        self.source.reading.links.iter().any(|link| link.from == kind && link.field == field)
    }

    /// Whether a field holds its record's own id. An id field whose values repeat refers to another record instead.
    pub fn is_own_id(&self, kind: &str, field: &str, value: &Value) -> bool {
        let census = self.census_after();

        let is_novel = || {
            census.is_unique(kind, field)
                || is_generated_id(value) && self.census_before().having(kind, field, |other| other == value) == 0
        };
        is_id(field, value) && !self.is_linked(kind, field) && is_novel()
    }

    /// For a record that is one of many settings, its key and the field with its value.
    pub fn setting<'a>(&self, record: &'a Record) -> Option<(&'a str, &'a Arc<str>)> {
        let is_keyed = |key: &str| {
            let mut fields = record.fields.iter().filter(|(_, value)| value.as_str() == Some(key));
            fields.any(|(name, _)| self.census_after().is_distinct(&record.kind, name))
        };
        if !self.is_own {
            return None;
        }
        setting(record).filter(|(key, _)| is_keyed(key))
    }

    /// Whether the file has several records of a kind, on either side.
    pub fn is_repeated(&self, kind: &str) -> bool {
        self.census_before().count(kind) > 1 || self.census_after().count(kind) > 1
    }

    /// The old and the new value of the field that a change sets.
    pub fn values(&self, change: &Change) -> (Option<&Value>, Option<&Value>) {
        let node = &self.nodes[change.node];
        let field = change.field();
        let [old, new] = [node.before(), node.after()].map(|record| record?.get(field?));
        (old, new)
    }

    /// The kind of the record that a change is to.
    pub fn kind(&self, change: &Change) -> &Arc<str> {
        &self.nodes[change.node].record().kind
    }

    /// The index of a node, and then those of its ancestors, up to the file's own node.
    pub fn lineage(&self, node: usize) -> impl Iterator<Item = usize> {
        std::iter::successors(Some(node), |node| (*node > 0).then(|| self.nodes[*node].parent))
    }

    /// Adds a node with its changes, and returns its index.
    fn push(
        &mut self,
        parent: usize,
        old: Option<(usize, Arc<Record>)>,
        new: Option<(usize, Arc<Record>)>,
        whats: Vec<What>,
    ) -> usize {
        let node = self.nodes.len();
        let start = self.changes.len();
        self.changes.extend(whats.into_iter().map(|what| Change { node, what }));
        self.nodes.push(Node { parent, old, new, sources: Vec::new(), changes: start..self.changes.len() });
        node
    }

    /// Adds the nodes for a record that is in both states, and for all that differs within it.
    fn paired(
        &mut self,
        records: &Records<'_>,
        parent: usize,
        old: (usize, Arc<Record>),
        new: (usize, Arc<Record>),
        is_moved: bool,
    ) {
        let (before, after) = (old.1.clone(), new.1.clone());
        let mut whats = Vec::from_iter(self.changed_fields(&before, &after).into_iter().map(What::Set));
        if is_moved {
            whats.push(What::Moved);
        }
        let node = self.push(parent, Some(old), Some(new), whats);
        let paired = pair(&before.children, &after.children, records);
        let moved = self.moved(&paired, &after.children);
        let mut is_gone = vec![true; before.children.len()];
        let mut sources = Vec::with_capacity(paired.len());
        for (to, (from, child)) in paired.into_iter().zip(&after.children).enumerate() {
            sources.push(from.map(|from| (from, !moved[to])));
            let Some(from) = from else {
                self.push(node, None, Some((to, child.clone())), vec![What::Added]);
                continue;
            };
            is_gone[from] = false;
            if moved[to] || before.children[from] != *child {
                self.paired(records, node, (from, before.children[from].clone()), (to, child.clone()), moved[to]);
            }
        }
        for (from, child) in before.children.iter().enumerate().filter(|(from, _)| is_gone[*from]) {
            self.push(node, Some((from, child.clone())), None, vec![What::Removed]);
        }
        self.nodes[node].sources = sources;
    }

    /// The names of the fields that are new or have another value, and then of those that have gone.
    fn changed_fields(&self, before: &Record, after: &Record) -> Vec<Arc<str>> {
        let set =
            after.fields.iter().filter(|(name, value)| before.get(name).is_none_or(|old| !is_same(name, old, value)));
        let gone = before.fields.iter().filter(|(name, _)| after.get(name).is_none());
        // In a cell with no formula, the result repeats a field of the cell's row, so only the row has that change.
        let is_constant = |(formula, _): &(&str, &str)| before.get(formula).is_none() && after.get(formula).is_none();
        let repeated = self.profile.formula.filter(is_constant).map(|(_, result)| result);
        set.chain(gone).filter(|(name, _)| Some(&**name) != repeated).map(|(name, _)| name.clone()).collect()
    }

    /// For each of `children`, whether it is among the fewest whose moving explains the new order.
    fn moved(&self, paired: &[Option<usize>], children: &[Arc<Record>]) -> Vec<bool> {
        if paired.iter().flatten().is_sorted() {
            return vec![false; paired.len()];
        }
        let if_order_matters = |(from, child): (&Option<usize>, &Arc<Record>)| {
            if self.profile.unordered.has_kind(&child.kind) { None } else { *from }
        };
        let ordered = Vec::from_iter(paired.iter().zip(children).map(if_order_matters));
        ordered.iter().zip(unmoved(&ordered)).map(|(from, is_kept)| from.is_some() && !is_kept).collect()
    }
}

/// How far apart two grids of pixels are, if they are of one size.
pub fn levels_apart(one: &Value, other: &Value) -> Option<u8> {
    rea_check::outlined::levels_apart(one.as_str()?, other.as_str()?)
}

fn is_same(field: &str, old: &Value, new: &Value) -> bool {
    old == new || field == PIXELS && levels_apart(old, new).is_some_and(|levels| levels <= IMAGE_NOISE)
}
