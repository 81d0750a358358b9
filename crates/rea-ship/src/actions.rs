//! A recorded input in the words of an agent: as calls of rea's MCP tools, and as Anthropic's actions.

use rea_computer::Chord;
use rea_evidence::{Action, Button, Point, Reply, Step};
use serde_json::{Value, json};

/// What `computer_drag` takes.
const MOST_POINTS: usize = 50;
/// What one call scrolls.
const MOST_NOTCHES: u32 = 100;

fn moved(point: Point, corner: Point) -> Point {
    [point[0] + corner[0], point[1] + corner[1]]
}

/// The steps have been replayed, so their keys are known.
fn chord(written: &str) -> Chord {
    Chord::parse(written).unwrap_or_default()
}

/// The tools' own names for keys, among which the space bar is its character.
fn keys(written: &str) -> Vec<String> {
    chord(written).0.iter().map(|key| key.character().map_or(key.to_string(), String::from)).collect()
}

fn in_turns(amount: u32) -> impl Iterator<Item = u32> {
    (0..amount).step_by(MOST_NOTCHES as usize).map(move |done| MOST_NOTCHES.min(amount - done))
}

/// Each is a tool and its arguments.
pub(crate) fn as_calls(step: &Step, corner: Point) -> Vec<(&'static str, Value)> {
    let modifiers = step.hold.as_deref().map(keys).unwrap_or_default();
    match &step.action {
        Action::Key(written) => vec![("computer_key", json!({"keys": keys(written)}))],
        // Tab and Enter move the focus, so each ends a call, after which the app comes to rest.
        Action::Type(text) => {
            let pieces = text
                .split_inclusive(['\t', '\n'])
                .flat_map(|it| <[_; 2]>::from(it.split_at(it.trim_end_matches('\n').len())));
            pieces.filter(|it| !it.is_empty()).map(|text| ("computer_type", json!({"text": text}))).collect()
        }
        Action::Click { at, button, count } => {
            let [x, y] = moved(*at, corner);
            let click = json!({"x": x, "y": y, "button": button, "count": count, "modifiers": modifiers});
            // Some widgets take a click only once they have seen the pointer arrive.
            vec![("computer_pointer_move", json!({"x": x, "y": y})), ("computer_click", click)]
        }
        Action::Drag { path, button } => {
            let (last, count) = (path.len() - 1, path.len().min(MOST_POINTS));
            let path = Vec::from_iter((0..count).map(|at| moved(path[at * last / (count - 1)], corner)));
            vec![(
                "computer_drag",
                json!({"path": path, "button": button, "modifiers": modifiers, "duration_ms": 1000}),
            )]
        }
        Action::Scroll { at, direction, amount } => {
            let [x, y] = moved(*at, corner);
            let turn =
                |amount| json!({"x": x, "y": y, "direction": direction, "amount": amount, "modifiers": modifiers});
            in_turns(*amount).map(|amount| ("computer_scroll", turn(amount))).collect()
        }
        Action::Move(at) => {
            let [x, y] = moved(*at, corner);
            vec![("computer_pointer_move", json!({"x": x, "y": y}))]
        }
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

/// The actions that a pool takes. `None` for an input that they have no word for, such as a drag with the right button.
pub(crate) fn as_actions(step: &Step, corner: Point) -> Option<Vec<Value>> {
    let at = |action: &str, point: &Point| json!({"action": action, "coordinate": moved(*point, corner)});
    let mut actions = match &step.action {
        Action::Key(written) => vec![json!({"action": "key", "text": chord(written).as_xdotool()})],
        Action::Type(text) => vec![json!({"action": "type", "text": text})],
        Action::Click { at: point, button, count } => {
            let name = match (button, count) {
                (Button::Left, 1) => "left_click",
                (Button::Left, 2) => "double_click",
                (Button::Left, 3) => "triple_click",
                (Button::Right, 1) => "right_click",
                (Button::Middle, 1) => "middle_click",
                _ => return None,
            };
            vec![at(name, point)]
        }
        Action::Drag { path, button: Button::Left } => match &path[..] {
            [from, to] => vec![
                json!({"action": "left_click_drag", "start_coordinate": moved(*from, corner), "coordinate": moved(*to, corner)}),
            ],
            [from, rest @ ..] if step.hold.is_none() => {
                let moves = rest.iter().map(|point| at("mouse_move", point));
                [at("left_mouse_down", from)]
                    .into_iter()
                    .chain(moves)
                    .chain([json!({"action": "left_mouse_up"})])
                    .collect()
            }
            _ => return None,
        },
        Action::Scroll { at: point, direction, amount } => {
            let turn = |amount| json!({"action": "scroll", "coordinate": moved(*point, corner), "scroll_direction": direction, "scroll_amount": amount});
            in_turns(*amount).map(turn).collect()
        }
        Action::Move(point) if step.hold.is_none() => vec![at("mouse_move", point)],
        _ => return None,
    };
    for (action, held) in actions.iter_mut().zip(step.hold.iter().cycle()) {
        action["text"] = chord(held).as_xdotool().into();
    }
    Some(actions)
}

pub(crate) fn reply_as_action(reply: &Reply) -> Value {
    match reply {
        Reply::None => json!({"action": "done"}),
        Reply::Answer(text) => json!({"action": "done", "answer": text}),
        Reply::Declined => json!({"action": "decline"}),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn both(step: &str) -> Value {
        let step: Step = rea_view::yaml::parse(step).unwrap();
        json!([as_calls(&step, [100, 200]), as_actions(&step, [100, 200])])
    }

    #[test]
    fn keys_have_each_vocabularys_own_names() {
        assert_eq!(
            both("key: Control+Space"),
            json!([[["computer_key", {"keys": ["Control", " "]}]], [{"action": "key", "text": "ctrl+space"}]])
        );
        for written in ["Shift+ArrowDown", "Control++", "Alt+Enter", "F5", "Control+é", "PageDown", "Super+A", "A"] {
            assert_eq!(Chord::parse_loosely(&chord(written).as_xdotool()), Chord::parse(written), "{written}");
        }
    }

    #[test]
    fn points_count_from_the_screens_corner() {
        let found = both("{double_click: [1, 2], hold: Shift, in: {title: a}}");
        assert_eq!(
            found[0][1],
            json!(["computer_click", {"x": 101, "y": 202, "button": "left", "count": 2, "modifiers": ["Shift"]}])
        );
        assert_eq!(found[1], json!([{"action": "double_click", "coordinate": [101, 202], "text": "shift"}]));
    }

    #[test]
    fn typing_rests_wherever_the_focus_moves() {
        let found = both(r#"type: "a\tb\n\nc""#);
        assert_eq!(
            Vec::from_iter(found[0].as_array().unwrap().iter().map(|it| &it[1]["text"])),
            ["a\t", "b", "\n", "\n", "c"]
        );
    }

    #[test]
    fn an_input_with_no_action_is_not_passed_off_as_another() {
        assert_eq!(both("{drag: [[1, 2], [3, 4]], button: right}")[1], Value::Null);
    }
}
