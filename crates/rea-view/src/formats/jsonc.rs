//! From JSON with comments and trailing commas to strict JSON.
//!
//! This must accept exactly what `strict_json` in `rea_views/plain.py` does, and the crates for the job accept more.
//! `json-strip-comments` takes `#` comments and `[,]`. `jsonc-parser` takes Unicode white space, and has a fixed depth limit.

use rea_core::Error;

use crate::budget::Budget;
use crate::error::malformed;

/// Replaces comments and trailing commas with spaces, so that parse errors keep their line. Also checks the depth limit.
pub(super) fn to_strict_json(budget: &Budget, text: &str) -> Result<Vec<u8>, Error> {
    let mut json = text.as_bytes().to_vec();
    let mut depth = 0_usize;
    // The last byte that was neither white space nor in a comment.
    let mut previous = b' ';
    // The position of a comma that is a trailing comma if a closing bracket comes next.
    let mut pending_comma = None;
    let mut at = 0;
    while at < json.len() {
        let byte = json[at];
        if byte == b'/'
            && let Some(length) = comment_length(&text[at..])?
        {
            blank_out(&mut json[at..at + length]);
            at += length;
            continue;
        }
        match byte {
            b'"' => at = end_of_string(&json, at),
            b'[' | b'{' => {
                depth += 1;
                budget.check_depth(depth)?;
            }
            b']' | b'}' => {
                depth = depth.saturating_sub(1);
                if let Some(comma) = pending_comma {
                    json[comma] = b' ';
                }
            }
            _ => {}
        }
        if !b" \t\r\n".contains(&byte) {
            // The comma in `[,]` follows no value, so it is left for the parser to refuse.
            let is_comma_after_value = byte == b',' && previous != b'[' && previous != b'{';
            pending_comma = if is_comma_after_value { Some(at) } else { None };
            previous = byte;
        }
        at += 1;
    }
    Ok(json)
}

/// Returns the length in bytes of the comment that `text` starts with, if it starts with one.
fn comment_length(text: &str) -> Result<Option<usize>, Error> {
    if text.starts_with("//") {
        return Ok(Some(text.find(['\r', '\n']).unwrap_or(text.len())));
    }
    let Some(rest) = text.strip_prefix("/*") else { return Ok(None) };
    let inner_length = rest.find("*/").ok_or_else(|| malformed("json")("a comment never ends"))?;
    Ok(Some(inner_length + "/**/".len()))
}

fn blank_out(comment: &mut [u8]) {
    for byte in comment {
        if *byte != b'\n' {
            *byte = b' ';
        }
    }
}

/// Returns the position of the quote that closes the string at `start`, or a position past the end if none does.
pub(super) fn end_of_string(json: &[u8], start: usize) -> usize {
    let mut at = start + 1;
    while at < json.len() && json[at] != b'"' {
        at += if json[at] == b'\\' { 2 } else { 1 };
    }
    at
}

#[cfg(test)]
mod tests {
    use rea_core::{ErrorKind, Limits};

    use super::*;

    fn parse(text: &str) -> Option<serde_json::Value> {
        serde_json::from_slice(&to_strict_json(&Budget::new(&Limits::default()), text).ok()?).ok()
    }

    #[test]
    fn only_comments_and_trailing_commas_are_added_to_json() {
        assert_eq!(parse("[1, // é\r\"/*\", /* ] */ ]"), Some(serde_json::json!([1, "/*"])));
        for refused in ["[,]", "{/**/,}", "[1,,]", "1 /*", "1 /*/", "1 /", "1 # no", "\u{a0}1"] {
            assert_eq!(parse(refused), None, "{refused}");
        }
    }

    #[test]
    fn depth_is_checked_before_parsing() {
        let budget = Budget::new(&Limits { depth: 2, ..Limits::default() });
        assert!(to_strict_json(&budget, "no [[[").unwrap_err().is(ErrorKind::Limit));
    }
}
