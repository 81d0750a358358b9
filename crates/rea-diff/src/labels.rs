//! Which of a record's fields name it, and which are its id or its place.

use std::sync::Arc;

use rea_view::Value;
use rea_view::outline::{PIXELS, Record};

use crate::text::values::{is_generated_id, is_wordy, number};
use crate::text::vocabulary::{ADDRESSES, IDS, LABELS, RANKS};
use crate::text::words::{last_step, name_words};

/// A record that is one setting has a key, a value and at most a type and a flag.
const SETTING_FIELDS: usize = 4;

/// Whether a field is named as an id is: `id`, `node_id`, `trn:guid`, `xid`.
pub(crate) fn is_id_name(field: &str) -> bool {
    name_words(field).last().is_some_and(|word| {
        IDS.has(word) || word.len() == 3 && word.ends_with("id") && !word.starts_with(['b', 'k', 'l', 'a'])
    })
}

/// Whether a field stands for content that the view has only as a digest or as pixels.
pub fn is_digest(field: &str, value: &Value) -> bool {
    [PIXELS, "sha256"].contains(&field) || value.as_str().is_some_and(|text| text.starts_with("sha256:"))
}

/// Whether a field holds an id. A field named `key` counts only if it is a number, because it may name a setting.
pub fn is_id(field: &str, value: &Value) -> bool {
    let is_coded =
        || number(value).is_some() || !name_words(field).ends_with(&["key".into()]) && !value.plain().contains(' ');
    !is_digest(field, value) && (is_generated_id(value) || is_id_name(field) && is_coded())
}

/// Whether a field holds its record's place among its siblings.
pub fn is_rank(field: &str, value: &Value) -> bool {
    number(value).is_some_and(|number| number.fract() == 0.0)
        && name_words(field).last().is_some_and(|word| RANKS.has(word))
}

/// Whether a field says where in a grid its record is.
pub fn is_address(field: &str) -> bool {
    field.len() <= "@column".len() && ADDRESSES.has(&field.trim_start_matches('@').to_lowercase())
}

/// How well a field names its record: the lower the better. None if it is not text that a person would write.
pub fn label_rank(field: &str, value: &Value) -> Option<usize> {
    let words = name_words(field);
    let by_word = words.last().and_then(|word| LABELS.position(word)).map(|at| at * 2 + usize::from(words.len() > 1));
    let depth = field.len() - last_step(field).len();
    let is_coded = is_id(field, value) && value.plain().contains(char::is_numeric);
    (field != PIXELS && is_wordy(value) && !is_coded).then(|| by_word.unwrap_or(50) + usize::from(depth > 0) * 25)
}

/// For a record that is one setting, as `<option name="wrap" value="true"/>` is, its key and the field with its value.
pub fn setting(record: &Record) -> Option<(&str, &Arc<str>)> {
    let named = |words: &[&str]| {
        record
            .fields
            .iter()
            .find(|(name, _)| name_words(name).last().is_some_and(|last| words.contains(&last.as_str())))
    };
    if record.fields.len() > SETTING_FIELDS || !record.children.is_empty() {
        return None;
    }
    let key = named(&["name", "key", "id"])?.1.as_str().filter(|key| !key.contains(' '))?;
    Some((key, &named(&["value", "val", "text"])?.0))
}
