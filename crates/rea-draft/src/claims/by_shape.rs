//! The rules that go by a value's shape.

use rea_diff::What;
use rea_diff::labels::{is_digest, is_id, is_rank};
use rea_diff::text::values::{
    is_blob, is_clock, is_generated_id, is_measure, is_moment, number, stamps, switch, with_holes,
};
use rea_diff::text::words::tokens;
use rea_view::outline::PIXELS;

use super::by_default::{SIGNS_OF_REWRITING, rewritten};
use super::by_name::view_state;
use super::case::Case;
use super::names::{Sort, is_geometry};
use super::ties::is_respelt;
use super::verdict::Reach::{Kind, Own, Whole};
use super::verdict::Ruling::{self, Free, Kept, Unsure};
use crate::text::dates::is_day;

pub(super) fn respelt(case: &Case<'_>) -> Option<Ruling> {
    (case.may_be_apps() && is_respelt(case.old?, case.new?)).then_some(Kept)
}

pub(super) fn fresh_id(case: &Case<'_>) -> Option<Ruling> {
    let (field, value) = (case.field?, case.new.or(case.old)?);
    let is_own_id = case.file.is_own_id(case.kind, field, value)
        || is_id(field, value) && (is_generated_id(value) || case.alike().0 > 1);
    let is_reference =
        case.file.is_linked(case.kind, field) || case.change.node > 0 && field.contains("_id") && case.alike().0 == 1;
    (case.may_be_apps() && is_own_id && !is_reference).then_some(Free(Kind))
}

/// Frees a timestamp that is not on a whole minute, or a text that differs only in such timestamps and in ids.
pub(super) fn clock(case: &Case<'_>) -> Option<Ruling> {
    let value = case.new.or(case.old).filter(|_| case.may_be_apps())?;
    if is_clock(value) || is_moment(value) && (case.excuse.is_some() || case.file.is_own) {
        return Some(Free(Kind));
    }
    let [old, new] = [case.old?.as_str()?, case.new?.as_str()?].map(|text| with_holes(text, stamps(text)));
    (old == new && !is_moment(value) && !is_digest(case.field?, value)).then_some(Free(Own))
}

/// Rules `Unsure` for a date that the prompt does not give and that changed along with other content in its record. The
/// app may have filled in the current date.
pub(super) fn today(case: &Case<'_>) -> Option<Ruling> {
    let is_dated = case.may_be_apps() && is_day(case.field?, case.new?);
    let is_put_off = case.tie.key.is_some() && case.old.is_some_and(|old| is_day(case.field.unwrap_or_default(), old));
    (is_dated && case.has_content_beside()).then_some(Unsure(is_put_off))
}

/// Frees a GUI toolkit's encoded state in an app's own file. Rules `Unsure` for a part of a document that rea cannot
/// read, which may be the app's doing too.
pub(super) fn encoded(case: &Case<'_>) -> Option<Ruling> {
    let is_opaque =
        case.may_be_apps() && case.field.is_some_and(|it| it != "path") && case.node.record().get("sha256").is_some();
    match case.file.is_own {
        true => is_blob(case.new.or(case.old)?).then_some(Free(Kind)),
        false => (is_opaque && view_state(case).is_none())
            .then_some(Unsure(case.tie.record.is_some() || !case.facts.has_ties)),
    }
}

/// Frees a new record that holds only ids and times, if the file had no record of its kind.
pub(super) fn empty(case: &Case<'_>) -> Option<Ruling> {
    let record = case.node.record();
    let is_bare = || {
        record.children.is_empty()
            && record
                .fields
                .iter()
                .all(|(name, it)| is_id(name, it) && !case.file.is_linked(case.kind, name) || is_clock(it))
    };
    let is_new = case.change.what == What::Added && case.may_be_apps() && case.facts.has_ties;
    (is_new && is_bare() && case.file.census_before().count(case.kind) == 0).then_some(Free(Whole))
}

/// Frees a flag such as `current` that moved from one record to another.
pub(super) fn passed_flag(case: &Case<'_>) -> Option<Ruling> {
    let is_switch = [case.old, case.new].iter().flatten().all(|it| switch(it).is_some());
    let is_view = case.excuse.is_some_and(|it| it.sort == Sort::PerhapsView);
    (is_view && is_switch && case.alike() == (2, 1) && case.facts.has_ties && case.tie.record.is_none())
        .then_some(Free(Kind))
}

/// Rules on a change to a shape's position or size. Beside another edit to the shape, the app recomputed it, so it is
/// free. By itself it comes from a drag, which no two people do alike, so the author is asked.
pub(super) fn measure(case: &Case<'_>) -> Option<Ruling> {
    let is_place = is_measure(case.new?)
        || is_geometry(case.field?) && case.old.and_then(number).and(case.new.and_then(number)).is_some();
    let is_measured =
        is_place && case.may_be_apps() && case.excuse.is_none() && !case.file.is_own && case.change.node > 0;
    let is_meant = case.tie.record.is_some() || case.tie.key.is_some() || !case.facts.has_ties;
    match () {
        () if !is_measured || is_rank(case.field?, case.new?) || case.node.record().get(PIXELS).is_some() => None,
        () if case.has_content_beside() && is_measure(case.new?) => Some(Free(Own)),
        () if case.facts.rewritten >= SIGNS_OF_REWRITING && rewritten(case).is_some()
            || is_meant && !is_measure(case.new?) =>
        {
            None
        }
        () => Some(Unsure(is_meant)),
    }
}

/// Rules `Unsure` for an element with no attributes around newly typed text, which an editor may add by itself.
pub(super) fn bare_run(case: &Case<'_>) -> Option<Ruling> {
    case.field.filter(|field| field.ends_with("wrapped") && case.may_be_apps())?;
    let (_, text) = case.beside().find(|(_, it)| it.field().is_some_and(|field| field.ends_with("text")))?;
    let before = tokens(&case.file.values(text).0?.plain());
    let is_typed = |word: &str| before.iter().all(|it| it.word != word);
    let wrapped = case.new?.as_str()?.rsplit('>').next()?;
    tokens(wrapped).iter().all(|it| is_typed(&it.word)).then_some(Unsure(false))
}
