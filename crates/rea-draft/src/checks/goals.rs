//! A goal for each thing to do in one file.

use rea_check::outlined::{Shape, Wants, fits};
use rea_check::{Check, CheckRole, Test};
use rea_diff::What;

use super::guards::Allowance;
use super::listing::{Extra, MOST_RECORDS};
use super::locating::Locator;
use super::naming::{check, id_of, told, why};
use super::written::{Goal, Written};
use crate::claims::Ruling;

/// Returns `shape` without the expected fields that `is_left_out` picks, at any depth.
fn without(shape: &Shape, is_left_out: &impl Fn(&Shape, &str, &rea_view::Value) -> bool) -> Shape {
    let has = shape.has.iter().filter(|(name, want)| !is_left_out(shape, name, want)).cloned().collect();
    Shape { has, holds: shape.holds.iter().map(|it| without(it, is_left_out)).collect(), ..shape.clone() }
}

impl Locator<'_> {
    /// Returns `looser` if it differs from `shape` and still asks for something that the seed lacks.
    fn if_looser(&self, shape: &Shape, looser: Shape) -> Option<Shape> {
        Some(looser).filter(|it| it != shape && !fits(it, self.file.old(), &Wants::default()))
    }

    /// Returns `shape` with only the result, not the formula, of each cell that has both. `None` if that changes
    /// nothing, or if the seed would then pass.
    fn results_only(&self, shape: &Shape) -> Option<Shape> {
        let (formula, result) = self.file.profile.formula?;
        let has_result = |owner: &Shape| owner.has.iter().any(|(name, _)| **name == *result);
        self.if_looser(shape, without(shape, &|owner, name, _| name == formula && has_result(owner)))
    }

    /// Returns `shape` without the formatting that the prompt asks of new records, which becomes a separate goal.
    fn content_only(&self, group: &[usize], shape: &Shape) -> Option<Shape> {
        let changes = || group.iter().map(|at| &self.file.changes[*at]);
        let sets_looks = changes().filter_map(|it| it.field()).any(|it| self.file.profile.looks.has("", it));
        (changes().any(|it| it.what == What::Added) && !sets_looks).then_some(())?;
        self.if_looser(shape, without(shape, &|owner, name, want| self.describer.is_asked_look(&owner.is, name, want)))
    }

    fn goal(&self, mut check: Check, group: &[usize]) -> Goal {
        check.why = Some(why(self.judged, self.prompt, group));
        Goal {
            check,
            spans: group.iter().take(MOST_RECORDS).flat_map(|at| self.judged.ties[*at].values.clone()).collect(),
        }
    }

    /// Writes the file's goals and the questions about them. Returns the groups with too many changes to list.
    pub(super) fn goals(&self, written: &mut Written) -> Vec<Vec<usize>> {
        let (mut bulk, mut listed, mut computed) = (Vec::new(), Vec::new(), Vec::new());
        let asks_for_formulas = self.asks_for_formulas() || self.formulas().is_empty();
        for group in self.groups(Ruling::Asked) {
            let shape = (!self.is_bulk(&group)).then(|| self.listing(&group, Extra::Nothing));
            let Some(mut shape) = shape.filter(|it| fits(it, self.file.outline(), &Wants::default())) else {
                bulk.push(group);
                continue;
            };
            if let Some(results) = self.results_only(&shape).filter(|_| !asks_for_formulas) {
                computed.extend(&group);
                shape = results;
            }
            let (id, says, content) =
                (id_of(self.file, &group), told(self.file, &group), self.content_only(&group, &shape));
            let looks = (
                format!("looks {}", id.trim_start_matches("add ")),
                format!("this looks as in the demonstration: {says}"),
            );
            let parts = content.into_iter().chain([shape]).zip([(id, says), looks]);
            written.goals.extend(
                parts.map(|(find, (id, says))| self.goal(self.finding(CheckRole::Goal, &id, find, &says), &group)),
            );
            self.ask_of_new(&group, written);
            listed.extend(group);
        }
        self.ask_of_places(&listed, written);
        self.ask_of_formulas(&listed, &computed, written);
        // Merge the bulk groups if any adds or removes records: each group's digest would ignore the kinds of record
        // that the others change.
        if bulk.iter().flatten().any(|at| matches!(self.file.changes[*at].what, What::Added | What::Removed)) {
            bulk = vec![bulk.concat()];
        }
        for (at, group) in bulk.iter().enumerate() {
            let (rest, source) =
                (self.rest(&Allowance { bulk: &bulk, but: Some(at), view_state: true }), &self.file.source);
            let (id, says) = (id_of(self.file, group), told(self.file, group));
            let check =
                check(CheckRole::Goal, &id, (&source.path, source.format), Test::OutlineUnchanged(rest.into()), &says);
            written.goals.push(self.goal(check, group));
        }
        bulk
    }
}
