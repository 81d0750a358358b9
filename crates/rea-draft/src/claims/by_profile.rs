//! The rules that go by a format's profile.

use rea_check::outlined::is_roughly;
use rea_diff::{Change, Node, What};
use rea_view::Value;

use super::by_takes::freed;
use super::case::{Case, looks_in};
use super::verdict::Reach::Own;
use super::verdict::Ruling::{self, Along, Free, Kept, Unsure};

pub(super) fn derived(case: &Case<'_>) -> Option<Ruling> {
    let profile = case.file.profile;
    profile.is_derived(case.kind, case.field.unwrap_or("")).then(|| freed(case))
}

pub(super) fn rounding(case: &Case<'_>) -> Option<Ruling> {
    (case.file.profile.lengths.has(case.kind, case.field?) && is_roughly(case.old?, case.new?)).then_some(Kept)
}

/// Frees a field that only says how an effect was reached, such as a style's name, when the effect changed too.
pub(super) fn means(case: &Case<'_>) -> Option<Ruling> {
    if case.file.profile.unsteady.has(case.kind, case.field?) && !case.file.profile.means.has(case.kind, case.field?) {
        return (!case.tie.is_direct() && case.file.changes.iter().any(|it| it.what != case.change.what))
            .then_some(Free(Own));
    }
    let is_effect =
        |change: &Change| !case.file.profile.means.has(case.file.kind(change), change.field().map_or("", |it| it));
    let has_effect = || {
        case.beside().any(|(_, it)| is_effect(it)) || case.change.node == 0 && case.file.changes.iter().any(is_effect)
    };
    (!is_effect(case.change) && case.tie.values.is_empty() && has_effect()).then_some(Free(Own))
}

/// Frees formatting that extends to empty cells or to a whole column, since the sheet looks the same without it.
pub(super) fn unseen(case: &Case<'_>) -> Option<Ruling> {
    let column = case
        .field
        .and_then(|it| it.strip_prefix("columns/")?.split_once('/'))
        .filter(|(_, rest)| *rest == "format" || rest.starts_with("style/"));
    let is_blank = [case.node.before(), case.node.after()].into_iter().flatten().all(|it| it.get("blank").is_some());
    let is_spread = column.is_some_and(|(name, _)| case.facts.columns.contains(name))
        || is_blank && looks_in(case.file, case.change).iter().all(|it| case.facts.filled_looks.contains(it));
    (case.file.profile.formula.is_some() && (is_spread || is_blank && case.change.what == What::Removed))
        .then_some(Free(Own))
}

/// Frees what the app adjusts to fit another change: a box to its text, a column to its cells, a margin to its header,
/// an indent to its list. A link's colour and underline are free too, as they depend on how it was made.
pub(super) fn fitted(case: &Case<'_>) -> Option<Ruling> {
    let (profile, field) = (case.file.profile, case.field.filter(|_| !case.tie.is_direct())?);
    if field.contains("cells/") && profile.incidental.has(case.kind, field) {
        // A table's new row or column may inherit its formatting from either neighbour.
        return case.facts.regridded.contains(&case.change.node).then_some(Free(Own));
    }
    if let Some(column) = field.strip_prefix("columns/").and_then(|rest| rest.split('/').next()) {
        return (profile.fitted.has(case.kind, field) && case.facts.columns.contains(column)).then_some(Free(Own));
    }
    let others = || case.beside().filter_map(|(at, change)| Some((at, &**change.field()?)));
    let is_cause =
        |(at, other): (usize, &str)| case.facts.ties[at].is_direct() || !profile.fitted.has(case.kind, other);
    // If `x` or `y` changed and the size did not, the shape was moved on purpose.
    let is_moved = ["x", "y"].contains(&field) && !others().any(|(_, other)| ["width", "height"].contains(&other));
    let has_cause = || case.facts.holds_changes.contains(&case.change.node) || others().any(is_cause);
    let is_beside = |start: &str| others().any(|(_, other)| other.starts_with(start) && other != "list_label");
    let follows = match field {
        "indent_left" | "indent_first" | "list_label" => is_beside("list"),
        "color" | "underline" => is_beside("link"),
        _ => !is_moved && has_cause(),
    };
    (profile.fitted.has(case.kind, field) && follows).then_some(Free(Own))
}

