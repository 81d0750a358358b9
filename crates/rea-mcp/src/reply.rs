//! The common form of the build tools' replies.

use rea_tools::ToolReply;
use serde_json::{Value, json};

/// Builds a reply from `data` without its nulls and empty lists, plus a `next` field that says what to do next.
pub(crate) fn reply(mut data: Value, next: &str) -> ToolReply {
    remove_empty_fields(&mut data);
    data["next"] = next.into();
    ToolReply::new(data, None)
}

/// Builds a reply as [`reply`] does, and attaches a PNG screenshot if there is one.
pub(crate) fn reply_with_png(data: Value, next: &str, png: Option<Vec<u8>>) -> ToolReply {
    ToolReply { image: png.map(|png| (png, "image/png")), ..reply(data, next) }
}

/// Removes fields that are null or `[]` at every depth, except inside those that must stay exact.
fn remove_empty_fields(value: &mut Value) {
    match value {
        Value::Array(members) => {
            for member in members {
                remove_empty_fields(member);
            }
        }
        Value::Object(fields) => {
            fields.retain(|_, field| !field.is_null() && *field != json!([]));
            for (key, field) in fields {
                if !["checks", "value", "written"].contains(&key.as_str()) {
                    remove_empty_fields(field);
                }
            }
        }
        _ => {}
    }
}
