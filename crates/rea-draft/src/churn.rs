//! Changes that have the well-known shape of an app's own doing.

use rea_view::{Format, Value};

use crate::reading::dates::{days_in, has_clock, is_epoch};
use crate::reading::prompt::Prompt;
use crate::reading::vocabulary::{BOOKKEEPING, CREATION, GEOMETRY, MEMORY, SIZED, VIEW_STATE, WEEKDAYS};
use crate::reading::words::{has_generated_id, is_boolean, key_words, number, tokens};
use crate::tree::diff::Change;
use crate::tree::place::{Side, Slot, Step, all_words, field_name, record_depth};
use crate::tree::record::Leaf;

/// Why a change is taken for churn.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) struct Churn {
    /// A plural noun, for the line that sums churn up.
    pub(crate) reason: &'static str,
    /// The word that gave it away. A prompt that has this word may be asking for just that change.
    pub(crate) word: Option<String>,
}

impl Churn {
    pub(crate) fn because(reason: &'static str) -> Self {
        Self { reason, word: None }
    }
}

/// What the words of a name say of the value under it. `settings` is for an app's own files, where geometry is the
/// window's.
pub(crate) fn of_words(words: &[String], settings: bool) -> Option<Churn> {
    words.iter().enumerate().find_map(|(at, word)| {
        let reason = match word.as_str() {
            "last" if words.get(at + 1).is_some_and(|next| next == "name") => return None,
            word if VIEW_STATE.has(word) => "view state",
            word if MEMORY.has(word) => "recent items",
            word if BOOKKEEPING.has(word) => "bookkeeping",
            word if settings && GEOMETRY.has(word) && !SIZED.any(words) => "window geometry",
            _ => return None,
        };
        Some(Churn { reason, word: Some(word.clone()) })
    })
}

/// What a value's own shape says.
pub(crate) fn of_value(value: &Value, settings: bool) -> Option<Churn> {
    let text = value.as_str().unwrap_or_default();
    let reason = match number(value) {
        Some(number) if is_epoch(number) => "times",
        _ if has_generated_id(text) => "fresh ids",
        _ if text.len() < 200 && !days_in(text).is_empty() && (has_clock(text) || !text.contains(' ')) => "times",
        _ if settings && (text.contains("/home/") || text.contains("/tmp/") || text.contains("file://")) => {
            "recent items"
        }
        _ if settings && text.starts_with('@') && text.contains('(') => "window geometry",
        _ => return None,
    };
    Some(Churn::because(reason))
}

/// Whether a moment moved by whole days, as a person moves one and a clock does not.
pub(crate) fn is_rescheduled(old: &Value, new: &Value) -> bool {
    let clock = |value: &Value| match number(value) {
        Some(seconds) => Some((seconds % 86_400.0).to_string()),
        None => Some(value.as_str()?[days_in(value.as_str()?).first()?.1.end..].to_owned()),
    };
    clock(old).is_some() && clock(old) == clock(new)
}

/// The pieces of a line around what would be otherwise on another day: days and ids that neither the prompt nor
/// the text had `before`, each with its weekday and time. One piece means that the whole line is steady.
pub(crate) fn steady_pieces<'a>(line: &'a str, prompt: &Prompt, before: &[Value]) -> Vec<&'a str> {
    let is_new = |text: &str| !before.iter().any(|old| old.as_str().is_some_and(|old| old.contains(text)));
    let days = days_in(line).into_iter().filter(|(day, span)| {
        day.year.is_some() && prompt.gives(&line[span.clone()].into(), None).is_none() && is_new(&line[span.clone()])
    });
    let with_time = |span: std::ops::Range<usize>| {
        let weekday = tokens(&line[..span.start]).pop().filter(|token| WEEKDAYS.has(&token.word));
        weekday.map_or(span.start, |token| token.span.start)
            ..span.end
                + line[span.end..]
                    .find(|it: char| !it.is_ascii_digit() && !" T:.Z+-".contains(it))
                    .map_or(line.len() - span.end, |at| {
                        line[span.end..span.end + at].trim_end_matches(['T', 'Z']).len()
                    })
    };
    let ids = line.split([' ', ':', '=']).filter(|word| has_generated_id(word) && !prompt.says(word) && is_new(word));
    let mut spans: Vec<_> = days
        .map(|(_, span)| with_time(span))
        .chain(ids.filter_map(|id| Some(line.find(id)?..line.find(id)? + id.len())))
        .collect();
    spans.sort_by_key(|span| span.start);
    let (mut pieces, mut at) = (Vec::new(), 0);
    for span in spans {
        pieces.push(&line[at..span.start.max(at)]);
        at = span.end.max(at);
    }
    pieces.push(&line[at..]);
    pieces
}

