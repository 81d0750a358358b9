//! The rules that go by what the prompt gives.

use rea_diff::text::values::{is_blob, is_clock, is_generated_id, is_moment, number, switch};

use super::by_name::is_view_record;
use super::by_shape::today;
use super::case::Case;
use super::names::Sort;
use super::ties::is_respelt;
use super::verdict::Reach::{Kind, Whole};
use super::verdict::Ruling::{self, Asked, Free, Unsure};

/// Frees a history entry that only repeats a value from the prompt which another change has too.
pub(super) fn echo(case: &Case<'_>) -> Option<Ruling> {
    let is_repeated = case.tie.values.iter().all(|span| case.facts.covered.contains(span));
    let is_memory = case.excuse.is_some_and(|it| it.sort == Sort::Memory) && !case.tie.values.is_empty();
    (is_memory && is_repeated).then_some(Free(if case.field.is_some() { Kind } else { Whole }))
}

/// Rules `Unsure` when a record in an app's own file, which the prompt does not name, gets a number that the prompt
/// gives for a record that it does name.
pub(super) fn second_hand(case: &Case<'_>) -> Option<Ruling> {
    let is_unnamed = case.file.is_own
        && case.field.is_some()
        && case.tie.record.is_none()
        && case.file.label(case.node.record()).is_some();
    let is_repeated =
        !case.tie.values.is_empty() && case.tie.values.iter().all(|span| case.facts.of_named.contains(span));
    let is_number = case.new.and_then(number).is_some();
    (is_unnamed && case.change.node > 0 && is_repeated && is_number).then_some(Unsure(false))
}

pub(super) fn given(case: &Case<'_>) -> Option<Ruling> {
    let is_viewed = is_view_record(case) && case.tie.key.is_none();
    (!case.tie.values.is_empty() && !is_viewed).then_some(Asked)
}

/// Rules `Asked` when the prompt has all the words of the change's key. If a word in the key suggests churn, the prompt
/// must have that word too.
pub(super) fn named(case: &Case<'_>) -> Option<Ruling> {
    let is_made = case.new.is_some_and(|new| is_clock(new) || is_generated_id(new) || is_blob(new));
    let is_anew = case.old.zip(case.new).is_some_and(|(old, new)| is_respelt(old, new));
    let is_meant = case
        .excuse
        .is_none_or(|it| case.prompt.has_word(&it.word) || case.new.and_then(switch).is_some() && case.file.is_own);
    (case.tie.is_direct() && case.tie.values.is_empty() && is_meant && !is_made && !is_anew && today(case).is_none())
        .then_some(Asked)
}

/// Rules `Unsure` when a field whose name suggests churn gets a number from the prompt that no other change has.
pub(super) fn same_number(case: &Case<'_>) -> Option<Ruling> {
    let (new, excuse) = (case.new.filter(|it| number(it).is_some() && !is_moment(it))?, case.excuse?);
    let span = case.prompt.gives(new, None).filter(|span| span.len() > 1 && !case.facts.covered.contains(span))?;
    let is_only = !case.facts.has_ties || case.tie.record.is_some();
    (!is_view_record(case)).then_some(Unsure(span.len() > 2 || is_only || excuse.sort > Sort::Bookkeeping))
}
