//! The rules that go by what else changed in the file.

use rea_diff::What;
use rea_diff::text::values::number;
use rea_view::outline::PIXELS;

use super::case::Case;
use super::ties::key_tie;
use super::verdict::Ruling::{self, Along, Kept};

/// A file with this many reformatted numbers or written-out defaults was rewritten by the app's first save.
pub(super) const SIGNS_OF_REWRITING: usize = 3;

/// Rules `Kept` for what an app's first save does: it writes out defaults, and recomputes a field in most records of a
/// kind.
pub(super) fn rewritten(case: &Case<'_>) -> Option<Ruling> {
    let (field, file) = (case.field.filter(|_| is_beside_the_prompt(case))?, case.file);
    let is_everywhere = case.alike().0 > 1 && file.census_before().is_most(case.kind, case.alike().0);
    let is_default = case.is_alone() && (case.old.is_none() || case.facts.rewritten >= SIGNS_OF_REWRITING);
    let is_renumbered = || {
        let [old, new] = [case.old, case.new]
            .map(|it| it.filter(|it| number(it).is_none()).map(|it| it.plain().replace(char::is_numeric, "")));
        case.facts.reshaped.contains(case.kind) && old.is_some() && old == new
    };
    let is_rewritten = match case.may_be_apps() {
        true => is_default || is_everywhere && (case.tie.record.is_none() || is_renumbered()),
        false => {
            file.profile.incidental.has(case.kind, field) && (is_everywhere || case.old.is_none() || case.new.is_none())
        }
    };
    is_rewritten.then_some(Kept)
}

/// Rules `Along` for a change that the prompt does not mention. Any save may make it, so it is required but earns
/// nothing by itself.
pub(super) fn unspoken(case: &Case<'_>) -> Option<Ruling> {
    let is_plain = case.tie.record.is_none() && key_tie(case.prompt, case.kind).is_none() && case.alike().0 < 2;
    let could_be = case.field.is_some() || case.change.what == What::Added;
    let (profile, field) = (case.file.profile, case.field.unwrap_or_default());
    let is_minor = profile.incidental.has(case.kind, field) && field != "name"
        || profile.unmodelled.has_kind(case.kind)
        || profile.looks.has(case.kind, field) && case.new.is_none() && case.tie.record.is_none();
    ((case.may_be_apps() && could_be && is_plain || is_minor) && is_beside_the_prompt(case)).then_some(Along)
}

/// Whether the prompt mentions other changes in the document, but not this change's key.
fn is_beside_the_prompt(case: &Case<'_>) -> bool {
    let file = case.file;
    case.facts.has_ties
        && case.tie.key.is_none()
        && !file.is_own
        && !file.is_created
        && !file.profile.is_lines
        && case.field != Some(PIXELS)
}
