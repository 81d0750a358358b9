//! The rules that go by what other takes show.

use rea_view::outline::PIXELS;

use super::case::Case;
use super::names::Sort;
use super::shown::Idle;
use super::verdict::Reach::{Kind, Own};
use super::verdict::Ruling::{self, Free, Kept};

/// Returns a `Free` ruling: for a field, in all records of its kind; for a whole record, in that record only.
pub(super) fn freed(case: &Case<'_>) -> Ruling {
    Free(if case.field.is_some() { Kind } else { Own })
}

pub(super) fn idle(case: &Case<'_>) -> Option<Ruling> {
    match case.shown.idle(case.file, case.change)? {
        Idle::Same if !case.file.is_own => Some(Kept),
        Idle::Same => Some(freed(case)),
        Idle::Alike => (!case.tie.is_direct()).then_some(Free(Own)),
    }
}

/// Frees a change that another right take does not share. What the prompt gives stays required even if a take lacks it.
pub(super) fn takes_differ(case: &Case<'_>) -> Option<Ruling> {
    let is_echo = case.excuse.is_some_and(|it| it.sort == Sort::Memory);
    let is_spelled = case.field.is_some_and(|field| case.file.profile.is_formula(field) || field == PIXELS);
    let is_free = case.shown.is_optional(case.file, case.change) && (is_echo || !case.tie.is_direct()) && !is_spelled;
    is_free.then(|| if case.excuse.is_some() || case.alike().0 > 1 { freed(case) } else { Free(Own) })
}
