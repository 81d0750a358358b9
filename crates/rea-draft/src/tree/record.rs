//! What a record holds and what it is called, whatever its format.

use rea_view::Value;

use super::place::{Side, Slot, Step, all_words, field_name};
use crate::reading::vocabulary::{IDS, LABELS};
use crate::reading::words::{has_generated_id, is_wordy, key_words};

/// A record is known by this many of its values at most.
const MOST_LEAVES: usize = 2000;

/// A single value in a record.
#[derive(Debug, Clone)]
pub(crate) struct Leaf {
    /// From the record down to it.
    pub(crate) steps: Vec<Step>,
    pub(crate) value: Value,
}

impl Leaf {
    /// Whether it is only the name of a property, which says which field the values beside it are.
    pub(crate) fn names_a_field(&self, record: Option<&Slot>) -> bool {
        let owner = self.steps.iter().rev().find_map(|step| step.slot(Side::New)).or(record);
        owner.and_then(Slot::property).is_some_and(|(_, name)| Some(name) == self.value.as_str())
    }

    pub(crate) fn field(&self) -> &str {
        field_name(&self.steps)
    }

    /// Whether it is the id of the record or of a part of it, rather than something that a person entered.
    pub(crate) fn is_id(&self) -> bool {
        is_id_key(self.field())
            && !self.value.as_str().is_some_and(|text| is_wordy(&self.value) && !text.contains(char::is_numeric))
    }

    fn depth(&self) -> usize {
        self.steps.iter().filter(|step| matches!(step, Step::Member { .. } | Step::Key(_))).count()
    }
}

pub(crate) fn is_id_key(key: &str) -> bool {
    matches!(&key_words(key)[..], [word] if IDS.has(word))
}

/// The attribute and its value, if an element has a name that a programmer chose, such as `line_width`.
pub(crate) fn property_name(element: &Value) -> Option<(&str, &str)> {
    let names = element.attributes().iter().filter(|(key, _)| matches!(key.rsplit(':').next(), Some("name" | "key")));
    let coded = |name: &str| {
        let humped = name.chars().zip(name.chars().skip(1)).any(|(a, b)| a.is_lowercase() && b.is_uppercase());
        name.starts_with(char::is_alphabetic)
            && !name.contains(' ')
            && (name.starts_with(char::is_lowercase) || name.contains('_') || humped)
    };
    // One with many attributes is a record whose name happens to be one word.
    let named = names.filter_map(|(key, name)| Some((&**key, name.as_str()?))).find(|(_, name)| coded(name));
    named.filter(|_| element.attributes().len() <= 3)
}

/// Whether an element is just a `key` or a `name` and a `value`, as an app's own notes are.
pub(crate) fn is_key_and_value(element: &Value) -> bool {
    let is = |part: &Value, word: &str| part.tag().is_some_and(|tag| key_words(tag) == [word]);
    matches!(element.children(), [key, value] if (is(key, "key") || is(key, "name")) && is(value, "value"))
}

/// Whether an element's content is text, perhaps with formatting, rather than other records.
pub(crate) fn is_prose(element: &Value) -> bool {
    element.children().iter().any(|child| child.as_str().is_some_and(|text| !text.trim().is_empty()))
}

/// Whether an element has a name or an id of its own, in an attribute or in a child.
pub(crate) fn has_name(element: &Value) -> bool {
    let names =
        |key: &str| key_words(key).last().is_some_and(|word| LABELS.position(word).is_some_and(|rank| rank < 6));
    let in_child = |child: &Value| is_prose(child) && child.tag().is_some_and(names);
    element.attributes().iter().any(|(key, _)| names(key) || is_id_key(key))
        || element.children().iter().take(30).any(in_child)
}

/// Every value in `record`, those of the records inside it too.
pub(crate) fn leaves(record: &Value) -> Vec<Leaf> {
    let mut found = Vec::new();
    gather(record, &mut Vec::new(), true, &mut found);
    found
}

/// The values of `record` itself.
pub(crate) fn own_leaves(record: &Value) -> Vec<Leaf> {
    let mut found = Vec::new();
    gather(record, &mut Vec::new(), false, &mut found);
    found
}

fn gather(value: &Value, steps: &mut Vec<Step>, nested: bool, found: &mut Vec<Leaf>) {
    let mut under = |path: &[Step], value: &Value, found: &mut Vec<Leaf>| {
        let foreign =
            |step: &Step| step.slot(Side::New).is_some_and(|slot| !slot.value().is_scalar() && slot.is_repeated());
        if found.len() < MOST_LEAVES && (nested || !path.last().is_some_and(foreign)) {
            steps.extend_from_slice(path);
            gather(value, steps, nested, found);
            steps.truncate(steps.len() - path.len());
        }
    };
    match value {
        Value::Map(fields) if value.tag().is_some() => {
            let style = value.get("style");
            for (key, attribute) in value.attributes().iter().filter(|(key, _)| style.is_none() || &**key != "style") {
                under(&[Step::Part("attributes"), Step::Key(key.clone())], attribute, found);
            }
            style.into_iter().for_each(|style| under(&[Step::Part("style")], style, found));
            if is_prose(value) {
                return under(&[Step::Text], &value.text().into(), found);
            }
            for (at, child) in
                value.children().iter().enumerate().take(MOST_LEAVES).filter(|(_, child)| child.tag().is_some())
            {
                under(&[Step::Part("children"), Step::member(&fields[2].1, at)], child, found);
            }
        }
        Value::Map(fields) => fields.iter().for_each(|(key, field)| under(&[Step::Key(key.clone())], field, found)),
        Value::List(members) => {
            members
                .iter()
                .enumerate()
                .take(MOST_LEAVES)
                .for_each(|(at, member)| under(&[Step::member(value, at)], member, found));
        }
        _ => found.push(Leaf { steps: steps.clone(), value: value.clone() }),
    }
}

