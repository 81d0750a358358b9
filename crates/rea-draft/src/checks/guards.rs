//! The guard on a file that the task edits: everything must stay that no goal covers and no rule has set free.

use std::collections::BTreeSet;

use rea_check::outlined::{Rest, Shape};
use rea_check::{Check, CheckRole, Test};
use rea_core::file_name;
use rea_diff::labels::is_address;
use rea_diff::text::values::is_clock;
use rea_diff::text::vocabulary::RANKS;
use rea_diff::text::words::{last_step, listed};
use rea_diff::{What, telling};
use rea_view::Value;
use rea_view::outline::PIXELS;

use super::allowing::MOST_SINGLE;
use super::everywhere::Everywhere;
use super::locating::{Locator, Sketch};
use super::naming::check;
use super::written::{Doubt, Written};
use crate::claims::names::{Sort, excuse, is_of_view, is_view_field};
use crate::claims::{Reach, Ruling};

/// The most lengths that a guard stores to compare with a tolerance. In a file with more, they go into the digest.
const MOST_ROUGH: usize = 3_000;
/// If more timestamps than this changed, the app is taken to stamp every record, not only the edited ones.
const MOST_STAMPED: usize = 20;

/// What a digest of a file leaves out.
pub(super) struct Allowance<'a> {
    /// The groups with too many changes to list one by one.
    pub(super) bulk: &'a [Vec<usize>],
    /// The index of the group in `bulk` that stays in the digest, because the digest is that group's goal.
    pub(super) but: Option<usize>,
    /// Whether to leave out fields whose names suggest view state, even if the demonstration did not change them.
    pub(super) view_state: bool,
}

impl Locator<'_> {
    /// Returns the kind and name of each field that the demonstration left alone and whose name suggests view state.
    fn view_state(&self) -> Vec<(String, String)> {
        let (file, mut found) = (self.file, BTreeSet::new());
        let census = file.census_after();
        let guarded = BTreeSet::from_iter(
            self.judged.those(Ruling::is_wanted).map(|at| &**file.kind(&file.changes[at])).filter(|it| !it.is_empty()),
        );
        let is_window = |field: &str| {
            excuse("", field, true)
                .is_some_and(|it| it.sort == Sort::Window && !RANKS.has(&it.word) && !field.ends_with("/size"))
        };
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

    /// Returns a digest of the demonstration's file, without the parts that are allowed to differ.
    pub(super) fn rest(&self, allowance: &Allowance<'_>) -> Rest {
        let (file, mut sketch, mut everywhere) = (self.file, Sketch::new(self), Everywhere::default());
        let mut bulk = vec![None; file.changes.len()];
        allowance
            .bulk
            .iter()
            .enumerate()
            .for_each(|(number, group)| group.iter().for_each(|at| bulk[*at] = Some(number)));
        let stamped = self.judged.claims.iter().filter(|it| it.rule.name == "clock").count();
        let single = self.judged.those(|it| matches!(it, Ruling::Free(Reach::Own) | Ruling::Unsure(_))).count();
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
                Ruling::Kept => {}
                // An app that lays records out by itself may move other records when the task is done another way.
                Ruling::Unsure(false) if claim.rule.name == "measure" => everywhere.change(record, change),
                Ruling::Free(Reach::Own) | Ruling::Unsure(_) if single > MOST_SINGLE && change.field().is_some() => {
                    everywhere.change(record, change)
                }
                Ruling::Free(reach) => {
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
            if field == "*" { everywhere.ignore(kind) } else { everywhere.free(kind, field) }
        }
        let census = file.census_after();
        for kind in census.kinds().filter(|kind| !kind.is_empty() && file.profile.unordered.has_kind(kind)) {
            // Records with a grid address are already sorted by it, so they need no permission to move.
            if !census.fields(kind).iter().any(|it| is_address(it)) || !file.profile.is_faithful {
                everywhere.let_move(kind);
            }
        }
        for kind in census.kinds() {
            // Another way of doing the task may give a style to a paragraph or a cell that has none.
            let is_own = |name: &&str| {
                census.fields(kind).iter().any(|it| &***it == *name)
                    || file.profile.means.has(kind, name) && ["paragraphs", "cells"].contains(&kind)
                    || *name == "tracking" && kind.is_empty() && file.profile.is_faithful
            };
            file.profile.unsteady.each().filter(is_own).for_each(|name| everywhere.free(kind, name));
        }
        if allowance.view_state {
            self.view_state().iter().for_each(|(kind, field)| everywhere.free(kind, field));
        }
        if file.profile.means.has("", "styles/any") {
            everywhere.free("", "styles/*");
            everywhere.ignore("styles/*");
        }
        let only = if file.is_own { self.own_kinds(&mut everywhere) } else { Vec::new() };
        if file.profile.formula.is_some() && census.count("sheets") > 0 {
            // Allow formatting on whole columns and on empty cells: the filled cells show all of its visible effect.
            ["*/format", "*/style/color", "*/style/font", "*/style/size"]
                .iter()
                .for_each(|name| everywhere.free("sheets", name));
            let blank = |kind| Shape {
                r#where: vec![("blank".into(), Value::Bool(true))],
                anywhere: true,
                ignored: true,
                ..Shape::of_kind(kind)
            };
            allow.holds.extend(["rows", "cells"].map(blank));
        }
        everywhere.add_to(&mut allow, &only);
        tidy(&mut allow);
        let mut rest =
            Rest { reading: file.source.reading.clone(), only, allow, rough: self.rough(), ..Rest::default() };
        rest.settle(file.outline());
        rest
    }

    /// Returns the kinds of record to guard in an app's own file. If records of unrelated kinds were added, removed or
    /// moved, these are only the kinds that the task is about. Otherwise the list is empty, which means all.
    fn own_kinds(&self, everywhere: &mut Everywhere) -> Vec<String> {
        let file = self.file;
        let nodes = self.judged.those(Ruling::is_wanted).flat_map(|at| file.lineage(file.changes[at].node));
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

    /// Returns the fields that saving rounds (lengths and pixels), to compare with a tolerance. Lengths are left out if
    /// the file has too many.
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
        check(CheckRole::Guard, &id, (&source.path, source.format), Test::OutlineUnchanged(rest.into()), says)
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
            // Ask only if the strict guard differs: view fields that the demonstration changed are free in both guards.
            if !matches!(&strict.test, Test::OutlineUnchanged(rest) if rest.expect == loose.expect) {
                let names = match names.is_empty() {
                    true => "the settings of the view".into(),
                    false => listed(&Vec::from_iter(names.into_iter().take(4))),
                };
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
