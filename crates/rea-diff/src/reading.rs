//! Working out, from a file's views, which of its parts are records.

use std::collections::BTreeSet;

use foldhash::{HashMap, HashSet};
use rea_view::outline::{Reading, setting_of};
use rea_view::{Value, View};

use crate::labels::is_id_name;
use crate::profile::Profile;
use crate::text::values::is_generated_id;
use crate::text::vocabulary::LABELS;
use crate::text::words::{key_words, last_step};

/// Of a long list, this many members at each end show what is in it.
const SAMPLE: usize = 200;
/// The attributes by which an element may only name a field, as in `<property name="color" value="red"/>`.
const KEYS: [&str; 2] = ["name", "key"];
/// The attributes that an element may have beside its key, and still be only a named field.
const BESIDE_KEYS: [&str; 4] = ["type", "value", "val", "is"];

/// What the elements with one tag have been seen to be.
#[derive(Default)]
struct Tag<'a> {
    /// The attribute that names each such element. The inner option is `None` once any is more than a named field.
    key: Option<Option<&'a str>>,
    /// For each name, how many elements hold a child of that name.
    holders: HashMap<&'a str, usize>,
}

/// What a walk over one view has found out about which of its parts are records.
#[derive(Default)]
struct Survey<'a> {
    records: BTreeSet<String>,
    pairs: HashSet<(&'a str, &'a str)>,
    tags: HashMap<&'a str, Tag<'a>>,
    is_naming: HashMap<&'a str, bool>,
}

/// Works out how to read a file that has had these views. The reading that is returned has no links yet.
pub(crate) fn infer_reading(views: &[&View], is_own: bool) -> Reading {
    let mut reading = Reading::default();
    for view in views.iter().filter(|view| !Profile::of(view.format).is_faithful) {
        let mut survey = Survey::default();
        survey.value("", view.value.get("groups").filter(|_| view.value.fields().len() == 1).unwrap_or(&view.value));
        for (tag, seen) in survey.tags {
            let recurring = seen.holders.values().filter(|count| **count > 1).sum::<usize>();
            if let Some(Some(key)) = seen.key.filter(|_| recurring * 2 > seen.holders.values().sum()) {
                reading.keyed.insert(tag.to_owned(), key.to_owned());
            }
        }
        reading.records.extend(survey.records.into_iter().chain(survey.pairs.iter().map(|(a, b)| format!("{a}/{b}"))));
        reading.settings |= is_own && Profile::of(view.format).is_lines && holds_settings(&view.value);
    }
    reading.records.retain(|pair| !reading.keyed.contains_key(last_step(pair)));
    reading
}

/// Returns the `outline` of the file at `path`, together with the `reading` that a check needs to get that outline.
pub fn outline(path: &str, view: &View) -> Value {
    let is_own = path.split('/').any(|part| part.starts_with('.') && !part.trim_matches('.').is_empty());
    let mut reading = infer_reading(&[view], is_own);
    if !Profile::of(view.format).is_faithful {
        let plain = reading.outline(view);
        reading.links = crate::links::infer_links(&plain, &plain);
    }
    let written = serde_json::to_value(&reading).and_then(serde_json::from_value).expect("a reading is plain data");
    Value::map([("reading", written), ("outline", reading.outline(view).to_value())])
}

/// Whether most lines that are no comments set a key that no other line sets.
fn holds_settings(view: &Value) -> bool {
    let lines = view.get("lines").map_or(&[][..], Value::members).iter().filter_map(Value::as_str);
    let lines = Vec::from_iter(lines.filter(|line| line.trim_start().starts_with(|first| !"#;/![".contains(first))));
    let is_spelled_out = |line: &&&str| line.contains(['=', ':', '(']) || line.split_whitespace().count() <= 3;
    let keys = HashSet::from_iter(lines.iter().filter(is_spelled_out).filter_map(|line| Some(setting_of(line)?.0)));
    keys.len() * 3 > lines.len() * 2
}

/// The members at both ends of a list, each once.
fn sample<T>(list: &[T]) -> impl Iterator<Item = &T> {
    list.iter().take(SAMPLE).chain(&list[list.len().saturating_sub(SAMPLE).max(SAMPLE.min(list.len()))..])
}

impl<'a> Survey<'a> {
    fn value(&mut self, path: &str, value: &'a Value) {
        let fields = value.fields();
        if value.tag().is_some() {
            return self.element(value);
        }
        let is_entry = |(key, entry): &(std::sync::Arc<str>, Value)| {
            !entry.fields().is_empty() && (is_generated_id(&Value::Text(key.clone())) || key.parse::<u64>().is_ok())
        };
        if fields.iter().filter(|field| is_entry(field)).count() * 2 >= fields.len().max(1) {
            self.records.insert(path.to_owned());
            for (_, entry) in sample(fields) {
                self.value("", entry);
            }
            return;
        }
        for (key, field) in fields.iter().filter(|(_, field)| !field.is_scalar()) {
            // An archive's entry is a record, so the paths in its view start afresh.
            let key =
                if &**key == "view" && value.get("format").is_some() { "" } else { key.trim_end_matches(":view") };
            self.value(&if path.is_empty() { key.to_owned() } else { format!("{path}/{key}") }, field);
        }
        for (key, field) in sample(value.members()).flat_map(Value::fields).filter(|(_, field)| !field.is_scalar()) {
            self.value(if &**key == "view" { "" } else { key.trim_end_matches(":view") }, field);
        }
    }

    /// Whether an attribute or a child of this name makes its element a thing of its own.
    fn is_naming(&mut self, name: &'a str) -> bool {
        *self.is_naming.entry(name).or_insert_with(|| matches!(&key_words(name)[..], [word] if LABELS.has(word)))
    }

    fn element(&mut self, element: &'a Value) {
        let owner = element.tag().unwrap_or_default();
        let mut seen = HashSet::default();
        let mut names = HashSet::default();
        if element.children().iter().any(|child| child.as_str().is_some_and(|text| !text.trim().is_empty())) {
            return;
        }
        let mut looked_at: HashMap<&str, usize> = HashMap::default();
        for (at, child) in element.children().iter().enumerate() {
            let Some(tag) = child.tag() else { continue };
            let count = looked_at.entry(tag).and_modify(|count| *count += 1).or_insert(1);
            if *count > SAMPLE && at + SAMPLE < element.children().len() {
                continue;
            }
            let is_named = child.attributes().iter().any(|(name, _)| self.is_naming(name) || &**name == "id")
                || child.children().iter().filter_map(Value::tag).any(|tag| self.is_naming(tag) && !is_id_name(tag));
            if !seen.insert(tag) || is_named {
                self.pairs.insert((owner, tag));
            }
            let is_plain = child.attributes().iter().filter(|(name, _)| !BESIDE_KEYS.contains(&&**name)).count() == 1;
            let key = child.attributes().iter().find(|(name, _)| is_plain && KEYS.contains(&&**name));
            let name = key.and_then(|(_, name)| name.as_str()).filter(|name| names.insert((tag, *name)));
            let key = name.and(key).map(|(key, _)| &**key);
            let known = self.tags.entry(tag).or_default();
            known.key = Some(key.filter(|key| known.key.is_none_or(|known| known == Some(key))));
            if let Some(name) = name {
                *known.holders.entry(name).or_default() += 1;
            }
            self.element(child);
        }
    }
}
