//! JSON, with comments and trailing commas allowed.

use serde::Deserialize;

use crate::error::malformed;
use crate::reader::Reader;
use crate::{Error, Value};

pub(crate) fn view(reader: &Reader<'_>, text: &str) -> Result<Value, Error> {
    let strict = make_strict(reader, text)?;
    let mut parser = serde_json::Deserializer::from_slice(&strict);
    parser.disable_recursion_limit();
    Value::deserialize(&mut parser).and_then(|value| parser.end().map(|()| value)).map_err(malformed("json"))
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
            b'"' => {
                at += 1;
                while at < bytes.len() && bytes[at] != b'"' {
                    at += if bytes[at] == b'\\' { 2 } else { 1 };
                }
            }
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
