//! One change, with all that a rule may ask about it.

use std::sync::Arc;

use foldhash::{HashMap, HashSet};
use rea_diff::text::values::switch;
use rea_diff::{Change, Compared, Node, What};
use rea_view::Value;

use super::names::{Excuse, Sort, excuse};
use super::shown::Shown;
use super::ties::{Tie, is_respelt, key_of, key_tie, tie};
use crate::text::prompt::{Prompt, Span};

/// What is true of a file's changes as a whole.
#[derive(Default)]
pub(super) struct CaseFacts {
    pub(super) ties: Vec<Tie>,
    excuses: Vec<Option<Excuse>>,
    /// Whether the prompt gives a value or a key of any of the file's changes, or names a changed record.
    pub(super) has_ties: bool,
    /// The parts of the prompt that match a change's value, not counting changes to histories and recent items.
    pub(super) covered: HashSet<Span>,
    /// The parts of the prompt in `covered` whose change is in a record that the prompt names.
    pub(super) of_named: HashSet<Span>,
    /// By kind and field: in how many records the field was set, and in how many of those it is a switch turned on.
    sets: HashMap<(Arc<str>, Arc<str>), (usize, usize)>,
    /// The kinds of which a record was added, removed or moved.
    pub(super) reshaped: HashSet<Arc<str>>,
    /// The nodes below which something changed.
    pub(super) holds_changes: HashSet<usize>,
    /// The nodes below which a text changed.
    pub(super) holds_texts: HashSet<usize>,
    /// Whether anything changed in a table.
    pub(super) has_tables: bool,
    /// The nodes of the tables that gained or lost a row or a column.
    pub(super) regridded: HashSet<usize>,
    /// The columns of a sheet in which something changed.
    pub(super) columns: HashSet<String>,
    /// The formatting fields that changed in cells that are not blank.
    pub(super) filled_looks: HashSet<Arc<str>>,
    /// How many changes only reformat a number, or write out a field that was not there.
    pub(super) rewritten: usize,
}

/// Returns the cell formatting fields that `change` sets, or that have unusual values in the cells that it adds.
pub(super) fn looks_in(file: &Compared, change: &Change) -> Vec<Arc<str>> {
    let mut found = Vec::from_iter(change.field().cloned());
    if change.what == What::Added {
        file.nodes[change.node].record().walk(&mut |cell| {
            let unusual =
                cell.fields.iter().filter(|(name, value)| !file.census_before().is_usual(&cell.kind, name, value));
            found.extend(unusual.map(|(name, _)| name.clone()));
        });
    }
    found.retain(|name| file.profile.looks.has("cells", name));
    found
}

impl CaseFacts {
    pub(super) fn of(file: &Compared, prompt: &Prompt) -> Self {
        let (mut facts, mut named) = (Self::default(), HashMap::default());
        for change in &file.changes {
            let (kind, key, (old, new)) = (file.kind(change), key_of(file, change), file.values(change));
            let of_name =
                || (key_tie(prompt, key), excuse(kind, key, file.is_own).filter(|_| !file.profile.is_faithful));
            let (by_key, excuse) = named.entry((&**kind, key)).or_insert_with(of_name).clone();
            let tie = tie(file, prompt, change, by_key);
            if excuse.as_ref().is_none_or(|it| it.sort != Sort::Memory) {
                facts.of_named.extend(tie.values.iter().filter(|_| tie.record.is_some()).cloned());
                facts.covered.extend(tie.values.iter().cloned());
                facts.has_ties |= tie.is_direct() || tie.record.is_some();
            }
            facts.rewritten +=
                usize::from(new.is_some_and(|new| old.map_or(!tie.is_direct(), |old| is_respelt(old, new))));
            facts.ties.push(tie);
            facts.excuses.push(excuse);
            facts.count(file, change);
        }
        facts
    }

