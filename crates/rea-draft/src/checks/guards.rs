//! The guard on a file that the task edits: all that no goal is about, and that nothing has set free, stays.

use std::collections::{BTreeMap, BTreeSet};

use rea_check::outlined::{Rest, Shape, Wants};
use rea_check::{Check, Role, Test};
use rea_evidence::file_name;
use rea_view::outline::{PIXELS, Record};

use super::locating::{Locator, Sketch};
use super::naming::check;
use super::written::{Doubt, Written};
use crate::changes::labels::{is_address, is_rank};
use crate::changes::{Change, What, telling};
use crate::claims::names::{Sort, excuse, is_counter, is_of_view, is_view_field};
use crate::claims::{Reach, Verdict};
use crate::ledger::Judged;
use crate::text::values::{is_clock, is_moment, number};
use crate::text::vocabulary::RANKS;
use crate::text::words::{last_step, listed};

/// A guard holds at most so many lengths. In a file with more, they are in the digest.
const MOST_ROUGH: usize = 3_000;
/// A field that is free in more records than this is free in all of the kind.
const MOST_SINGLE: usize = 400;

/// An app that stamps more records than this stamps them all, and not those that were touched.
const MOST_STAMPED: usize = 20;

/// What a digest of a file leaves out.
pub(super) struct Allowance<'a> {
    /// The groups of changes that are too many to list.
    pub(super) bulk: &'a [Vec<usize>],
    /// The one of those that it does not leave out, as it is that one's goal.
    pub(super) but: Option<usize>,
    /// Whether it leaves out what is named as view state, though the demonstration did not change that.
    pub(super) view_state: bool,
}

/// What is allowed in every record of a kind, at any depth. The key has the kind and the column.
#[derive(Default)]
struct Everywhere(BTreeMap<(String, Option<String>), (BTreeSet<String>, bool, bool)>);

impl Everywhere {
    fn of(&mut self, kind: &str, column: Option<String>) -> &mut (BTreeSet<String>, bool, bool) {
        self.0.entry((kind.to_owned(), column)).or_default()
    }

    fn free(&mut self, kind: &str, field: &str) {
        self.of(kind, None).0.insert(field.to_owned());
    }

    fn change(&mut self, record: &Record, change: &Change) {
        let column =
            record.get("column").filter(|_| record.fields.iter().filter(|(name, _)| is_address(name)).count() == 1);
        let (free, moves, ignored) = self.of(&record.kind, column.and_then(|it| it.as_str()).map(str::to_owned));
        match &change.what {
            What::Set(field) => drop(free.insert(field.to_string())),
            What::Moved => *moves = true,
            What::Added | What::Removed => *ignored = true,
        }
    }

