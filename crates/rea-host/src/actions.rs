//! Saying a gesture in Anthropic's actions, which are the words of a pool and of every trajectory.

use rea_computer::{Gesture, Motion};
use rea_evidence::{Button, Point, Reply};
use serde_json::{Value, json};

/// The most notches of the wheel that one call or action may scroll.
const MOST_NOTCHES: u32 = 100;

/// Splits a scroll of `amount` notches into amounts that each fit one call.
pub fn scroll_amounts(amount: u32) -> impl Iterator<Item = u32> {
    (0..amount).step_by(MOST_NOTCHES as usize).map(move |done| MOST_NOTCHES.min(amount - done))
}

/// Returns the pool's actions that perform `gesture`, or `None` if none can, as for a drag with the right button.
pub fn actions_of(gesture: Gesture) -> Option<Vec<Value>> {
    let Gesture { motion, modifiers } = gesture;
    let at = |action: &str, point: &Point| json!({"action": action, "coordinate": point});
    let is_plain = modifiers.0.is_empty();
    let mut actions = match motion {
        Motion::Key { chord, repeat: 1 } => vec![json!({"action": "key", "text": chord.as_xdotool()})],
        Motion::Key { chord, repeat } => vec![json!({"action": "key", "text": chord.as_xdotool(), "repeat": repeat})],
        Motion::Wait(duration) => vec![json!({"action": "wait", "duration": duration.as_secs_f64()})],
        Motion::Type(text) => vec![json!({"action": "type", "text": text})],
        Motion::Click { at: point, button, count } => {
            let name = match (button, count) {
                (Button::Left, 1) => "left_click",
                (Button::Left, 2) => "double_click",
                (Button::Left, 3) => "triple_click",
                (Button::Right, 1) => "right_click",
                (Button::Middle, 1) => "middle_click",
                _ => return None,
            };
            vec![at(name, &point)]
        }
        Motion::Drag { path, button: Button::Left, .. } => match &path[..] {
            [from, to] => vec![json!({"action": "left_click_drag", "start_coordinate": from, "coordinate": to})],
            [from, rest @ ..] if is_plain => {
                let mut actions = vec![at("left_mouse_down", from)];
                actions.extend(rest.iter().map(|point| at("mouse_move", point)));
                actions.push(json!({"action": "left_mouse_up"}));
                actions
            }
            _ => return None,
        },
        Motion::Scroll { at: point, direction, amount } => {
            let turn = |amount| json!({"action": "scroll", "coordinate": point, "scroll_direction": direction, "scroll_amount": amount});
            scroll_amounts(amount).map(turn).collect()
        }
        Motion::Move(point) if is_plain => vec![at("mouse_move", &point)],
        _ => return None,
    };
    if !is_plain {
        for action in &mut actions {
            action["text"] = modifiers.as_xdotool().into();
        }
    }
    Some(actions)
}

/// Returns the action that ends an episode with `reply`.
pub fn reply_as_action(reply: &Reply) -> Value {
    match reply {
        Reply::None => json!({"action": "done"}),
        Reply::Answer(text) => json!({"action": "done", "answer": text}),
        Reply::Declined => json!({"action": "decline"}),
    }
}
