//! How a prompt speaks of a change: by a value, by the words of its key, or by the name of its record.

use rea_diff::labels::{is_address, is_id, is_rank};
use rea_diff::text::values::{is_blob, is_moment, is_round_moment, number, switch};
use rea_diff::text::words::last_step;
use rea_diff::{Change, Compared, What};
use rea_view::outline::{PIXELS, Record};
use rea_view::{Value, numeral};

use super::names::{Sort, excuse};
use crate::text::prompt::{Prompt, Span};

/// The most values of a record that are looked for in the prompt.
const MOST_VALUES: usize = 80;

#[derive(Debug, Clone, Default)]
pub(crate) struct Tie {
    /// Where the prompt gives the change's values.
    pub(crate) values: Vec<Span>,
    /// How many words of the change's key the prompt has, and whether that is all of them.
    pub(crate) key: Option<(usize, bool)>,
    /// Where the prompt names the changed record.
    pub(crate) record: Option<Span>,
}

impl Tie {
    pub(crate) fn is_direct(&self) -> bool {
        !self.values.is_empty() || self.key.is_some_and(|(_, is_whole)| is_whole)
    }
}

/// Returns how many words of a key the prompt has, and whether that is all of them. Takes the best match among the
/// key's last path segment, its last dotted part, and that part together with its parent.
pub(crate) fn key_tie(prompt: &Prompt, field: &str) -> Option<(usize, bool)> {
    let mut steps = field.rsplit(['/', '.', '\\']);
    let (last, owner) = (steps.next().unwrap_or_default(), steps.next().unwrap_or_default());
    let together = format!("{owner} {last}").replace(':', " ");
    let by_owner = prompt.names_key(&together).filter(|(_, is_whole)| *is_whole);
    // `top` or `left` alone does not name a key: "the top of the page" is not about the top margin.
    let is_side = !owner.is_empty() && ["top", "bottom", "left", "right"].contains(&last);
    [last_step(field), last]
        .into_iter()
        .filter(|_| !is_side)
        .filter_map(|step| prompt.names_key(step))
        .chain(by_owner)
        .max()
}

/// Whether two values are one number, written in two ways.
pub(crate) fn is_respelt(old: &Value, new: &Value) -> bool {
    let numbers = |value: &Value| value.plain().split([' ', ',']).map(numeral).collect::<Option<Vec<_>>>();
    let is_close = |(a, b): (&f64, f64)| (a - b).abs() <= a.abs() * 1e-9;
    let has_fraction = [old, new].iter().any(|it| it.as_str().is_some_and(|text| text.contains(['.', '/'])));
    has_fraction
        && numbers(old).zip(numbers(new)).is_some_and(|(a, b)| a.len() == b.len() && a.iter().zip(b).all(is_close))
}

/// Returns where the prompt gives a field's `value`, if it does. `old` is the value that it replaced.
pub(crate) fn given(
    file: &Compared,
    prompt: &Prompt,
    kind: &str,
    field: &str,
    value: &Value,
    old: Option<&Value>,
) -> Option<Span> {
    let (profile, is_switch) = (file.profile, switch(value).is_some() && old.is_none_or(|old| switch(old).is_some()));
    if field == PIXELS
        || ["gap", "wrapped"].contains(&last_step(field))
        || is_switch
        || is_address(field)
        || is_blob(value)
        || profile.is_derived(kind, field)
    {
        return None;
    }
    if profile.lengths.has(kind, field) {
        return value.plain().split(',').find_map(|part| prompt.length(numeral(part)?));
    }
    let span = prompt.gives(value, old).filter(|_| !old.is_some_and(|old| is_respelt(old, value)))?;
    if profile.is_faithful {
        // A style called `Header` is not asked for by a prompt that speaks of a header.
        let is_spelled = prompt.has_exactly(&value.plain()) || prompt.is_literal(&span);
        // A number in the prompt may be a slide's number, so it counts as a duration only with a unit or the key's
        // name.
        let has_unit =
            || key_tie(prompt, field).is_some() || prompt.text()[span.end..].trim_start().starts_with(['s', 'S', '秒']);
        let is_chance = profile.fitted.has(kind, field) && number(value).is_some() && !has_unit();
        return ((is_spelled || !profile.means.has(kind, field)) && !is_chance).then_some(span);
    }
    let is_named = || key_tie(prompt, field).is_some_and(|(_, is_whole)| is_whole);
    let is_excused = || excuse(kind, field, file.is_own).is_some();
    let is_apps = if is_moment(value) {
        number(value).is_none() && prompt.day(value).is_none() && !prompt.has_clock()
            || is_excused() && !(is_round_moment(value) && is_named())
    } else {
        // Small numbers match by chance. In a field that apps fill by themselves, the prompt must name the field too.
        let is_coded = is_id(field, value) && !file.is_linked(kind, field) || is_rank(field, value);
        let is_hinted = || {
            key_tie(prompt, field).is_some()
                && excuse(kind, field, file.is_own).is_some_and(|it| it.sort > Sort::Bookkeeping)
        };
        number(value).is_some() && (is_coded || is_excused()) && !is_named() && !is_hinted()
    };
    (!is_apps).then_some(span)
}

fn values_in(file: &Compared, prompt: &Prompt, record: &Record) -> Vec<Span> {
    let (mut found, mut left) = (Vec::new(), MOST_VALUES);
    record.walk(&mut |record| {
        for (name, value) in record.fields.iter().take(left) {
            left -= 1;
            if !file.profile.is_styling(&record.kind, name) {
                found.extend(given(file, prompt, &record.kind, name, value, None).filter(|it| !found.contains(it)));
            }
        }
    });
    found
}

/// Returns a change's key: the name of its field or, if its record is one setting, the name of that setting.
pub(crate) fn key_of<'a>(file: &'a Compared, change: &'a Change) -> &'a str {
    let setting = file.setting(file.nodes[change.node].record());
    setting.map(|(key, _)| key).or(change.field().map(|field| &**field)).unwrap_or_default()
}

pub(super) fn tie(file: &Compared, prompt: &Prompt, change: &Change, key: Option<(usize, bool)>) -> Tie {
    let (node, (old, new)) = (&file.nodes[change.node], file.values(change));
    let values = match &change.what {
        What::Set(field) => Vec::from_iter(new.and_then(|new| given(file, prompt, file.kind(change), field, new, old))),
        What::Added | What::Removed => values_in(file, prompt, node.record()),
        What::Moved => Vec::new(),
    };
    let labels = [node.before(), node.after()].into_iter().flatten().filter(|_| change.node > 0);
    let record = labels.filter_map(|it| file.label(it)).find_map(|(_, label)| prompt.says(label.as_str()?));
    Tie { values, key, record }
}