    fn add_to(self, allow: &mut Shape) {
        for ((kind, column), (free, moves, ignored)) in self.0 {
            let r#where = Vec::from_iter(column.map(|it| ("column".into(), it.into())));
            match kind.is_empty() {
                true => allow.free.extend(free),
                false if ignored => {
                    allow.holds.push(Shape { r#where, anywhere: true, ignored, ..Shape::of_kind(&kind) })
                }
                false => allow.holds.push(Shape {
                    r#where,
                    anywhere: true,
                    moves,
                    free: Vec::from_iter(free),
                    ..Shape::of_kind(&kind)
                }),
            }
        }
    }
}

impl Locator<'_> {
    /// Lets one change be done or not.
    fn allow(&self, change: &Change, reach: Reach, sketch: &mut Sketch<'_, '_>, everywhere: &mut Everywhere) {
        let (node, profile) = (&self.file.nodes[change.node], self.file.profile);
        let kind = &*node.record().kind;
        match (&change.what, reach) {
            (_, Reach::Whole) if change.node > 0 => everywhere.of(kind, None).2 = true,
            (What::Set(field), Reach::Below(end)) => everywhere.free(kind, &format!("{}*", &field[..end])),
            (What::Set(field), Reach::Kind | Reach::Whole) => everywhere.free(kind, field),
            (What::Set(field), Reach::Own) => sketch.at(change.node).free.push(field.to_string()),
            (What::Moved, _) if reach != Reach::Own || profile.stacked.has_kind(kind) => {
                sketch.at(node.parent).holds.push(Shape { moves: true, ..Shape::of_kind(kind) });
            }
            (What::Moved, _) => sketch.at(change.node).moves = true,
            _ => sketch.at(change.node).ignored = true,
        }
        if change.field().is_none() && profile.spaced.has_kind(kind) {
            everywhere.free(kind, "gap");
        }
    }

    /// What another way to the same change may touch as well.
    fn allow_means(&self, change: &Change, sketch: &mut Sketch<'_, '_>, everywhere: &mut Everywhere) {
        let (file, node) = (self.file, &self.file.nodes[change.node]);
        if !file.profile.is_faithful && change.node > 0 {
            self.allow_making_anew(change, sketch, everywhere);
        }
        let field = change.field().map_or("", |it| it);
        if last_step(field) == "text" && file.source.format == Some(rea_view::Format::Xml) {
            sketch.at(change.node).free.push("wrapped".into());
        }
        if field == "link" && file.profile.is_faithful {
            sketch.at(change.node).free.extend(["color", "underline"].map(str::to_owned));
        }
        if field.starts_with("list") && file.profile.is_faithful {
            sketch.at(change.node).free.extend(["indent_left", "indent_first", "list_label"].map(str::to_owned));
        }
        // A cell's content may be a constant in its row, or a formula in the cell.
        let is_content = change.field().is_none_or(|it| !file.profile.is_styling(&node.record().kind, it));
        if let Some((((column, row), (formula, _)), true)) =
            self.cell_of(change).zip(file.profile.formula).map(|it| (it, is_content && change.what != What::Removed))
        {
            let is_computed = node.record().get(formula).is_some();
            let cell = Shape {
                r#where: vec![("column".into(), column.as_str().into())],
                free: vec![formula.into()],
                ..Shape::of_kind("cells")
            };
            if is_computed {
                sketch.at(row).free.push(column)
            } else if row == change.node {
                sketch.at(row).holds.push(cell)
            }
        }
        let row = file.lineage(change.node).find(|it| file.nodes[*it].record().row.is_some());
        let cells = node
            .record()
            .children
            .iter()
            .filter(|_| change.what == What::Added)
            .filter_map(|it| Some(it.get("column")?.plain()));
        for (row, column) in row.into_iter().flat_map(|row| {
            self.cell_of(change).map(|it| it.0).into_iter().chain(cells.clone()).map(move |it| (row, it))
        }) {
            sketch
                .at(file.nodes[row].parent)
                .free
                .extend(file.profile.of_columns.each().map(|it| it.replace("{}", &column)));
        }
    }

    /// A record may be copied and its original deleted, or be put elsewhere among its siblings where no place is asked for.
    fn allow_making_anew(&self, change: &Change, sketch: &mut Sketch<'_, '_>, everywhere: &mut Everywhere) {
        let (file, node) = (self.file, &self.file.nodes[change.node]);
        let (record, is_linked) = (node.record(), |name: &str| file.is_linked(&node.record().kind, name));
        let is_stamp = |name: &str, value| {
            is_moment(value) && excuse("", name, false).is_some_and(|it| it.sort == Sort::Bookkeeping)
        };
        let made =
            record.fields.iter().filter(|(name, it)| file.is_own_id(&record.kind, name, it) || is_stamp(name, it));
        if node.old.is_some() && node.new.is_some() {
            sketch.at(change.node).free.extend(made.map(|(name, _)| name.to_string()));
        }
        let counters = file
            .outline()
            .fields
            .iter()
            .filter(|(name, it)| is_counter(name) && name.to_lowercase().ends_with("id") && number(it).is_some());
        counters.take(MOST_SINGLE).for_each(|(name, _)| everywhere.free("", name));
        let is_placed_anew = change
            .field()
            .is_none_or(|field| is_linked(field) && self.judged.claims[node.changes.start].verdict != Verdict::Along);
        if is_placed_anew && change.what != What::Moved && !self.prompt.speaks_of_places(&[]) {
            record
                .fields
                .iter()
                .filter(|(name, it)| is_rank(name, it))
                .for_each(|(name, _)| everywhere.free(&record.kind, name));
        }
    }

    /// What other takes show to differ by itself.
    fn allow_others(&self, other: &Judged, is_idle: bool, everywhere: &mut Everywhere) -> Shape {
        let wants = Wants::default();
        let locator = Locator::new(other, self.prompt, &wants);
        let mut sketch = Sketch::new(&locator);
        let kept = self.judged.those(|it| it == Verdict::Kept).map(|at| &self.file.changes[at]);
        let kept = foldhash::HashSet::from_iter(kept.map(|it| (self.file.kind(it), it.field())));
        for (change, claim) in other.file.changes.iter().zip(&other.claims) {
            match claim.verdict {
                _ if is_idle && kept.contains(&(other.file.kind(change), change.field())) => {}
                Verdict::Free(reach) if reach != Reach::Own => locator.allow(change, reach, &mut sketch, everywhere),
                _ if other.file.changes.len() <= MOST_SINGLE => {
                    locator.allow(change, Reach::Own, &mut sketch, everywhere)
                }
                _ if change.field().is_some() => locator.allow(change, Reach::Kind, &mut sketch, everywhere),
                _ => {}
            }
        }
        sketch.finish()
    }

    /// The fields that the demonstration left alone and that are named as view state, by kind.
    fn view_state(&self) -> Vec<(String, String)> {
        let (file, mut found) = (self.file, BTreeSet::new());
        let census = file.census_after();
        let guarded = BTreeSet::from_iter(
            self.judged.those(Verdict::is_wanted).map(|at| &**file.kind(&file.changes[at])).filter(|it| !it.is_empty()),
        );
        let is_window =
            |field: &str| excuse("", field, true).is_some_and(|it| it.sort == Sort::Window && !RANKS.has(&it.word));
        for kind in census.kinds().filter(|kind| !file.profile.is_faithful && (!file.is_own || guarded.contains(kind)))
        {
            let is_view = |field: &&&std::sync::Arc<str>| is_view_field(kind, field) || file.is_own && is_window(field);
            found.extend(census.fields(kind).iter().filter(is_view).map(|field| (kind.to_owned(), field.to_string())));
        }
        let views = file
            .outline()
            .children
            .iter()
            .take(MOST_SINGLE)
            .filter(|it| found.iter().any(|(kind, _)| **kind == *it.kind));
        let views = Vec::from_iter(
            views
                .filter(|it| !file.is_repeated(&it.kind) && is_of_view(it))
                .map(|it| (it.kind.to_string(), "*".to_owned())),
        );
        found.extend(views);
        found.into_iter().collect()
    }

    /// A digest of the demonstration's file.
    pub(super) fn rest(&self, allowance: &Allowance<'_>) -> Rest {
        let (file, mut sketch, mut everywhere) = (self.file, Sketch::new(self), Everywhere::default());
        let mut bulk = vec![None; file.changes.len()];
        allowance
            .bulk
            .iter()
            .enumerate()
            .for_each(|(number, group)| group.iter().for_each(|at| bulk[*at] = Some(number)));
        let stamped = self.judged.claims.iter().filter(|it| it.rule.name == "clock").count();
        let single = self.judged.those(|it| matches!(it, Verdict::Free(Reach::Own) | Verdict::Unsure(_))).count();
        for ((change, claim), group) in file.changes.iter().zip(&self.judged.claims).zip(bulk) {
            let record = file.nodes[change.node].record();
            match claim.verdict {
                _ if group.is_some()
                    && group == allowance.but
                    && change.what == What::Added
                    && !file.profile.is_faithful =>
                {
                    record.walk(&mut |new| {
                        let made =
                            new.fields.iter().filter(|(name, it)| file.is_own_id(&new.kind, name, it) || is_clock(it));
                        made.for_each(|(name, _)| everywhere.free(&new.kind, name));
                    })
                }
                _ if group.is_some() && group == allowance.but => {}
                _ if group.is_some() => everywhere.change(record, change),
                Verdict::Kept => {}
                // An app that lays records out by itself moves others on another route.
                Verdict::Unsure(false) if claim.rule.name == "measure" => everywhere.change(record, change),
                Verdict::Free(Reach::Own) | Verdict::Unsure(_) if single > MOST_SINGLE && change.field().is_some() => {
                    everywhere.change(record, change)
                }
                Verdict::Free(reach) => {
                    self.allow(change, reach, &mut sketch, &mut everywhere);
                    if claim.rule.name == "clock" && change.node > 0 && stamped <= MOST_STAMPED {
                        self.allow_making_anew(change, &mut sketch, &mut everywhere);
                    }
                }
                _ => {
                    self.allow(change, Reach::Own, &mut sketch, &mut everywhere);
                    self.allow_means(change, &mut sketch, &mut everywhere);
                }
            }
        }
        let mut allow = sketch.finish();
        for (other, is_idle) in
            self.judged.rights.iter().map(|it| (it, false)).chain(self.judged.idles.iter().map(|it| (it, true)))
        {
            let more = self.allow_others(other, is_idle, &mut everywhere);
            allow.free.extend(more.free);
            allow.holds.extend(more.holds);
        }
        for (kind, field) in
            file.profile.derived().filter(|(kind, _)| file.census_after().count(kind) > 0 || file.is_own)
        {
            if field == "*" { everywhere.of(kind, None).2 = true } else { everywhere.free(kind, field) }
        }
        let census = file.census_after();
        for kind in census.kinds().filter(|kind| !kind.is_empty() && file.profile.unordered.has_kind(kind)) {
            // Records with an address are in its order already.
            if !census.fields(kind).iter().any(|it| is_address(it)) || !file.profile.is_faithful {
                everywhere.of(kind, None).1 = true;
            }
        }
        for kind in census.kinds() {
            // Another way may give a style to what has none.
            let is_own = |name: &&str| {
                census.fields(kind).iter().any(|it| &***it == *name)
                    || file.profile.means.has(kind, name) && ["paragraphs", "cells"].contains(&kind)
            };
            file.profile.unsteady.each().filter(is_own).for_each(|name| everywhere.free(kind, name));
        }
        if allowance.view_state {
            self.view_state().iter().for_each(|(kind, field)| everywhere.free(kind, field));
        }
        if file.profile.means.has("", "styles/any") {
            everywhere.free("", "styles/*");
            everywhere.of("styles/*", None).2 = true;
        }
        let only = if file.is_own { self.own_kinds(&mut everywhere) } else { Vec::new() };
        everywhere.0.retain(|(kind, _), _| only.is_empty() || only.contains(kind));
        everywhere.add_to(&mut allow);
        tidy(&mut allow);
        let mut rest =
            Rest { reading: file.source.reading.clone(), only, allow, rough: self.rough(), ..Rest::default() };
        rest.settle(file.outline());
        rest
    }

    /// In an app's own file that is busy with other things, only the kinds of record that the task is about are kept.
    fn own_kinds(&self, everywhere: &mut Everywhere) -> Vec<String> {
        let file = self.file;
        let nodes = self.judged.those(Verdict::is_wanted).flat_map(|at| file.lineage(file.changes[at].node));
        let mut kinds =
            BTreeSet::from_iter(nodes.filter(|node| *node > 0).map(|node| file.nodes[node].record().kind.to_string()));
        file.outline().walk(&mut |record| {
            if kinds.contains(&*record.kind) {
                kinds.extend(record.children.iter().map(|it| it.kind.to_string()));
            }
        });
        everywhere.free("", "*");
        let is_busy =
            file.changes.iter().any(|it| it.node > 0 && it.field().is_none() && !kinds.contains(&**file.kind(it)));
        if is_busy { kinds.into_iter().collect() } else { Vec::new() }
    }

    /// The fields that saving rounds, if they are few enough to keep.
    fn rough(&self) -> Vec<String> {
        let (file, mut names, mut count) = (self.file, BTreeSet::new(), 0);
        let census = file.census_after();
        for kind in census.kinds() {
            let own = Vec::from_iter(
                census.fields(kind).into_iter().filter(|it| &***it == PIXELS || file.profile.lengths.has(kind, it)),
            );
            count += own.len() * census.count(kind);
            names.extend(
                own.iter().map(|it| if it.contains('/') { format!("*/{}", last_step(it)) } else { it.to_string() }),
            );
        }
        names.into_iter().filter(|name| count <= MOST_ROUGH || name == PIXELS).collect()
    }

    fn guard_with(&self, id: &str, allowance: &Allowance<'_>, says: &str) -> Check {
        let (source, mut rest) = (&self.file.source, self.rest(allowance));
        rest.start_from((!self.file.is_created).then(|| &**self.file.old()));
        let id = format!("{id} {}", file_name(&source.path));
        check(Role::Guard, &id, (&source.path, source.format), Test::OutlineUnchanged(rest.into()), says)
    }

    pub(super) fn guard(&self, bulk: &[Vec<usize>], written: &mut Written) {
        let (path, allowance) = (self.file.path(), Allowance { bulk, but: None, view_state: true });
        let says = match (&self.file.origin, self.file.is_created) {
            _ if !self.judged.has_goals() && !self.file.is_created => format!("the content of {path} is as it was"),
            (Some(origin), _) => format!("all else in {path} is as in {origin}"),
            (_, true) => format!("there is nothing else in {path}"),
            _ if self.file.is_own => format!("the other records of those kinds in {path} are as they were"),
            _ => format!("all else in {path} is as it was"),
        };
        let guard = self.guard_with("keep", &allowance, &says);
        let Test::OutlineUnchanged(loose) = &guard.test else { unreachable!("a guard is a digest") };
        let unseen = self.view_state();
        let start = |field: &str| field.split('/').next().map(str::to_owned);
        let changed = BTreeSet::from_iter(self.file.changes.iter().filter_map(|it| start(it.field()?)));
        let is_seen = |field: &str| field.contains('/') && start(field).is_some_and(|it| changed.contains(&it));
        if !unseen.is_empty() {
            let names = BTreeSet::from_iter(
                unseen
                    .iter()
                    .filter(|(_, field)| field != "*" && !is_seen(field))
                    .map(|(_, field)| format!("`{}`", telling::field_words(field))),
            );
            let strict = self.guard_with(
                "view of",
                &Allowance { view_state: false, ..allowance },
                &format!("the view state in {path} is as it was"),
            );
            // Where the demonstration changed them too, they are free either way.
            if !matches!(&strict.test, Test::OutlineUnchanged(rest) if rest.expect == loose.expect) {
                let names = listed(&Vec::from_iter(names.into_iter().take(4)));
                let text = format!(
                    "Must {names} in {path} stay as they are? By their names, they only say how it is being looked at."
                );
                written.doubts.push(Doubt { text, guess: false, check: strict, origins: Vec::new() });
            }
        }
        written.guards.push(guard);
    }
}

fn tidy(shape: &mut Shape) {
    shape.free.sort();
    shape.free.dedup();
    shape.holds.iter_mut().for_each(tidy);
}
