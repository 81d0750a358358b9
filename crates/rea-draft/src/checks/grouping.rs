//! Grouping a file's changes, so that each group is one thing to do and gets one goal.

use std::collections::BTreeMap;
use std::hash::Hash;

use foldhash::{HashMap, HashSet};
use rea_diff::labels::is_address;
use rea_diff::{Change, What, hash_of};
use rea_view::outline::PIXELS;

use super::locating::Locator;
use crate::claims::Ruling;
use crate::text::prompt::overlap;

/// This many changes to one field, or to records of one kind, count as one bulk action.
const SWEEP: usize = 4;
/// The most items that a prompt is expected to list one by one.
const MOST_LISTED: usize = 12;

/// Disjoint sets (union-find) of change indexes.
struct Sets {
    parents: HashMap<usize, usize>,
    holders: HashMap<u64, usize>,
}

impl Sets {
    fn root(&mut self, at: usize) -> usize {
        let root = std::iter::successors(Some(at), |it| self.parents.get(it).copied()).last().unwrap_or(at);
        self.parents.extend((root != at).then_some((at, root)));
        root
    }

    fn join(&mut self, one: usize, other: usize) {
        let (one, other) = (self.root(one), self.root(other));
        self.parents.extend((one != other).then_some((one.max(other), one.min(other))));
    }

    /// Joins the change `at` with every change that was passed here with the same `key`.
    fn by(&mut self, at: usize, key: impl Hash) {
        let first = *self.holders.entry(hash_of(key)).or_insert(at);
        self.join(at, first);
    }
}

