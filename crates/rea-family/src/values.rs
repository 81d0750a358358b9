//! Params' values as JSON, and small helpers for reading them.

use chrono::NaiveDate;
use rea_core::{Error, ErrorKind};
use serde_json::{Value, json};

/// A value for each param, by name.
pub type Values = serde_json::Map<String, Value>;

/// The error for values that make no instance, such as those with a tie. Others are drawn in their place.
pub(crate) fn unfit(why: String) -> Error {
    Error::new(ErrorKind::Unsound, why)
}

/// Parses a date such as 2026-01-31.
pub(crate) fn date_of(text: &str) -> Option<NaiveDate> {
    // Require a four-digit year, since the parser would also accept a part number such as 10-1-05.
    NaiveDate::parse_from_str(text, "%Y-%m-%d").ok().filter(|_| text.find('-') == Some(4))
}

/// Parses a finite number.
pub(crate) fn numeral(text: &str) -> Option<f64> {
    text.parse().ok().filter(|number: &f64| number.is_finite())
}

/// Converts a number to JSON. A whole number becomes an integer, so that it is printed with no decimal point.
pub(crate) fn number(value: f64) -> Value {
    if value.fract() == 0.0 && value.abs() < 1e15 { json!(value as i64) } else { json!(value) }
}

/// Returns the scalars in `value`, at any depth of lists and maps.
pub(crate) fn leaves(value: &Value) -> Vec<&Value> {
    match value {
        Value::Object(row) => row.values().flat_map(leaves).collect(),
        Value::Array(list) => list.iter().flat_map(leaves).collect(),
        _ => vec![value],
    }
}

/// Returns the strings in `value`, at any depth of lists and maps. Keys are not included.
pub(crate) fn strings_in(value: &Value) -> Vec<&str> {
    leaves(value).into_iter().filter_map(Value::as_str).collect()
}

/// Returns a value as text: a string without its quotes, and anything else as JSON.
pub(crate) fn plain(value: &Value) -> String {
    value.as_str().map_or_else(|| value.to_string(), str::to_owned)
}
