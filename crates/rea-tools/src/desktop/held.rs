//! The tools that leave a button or a key down, and tell where the pointer is.

use std::time::Duration;

use rea_computer::{Computer, IsOver, Motion};
use rea_core::Error;
use rea_evidence::Button;
use rmcp::model::Tool;
use schemars::JsonSchema;
use serde::Serialize;

use super::acted::Acted;
use super::arguments;
use super::bounds::within;
use super::gesture::keys;
use super::state::Desktop;
use super::tools::tool;
use crate::toolbox::{Call, ToolReply};

#[derive(Serialize, JsonSchema)]
struct Position {
    summary: &'static str,
    x: f64,
    y: f64,
    inside_frame: bool,
}

#[derive(Serialize, JsonSchema)]
struct PointerInfo {
    pointer_id: &'static str,
    default: bool,
}

#[derive(Serialize, JsonSchema)]
struct Pointers {
    summary: &'static str,
    pointers: Vec<PointerInfo>,
}

impl Desktop {
    /// Lists the `computer_pointer_*` and `computer_keyboard_*` tools.
    pub fn held_tools(&self) -> Vec<Tool> {
        let points = self.describe_points();
        vec![
            tool::<arguments::PointerMove, Acted>("computer_pointer_move", &format!("Move the pointer. {points}")),
            tool::<arguments::PointerButton, Acted>("computer_pointer_down", &format!("Hold a button down. {points}")),
            tool::<arguments::PointerButton, Acted>("computer_pointer_up", &format!("Let a button go. {points}")),
            tool::<arguments::PointerPosition, Position>("computer_pointer_position", "Say where the pointer is."),
            tool::<arguments::PointerList, Pointers>("computer_pointer_list", "List the pointers."),
            tool::<arguments::KeyboardDown, Acted>("computer_keyboard_down", "Hold keys down."),
            tool::<arguments::KeyboardUp, Acted>("computer_keyboard_up", "Let keys go."),
        ]
    }

    /// Runs a `computer_pointer_*` or `computer_keyboard_*` tool. Any other name is an error.
    pub fn call_held(&self, computer: &Computer, is_over: IsOver<'_>, call: &Call) -> Result<ToolReply, Error> {
        let (motion, screenshot) = match call.tool.as_str() {
            "computer_pointer_list" => {
                let arguments::PointerList {} = call.arguments()?;
                let pointers = vec![PointerInfo { pointer_id: "default", default: true }];
                return Ok(ToolReply::new(Pointers { summary: "There is one pointer.", pointers }, None));
            }
            "computer_pointer_position" => {
                let given: arguments::PointerPosition = call.arguments()?;
                let ([x, y], inside_frame) = self.frames.lock().place(&given.aim, computer.screen().pointer()?)?;
                return Ok(ToolReply::new(Position { summary: "Where the pointer is.", x, y, inside_frame }, None));
            }
            "computer_pointer_move" => {
                let given: arguments::PointerMove = call.arguments()?;
                (Motion::Move(self.target(computer, &given.aim, [Some(given.x), Some(given.y)])?), given.screenshot)
            }
            name @ ("computer_pointer_down" | "computer_pointer_up") => {
                let given: arguments::PointerButton = call.arguments()?;
                let down = name.ends_with("down");
                let at = self.target(computer, &given.aim, [given.x, given.y])?;
                (Motion::Button { at, button: Button::from(given.button), down }, given.screenshot)
            }
            "computer_keyboard_down" => {
                let given: arguments::KeyboardDown = call.arguments()?;
                let chord = keys(&given.keys)?;
                let motion = match given.hold_ms {
                    Some(ms) => {
                        within("hold_ms", ms, 0..=10_000)?;
                        Motion::HoldFor { chord, duration: Duration::from_millis(ms.into()) }
                    }
                    None => Motion::Hold { chord, down: true },
                };
                (motion, given.screenshot)
            }
            "computer_keyboard_up" => {
                let given: arguments::KeyboardUp = call.arguments()?;
                let chord = match &given.keys {
                    Some(names) => keys(names)?,
                    None => self.held_keys.lock().clone(),
                };
                (Motion::Hold { chord, down: false }, given.screenshot)
            }
            _ => return Err(call.unknown()),
        };
        computer.perform(&motion.clone().into(), is_over)?;
        if let Motion::Hold { chord, .. } | Motion::HoldFor { chord, .. } = &motion {
            self.held_keys.lock().0.retain(|key| !chord.0.contains(key));
        }
        if let Motion::Hold { chord, down: true } = &motion {
            self.held_keys.lock().0.extend(&chord.0);
        }
        self.acted(computer, &motion, screenshot)
    }
}