impl Locator<'_> {
    /// Returns the sheet column that `change` is in, and the node of its row. `None` if it is not in a cell.
    pub(super) fn cell_of(&self, change: &Change) -> Option<(String, usize)> {
        let node = &self.file.nodes[change.node];
        match node.record().row {
            Some(_) => change
                .field()
                .filter(|it| it.bytes().all(|it| it.is_ascii_uppercase()))
                .map(|it| (it.to_string(), change.node)),
            None => self.file.nodes[node.parent]
                .record()
                .row
                .and(node.record().get("column"))
                .map(|it| (it.plain(), node.parent)),
        }
    }

    /// Returns a hash that is equal for changes that are the same edit made in different places.
    fn sort_of(&self, change: &Change) -> u64 {
        let is_look = change.field().is_some_and(|it| self.file.profile.is_styling(self.file.kind(change), it));
        let column = self.cell_of(change).filter(|_| !is_look).map(|it| it.0);
        let is_computed = self
            .file
            .profile
            .formula
            .map(|(field, _)| self.file.nodes[change.node].record().get(field).is_some() && !is_look);
        hash_of((self.file.kind(change), std::mem::discriminant(&change.what), change.field(), column, is_computed))
    }

    /// Groups the changes that have the ruling `verdict`. Groups of `Asked` changes also take in the `Along` changes.
    pub(super) fn groups(&self, verdict: Ruling) -> Vec<Vec<usize>> {
        let (file, mut sets) = (self.file, Sets { parents: HashMap::default(), holders: HashMap::default() });
        let own = Vec::from_iter(self.judged.those(|it| it == verdict));
        let (mut counts, mut by_span) =
            (HashMap::<u64, (usize, HashSet<_>)>::default(), HashMap::<_, Vec<usize>>::default());
        for &at in &own {
            let ((count, named), tie) =
                (counts.entry(self.sort_of(&file.changes[at])).or_default(), &self.judged.ties[at]);
            *count += 1;
            named.extend((!tie.values.is_empty()).then_some(&tie.values));
        }
        for &at in &own {
            let (count, named) = &counts[&self.sort_of(&file.changes[at])];
            self.join(&mut sets, at, (*count, named.len() == *count), verdict);
            let spans = self.judged.ties[at].values.iter().filter(|it| self.prompt.is_literal(it) && it.len() > 3);
            let whole = |span| self.prompt.literals.iter().find(|it| overlap(it, span)).unwrap_or(span);
            spans.for_each(|span| by_span.entry(whole(span)).or_default().push(at));
        }
        // Two new records of one kind that share a value are still two things.
        let is_like = |one: usize, other: usize| {
            [one, other].iter().all(|it| {
                file.changes[*it].what == What::Added && file.kind(&file.changes[*it]) == file.kind(&file.changes[one])
            })
        };
        for sharing in by_span.into_values().filter(|all| !all.iter().all(|it| is_like(all[0], *it))) {
            sharing.iter().for_each(|at| sets.join(*at, sharing[0]));
        }
        let along = Vec::from_iter(self.judged.those(|it| it == Ruling::Along && verdict == Ruling::Asked));
        let mut nearest: HashMap<usize, usize> = HashMap::default();
        for depth in 0..3 {
            for (node, at) in own.iter().filter_map(|at| Some((file.lineage(file.changes[*at].node).nth(depth)?, *at)))
            {
                nearest.entry(node).or_insert(at);
            }
        }
        for &at in &along {
            let by_value = self.judged.ties[at]
                .values
                .iter()
                .find_map(|span| own.iter().take(MOST_LISTED).find(|it| self.judged.ties[**it].values.contains(span)));
            // Group a change to a paragraph inside a table with a change to a table, such as the removal of its row.
            let is_in_table = file.nodes[file.changes[at].node].record().get("in_table").is_some();
            let of_tables = own.iter().take(MOST_LISTED).filter(|it| {
                is_in_table
                    && file.lineage(file.changes[**it].node).any(|it| &*file.nodes[it].record().kind == "tables")
            });
            let by_value =
                by_value.or_else(|| of_tables.min_by_key(|it| file.changes[**it].what != file.changes[at].what));
            let by_place = || file.lineage(file.changes[at].node).find_map(|node| nearest.get(&node));
            sets.join(at, by_value.or_else(by_place).or(own.first()).map_or(along[0], |it| *it));
        }
        let mut groups: BTreeMap<usize, Vec<usize>> = BTreeMap::new();
        own.into_iter().chain(along).for_each(|at| groups.entry(sets.root(at)).or_default().push(at));
        groups.into_values().collect()
    }

    /// Joins the change `at` with the changes that belong in the same goal. `count` is how many changes are the same
    /// edit as this one. `are_listed` says that the prompt gives each of them a value of its own.
    fn join(&self, sets: &mut Sets, at: usize, (count, are_listed): (usize, bool), verdict: Ruling) {
        let (file, change, tie) = (self.file, &self.file.changes[at], &self.judged.ties[at]);
        let (node, kind, sort) = (&file.nodes[change.node], &**file.kind(change), self.sort_of(change));
        let is_running =
            file.profile.placed.has_kind(kind) && !file.profile.listed.has_kind(kind) && change.what == What::Added;
        let is_tied = are_listed
            && !change.field().is_some_and(|it| file.profile.is_formula(it))
            && self.cell_of(change).is_none_or(|_| change.what != What::Added);
        if count >= SWEEP && (!is_tied || is_running || count > MOST_LISTED) {
            sets.by(at, ("sweep", sort));
        }
        match &change.what {
            What::Set(_) if node.record().get(PIXELS).is_some() => sets.by(at, ("picture", change.node)),
            What::Set(_) if change.node == 0 && verdict != Ruling::Asked && count_of(self, verdict) > SWEEP => {
                sets.by(at, "doubts")
            }
            What::Set(field) if change.node == 0 && !file.is_own && !tie.is_direct() => {
                sets.by(at, ("group", field.split('/').next()))
            }
            What::Set(_) if change.node == 0 => {}
            What::Set(field) => {
                sets.by(at, ("value", sort, file.values(change).1.map(|it| it.plain())));
                tie.values.iter().for_each(|span| sets.by(at, ("given", change.node, span)));
                let beside = node
                    .changes
                    .clone()
                    .filter(|it| self.judged.claims[*it].verdict == verdict && file.changes[*it].field().is_some());
                let is_same_part = |it: &usize| {
                    file.changes[*it].field().is_some_and(|it| it.split('/').next() == field.split('/').next())
                };
                let main = beside
                    .clone()
                    .find(|it| self.judged.ties[*it].is_direct() && is_same_part(it))
                    .or(beside.clone().next());
                main.filter(|_| !tie.is_direct() && node.record().row.is_none())
                    .into_iter()
                    .for_each(|it| sets.join(at, it));
            }
            What::Moved => {
                let ((from, _), (to, _)) = node.old.as_ref().zip(node.new.as_ref()).expect("it is on both sides");
                // Siblings that moved by the same offset were moved together, as one block.
                sets.by(at, ("block", node.parent, to.wrapping_sub(*from)));
            }
            What::Removed if tie.record.is_none() && tie.values.is_empty() => sets.by(at, ("gone", node.parent, kind)),
            What::Added
                if let Some((_, row)) = node
                    .record()
                    .fields
                    .iter()
                    .find(|(name, _)| is_address(name) && name.to_lowercase().ends_with("row")) =>
            {
                sets.by(at, ("row", node.parent, row.plain()));
            }
            // An empty cell is added only to carry formatting, so all those of a sheet form one group.
            What::Added
                if self.cell_of(change).is_some()
                    && node.record().get("result").is_none()
                    && node.record().get("formula").is_none() =>
            {
                sets.by(at, ("blank", file.nodes[node.parent].parent));
            }
            What::Added if let Some(origin) = self.origin(change.node) => {
                Some(file.nodes[origin].changes.start)
                    .filter(|it| self.judged.claims[*it].verdict == verdict)
                    .into_iter()
                    .for_each(|it| sets.join(at, it));
            }
            What::Added if tie.values.is_empty() && self.cell_of(change).is_none() => {
                let place = node.new.as_ref().map_or(0, |it| it.0);
                let neighbours = [place.checked_sub(1), Some(place + 1)]
                    .into_iter()
                    .flatten()
                    .filter_map(|it| self.node_at(node.parent, it));
                let added = neighbours
                    .map(|it| &file.nodes[it])
                    .filter(|it| it.old.is_none() && self.judged.claims[it.changes.start].verdict == verdict);
                added
                    .filter(|it| *it.record().kind == *kind && node.record().row.is_none())
                    .take(1)
                    .for_each(|it| sets.join(at, it.changes.start));
            }
            _ => {}
        }
        let is_content = change.field().is_none_or(|field| !file.profile.is_styling(kind, field));
        self.cell_of(change).filter(|_| is_content).into_iter().for_each(|cell| sets.by(at, ("cell", cell)));
    }
}

fn count_of(locator: &Locator<'_>, verdict: Ruling) -> usize {
    locator.file.nodes[0]
        .changes
        .clone()
        .filter(|at| locator.judged.claims[*at].verdict == verdict)
        .take(SWEEP + 1)
        .count()
}
