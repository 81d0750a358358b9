//! Whether a record's position among its siblings is required and, if so, between which siblings it must be.

use rea_check::outlined::Shape;
use rea_diff::What;
use rea_view::outline::Record;

use super::locating::Locator;
use crate::text::prompt::Span;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Place {
    Free,
    /// The record may be anywhere in the block of similar lines around it.
    InBlock,
    Fixed,
}

/// Returns the characters before a line's first word, such as an indent and a bullet.
fn lead(line: &Record) -> &str {
    let text = line.get("text").and_then(|it| it.as_str()).unwrap_or_default();
    let lead = &text[..text.find(char::is_alphanumeric).unwrap_or(text.len())];
    lead.trim_end_matches(['[', '"', ' '])
}

impl Locator<'_> {
    fn spans(&self, node: usize) -> Vec<Span> {
        let ties = self.file.nodes[node].changes.clone().map(|at| &self.judged.ties[at]);
        ties.flat_map(|tie| tie.values.iter().chain(&tie.record)).cloned().collect()
    }

    /// Returns where an added or moved record must be. If the prompt is unclear on that, the second value is a guess at
    /// whether the position should be `Fixed`.
    pub(super) fn place(&self, node: usize) -> (Place, Option<bool>) {
        let (profile, own) = (self.file.profile, &self.file.nodes[node]);
        let (kind, parent) = (&*own.record().kind, &self.file.nodes[own.parent]);
        let has_address = own.record().fields.iter().any(|(name, _)| rea_diff::labels::is_address(name));
        if own.old.is_some() {
            return (Place::Fixed, None);
        }
        if profile.unordered.has_kind(kind)
            || profile.stacked.has_kind(kind)
            || has_address
            || self.judged.shown.varies(own.record(), None)
        {
            return (Place::Free, None);
        }
        let kin = || parent.record().children.iter().enumerate().filter(|(_, it)| *it.kind == *kind);
        let is_moved_on_purpose = |at: usize| {
            let mut changes =
                self.node_at(own.parent, at).into_iter().flat_map(|node| self.file.nodes[node].changes.clone());
            changes.any(|it| self.file.changes[it].what == What::Moved && self.judged.claims[it].verdict.is_wanted())
        };
        let has_moves = || kin().any(|(at, _)| is_moved_on_purpose(at));
        let name = self.judged.ties[own.changes.start].record.clone();
        let loose = if profile.spaced.has_kind(kind) { Place::InBlock } else { Place::Free };
        if profile.placed.has_kind(kind)
            || has_moves()
            || self.prompt.speaks_of_places(&name.map_or_else(|| self.spans(node), |it| vec![it]))
        {
            return (Place::Fixed, None);
        }
        let is_last = kin()
            .rev()
            .take_while(|(at, _)| parent.sources[*at].is_none())
            .any(|(at, _)| own.new.as_ref().is_some_and(|it| it.0 == at));
        let is_first = kin().next().map(|(at, _)| at) == own.new.as_ref().map(|it| it.0);
        // The prompt may say where the record goes in a different sentence from the one that gives its values.
        let is_spoken_of = (profile.is_faithful || profile.is_lines) && self.prompt.speaks_of_places(&[]);
        let is_doubtful =
            (!self.prompt.is_english() || is_spoken_of) && kin().any(|(at, _)| parent.sources[at].is_some());
        let is_likely =
            profile.is_lines && is_spoken_of || !is_last && (loose == Place::Free && profile.is_faithful || is_first);
        (loose, is_doubtful.then_some(is_likely))
    }

    /// Whether the new records at the positions `run` may come in any order: they are similar items, and the prompt
    /// gives no order for them.
    fn is_any_order(&self, parent: usize, run: &[usize], is_last: bool) -> bool {
        let nodes = Vec::from_iter(run.iter().filter_map(|at| self.node_at(parent, *at)));
        let records = Vec::from_iter(nodes.iter().map(|node| self.file.nodes[*node].record()));
        let names = |record: &Record| Vec::from_iter(record.fields.iter().map(|(name, _)| name.clone()));
        let is_numbered = |record: &Record| {
            let is_row = |span: &Span, row: u32| self.prompt.text()[span.clone()] == row.to_string();
            let is_used = |span: &Span| nodes.iter().any(|node| self.spans(*node).contains(span));
            record.row.is_some_and(|row| {
                self.prompt.has_exactly(&format!("A{row}"))
                    || self.prompt.figures().any(|it| is_row(it, row) && !is_used(it))
            })
        };
        let is_given = |node: &usize| self.file.nodes[*node].old.is_none() && !self.spans(*node).is_empty();
        let is_listed = self.file.profile.listed.has_kind(&records[0].kind)
            || !self.file.profile.is_faithful && !self.file.profile.is_lines;
        is_listed
            && is_last
            && !self.prompt.asks_for_order()
            && nodes.iter().all(is_given)
            && records.iter().all(|it| names(it) == names(records[0]) && !is_numbered(it))
    }

    /// Returns the pairs that fix a drawn object's stacking order. That order is visible only against the objects that
    /// it overlaps, so there is one pair for each of them.
    fn in_the_stack(&self, parent: usize, at: usize) -> Vec<Vec<Shape>> {
        let children = &self.file.nodes[parent].record().children;
        let extent = |record: &Record, (start, size): (&str, &str)| {
            let start = record.get(start)?.as_f64()?;
            Some(start..start + record.get(size).and_then(|it| it.as_f64()).unwrap_or(1.0))
        };
        let overlaps = |other: &usize| {
            let both = |axis| extent(&children[at], axis).zip(extent(&children[*other], axis));
            [("x", "width"), ("y", "height")]
                .into_iter()
                .all(|axis| both(axis).is_none_or(|(a, b)| a.start < b.end && b.start < a.end))
        };
        let others = (0..children.len())
            .filter(|other| *other != at && children[*other].kind == children[at].kind)
            .filter(overlaps);
        others.map(|other| vec![self.child(parent, other.min(at)), self.child(parent, other.max(at))]).collect()
    }

    /// Returns lists of siblings that must appear in order, which fix the positions of `members` under `parent`. Each
    /// list is anchored by neighbours that did not move.
    pub(super) fn chains(&self, parent: usize, members: &[(usize, Place)]) -> Vec<Vec<Shape>> {
        let owner = &self.file.nodes[parent];
        let (children, mut chains, mut done) = (&owner.record().children, Vec::new(), 0);
        let place_of = |node: usize| self.file.nodes[node].new.as_ref().map_or(0, |it| it.0);
        let own = std::collections::BTreeMap::from_iter(members.iter().map(|(node, place)| (place_of(*node), *place)));
        for (&at, &place) in own.iter().filter(|(_, place)| **place != Place::Free) {
            if self.file.profile.stacked.has_kind(&children[at].kind) {
                chains.extend(self.in_the_stack(parent, at));
                continue;
            }
            if at < done {
                continue;
            }
            let is_peer = |other: &usize| !self.file.profile.is_faithful || children[*other].kind == children[at].kind;
            let stays = |other: &usize| is_peer(other) && owner.sources[*other].is_some_and(|(_, is_kept)| is_kept);
            let (mut before, mut after) = ((0..at).rev().find(stays), (at + 1..children.len()).find(stays));
            done = after.unwrap_or(children.len());
            let is_wanted = |other: &usize| {
                let changes =
                    self.node_at(parent, *other).into_iter().flat_map(|node| self.file.nodes[node].changes.clone());
                is_peer(other)
                    && changes.into_iter().any(|it| {
                        self.judged.claims[it].verdict.is_wanted()
                            && !matches!(self.file.changes[it].what, What::Set(_))
                    })
            };
            let run = Vec::from_iter(
                (before.map_or(0, |it| it + 1)..done).filter(|it| own.contains_key(it) || is_wanted(it)),
            );
            if place == Place::InBlock {
                let has_gap = |at: usize| children[at].get("gap").is_some();
                let is_unlike = |other: usize| lead(&children[other]) != lead(&children[at]);
                before = (0..at).rev().filter(stays).find(|it| is_unlike(*it) || has_gap(it + 1));
                after = (at + 1..children.len()).filter(stays).find(|it| is_unlike(*it) || has_gap(*it));
            }
            let chain = |run: &[usize]| {
                Vec::from_iter(before.iter().chain(run).chain(&after).map(|at| self.child(parent, *at)))
            };
            let last = run.iter().rposition(|it| own.contains_key(it)).unwrap_or(0);
            match run.len() > 1 && self.is_any_order(parent, &run, after.is_none()) {
                true => chains.extend(run.iter().filter(|it| own.contains_key(it)).map(|at| chain(&[*at]))),
                false => chains.push(chain(&run[..=last])),
            }
        }
        chains.retain(|chain| chain.len() > 1);
        chains
    }
}