/// The pattern for a line with a stamp in it, whatever the stamp.
pub(crate) fn stamp_pattern(line: &str, prompt: &Prompt, before: &[Value]) -> Option<String> {
    let pieces: Vec<_> = steady_pieces(line, prompt, before).into_iter().map(rea_view::escape).collect();
    (pieces.len() > 1).then(|| pieces.join("*"))
}

/// What the names on the way to a value in a record say.
pub(crate) fn of_leaf_name(leaf: &Leaf) -> Option<Churn> {
    let words = all_words(&leaf.steps);
    let made = || CREATION.any(&words).then(|| Churn::because("times"));
    of_words(&words, false)
        .or_else(made)
        .or_else(|| leaf.is_id().then(|| Churn { reason: "fresh ids", word: Some("id".into()) }))
}

pub(crate) fn of_leaf(leaf: &Leaf) -> Option<Churn> {
    of_leaf_name(leaf).or_else(|| of_value(&leaf.value, false))
}

/// What the names on the way to a change say, or its being a flag that passed from one sibling to another.
pub(crate) fn of_place(change: &Change, settings: bool) -> Option<Churn> {
    let own = &change.steps[change.base..];
    let words = match change.format {
        // A group such as `preferences/window` holds real settings, so only its words for remembering count.
        Format::Ini | Format::Dconf => all_words(own)
            .into_iter()
            .filter(|word| MEMORY.has(word) || word == "state")
            .chain(key_words(field_name(own)))
            .collect(),
        Format::Xlsx | Format::Ods | Format::Docx | Format::Odt => Vec::new(),
        Format::Text => change
            .value()
            .as_str()
            .and_then(|line| line.split_once([':', '=']))
            .filter(|(key, _)| key.len() < 30 && (settings || !key.contains(' ')))
            .map(|(key, _)| key_words(key))
            .unwrap_or_default(),
        _ => all_words(own),
    };
    let entries = change.steps.windows(2).filter(|pair| matches!(pair[0], Step::Part("entries")));
    let entry_words =
        entries.filter_map(|pair| Some(key_words(pair[1].slot(Side::New)?.value().get("name")?.as_str()?)));
    let field = Leaf {
        steps: own[record_depth(own).unwrap_or(0)..].to_vec(),
        value: change.plain().into_iter().flatten().next_back()?,
    };
    let is_field = change.member().is_none() && !change.moved && field.value.is_scalar();
    of_words(&words, settings)
        .or_else(|| of_words(&entry_words.flatten().collect::<Vec<_>>(), false))
        .or_else(|| (is_field && field.is_id()).then(|| Churn { reason: "fresh ids", word: Some("id".into()) }))
        .or_else(|| is_passed_flag(change).then(|| Churn::because("view state")))
}

/// Whether just one of the slot's siblings has the flag `name`, as only one layer is the selected one.
pub(crate) fn has_one_carrier(slot: &Slot, name: &str) -> bool {
    let flag = |member: &Value| member.get("attributes").unwrap_or(member).get(name).cloned();
    let mut carried = slot.kin().filter_map(flag);
    slot.kin().nth(1).is_some()
        && carried.next().is_some_and(|it| is_boolean(&it) || it.plain() == "1")
        && carried.next().is_none()
}

fn is_passed_flag(change: &Change) -> bool {
    let (Some(depth), Some(Step::Key(name))) = (record_depth(&change.steps), change.steps.last()) else { return false };
    let one_on = |side| change.steps[depth - 1].slot(side).is_some_and(|slot| has_one_carrier(slot, name));
    (change.old.is_none() || change.new.is_none()) && one_on(Side::Old) && one_on(Side::New)
}