    fn count(&mut self, file: &Compared, change: &Change) {
        let (kind, record) = (file.kind(change).clone(), file.nodes[change.node].record());
        match change.field() {
            Some(field) => {
                let (all, on) = self.sets.entry((kind, field.clone())).or_default();
                (*all, *on) = (*all + 1, *on + usize::from(file.values(change).1.and_then(switch) == Some(true)));
            }
            None => drop(self.reshaped.insert(kind)),
        }
        let is_in_table =
            ["rows", "table/rows"].contains(&&*record.kind) && record.row.is_none() && file.profile.is_document;
        self.has_tables |= is_in_table || &*record.kind == "tables";
        let (old, new) = file.values(change);
        self.regridded
            .extend((is_in_table && (old.is_none() || new.is_none())).then_some(file.nodes[change.node].parent));
        self.holds_changes.extend(file.lineage(change.node).skip(1));
        if change.field().map_or(record.get("text").is_some(), |field| &**field == "text") {
            self.holds_texts.extend(file.lineage(change.node).skip(1));
        }
        if file.profile.formula.is_some() && record.get("blank").is_none() {
            self.filled_looks.extend(looks_in(file, change));
            self.columns.extend(change.field().filter(|_| record.row.is_some()).map(|field| field.to_string()));
            let cells = std::iter::once(record).chain(record.children.iter().filter(|_| change.what == What::Added));
            self.columns.extend(cells.filter_map(|cell| Some(cell.get("column")?.plain())));
        }
    }
}

pub(super) struct Case<'a> {
    pub(super) file: &'a Compared,
    pub(super) prompt: &'a Prompt,
    pub(super) shown: &'a Shown,
    pub(super) facts: &'a CaseFacts,
    pub(super) change: &'a Change,
    pub(super) node: &'a Node,
    pub(super) kind: &'a str,
    /// The name of the field, if the change sets one.
    pub(super) field: Option<&'a str>,
    pub(super) old: Option<&'a Value>,
    pub(super) new: Option<&'a Value>,
    pub(super) tie: &'a Tie,
    pub(super) excuse: Option<&'a Excuse>,
}

impl<'a> Case<'a> {
    pub(super) fn new(
        file: &'a Compared,
        prompt: &'a Prompt,
        shown: &'a Shown,
        facts: &'a CaseFacts,
        at: usize,
    ) -> Self {
        let change = &file.changes[at];
        let (node, (old, new), field) = (&file.nodes[change.node], file.values(change), change.field().map(|it| &**it));
        let (kind, tie, excuse) = (&**file.kind(change), &facts.ties[at], facts.excuses[at].as_ref());
        Self { file, prompt, shown, facts, change, node, kind, field, old, new, tie, excuse }
    }

    /// Whether the file's format lets an app keep data of its own among the user's content.
    pub(super) fn may_be_apps(&self) -> bool {
        !self.file.profile.is_faithful
    }

    /// Returns the other changes to this change's record, each with its index in the file's changes.
    pub(super) fn beside(&self) -> impl Iterator<Item = (usize, &'a Change)> {
        self.node.changes.clone().map(|at| (at, &self.file.changes[at])).filter(|(_, it)| it.what != self.change.what)
    }

    /// Whether this change's record has another change that looks like a person's edit.
    pub(super) fn has_content_beside(&self) -> bool {
        let is_content = |(at, change): (usize, &Change)| {
            let is_shaped = self.file.values(change).1.is_some_and(rea_diff::text::values::is_machine_made);
            self.facts.ties[at].is_direct() || self.facts.excuses[at].is_none() && !is_shaped
        };
        self.change.node > 0 && self.beside().any(is_content)
    }

    /// Returns in how many records of this kind the field was set, and in how many of those it was switched on.
    pub(super) fn alike(&self) -> (usize, usize) {
        let key = self.change.field().map(|field| (self.file.kind(self.change).clone(), field.clone()));
        key.and_then(|key| self.facts.sets.get(&key).copied()).unwrap_or_default()
    }

    /// Whether the file has only one record of this kind.
    pub(super) fn is_alone(&self) -> bool {
        !self.file.is_repeated(self.kind)
    }

    /// Whether the changed record now follows a different sibling than it did before.
    pub(super) fn has_new_neighbour(&self) -> bool {
        let Some(((from, _), (to, _))) = self.node.old.as_ref().zip(self.node.new.as_ref()) else { return true };
        let sources = &self.file.nodes[self.node.parent].sources;
        to.checked_sub(1).map(|before| sources[before].map(|(from, _)| from)) != from.checked_sub(1).map(Some)
    }
}
