//! A goal for each thing to do in one file, and a question for each that may be one.

use std::collections::BTreeMap;

use rea_check::outlined::{Finder, Found, Shape, Wants, lacks};
use rea_check::{Check, Role, Test};

use super::guards::Allowance;
use super::locating::{Locator, Sketch};
use super::naming::{check, id_of, told, why};
use super::places::Place;
use super::wants::of_field;
use super::written::{Doubt, Goal, Written};
use crate::changes::{What, telling};
use crate::claims::Verdict;
use crate::ledger::Origin;
use crate::text::words::listed;

/// A goal lists at most so many records. One with more holds a digest, which accepts only one spelling of a formula.
const MOST_RECORDS: usize = 400;
const MOST_FORMULAS: usize = 4_000;
/// More moves than this among siblings are a sort.
const MOST_MOVES: usize = 4;

/// What a goal asks for beside what is sure.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Extra {
    Nothing,
    DoubtfulFields,
    DoubtfulPlace,
}

impl Locator<'_> {
    /// Whether some changes are too many to list.
    pub(super) fn is_bulk(&self, group: &[usize]) -> bool {
        let (mut records, mut moves, mut has_formulas) = (0, 0, false);
        for change in group.iter().map(|at| &self.file.changes[*at]) {
            let mut count = |record: &rea_view::outline::Record| {
                records += 1;
                has_formulas |= self.file.profile.formula.is_some_and(|(field, _)| record.get(field).is_some());
            };
            let record = self.file.nodes[change.node].record();
            if change.what == What::Added {
                record.walk(&mut count)
            } else {
                count(record)
            }
            moves += usize::from(change.what == What::Moved);
        }
        moves > MOST_MOVES || records > if has_formulas { MOST_FORMULAS } else { MOST_RECORDS }
    }

    /// What the file must have for some changes to be done.
    pub(super) fn listing(&self, group: &[usize], extra: Extra) -> Shape {
        let (file, mut sketch, mut placed) = (self.file, Sketch::new(self), BTreeMap::<usize, Vec<_>>::new());
        for change in group.iter().map(|at| &file.changes[*at]) {
            let node = &file.nodes[change.node];
            match &change.what {
                What::Set(field) => sketch.at(change.node).has.extend(of_field(
                    file,
                    self.prompt,
                    node.record(),
                    field,
                    file.values(change).0,
                )),
                What::Removed => {
                    let shape = Shape { nth: None, of: None, ..self.node(change.node) };
                    let count = Some(self.class(node.parent, true, &shape).len());
                    sketch.at(node.parent).holds.push(Shape { count, ..shape });
                }
                What::Added | What::Moved => {
                    let shape = sketch.at(change.node);
                    if change.what == What::Added {
                        let wanted = self.described(change.node, extra == Extra::DoubtfulFields).shape;
                        shape.has.extend(wanted.has.into_iter().filter(|field| !shape.r#where.contains(field)));
                        shape.holds = wanted.holds;
                        shape.of = shape.of.or((!shape.has.is_empty() || !shape.holds.is_empty())
                            .then_some(1)
                            .filter(|_| self.class(node.parent, true, shape).len() == 1));
                    }
                    let place = if extra == Extra::DoubtfulPlace { Place::Fixed } else { self.place(change.node).0 };
                    placed.entry(node.parent).or_default().push((change.node, place));
                }
            }
        }
        placed.into_iter().for_each(|(parent, members)| sketch.at(parent).order = self.chains(parent, &members));
        let mut shape = sketch.finish();
        if file.is_own {
            // An app's own lists are in no fixed order, so twins are counted and not numbered.
            let wants = Wants::default();
            let mut finder = Finder::new(file.outline(), &wants);
            shape
                .holds
                .iter_mut()
                .filter(|it| it.count.is_none())
                .for_each(|it| it.count = Some(finder.count(it)).filter(|it| *it > 1));
        }
        shape
    }

    pub(super) fn finding(&self, role: Role, id: &str, find: Shape, says: &str) -> Check {
        let source = &self.file.source;
        let test = Test::OutlineHas(Box::new(Found { reading: source.reading.clone(), find: find.clone() }));
        let has = check(role, id, (&source.path, source.format), test, says);
        if role == Role::Guard
            || !self.file.is_created
            || lacks(&find, &Default::default(), &Wants::default()).is_some()
        {
            return has;
        }
        // A record is missing from a file that is missing, too.
        let parts = [
            Check::new("", &source.path, None, Test::FilePresent),
            Check::new("", &source.path, source.format, has.test),
        ];
        check(role, id, ("", None), Test::AllOf(parts.into()), says)
    }

    /// The same without the looks that the prompt asks for.
    fn without_looks(&self, shape: &Shape) -> Shape {
        let has = shape
            .has
            .iter()
            .filter(|(name, want)| !self.describer.is_asked_look(&shape.is, name, want))
            .cloned()
            .collect();
        Shape { has, holds: shape.holds.iter().map(|it| self.without_looks(it)).collect(), ..shape.clone() }
    }

    /// Writes the goals and the questions. Returns the groups that are too many to list.
    pub(super) fn goals(&self, place: usize, written: &mut Written) -> Vec<Vec<usize>> {
        let (mut listed, mut bulk) = (Vec::new(), Vec::<Vec<usize>>::new());
        for group in self.groups(Verdict::Asked) {
            let shape = (!self.is_bulk(&group)).then(|| self.listing(&group, Extra::Nothing));
            match shape.filter(|shape| lacks(shape, self.file.outline(), &Wants::default()).is_none()) {
                Some(shape) => listed.push((group, shape)),
                None => bulk.push(group),
            }
        }
        // Each of these would leave out the kind that another is about.
        if bulk.iter().flatten().any(|at| matches!(self.file.changes[*at].what, What::Added | What::Removed)) {
            bulk = vec![bulk.concat()];
        }
        let origins = |group: &[usize]| Vec::from_iter(group.iter().map(|at| Origin::Content(place, *at)));
        let mut push = |mut check: Check, group: &[usize]| {
            check.why = Some(why(self.judged, self.prompt, group));
            let spans = group.iter().take(MOST_RECORDS).flat_map(|at| self.judged.ties[*at].values.clone());
            written.goals.push(Goal { check, spans: spans.collect() });
        };
        for (group, shape) in &listed {
            let (id, says) = (id_of(self.file, group), told(self.file, group));
            let is_new = group.iter().any(|at| self.file.changes[*at].what == What::Added)
                && group
                    .iter()
                    .all(|at| self.file.changes[*at].field().is_none_or(|it| !self.file.profile.looks.has("", it)));
            let plain = Some(self.without_looks(shape))
                .filter(|plain| is_new && plain != shape && lacks(plain, self.file.old(), &Wants::default()).is_some());
            push(self.finding(Role::Goal, &id, plain.clone().unwrap_or(shape.clone()), &says), group);
            if plain.is_some() {
                push(
                    self.finding(
                        Role::Goal,
                        &format!("looks {}", id.trim_start_matches("add ")),
                        shape.clone(),
                        &format!("it looks as in the demonstration: {says}"),
                    ),
                    group,
                );
            }
        }
        for (at, group) in bulk.iter().enumerate() {
            let rest = self.rest(&Allowance { bulk: &bulk, but: Some(at), view_state: true });
            let source = &self.file.source;
            push(
                check(
                    Role::Goal,
                    &id_of(self.file, group),
                    (&source.path, source.format),
                    Test::OutlineUnchanged(rest.into()),
                    &told(self.file, group),
                ),
                group,
            );
        }
        listed.iter().for_each(|(group, _)| self.doubts_of_new(group, written));
        for (guess, group) in [true, false]
            .into_iter()
            .flat_map(|guess| self.groups(Verdict::Unsure(guess)).into_iter().map(move |it| (guess, it)))
        {
            let (id, says) = (id_of(self.file, &group), told(self.file, &group));
            let find = self.listing(&group[..group.len().min(MOST_RECORDS)], Extra::Nothing);
            let text = format!("Is this a part of the task? {}", crate::text::words::sentence(&says));
            written.doubts.push(Doubt {
                text,
                guess,
                check: self.finding(Role::Goal, &id, find, &says),
                origins: origins(&group),
            });
        }
        bulk
    }

    /// Asks about the fields and the places of new records that the prompt may or may not fix.
    fn doubts_of_new(&self, group: &[usize], written: &mut Written) {
        let added =
            || group.iter().map(|at| &self.file.changes[*at]).filter(|it| it.what == What::Added).map(|it| it.node);
        let id = id_of(self.file, group);
        let mut ask = |extra, id: String, node, demand: String, guess| {
            let (title, path) = (telling::title(self.file, node), self.file.path());
            let check =
                self.finding(Role::Goal, &id, self.listing(group, extra), &format!("in {path}, {title} must {demand}"));
            written.doubts.push(Doubt {
                text: format!("In {path}, must {title} {demand}?"),
                guess,
                check,
                origins: Vec::new(),
            });
        };
        if let Some((node, new)) =
            added().map(|node| (node, self.described(node, false))).find(|(_, new)| !new.doubts.is_empty())
        {
            let demand = format!("have {}, as in the demonstration", listed(&new.doubts[..new.doubts.len().min(4)]));
            ask(Extra::DoubtfulFields, format!("values {}", id.trim_start_matches("add ")), node, demand, new.guess);
        }
        if let Some((node, guess)) = added().find_map(|node| Some((node, self.place(node).1?))) {
            ask(
                Extra::DoubtfulPlace,
                format!("place {}", id.trim_start_matches("add ")),
                node,
                "come at the same place in its list as in the demonstration".into(),
                guess,
            );
        }
    }
}
