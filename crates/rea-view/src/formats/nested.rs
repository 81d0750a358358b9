//! XML and JSON that a setting or a database cell holds as text.

use std::borrow::Cow;

use rea_core::{Error, ErrorKind};

use super::{json, xml};
use crate::Value;
use crate::budget::Budget;

/// Beside each field `KEY` whose text is XML or JSON, adds its view as `KEY:view`. The text stays where it is.
pub(crate) fn add_views(budget: &mut Budget, value: &Value) -> Result<Value, Error> {
    match value {
        Value::List(members) => members.iter().map(|member| add_views(budget, member)).collect(),
        Value::Map(fields) => {
            let mut with_views = Vec::new();
            for (key, field) in fields.iter() {
                with_views.push((key.clone(), add_views(budget, field)?));
                if let Some(text) = field.as_str()
                    && let Some(view) = view_of_text(budget, text)?
                {
                    with_views.push((format!("{key}:view").into(), view));
                }
            }
            Ok(Value::map_of_last(with_views))
        }
        _ => Ok(value.clone()),
    }
}

/// Returns the view of `text`, or `None` if it is neither valid XML nor valid JSON.
fn view_of_text(budget: &mut Budget, text: &str) -> Result<Option<Value>, Error> {
    // dconf puts quotes around text, and so do some writers of INI.
    let unquoted = ['\'', '"'].into_iter().find_map(|quote| text.strip_prefix(quote)?.strip_suffix(quote));
    let text = match unquoted {
        Some(unquoted) if unquoted.starts_with(['<', '{', '[']) => Cow::Owned(unescape(unquoted)),
        _ => Cow::Borrowed(text),
    };
    let view = match text.as_bytes().first() {
        Some(b'<') => xml::view(budget, text.as_bytes()),
        Some(b'{' | b'[') => json::view(budget, &text),
        _ => return Ok(None),
    };
    match view {
        Err(error) if error.is(ErrorKind::Malformed) => Ok(None),
        other => other.map(Some),
    }
}

fn unescape(text: &str) -> String {
    let plain = |piece: &str| piece.replace("\\n", "\n").replace("\\t", "\t").replace("\\'", "'").replace("\\\"", "\"");
    Vec::from_iter(text.split("\\\\").map(plain)).join("\\")
}
