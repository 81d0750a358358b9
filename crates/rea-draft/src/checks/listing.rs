//! Building the `Shape` that a file must match for a group of its changes to count as done.

use std::collections::BTreeMap;

use rea_check::outlined::{Finder, Found, Shape, Wants, fits};
use rea_check::{Check, CheckRole, Test};
use rea_diff::What;

use super::locating::{Locator, Sketch};
use super::naming::check;
use super::places::Place;
use super::wants::{may_be_computed, of_field, showing};

/// The most records that a goal lists. A larger goal uses a digest, which accepts only one spelling of a formula.
pub(super) const MOST_RECORDS: usize = 400;
const MOST_FORMULAS: usize = 4_000;
/// If records moved by more different offsets than this, they are taken to have been sorted.
const MOST_MOVES: usize = 4;

/// What a goal asks for on top of what is certainly required.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Extra {
    Nothing,
    DoubtfulFields,
    DoubtfulPlace,
    /// Values typed into cells must be constants, not formulas.
    Constants,
}

impl Locator<'_> {
    /// Whether the changes in `group` are too many for a goal to list one by one.
    pub(super) fn is_bulk(&self, group: &[usize]) -> bool {
        let (mut records, mut moves, mut has_formulas) = (0, foldhash::HashSet::default(), false);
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
            let node = &self.file.nodes[change.node];
            moves.extend(
                node.old
                    .as_ref()
                    .zip(node.new.as_ref())
                    .filter(|_| change.what == What::Moved)
                    .map(|(old, new)| new.0.wrapping_sub(old.0)),
            );
        }
        moves.len() > MOST_MOVES || records > if has_formulas { MOST_FORMULAS } else { MOST_RECORDS }
    }

    /// Returns the shape that the file must match for the changes in `group` to count as done.
    pub(super) fn listing(&self, group: &[usize], extra: Extra) -> Shape {
        let (file, mut sketch, mut placed) = (self.file, Sketch::new(self), BTreeMap::<usize, Vec<_>>::new());
        for change in group.iter().map(|at| &file.changes[*at]) {
            let node = &file.nodes[change.node];
            match &change.what {
                What::Set(field)
                    if extra != Extra::Constants
                        && may_be_computed(file, self.prompt, node.record(), field, node.before().map(|it| &**it)) =>
                {
                    sketch.at(change.node).holds.push(showing(file, self.prompt, node.record(), field));
                }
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
            // An app's own lists are in no fixed order, so identical records are counted, not found by position.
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

    pub(super) fn finding(&self, role: CheckRole, id: &str, find: Shape, says: &str) -> Check {
        let source = &self.file.source;
        let test = Test::OutlineHas(Box::new(Found { reading: source.reading.clone(), find: find.clone() }));
        let has = check(role, id, (&source.path, source.format), test, says);
        if role == CheckRole::Guard || !self.file.is_created || !fits(&find, &Default::default(), &Wants::default()) {
            return has;
        }
        // A check that a record is absent would also pass on a missing file, so require the file too.
        let parts = [
            Check::new("", &source.path, None, Test::FilePresent),
            Check::new("", &source.path, source.format, has.test),
        ];
        check(role, id, ("", None), Test::AllOf(parts.into()), says)
    }
}
