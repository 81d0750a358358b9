//! Translating a recorded input step to what an agent would send: calls of rea's MCP tools, or Anthropic's actions.

use rea_computer::{Chord, Gesture, Motion};
use rea_evidence::{Point, Reply, Step};
use rea_host::scroll_amounts;
use serde_json::{Value, json};

/// The most points that one call of `computer_drag` accepts.
const MOST_POINTS: usize = 50;

/// Returns the gesture of an input step. A parse error cannot occur here, since the step has already been replayed.
fn gesture_of(step: &Step, corner: Point) -> Option<Gesture> {
    Gesture::of_step(step, corner).ok().flatten()
}

/// Returns a chord's keys as the MCP tools name them. The space bar, for one, is `" "` and not `Space`.
fn keys(chord: &Chord) -> Vec<String> {
    chord.0.iter().map(|key| key.character().map_or(key.to_string(), String::from)).collect()
}

/// Returns the MCP calls that perform `step`, each as a tool's name and its arguments.
pub(crate) fn as_calls(step: &Step, corner: Point) -> Vec<(&'static str, Value)> {
    let Some(Gesture { motion, modifiers }) = gesture_of(step, corner) else { return Vec::new() };
    let modifiers = keys(&modifiers);
    match motion {
        Motion::Key { chord, .. } => vec![("computer_key", json!({"keys": keys(&chord)}))],
        Motion::Type(text) if !text.is_empty() => vec![("computer_type", json!({"text": text}))],
        Motion::Click { at: [x, y], button, count } => {
            vec![("computer_click", json!({"x": x, "y": y, "button": button, "count": count, "modifiers": modifiers}))]
        }
        Motion::Drag { path, button, .. } => {
            // A long path is sampled evenly, keeping both ends.
            let last = path.len() - 1;
            let count = path.len().min(MOST_POINTS);
            let path = Vec::from_iter((0..count).map(|at| path[at * last / (count - 1)]));
            vec![("computer_drag", json!({"path": path, "button": button, "modifiers": modifiers, "duration_ms": 0}))]
        }
        Motion::Scroll { at: [x, y], direction, amount } => {
            let turn =
                |amount| json!({"x": x, "y": y, "direction": direction, "amount": amount, "modifiers": modifiers});
            scroll_amounts(amount).map(|amount| ("computer_scroll", turn(amount))).collect()
        }
        Motion::Move([x, y]) => vec![("computer_pointer_move", json!({"x": x, "y": y}))],
        _ => Vec::new(),
    }
}

pub(crate) fn reply_as_call(reply: &Reply) -> Option<(&'static str, Value)> {
    match reply {
        Reply::None => None,
        Reply::Answer(text) => Some(("task_answer", json!({"answer": text}))),
        Reply::Declined => Some(("task_decline", json!({}))),
    }
}

/// Returns the pool's actions that perform `step`, or `None` if none can, as for a drag with the right button.
pub(crate) fn as_actions(step: &Step, corner: Point) -> Option<Vec<Value>> {
    rea_host::actions_of(gesture_of(step, corner)?)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn both(step: &str) -> Value {
        let step: Step = rea_yaml::parse(step).unwrap();
        json!([as_calls(&step, [100, 200]), as_actions(&step, [100, 200])])
    }

    #[test]
    fn keys_have_each_vocabularys_own_names() {
        assert_eq!(
            both("key: Control+Space"),
            json!([[["computer_key", {"keys": ["Control", " "]}]], [{"action": "key", "text": "ctrl+space"}]])
        );
        for written in ["Shift+ArrowDown", "Control++", "Alt+Enter", "F5", "Control+é", "PageDown", "Super+A", "A"] {
            assert_eq!(
                Chord::parse_loosely(&Chord::parse(written).unwrap().as_xdotool()).unwrap(),
                Chord::parse(written).unwrap(),
                "{written}"
            );
        }
    }

    #[test]
    fn points_count_from_the_screens_corner() {
        let found = both("{double_click: [1, 2], hold: Shift, in: {title: a}}");
        assert_eq!(
            found[0][0],
            json!(["computer_click", {"x": 101, "y": 202, "button": "left", "count": 2, "modifiers": ["Shift"]}])
        );
        assert_eq!(found[1], json!([{"action": "double_click", "coordinate": [101, 202], "text": "shift"}]));
    }

    #[test]
    fn an_input_with_no_action_is_not_passed_off_as_another() {
        assert_eq!(both("{drag: [[1, 2], [3, 4]], button: right}")[1], Value::Null);
    }
}
