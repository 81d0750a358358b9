//! Values in messages.

use std::io::Write;

use rea_view::Value;

/// How much of a value a message shows.
const MOST_LETTERS: usize = 160;

/// A value in a few words, for a message.
pub fn brief(value: &Value) -> String {
    fn texts<'a>(value: &'a Value, found: &mut Vec<&'a str>) {
        let is_id = |text: &str| text.len() >= 16 && text.bytes().all(|byte| byte.is_ascii_hexdigit() || byte == b'-');
        found.extend(value.as_str().filter(|text| !is_id(text)));
        for child in value.children() {
            if found.len() < 40 {
                texts(child, found);
            }
        }
    }
    let text = match value.tag() {
        Some(tag) => {
            let attributes: String = value.attributes().iter().map(|(key, value)| format!(" {key}={value}")).collect();
            let mut inside = Vec::new();
            texts(value, &mut inside);
            format!("<{tag}{attributes}> {}", inside.join(" ").replace(['\n', '\r'], " ")).trim_end().to_owned()
        }
        None => {
            // Writing fails once this is full, which spares spelling out the rest of a large value.
            let mut start = [0; 4 * (MOST_LETTERS + 2)];
            let mut room = &mut start[..];
            let _ = write!(room, "{value}");
            let unused = room.len();
            String::from_utf8_lossy(&start[..start.len() - unused]).into_owned()
        }
    };
    text.char_indices().nth(MOST_LETTERS).map_or(text.clone(), |(end, _)| format!("{}…", &text[..end]))
}
