//! JSON, with comments and trailing commas allowed.

use rea_core::Error;
use rea_core::text::{BLANK, lines};
use serde::Deserialize;

use super::jsonc::{end_of_string, to_strict_json};
use crate::Value;
use crate::budget::Budget;
use crate::error::malformed;

pub(crate) fn view(budget: &Budget, text: &str) -> Result<Value, Error> {
    let json = quote_long_integers(&to_strict_json(budget, text)?);
    let mut parser = serde_json::Deserializer::from_slice(&json);
    // `to_strict_json` has already checked the depth against rea's own limit.
    parser.disable_recursion_limit();
    let value = Value::deserialize(&mut parser).map_err(malformed("json"))?;
    parser.end().map_err(malformed("json"))?;
    Ok(value)
}

/// Reads JSON Lines: a value on each line that is not blank.
pub(crate) fn lines_view(budget: &Budget, text: &str) -> Result<Value, Error> {
    let records = lines(text).filter(|line| !line.trim_matches(BLANK).is_empty()).map(|line| view(budget, line));
    Ok(Value::map([("records", records.collect::<Result<_, _>>()?)]))
}

/// Turns each integer that does not fit in 64 bits into a string. As a float it would equal the integers next to it.
fn quote_long_integers(json: &[u8]) -> Vec<u8> {
    let mut quoted = Vec::with_capacity(json.len());
    let mut at = 0;
    while at < json.len() {
        let end = match json[at] {
            b'"' => (end_of_string(json, at) + 1).min(json.len()),
            _ => at + json[at..].iter().take_while(|byte| b"+-.eE0123456789".contains(byte)).count().max(1),
        };
        let token = &json[at..end];
        if is_long_integer(token) {
            quoted.push(b'"');
            quoted.extend(token);
            quoted.push(b'"');
        } else {
            quoted.extend(token);
        }
        at = end;
    }
    quoted
}

fn is_long_integer(token: &[u8]) -> bool {
    let digits = token.strip_prefix(b"-").unwrap_or(token);
    digits.len() > 18
        && digits[0] != b'0'
        && digits.iter().all(u8::is_ascii_digit)
        && String::from_utf8_lossy(token).parse::<i64>().is_err()
}
