//! The names of a document's fields, and their values, as a person says them.

use rea_view::{Value, numeral};

use crate::profile::Profile;
use crate::text::words::last_step;

/// The fields that are measured in points.
const IN_POINTS: [&str; 3] = ["size", "space_before", "space_after"];
/// The fields in which an outline has a list of numbers, as one text with commas.
const NUMBER_LISTS: [&str; 2] = ["values", "widths"];
/// A quoted text is cut off after this many characters.
const LONGEST_QUOTE: usize = 200;
/// A list is cut off after this many characters.
pub(super) const LONGEST_LIST: usize = 400;

/// The first `most` characters of a text, with an ellipsis if there are more.
pub(super) fn cut(text: &str, most: usize) -> String {
    text.char_indices().nth(most).map_or(text.to_owned(), |(end, _)| format!("{}…", &text[..end]))
}

fn on_one_line(text: &str) -> String {
    text.replace('\n', "\\n").replace('\t', "\\t").replace('\u{c}', "{page break}")
}

pub(super) fn quoted(text: &str) -> String {
    format!("\"{}\"", on_one_line(&cut(text, LONGEST_QUOTE)))
}

/// Shows two long texts as `old → new`, from a little before the first character in which they differ.
pub(super) fn around_the_difference(old: &str, new: &str) -> String {
    let skipped = old.chars().zip(new.chars()).take_while(|(a, b)| a == b).count().saturating_sub(60);
    let ellipsis = if skipped > 0 { "…" } else { "" };
    let [old, new] = [old, new].map(|text| on_one_line(&cut(&String::from_iter(text.chars().skip(skipped)), 160)));
    format!("{ellipsis}{old} → {ellipsis}{new}")
}

/// Whether both values are texts that are too long to be quoted whole.
pub(super) fn are_long(old: &Value, new: &Value) -> bool {
    [old, new].iter().all(|value| value.as_str().is_some_and(|text| text.len() > LONGEST_QUOTE))
}

/// What a person calls a field.
pub(super) fn label(field: &str) -> String {
    match field {
        "format" => "number format".into(),
        "style_name" => "style".into(),
        "frozen" => "frozen above and left of".into(),
        "parts" => "the package's parts".into(),
        "other" => "XML".into(),
        "gap" => "blank lines before".into(),
        _ => field.replace('_', " "),
    }
}

/// What a person calls one record of a kind.
pub(super) fn singular(kind: &str) -> String {
    match last_step(kind) {
        "series" => "series".into(),
        "pivots" => "pivot table".into(),
        "tracked" => "tracked change".into(),
        plural => label(plural.strip_suffix('s').unwrap_or(plural)),
    }
}

/// Words the values of the records of one kind. The profile says which of their fields are lengths.
#[derive(Clone, Copy)]
pub(super) struct Speaker<'a> {
    pub(super) profile: &'a Profile,
    pub(super) kind: &'a str,
}

impl Speaker<'_> {
    /// A field's value, with its quotes or its unit.
    pub(super) fn value(self, field: &str, value: &Value) -> String {
        match value {
            Value::Null => "nothing".into(),
            Value::Text(text) if is_number_list(field, value) => {
                let unit = self.unit(field);
                cut(&Vec::from_iter(text.split(',').map(|number| format!("{number}{unit}"))).join("; "), LONGEST_LIST)
            }
            Value::Text(text) if text.starts_with("sha256:") || text.starts_with('#') && text.len() == 7 => {
                text.to_string()
            }
            Value::Text(text) => quoted(text),
            Value::Int(_) | Value::Float(_) => format!("{value}{}", self.unit(field)),
            Value::Bool(_) => value.to_string(),
            Value::List(members) => {
                let of_members = Speaker { kind: field, ..self };
                let each = Vec::from_iter(members.iter().map(|member| of_members.value(field, member)));
                cut(&each.join("; "), LONGEST_LIST)
            }
            Value::Map(fields) => Vec::from_iter(fields.iter().map(|(name, value)| self.field(name, value))).join(", "),
        }
    }

    /// A field with its value, as in `width 3 cm`, `bold` or `style (fill #ffcccc)`.
    pub(super) fn field(self, field: &str, value: &Value) -> String {
        let name = label(field);
        match value {
            Value::Bool(true) => name,
            Value::Bool(false) => format!("not {name}"),
            _ if !value.is_scalar() || is_number_list(field, value) => format!("{name} ({})", self.value(field, value)),
            _ => format!("{name} {}", self.value(field, value)),
        }
    }

    /// A field's change, as in `now bold` or `size: 12 pt → 15 pt`. Null stands for a field that is not there.
    pub(super) fn change(self, field: &str, old: &Value, new: &Value) -> String {
        let name = label(field);
        match (old, new) {
            (_, Value::Bool(true)) => format!("now {name}"),
            (Value::Bool(true), _) => format!("no longer {name}"),
            _ => format!("{name}: {}", self.old_and_new(field, old, new)),
        }
    }

    /// Two values of a field, as in `12 pt → 15 pt`.
    pub(super) fn old_and_new(self, field: &str, old: &Value, new: &Value) -> String {
        if are_long(old, new) {
            return around_the_difference(&old.plain(), &new.plain());
        }
        // An outline leaves these fields out when they have their default.
        let say = |value: &Value| match (field, value) {
            ("format", Value::Null) => quoted("General"),
            ("notes", Value::Null) => quoted(""),
            ("gap", Value::Null) => "0".into(),
            _ => self.value(field, value),
        };
        format!("{} → {}", say(old), say(new))
    }

    fn unit(self, field: &str) -> &'static str {
        if self.profile.lengths.has(self.kind, field) {
            " cm"
        } else if IN_POINTS.contains(&field) {
            " pt"
        } else {
            ""
        }
    }
}

fn is_number_list(field: &str, value: &Value) -> bool {
    NUMBER_LISTS.contains(&field)
        && value.as_str().is_some_and(|text| text.split(',').all(|part| numeral(part).is_some()))
}
