//! JSON, with comments and trailing commas allowed.

use rea_core::Error;
use rea_core::text::{BLANK, lines};
use serde::Deserialize;

use crate::Value;
use crate::error::malformed;
use crate::reader::Reader;

pub(crate) fn view(reader: &Reader<'_>, text: &str) -> Result<Value, Error> {
    let strict = quote_long_integers(&make_strict(reader, text)?);
    let mut parser = serde_json::Deserializer::from_slice(&strict);
    parser.disable_recursion_limit();
    Value::deserialize(&mut parser).and_then(|value| parser.end().map(|()| value)).map_err(malformed("json"))
}

/// JSON Lines: a value on each line that is not blank.
pub(crate) fn lines_view(reader: &Reader<'_>, text: &str) -> Result<Value, Error> {
    let records = lines(text).filter(|line| !line.trim_matches(BLANK).is_empty()).map(|line| view(reader, line));
    Ok(Value::map([("records", records.collect::<Result<_, _>>()?)]))
}

/// An integer of more than 64 bits becomes text, as a float would make it equal to its neighbours.
fn quote_long_integers(json: &[u8]) -> Vec<u8> {
    let (mut quoted, mut at) = (Vec::with_capacity(json.len()), 0);
    while at < json.len() {
        let end = match json[at] {
            b'"' => (end_of_string(json, at) + 1).min(json.len()),
            _ => at + json[at..].iter().take_while(|byte| b"+-.eE0123456789".contains(byte)).count().max(1),
        };
        let digits = json[at..end].strip_prefix(b"-").unwrap_or(&json[at..end]);
        let is_long = digits.len() > 18 && digits[0] != b'0' && digits.iter().all(u8::is_ascii_digit);
        let quote = (is_long && String::from_utf8_lossy(&json[at..end]).parse::<i64>().is_err()).then_some(&b'"');
        quoted.extend(quote.into_iter().chain(&json[at..end]).chain(quote));
        at = end;
    }
    quoted
}

/// Where the string that opens at `start` is closed.
fn end_of_string(json: &[u8], start: usize) -> usize {
    let mut at = start + 1;
    while at < json.len() && json[at] != b'"' {
        at += if json[at] == b'\\' { 2 } else { 1 };
    }
    at
}

/// Blanks out comments and trailing commas, so that errors keep their line, and checks the depth on the way.
fn make_strict(reader: &Reader<'_>, text: &str) -> Result<Vec<u8>, Error> {
    let mut bytes = text.as_bytes().to_vec();
    let (mut at, mut depth, mut comma) = (0, 0_usize, None);
    let mut last = b' ';
    while at < bytes.len() {
        let comment = match &bytes[at..] {
            [b'/', b'/', ..] => Some(text[at..].find(['\r', '\n']).unwrap_or(bytes.len() - at)),
            [b'/', b'*', ..] => {
                Some(text[at + 2..].find("*/").ok_or("a comment never ends").map_err(malformed("json"))? + 4)
            }
            _ => None,
        };
        if let Some(length) = comment {
            bytes[at..at + length].iter_mut().filter(|byte| **byte != b'\n').for_each(|byte| *byte = b' ');
            at += length;
            continue;
        }
        let byte = bytes[at];
        match byte {
            b'"' => at = end_of_string(&bytes, at),
            b'[' | b'{' => {
                depth += 1;
                reader.check_depth(depth)?;
            }
            b']' | b'}' => {
                depth = depth.saturating_sub(1);
                comma.into_iter().for_each(|comma: usize| bytes[comma] = b' ');
            }
            _ => {}
        }
        if !b" \t\r\n".contains(&byte) {
            comma = (byte == b',' && last != b'[' && last != b'{').then_some(at);
            last = byte;
        }
        at += 1;
    }
    Ok(bytes)
}
