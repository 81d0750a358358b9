//! Values in messages.

use std::io::Write;

use rea_view::Value;

/// The most characters of a value that a message shows.
const MOST_LETTERS: usize = 160;
/// The most pieces of text that are collected from inside an XML element.
const MOST_TEXTS: usize = 40;

/// Returns a value as short text, for a message.
pub fn brief(value: &Value) -> String {
    let text = match value.tag() {
        Some(tag) => element_summary(tag, value),
        None => start_of_json(value),
    };
    match text.char_indices().nth(MOST_LETTERS) {
        Some((end, _)) => format!("{}…", &text[..end]),
        None => text,
    }
}

fn element_summary(tag: &str, element: &Value) -> String {
    let attributes: String = element.attributes().iter().map(|(key, value)| format!(" {key}={value}")).collect();
    let mut texts = Vec::new();
    gather_texts(element, &mut texts);
    let text = texts.join(" ").replace(['\n', '\r'], " ");
    format!("<{tag}{attributes}> {text}").trim_end().to_owned()
}

/// Collects the text inside an XML element, except for hexadecimal ids, which tell a reader nothing.
fn gather_texts<'a>(value: &'a Value, texts: &mut Vec<&'a str>) {
    let is_id = |text: &str| text.len() >= 16 && text.bytes().all(|byte| byte.is_ascii_hexdigit() || byte == b'-');
    if let Some(text) = value.as_str()
        && !is_id(text)
    {
        texts.push(text);
    }
    for child in value.children() {
        if texts.len() < MOST_TEXTS {
            gather_texts(child, texts);
        }
    }
}

fn start_of_json(value: &Value) -> String {
    // Writing fails once the buffer is full, so the rest of a large value is never formatted.
    let mut buffer = [0; 4 * (MOST_LETTERS + 2)];
    let mut room = &mut buffer[..];
    let _ = write!(room, "{value}");
    let unused = room.len();
    String::from_utf8_lossy(&buffer[..buffer.len() - unused]).into_owned()
}
