//! The rules that go by the words in a name.

use rea_diff::What;
use rea_diff::labels::is_rank;
use rea_diff::text::values::{is_generated_id, is_moment, is_path, is_wordy, number, switch};

use super::case::Case;
use super::names::{Sort, excuse, is_counter, is_of_view};
use super::verdict::Reach::{Below, Kind, Own, Whole};
use super::verdict::Ruling::{self, Along, Free, Unsure};

/// Rules on changes to the order of siblings. Apps renumber siblings when one is added or removed, and keep their own
/// lists in any order. If none was added or removed, the new numbers are the task.
pub(super) fn rank(case: &Case<'_>) -> Option<Ruling> {
    // An app may write a record anew, at the end, whenever it changes.
    let is_unasked = (case.tie.record.is_none() || case.beside().any(|(_, it)| it.field().is_some()))
        && case.facts.has_ties
        && case.prompt.is_english()
        && !case.prompt.speaks_of_places(&[]);
    if case.change.what == What::Moved && case.file.is_own && is_unasked {
        return Some(Free(Kind));
    }
    case.field
        .filter(|field| case.may_be_apps() && case.change.node > 0 && case.new.is_some_and(|it| is_rank(field, it)))?;
    let is_shifted = case.facts.reshaped.contains(case.kind) || case.has_content_beside();
    is_shifted.then(|| match case.prompt.is_english() {
        true if case.prompt.speaks_of_places(&[]) => Along,
        true => Free(Kind),
        false => Unsure(false),
    })
}

/// Rules `Unsure` when the prompt names a record, but every field that changed in it has a name typical of churn.
pub(super) fn named_record(case: &Case<'_>) -> Option<Ruling> {
    let excuse = case.excuse.filter(|_| case.field.is_some() && !case.file.is_own && !case.is_alone())?;
    let is_only = case.tie.record.is_some()
        && !case.has_content_beside()
        && !case.facts.holds_changes.contains(&case.change.node);
    let is_doubtful = excuse.sort == Sort::PerhapsView && excuse.reach == Kind;
    (is_only || is_doubtful && !case.has_content_beside()).then_some(Unsure(is_only && excuse.sort != Sort::View))
}

pub(super) fn is_view_record(case: &Case<'_>) -> bool {
    case.may_be_apps() && !case.file.is_own && case.change.node > 0 && case.is_alone() && is_of_view(case.node.record())
}

fn by_name(case: &Case<'_>, sort: Sort) -> Option<Ruling> {
    let excuse = case.excuse.filter(|it| it.sort == sort)?;
    let is_switch = case.file.is_own && sort != Sort::Window && case.old.or(case.new).and_then(switch).is_some();
    // In a settings file, a value that is a word is a user's choice (a cursor's shape, say), not view state.
    if case.file.is_own && sort == Sort::View && case.new.is_some_and(|it| is_wordy(it) && !is_path(it)) {
        return None;
    }
    let is_count = case.old.zip(case.new).is_some_and(|(old, new)| switch(old).is_none() || switch(new).is_none());
    // Real settings such as `restore_session` have churn words in their names too, so the ledger decides on switches.
    (!is_switch || is_count || sort == Sort::Bookkeeping).then_some(Free(match (case.field, excuse.reach) {
        (Some(_), Below(end)) if !case.file.is_own => Below(end),
        (Some(_), _) => Kind,
        (None, _)
            if sort == Sort::Bookkeeping && case.file.label(case.node.record()).is_some() && !is_stamped(case) =>
        {
            Own
        }
        (None, _) => Whole,
    }))
}

fn is_stamped(case: &Case<'_>) -> bool {
    case.node.record().fields.iter().any(|(_, value)| is_moment(value) || is_generated_id(value))
}

pub(super) fn view_state(case: &Case<'_>) -> Option<Ruling> {
    let mut entries = case.file.lineage(case.change.node).filter_map(|node| {
        Some(case.file.nodes[node].record())
            .filter(|it| &*it.kind == "entry")?
            .get("path")?
            .as_str()
            .map(|path| (node, path))
    });
    let is_preview = |(_, path): &(usize, &str)| excuse("", path, false).is_some_and(|it| it.sort == Sort::View);
    if entries.find(is_preview).is_some() && case.change.what != What::Removed && case.field != Some("path") {
        return Some(Free(Own));
    }
    let is_perhaps = case.is_alone() || case.excuse.is_some_and(|it| it.reach != Kind) || case.has_content_beside();
    let perhaps = || by_name(case, Sort::PerhapsView).filter(|_| is_perhaps);
    is_view_record(case).then_some(Free(Whole)).or_else(|| by_name(case, Sort::View)).or_else(perhaps)
}

pub(super) fn memory(case: &Case<'_>) -> Option<Ruling> {
    let is_recent = case.file.is_own && case.new.is_some_and(is_path) && case.tie.key.is_none();
    by_name(case, Sort::Memory).or(is_recent.then_some(Free(Kind)))
}

pub(super) fn bookkeeping(case: &Case<'_>) -> Option<Ruling> {
    let is_tally = case.may_be_apps() && !case.facts.reshaped.is_empty() && case.new.and_then(number).is_some();
    by_name(case, Sort::Bookkeeping).or((is_tally && case.field.is_some_and(is_counter)).then_some(Free(Kind)))
}

pub(super) fn window(case: &Case<'_>) -> Option<Ruling> {
    by_name(case, Sort::Window)
}