pub(super) fn spacing(case: &Case<'_>) -> Option<Ruling> {
    let is_spaced = case.field == Some("gap") && case.file.profile.spaced.has_kind(case.kind);
    (is_spaced && case.has_new_neighbour()).then_some(Free(Own))
}

/// Rules `Along` for what has to change once something else has: a reference, a range, or a copy of a text.
pub(super) fn follows(case: &Case<'_>) -> Option<Ruling> {
    let (profile, facts) = (case.file.profile, case.facts);
    let is_in_table =
        || facts.has_tables && (case.node.record().get("in_table").is_some() || case.kind.contains("cells/"));
    if profile.copied.has("", "in_table") && case.field.is_none_or(|it| it == "text") && is_in_table()
        || case.field.is_some_and(|it| profile.copied.has(case.kind, it))
    {
        return Some(Along);
    }
    let field = case.field?;
    let is_style = |(at, change): (usize, &Change)| {
        !facts.ties[at].values.is_empty() && change.field().is_some_and(|it| profile.means.has(case.kind, it))
    };
    let is_styled = profile.is_faithful
        && case.change.node > 0
        && case.tie.values.is_empty()
        && field != "text"
        && case.beside().any(is_style);
    let shape = |value: &Value| value.plain().replace(|it: char| it.is_ascii_digit() || it.is_ascii_uppercase(), "");
    let is_renamed = case.file.is_linked(case.kind, field)
        && case.old.and_then(|old| case.file.renamed.get(old.as_str()?)).is_some_and(|it| Some(it) == case.new);
    let is_same_result = |(_, result): (&str, &str)| {
        let [old, new] = [case.node.before(), case.node.after()].map(|record| record?.get(result));
        old.is_some() && old == new
    };
    let is_shifted = || {
        let is_range = |value: &Value| value.as_str().is_some_and(|it| it.contains(':') && !it.contains(": "));
        let are_alike = |(old, new)| (profile.is_formula(field) || is_range(old)) && shape(old) == shape(new);
        facts.reshaped.contains("rows")
            && case.node.record().row.is_none()
            && case.old.zip(case.new).is_some_and(are_alike)
    };
    let is_computed = profile.formula.is_some()
        && (profile.is_formula(field)
            && profile.formula.is_some_and(is_same_result)
            && case.old.and(case.new).is_some()
            || is_shifted());
    let is_copy =
        profile.is_document && ["text", "title"].contains(&field) && facts.holds_texts.contains(&case.change.node);
    let is_gap = field == "gap" && case.node.record().row.is_some() && case.has_new_neighbour();
    (is_renamed || is_computed || is_copy || is_gap || is_styled).then_some(Along)
}

/// Rules `Unsure` for a page setting that another sheet got too. Sheets may share a page style, so that changing one
/// changes the others.
pub(super) fn shared(case: &Case<'_>) -> Option<Ruling> {
    let is_page = case.file.profile.formula.is_some() && case.field?.starts_with("page/") && case.change.node > 0;
    let is_busier =
        |node: &Node| node.record().kind == case.node.record().kind && node.changes.len() > case.node.changes.len();
    (is_page && case.alike().0 > 1 && case.file.nodes.iter().any(is_busier))
        .then_some(Unsure(case.tie.record.is_some()))
}

/// Rules `Unsure` for a column's width or a row's height that the prompt has no number for. Each person would drag it
/// to a different size.
pub(super) fn by_eye(case: &Case<'_>) -> Option<Ruling> {
    let (field, profile) = (case.field?, case.file.profile);
    let is_sized = profile.formula.is_some()
        && profile.lengths.has(case.kind, field)
        && (field.starts_with("columns/") || case.node.record().row.is_some());
    (is_sized && case.tie.values.is_empty() && (case.tie.key.is_some() || !case.facts.has_ties)).then_some(Unsure(true))
}
