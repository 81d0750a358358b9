//! The rules, in the order in which they are tried. The first that has a claim decides.

use rea_check::outlined::is_roughly;
use rea_view::Value;
use rea_view::outline::PIXELS;

use super::case::Case;
use super::names::{self, Sort, is_counter, is_geometry};
use super::shown::Idle;
use super::ties::{is_respelt, key_tie};
use super::verdict::Reach::{Below, Kind, Own, Whole};
use super::verdict::Verdict::{self, Along, Asked, Free, Kept, Unsure};
use crate::changes::labels::{is_digest, is_id, is_rank};
use crate::changes::{Change, Node, What};
use crate::text::dates::is_day;
use crate::text::values::{
    is_blob, is_clock, is_generated_id, is_measure, is_moment, is_path, is_wordy, number, stamps, switch, with_holes,
};
use crate::text::words::tokens;

/// A file with so many numbers respelt or defaults written out was written anew by the app's first save.
const SIGNS_OF_REWRITING: usize = 3;

/// What a rule goes by. Earlier ones outrank later ones.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Rank {
    Answer,
    Takes,
    Profile,
    Prompt,
    Shape,
    Name,
    /// What the ledger does where no rule has a claim.
    Default,
}

pub(crate) struct Rule {
    pub(crate) name: &'static str,
    pub(crate) rank: Rank,
    /// What it finds, as a plural noun, if `rea diff` folds that away as churn.
    pub(crate) churn: Option<&'static str>,
    /// None for one that goes by more than one change in one file, which the ledger applies.
    pub(super) test: Option<fn(&Case<'_>) -> Option<Verdict>>,
}

const fn rule(rank: Rank, name: &'static str, churn: &'static str, test: fn(&Case<'_>) -> Option<Verdict>) -> Rule {
    Rule { test: Some(test), ..wider(rank, name, churn) }
}

const fn wider(rank: Rank, name: &'static str, churn: &'static str) -> Rule {
    Rule { name, rank, churn: if churn.is_empty() { None } else { Some(churn) }, test: None }
}

pub(crate) static RULES: [Rule; 40] = [
    wider(Rank::Answer, "answer", ""),
    rule(Rank::Takes, "idle", "what changes with no edit", idle),
    rule(Rank::Takes, "takes-differ", "what differs between right takes", takes_differ),
    wider(Rank::Profile, "side-file", "side files"),
    rule(Rank::Profile, "derived", "derived values", derived),
    rule(Rank::Profile, "rounding", "rounding", rounding),
    rule(Rank::Profile, "means", "", means),
    rule(Rank::Profile, "fitted", "", fitted),
    rule(Rank::Profile, "spacing", "blank lines", spacing),
    rule(Rank::Profile, "follows", "", follows),
    rule(Rank::Profile, "shared", "", shared),
    rule(Rank::Profile, "by-eye", "", by_eye),
    rule(Rank::Prompt, "echo", "recent items", echo),
    rule(Rank::Prompt, "second-hand", "", second_hand),
    rule(Rank::Prompt, "given", "", given),
    rule(Rank::Prompt, "named", "", named),
    rule(Rank::Prompt, "same-number", "", same_number),
    wider(Rank::Prompt, "left-over", ""),
    rule(Rank::Shape, "respelt", "numbers written anew", respelt),
    rule(Rank::Shape, "fresh-id", "fresh ids", fresh_id),
    rule(Rank::Shape, "clock", "times", clock),
    rule(Rank::Shape, "today", "", today),
    rule(Rank::Shape, "encoded", "window geometry", encoded),
    rule(Rank::Shape, "empty", "bookkeeping", empty),
    rule(Rank::Shape, "passed-flag", "view state", passed_flag),
    rule(Rank::Shape, "measure", "", measure),
    rule(Rank::Shape, "bare-run", "", bare_run),
    rule(Rank::Name, "rank", "bookkeeping", rank),
    rule(Rank::Name, "named-record", "", named_record),
    rule(Rank::Name, "view-state", "view state", view_state),
    rule(Rank::Name, "memory", "recent items", memory),
    rule(Rank::Name, "bookkeeping", "bookkeeping", bookkeeping),
    rule(Rank::Name, "window", "window geometry", window),
    rule(Rank::Default, "rewritten", "what any save rewrites", rewritten),
    rule(Rank::Default, "unspoken", "", unspoken),
    wider(Rank::Default, "on-purpose", ""),
    wider(Rank::Default, "by-product", ""),
    wider(Rank::Default, "setting", ""),
    wider(Rank::Default, "written-out", "defaults written out"),
    wider(Rank::Default, "apps-own", ""),
];

impl Rule {
    /// The rule of this name.
    pub(crate) fn called(name: &str) -> &'static Self {
        RULES.iter().find(|rule| rule.name == name).expect("the table has every rule that is used")
    }
}

/// A field is set free in all records of its kind, but a record only itself.
fn freed(case: &Case<'_>) -> Verdict {
    Free(if case.field.is_some() { Kind } else { Own })
}

fn idle(case: &Case<'_>) -> Option<Verdict> {
    match case.shown.idle(case.file, case.change)? {
        Idle::Same if !case.file.is_own => Some(Kept),
        Idle::Same => Some(freed(case)),
        Idle::Alike => (!case.tie.is_direct()).then_some(Free(Own)),
    }
}

/// A take that lacks what the prompt gives does not talk the draft out of it.
fn takes_differ(case: &Case<'_>) -> Option<Verdict> {
    let is_echo = case.excuse.is_some_and(|it| it.sort == Sort::Memory);
    let is_spelled = case.field.is_some_and(|field| case.file.profile.is_formula(field) || field == PIXELS);
    let is_free = case.shown.is_optional(case.file, case.change) && (is_echo || !case.tie.is_direct()) && !is_spelled;
    is_free.then(|| if case.excuse.is_some() || case.alike().0 > 1 { freed(case) } else { Free(Own) })
}

fn derived(case: &Case<'_>) -> Option<Verdict> {
    let profile = case.file.profile;
    profile.is_derived(case.kind, case.field.unwrap_or("")).then(|| freed(case))
}

fn rounding(case: &Case<'_>) -> Option<Verdict> {
    (case.file.profile.lengths.has(case.kind, case.field?) && is_roughly(case.old?, case.new?)).then_some(Kept)
}

/// A style is one way to an effect, and the effect is what counts.
fn means(case: &Case<'_>) -> Option<Verdict> {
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

/// A box grows with its text, a column with its cells, a margin with its header, and an indent with its list.
/// A link is blue and underlined, or not, by how it was made.
fn fitted(case: &Case<'_>) -> Option<Verdict> {
    let (profile, field) = (case.file.profile, case.field.filter(|_| !case.tie.is_direct())?);
    if field.contains("cells/") && profile.incidental.has(case.kind, field) {
        // A new row or column of a table takes its looks from one neighbour or from the other.
        return case.facts.regridded.contains(&case.change.node).then_some(Free(Own));
    }
    if let Some(column) = field.strip_prefix("columns/").and_then(|rest| rest.split('/').next()) {
        return (profile.fitted.has(case.kind, field) && case.facts.columns.contains(column)).then_some(Free(Own));
    }
    let others = || case.beside().filter_map(|(at, change)| Some((at, &**change.field()?)));
    let is_cause =
        |(at, other): (usize, &str)| case.facts.ties[at].is_direct() || !profile.fitted.has(case.kind, other);
    // A shape that keeps its size was moved.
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

fn spacing(case: &Case<'_>) -> Option<Verdict> {
    let is_spaced = case.field == Some("gap") && case.file.profile.spaced.has_kind(case.kind);
    (is_spaced && case.has_new_neighbour()).then_some(Free(Own))
}

/// What has to change once something else has: a reference, a range, or a copy of a text.
fn follows(case: &Case<'_>) -> Option<Verdict> {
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

/// Sheets may share a page style, so that setting one up sets up the others.
fn shared(case: &Case<'_>) -> Option<Verdict> {
    let is_page = case.file.profile.formula.is_some() && case.field?.starts_with("page/") && case.change.node > 0;
    let is_busier =
        |node: &Node| node.record().kind == case.node.record().kind && node.changes.len() > case.node.changes.len();
    (is_page && case.alike().0 > 1 && case.file.nodes.iter().any(is_busier))
        .then_some(Unsure(case.tie.record.is_some()))
}

/// A column or a row that was sized with no number to go by is another size in other hands.
fn by_eye(case: &Case<'_>) -> Option<Verdict> {
    let (field, profile) = (case.field?, case.file.profile);
    let is_sized = profile.formula.is_some()
        && profile.lengths.has(case.kind, field)
        && (field.starts_with("columns/") || case.node.record().row.is_some());
    (is_sized && case.tie.values.is_empty() && (case.tie.key.is_some() || !case.facts.has_ties)).then_some(Unsure(true))
}

/// A history repeats what was typed, and something else has that too.
fn echo(case: &Case<'_>) -> Option<Verdict> {
    let is_repeated = case.tie.values.iter().all(|span| case.facts.covered.contains(span));
    let is_memory = case.excuse.is_some_and(|it| it.sort == Sort::Memory) && !case.tie.values.is_empty();
    (is_memory && is_repeated).then_some(Free(if case.field.is_some() { Kind } else { Whole }))
}

/// An app's own record that the prompt does not name has a value that it gives for one that it does.
fn second_hand(case: &Case<'_>) -> Option<Verdict> {
    let is_unnamed = case.file.is_own
        && case.field.is_some()
        && case.tie.record.is_none()
        && case.file.label(case.node.record()).is_some();
    let is_repeated =
        !case.tie.values.is_empty() && case.tie.values.iter().all(|span| case.facts.of_named.contains(span));
    let is_number = case.new.and_then(number).is_some();
    (is_unnamed && case.change.node > 0 && is_repeated && is_number).then_some(Unsure(false))
}

fn given(case: &Case<'_>) -> Option<Verdict> {
    let is_viewed = is_view_record(case) && case.tie.key.is_none();
    (!case.tie.values.is_empty() && !is_viewed).then_some(Asked)
}

/// A key with an excusing word is asked for only if the prompt has that word too.
fn named(case: &Case<'_>) -> Option<Verdict> {
    let is_made = case.new.is_some_and(|new| is_clock(new) || is_generated_id(new) || is_blob(new));
    let is_anew = case.old.zip(case.new).is_some_and(|(old, new)| is_respelt(old, new));
    let is_meant = case
        .excuse
        .is_none_or(|it| case.prompt.has_word(&it.word) || case.new.and_then(switch).is_some() && case.file.is_own);
    (case.tie.is_direct() && case.tie.values.is_empty() && is_meant && !is_made && !is_anew && today(case).is_none())
        .then_some(Asked)
}

/// A field that is named as the app's own has a number of the prompt's that nothing else has.
fn same_number(case: &Case<'_>) -> Option<Verdict> {
    let (new, excuse) = (case.new.filter(|it| number(it).is_some() && !is_moment(it))?, case.excuse?);
    let span = case.prompt.gives(new, None).filter(|span| span.len() > 1 && !case.facts.covered.contains(span))?;
    let is_only = !case.facts.has_ties || case.tie.record.is_some();
    (!is_view_record(case)).then_some(Unsure(span.len() > 2 || is_only || excuse.sort > Sort::Bookkeeping))
}

fn respelt(case: &Case<'_>) -> Option<Verdict> {
    (case.may_be_apps() && is_respelt(case.old?, case.new?)).then_some(Kept)
}

fn fresh_id(case: &Case<'_>) -> Option<Verdict> {
    let (field, value) = (case.field?, case.new.or(case.old)?);
    let is_own_id = case.file.is_own_id(case.kind, field, value)
        || is_id(field, value) && (is_generated_id(value) || case.alike().0 > 1);
    let is_reference =
        case.file.is_linked(case.kind, field) || case.change.node > 0 && field.contains("_id") && case.alike().0 == 1;
    (case.may_be_apps() && is_own_id && !is_reference).then_some(Free(Kind))
}

/// A moment that is not on the minute, or a text that differs only in such moments and in ids.
fn clock(case: &Case<'_>) -> Option<Verdict> {
    let value = case.new.or(case.old).filter(|_| case.may_be_apps())?;
    if is_clock(value) || is_moment(value) && (case.excuse.is_some() || case.file.is_own) {
        return Some(Free(Kind));
    }
    let [old, new] = [case.old?.as_str()?, case.new?.as_str()?].map(|text| with_holes(text, stamps(text)));
    (old == new && !is_moment(value) && !is_digest(case.field?, value)).then_some(Free(Own))
}

/// A day that comes with another change to its record, and that the prompt does not give, may be the day of the work.
fn today(case: &Case<'_>) -> Option<Verdict> {
    let is_dated = case.may_be_apps() && is_day(case.field?, case.new?);
    let is_put_off = case.tie.key.is_some() && case.old.is_some_and(|old| is_day(case.field.unwrap_or_default(), old));
    (is_dated && case.has_content_beside()).then_some(Unsure(is_put_off))
}

/// A toolkit's saved state is the app's own. A part of a document that rea cannot see into may be too.
fn encoded(case: &Case<'_>) -> Option<Verdict> {
    let is_opaque =
        case.may_be_apps() && case.field.is_some_and(|it| it != "path") && case.node.record().get("sha256").is_some();
    match case.file.is_own {
        true => is_blob(case.new.or(case.old)?).then_some(Free(Kind)),
        false => (is_opaque && view_state(case).is_none())
            .then_some(Unsure(case.tie.record.is_some() || !case.facts.has_ties)),
    }
}

/// A new record with nothing in it but ids and times, of a kind that the file did not have.
fn empty(case: &Case<'_>) -> Option<Verdict> {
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

/// A mark such as `current` has gone from one record to another.
fn passed_flag(case: &Case<'_>) -> Option<Verdict> {
    let is_switch = [case.old, case.new].iter().flatten().all(|it| switch(it).is_some());
    let is_view = case.excuse.is_some_and(|it| it.sort == Sort::PerhapsView);
    (is_view && is_switch && case.alike() == (2, 1) && case.facts.has_ties && case.tie.record.is_none())
        .then_some(Free(Kind))
}

/// Bounds are worked out anew for a shape that was edited. By themselves they were dragged, which no two hands do alike.
fn measure(case: &Case<'_>) -> Option<Verdict> {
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

/// An editor may put what is typed in an element of its own, with no attributes.
fn bare_run(case: &Case<'_>) -> Option<Verdict> {
    case.field.filter(|field| field.ends_with("wrapped") && case.may_be_apps())?;
    let (_, text) = case.beside().find(|(_, it)| it.field().is_some_and(|field| field.ends_with("text")))?;
    let before = tokens(&case.file.values(text).0?.plain());
    let is_typed = |word: &str| before.iter().all(|it| it.word != word);
    let wrapped = case.new?.as_str()?.rsplit('>').next()?;
    tokens(wrapped).iter().all(|it| is_typed(&it.word)).then_some(Unsure(false))
}

/// Siblings are numbered anew when one comes or goes, and an app's own lists are in any order. Where none came or
/// went, the numbers are the task.
fn rank(case: &Case<'_>) -> Option<Verdict> {
    let is_unasked = case.tie.record.is_none()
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

/// The prompt names a record, and all that changed in it has a name that is usually the app's.
fn named_record(case: &Case<'_>) -> Option<Verdict> {
    let excuse = case.excuse.filter(|_| case.field.is_some() && !case.file.is_own && !case.is_alone())?;
    let is_only = case.tie.record.is_some()
        && !case.has_content_beside()
        && !case.facts.holds_changes.contains(&case.change.node);
    let is_doubtful = excuse.sort == Sort::PerhapsView && excuse.reach == Kind;
    (is_only || is_doubtful && !case.has_content_beside()).then_some(Unsure(is_only && excuse.sort != Sort::View))
}

fn is_view_record(case: &Case<'_>) -> bool {
    case.may_be_apps()
        && !case.file.is_own
        && case.change.node > 0
        && case.is_alone()
        && names::is_of_view(case.node.record())
}

fn by_name(case: &Case<'_>, sort: Sort) -> Option<Verdict> {
    let excuse = case.excuse.filter(|it| it.sort == sort)?;
    let is_switch = case.file.is_own && sort != Sort::Window && case.old.or(case.new).and_then(switch).is_some();
    // Among settings, a word is a choice, as the shape of a cursor is.
    if case.file.is_own && sort == Sort::View && case.new.is_some_and(|it| is_wordy(it) && !is_path(it)) {
        return None;
    }
    let is_count = case.old.zip(case.new).is_some_and(|(old, new)| switch(old).is_none() || switch(new).is_none());
    // Settings such as `restore_session` have these words too, so a switch is left to the ledger.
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

fn view_state(case: &Case<'_>) -> Option<Verdict> {
    let mut entries = case.file.lineage(case.change.node).filter_map(|node| {
        Some(case.file.nodes[node].record())
            .filter(|it| &*it.kind == "entry")?
            .get("path")?
            .as_str()
            .map(|path| (node, path))
    });
    let is_preview = |(_, path): &(usize, &str)| names::excuse("", path, false).is_some_and(|it| it.sort == Sort::View);
    if entries.find(is_preview).is_some() && case.change.what != What::Removed && case.field != Some("path") {
        return Some(Free(Own));
    }
    let is_perhaps = case.is_alone() || case.excuse.is_some_and(|it| it.reach != Kind) || case.has_content_beside();
    let perhaps = || by_name(case, Sort::PerhapsView).filter(|_| is_perhaps);
    is_view_record(case).then_some(Free(Whole)).or_else(|| by_name(case, Sort::View)).or_else(perhaps)
}

fn memory(case: &Case<'_>) -> Option<Verdict> {
    let is_recent = case.file.is_own && case.new.is_some_and(is_path) && case.tie.key.is_none();
    by_name(case, Sort::Memory).or(is_recent.then_some(Free(Kind)))
}

fn bookkeeping(case: &Case<'_>) -> Option<Verdict> {
    let is_tally = case.may_be_apps() && !case.facts.reshaped.is_empty() && case.new.and_then(number).is_some();
    by_name(case, Sort::Bookkeeping).or((is_tally && case.field.is_some_and(is_counter)).then_some(Free(Kind)))
}

fn window(case: &Case<'_>) -> Option<Verdict> {
    by_name(case, Sort::Window)
}

/// An app's first save writes out its defaults, and works out anew what every record of a kind has.
fn rewritten(case: &Case<'_>) -> Option<Verdict> {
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

/// What the prompt has no word for may be what any save does, so it must be there and earns nothing by itself.
fn unspoken(case: &Case<'_>) -> Option<Verdict> {
    let is_plain = case.tie.record.is_none() && key_tie(case.prompt, case.kind).is_none() && case.alike().0 < 2;
    let could_be = case.field.is_some() || case.change.what == What::Added;
    let (profile, field) = (case.file.profile, case.field.unwrap_or_default());
    let is_minor = profile.incidental.has(case.kind, field) && field != "name"
        || profile.unmodelled.has_kind(case.kind)
        || profile.looks.has(case.kind, field) && case.new.is_none() && case.tie.record.is_none();
    ((case.may_be_apps() && could_be && is_plain || is_minor) && is_beside_the_prompt(case)).then_some(Along)
}

/// Whether the prompt speaks of other changes in a document, and not of this one's key.
fn is_beside_the_prompt(case: &Case<'_>) -> bool {
    let file = case.file;
    case.facts.has_ties
        && case.tie.key.is_none()
        && !file.is_own
        && !file.is_created
        && !file.profile.is_lines
        && case.field != Some(PIXELS)
}

#[cfg(test)]
mod tests {
    use super::RULES;

    #[test]
    fn the_manual_has_every_rule_in_its_rank() {
        assert!(RULES.is_sorted_by_key(|rule| rule.rank));
        let manual = include_str!("../../../../docs/drafting.md");
        let rows = manual
            .lines()
            .skip_while(|line| !line.starts_with("| Rank | Rule |"))
            .skip(2)
            .take_while(|line| line.starts_with('|'));
        let listed = rows.scan("", |rank, row| {
            let cells = Vec::from_iter(row.split('|').map(str::trim));
            *rank = if cells[1].is_empty() { rank } else { cells[1] };
            Some(format!("{rank} {}", cells[2].trim_matches('`')))
        });
        assert_eq!(Vec::from_iter(listed), RULES.each_ref().map(|rule| format!("{:?} {}", rule.rank, rule.name)));
    }
}