/// How well a value would name its record: lower is better, and `None` is not at all.
pub(crate) fn label_rank(leaf: &Leaf) -> Option<(usize, usize)> {
    if !is_wordy(&leaf.value) || leaf.names_a_field(None) {
        return None;
    }
    let (is_text, words) = (matches!(leaf.steps.last(), Some(Step::Text) | None), all_words(&leaf.steps));
    let listed = |words: &[String]| words.iter().filter_map(|word| LABELS.position(word)).min();
    let rank = match (listed(&key_words(leaf.field())), leaf.depth()) {
        (Some(rank), 0 | 1) => rank,
        (_, 0) => 20,
        _ if is_text && listed(&words).is_some() => 30,
        (_, 1) if is_id_key(leaf.field()) => 50,
        (_, 1) if is_text || matches!(leaf.steps[..], [_]) => 60,
        _ if is_text && leaf.value.as_str().is_some_and(|text| text.contains(char::is_lowercase)) => 70,
        _ => return None,
    };
    Some((rank, leaf.depth()))
}

/// The value that a person would call the record by.
pub(crate) fn label(record: &Value) -> Option<Leaf> {
    own_leaves(record)
        .into_iter()
        .filter_map(|leaf| Some((label_rank(&leaf)?, leaf)))
        .min_by_key(|(rank, _)| *rank)
        .map(|(_, leaf)| leaf)
}

/// A value as a sentence would give it.
pub(crate) fn spoken(value: &Value) -> String {
    match (value.as_str(), value.as_str().and_then(rea_view::numeral)) {
        (Some(text), Some(number)) if text.contains('/') || text.len() > 12 => {
            Value::from((number * 1e6).round() / 1e6).to_string()
        }
        (Some(text), Some(_)) => text.to_owned(),
        (Some(text), _) if has_generated_id(text) && !text.contains(' ') => "an id".into(),
        (Some(text), _) if crate::reading::words::is_boolean(value) || text.starts_with('\'') => text.to_owned(),
        _ => rea_check::brief(value),
    }
}

/// What sort of thing the member at the end of `steps` is: `transaction`, `books row`.
pub(crate) fn noun(steps: &[Step]) -> String {
    let last = steps.last().and_then(Step::name).map(|name| key_words(name).join(" "));
    let singular =
        |part: &str| part.strip_suffix("ies").map_or(part.trim_end_matches('s').to_owned(), |stem| format!("{stem}y"));
    let last = last.map(|name| if name.len() < 3 { format!("<{name}> element") } else { name });
    last.unwrap_or_else(|| match steps {
        [.., Step::Key(table), Step::Part(part), _] => format!("{table} {}", singular(part)),
        [.., Step::Part(part), _] => singular(part),
        [.., Step::Key(key), _] if key.ends_with('s') => singular(&key_words(key).join(" ")),
        [.., Step::Key(key), _] => format!("{} item", key_words(key).join(" ")),
        _ => "item".into(),
    })
}

/// The record at the end of `steps`, as a sentence would name it: `the layer "Sun"`.
pub(crate) fn title(steps: &[Step], side: Side) -> String {
    let label = steps.last().and_then(|step| label(step.slot(side)?.value()));
    match (label, super::place::record_depth(steps)) {
        (Some(label), _) => format!("the {} {}", noun(steps), spoken(&label.value)),
        (None, Some(depth)) if owner_has_label(&steps[..depth], side) => {
            format!("a {} of {}", noun(steps), title(&steps[..depth], side))
        }
        (None, _) => format!("the {}", noun(steps)),
    }
}

fn owner_has_label(steps: &[Step], side: Side) -> bool {
    steps.last().and_then(|step| step.slot(side)).is_some_and(|slot| label(slot.value()).is_some())
}

/// The field at the end of `steps`, in words: `date posted`.
pub(crate) fn field_words(steps: &[Step]) -> String {
    let own = &steps[super::place::record_depth(steps).unwrap_or(0)..];
    let mut words = key_words(field_name(steps));
    // `date` inside `date-posted` says less than its parent does.
    let fuller = own
        .iter()
        .filter_map(Step::name)
        .map(key_words)
        .find(|outer| outer.len() > words.len() && words.iter().all(|it| outer.contains(it)));
    words = fuller.unwrap_or(words);
    match own.last().and_then(|step| step.slot(Side::New)) {
        Some(slot) if words.is_empty() => format!("column {}", slot.at + 1),
        _ if words.is_empty() => "text".into(),
        _ => words.join(" "),
    }
}
