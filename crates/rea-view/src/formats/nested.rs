//! XML and JSON that a setting or a database cell holds as text.

use std::borrow::Cow;

use rea_core::{Error, ErrorKind};

use super::{json, xml};
use crate::Value;
use crate::reader::Reader;

/// Beside each field `KEY` whose text is XML or JSON, adds its view as `KEY:view`. The text stays where it is.
pub(crate) fn look_into(reader: &mut Reader<'_>, value: &Value) -> Result<Value, Error> {
    match value {
        Value::List(members) => members.iter().map(|member| look_into(reader, member)).collect(),
        Value::Map(fields) => {
            let mut found = Vec::new();
            for (key, field) in fields.iter() {
                found.push((key.clone(), look_into(reader, field)?));
                let inner = field.as_str().map(|text| held(reader, text)).transpose()?.flatten();
                found.extend(inner.map(|view| (format!("{key}:view").into(), view)));
            }
            Ok(Value::map_of_last(found))
        }
        _ => Ok(value.clone()),
    }
}

fn held(reader: &mut Reader<'_>, text: &str) -> Result<Option<Value>, Error> {
    // dconf puts quotes around text, and so do some writers of INI.
    let inside = ['\'', '"'].into_iter().find_map(|quote| text.strip_prefix(quote)?.strip_suffix(quote));
    let text =
        inside.filter(|it| it.starts_with(['<', '{', '['])).map_or(Cow::Borrowed(text), |it| unescaped(it).into());
    let view = match text.as_bytes().first() {
        Some(b'<') => xml::view(reader, text.as_bytes()),
        Some(b'{' | b'[') => json::view(reader, &text),
        _ => return Ok(None),
    };
    match view {
        Err(error) if error.is(ErrorKind::Malformed) => Ok(None),
        other => other.map(Some),
    }
}

fn unescaped(text: &str) -> String {
    let plain = |piece: &str| piece.replace("\\n", "\n").replace("\\t", "\t").replace("\\'", "'").replace("\\\"", "\"");
    Vec::from_iter(text.split("\\\\").map(plain)).join("\\")
}
