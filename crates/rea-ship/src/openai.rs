//! The pool's actions in the words of OpenAI's `computer` tool. The client's `from_openai` goes the other way.

use serde_json::{Value, json};

const PIXELS_A_CLICK: i64 = 100;
/// The keys that xdotool and OpenAI call by different names, beyond their letter case.
const KEYS: [(&str, &str); 10] = [
    ("RETURN", "ENTER"),
    ("CONTROL", "CTRL"),
    ("ESCAPE", "ESC"),
    ("PAGE_UP", "PAGEUP"),
    ("PAGE_DOWN", "PAGEDOWN"),
    ("UP", "ARROWUP"),
    ("DOWN", "ARROWDOWN"),
    ("LEFT", "ARROWLEFT"),
    ("RIGHT", "ARROWRIGHT"),
    ("PLUS", "+"),
];

fn keys_of(chord: &str) -> Vec<String> {
    // A chord may end in the key `+` itself.
    let chord = chord.strip_suffix('+').map_or(chord.to_owned(), |rest| format!("{rest}plus")).to_uppercase();
    let renamed = |key| KEYS.iter().find(|(ours, _)| *ours == key).map_or(key, |(_, theirs)| *theirs).to_owned();
    chord.split('+').map(renamed).collect()
}

fn point(coordinate: &Value) -> Option<Value> {
    let rounded = |at: usize| Some(coordinate[at].as_f64()?.round() as i64);
    Some(json!({"x": rounded(0)?, "y": rounded(1)?}))
}

/// Translates the actions of one episode in order. OpenAI's always name a point, so this follows the pointer.
#[derive(Default)]
pub(crate) struct Translator {
    pointer: Option<Value>,
}

impl Translator {
    /// Returns `None` if OpenAI has no words for `action`.
    pub(crate) fn translate(&mut self, action: &Value) -> Option<Vec<Value>> {
        let from = point(&action["start_coordinate"]).or(self.pointer.clone());
        self.pointer = point(&action["coordinate"]).or(self.pointer.take());
        let text = action["text"].as_str().or(action["key"].as_str());
        let holding = |mut fields: Value| {
            if let Some(held) = text.filter(|held| !held.is_empty()) {
                fields["keys"] = json!(keys_of(held));
            }
            fields
        };
        let pointing = |mut fields: Value| {
            fields.as_object_mut()?.extend(self.pointer.as_ref()?.as_object()?.clone());
            Some(holding(fields))
        };
        let click = |button: &str| pointing(json!({"type": "click", "button": button}));
        let double_click = || pointing(json!({"type": "double_click"}));
        Some(match action["action"].as_str()? {
            "left_click" => vec![click("left")?],
            "right_click" => vec![click("right")?],
            "middle_click" => vec![click("wheel")?],
            "back_click" => vec![click("back")?],
            "forward_click" => vec![click("forward")?],
            "double_click" => vec![double_click()?],
            "triple_click" => vec![double_click()?, click("left")?],
            "mouse_move" => vec![pointing(json!({"type": "move"}))?],
            "left_click_drag" => {
                let mut path = vec![from?];
                path.extend(action["via"].as_array().into_iter().flatten().filter_map(point));
                path.push(self.pointer.clone()?);
                vec![holding(json!({"type": "drag", "path": path}))]
            }
            "scroll" => {
                let pixels = action["scroll_amount"].as_i64()?.checked_mul(PIXELS_A_CLICK)?;
                let (across, down) = match action["scroll_direction"].as_str()? {
                    "up" => (0, -pixels),
                    "down" => (0, pixels),
                    "left" => (-pixels, 0),
                    _ => (pixels, 0),
                };
                vec![pointing(json!({"type": "scroll", "scroll_x": across, "scroll_y": down}))?]
            }
            "type" => vec![json!({"type": "type", "text": text?})],
            "key" => {
                // A capital by itself is that letter with Shift, and to OpenAI it is just the key.
                let press = |chord: &str| match chord.as_bytes() {
                    [letter] if letter.is_ascii_uppercase() => json!({"type": "type", "text": chord}),
                    _ => json!({"type": "keypress", "keys": keys_of(chord)}),
                };
                let presses = Vec::from_iter(text?.split_whitespace().map(press));
                vec![presses; action["repeat"].as_u64().unwrap_or(1).min(100) as usize].concat()
            }
            "wait" => vec![json!({"type": "wait"})],
            "screenshot" | "zoom" | "cursor_position" => vec![json!({"type": "screenshot"})],
            "done" if !action["answer"].is_null() => vec![json!({"type": "done", "answer": action["answer"]})],
            ending @ ("done" | "decline") => vec![json!({"type": ending})],
            _ => return None,
        })
    }
}
