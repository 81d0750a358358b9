//! Anthropic's actions for a computer, and the two that end an episode. The comments are in the pool's schema.

use std::time::Duration;

use rea_computer::{Chord, Computer, Error, SCREEN, check_point};
use rea_evidence::{Button, Direction, Point};
use schemars::JsonSchema;
use serde::Deserialize;

use crate::desktop::{Gesture, IsOver, MOST_CHARACTERS, Motion};

const MOST_SECONDS: f64 = 100.0;
const MOST_REPEATS: u32 = 100;
const DRAG: Duration = Duration::from_millis(400);

#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(super) struct Click {
    /// Pixels of the screenshot. If left out, where the pointer is.
    coordinate: Option<[f64; 2]>,
    /// Keys held meanwhile, such as "ctrl+shift".
    text: Option<String>,
}

#[derive(Debug, Clone, Copy, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub(super) enum Way {
    Up,
    Down,
    Left,
    Right,
}

#[derive(Debug, Deserialize, JsonSchema)]
#[serde(tag = "action", rename_all = "snake_case", deny_unknown_fields)]
pub(super) enum AgentAction {
    LeftClick(Click),
    RightClick(Click),
    MiddleClick(Click),
    DoubleClick(Click),
    TripleClick(Click),
    MouseMove {
        coordinate: [f64; 2],
    },
    LeftMouseDown {
        coordinate: Option<[f64; 2]>,
    },
    LeftMouseUp {
        coordinate: Option<[f64; 2]>,
    },
    CursorPosition {},
    LeftClickDrag {
        start_coordinate: Option<[f64; 2]>,
        coordinate: [f64; 2],
        text: Option<String>,
    },
    Scroll {
        coordinate: Option<[f64; 2]>,
        scroll_direction: Way,
        scroll_amount: u32,
        text: Option<String>,
    },
    Type {
        text: String,
    },
    /// Chords by xdotool's names, such as "ctrl+s" or "ctrl+a Delete".
    Key {
        text: String,
        repeat: Option<u32>,
    },
    /// `duration` is in seconds.
    HoldKey {
        text: String,
        duration: f64,
    },
    Wait {
        duration: Option<f64>,
    },
    Screenshot {},
    /// [x0, y0, x1, y1] of the screen, which the observation then has as `zoom`.
    Zoom {
        region: [u32; 4],
    },
    /// Ends the episode, with the answer if the task asks for one.
    Done {
        answer: Option<Answer>,
    },
    /// Ends the episode by saying that the task cannot be done.
    Decline {},
}

#[derive(Debug, Deserialize, JsonSchema)]
#[serde(untagged, expecting = "an answer is a text or a number")]
pub(super) enum Answer {
    Text(String),
    Number(serde_json::Number),
}

impl From<Answer> for String {
    fn from(answer: Answer) -> Self {
        match answer {
            Answer::Text(text) => text,
            Answer::Number(number) => number.to_string(),
        }
    }
}

/// What an action has to tell.
#[derive(Default)]
pub(super) struct Readings {
    pub(super) cursor_position: Option<Point>,
    pub(super) zoom: Option<Vec<u8>>,
}

fn at_most<T: PartialOrd + Default + std::fmt::Display>(name: &str, given: T, most: T) -> Result<T, Error> {
    let problem = Error::BadInput(format!("{name} cannot be {given}; it goes from 0 to {most}"));
    if (T::default()..=most).contains(&given) { Ok(given) } else { Err(problem) }
}

fn seconds(duration: f64) -> Result<Motion, Error> {
    at_most("duration", duration, MOST_SECONDS).map(|it| Motion::Wait(Duration::from_secs_f64(it)))
}

fn chord(text: &str) -> Result<Chord, Error> {
    Chord::parse_loosely(text).map_err(Error::BadInput)
}

impl AgentAction {
    /// Whether the screen may change because of it.
    pub(super) fn is_input(&self) -> bool {
        !matches!(self, Self::CursorPosition {} | Self::Screenshot {} | Self::Zoom { .. } | Self::Wait { .. })
    }

    /// [`Error::BadInput`] is the action's own fault, and then none of it was done.
    pub(super) fn perform(&self, computer: &Computer, is_over: IsOver<'_>, told: &mut Readings) -> Result<(), Error> {
        let place = |given: &Option<[f64; 2]>| match given.map(|it| it.map(|pixels| pixels.floor() as i32)) {
            Some(point) => check_point(point).map(|()| point).map_err(Error::BadInput),
            None => computer.screen().pointer(),
        };
        let holding = |keys: &Option<String>, motion| {
            let held = keys.as_deref().filter(|it| !it.is_empty()).map(chord).transpose()?;
            Gesture::new(motion, held.unwrap_or_default()).perform(computer, is_over)
        };
        let click =
            |it: &Click, button, count| holding(&it.text, Motion::Click { at: place(&it.coordinate)?, button, count });
        let press = |at: Point, down| {
            let mut input = computer.input_until(is_over);
            input.move_to(at).and_then(|()| input.button(Button::Left.number(), down))
        };
        match self {
            Self::LeftClick(it) => click(it, Button::Left, 1),
            Self::RightClick(it) => click(it, Button::Right, 1),
            Self::MiddleClick(it) => click(it, Button::Middle, 1),
            Self::DoubleClick(it) => click(it, Button::Left, 2),
            Self::TripleClick(it) => click(it, Button::Left, 3),
            Self::MouseMove { coordinate } => computer.input_until(is_over).move_to(place(&Some(*coordinate))?),
            Self::LeftMouseDown { coordinate } => press(place(coordinate)?, true),
            Self::LeftMouseUp { coordinate } => press(place(coordinate)?, false),
            Self::CursorPosition {} => place(&None).map(|at| told.cursor_position = Some(at)),
            Self::LeftClickDrag { start_coordinate, coordinate, text } => {
                let path = vec![place(start_coordinate)?, place(&Some(*coordinate))?];
                holding(text, Motion::Drag { path, button: Button::Left, duration: DRAG })
            }
            Self::Scroll { coordinate, scroll_direction, scroll_amount, text } => {
                let direction =
                    [Direction::Up, Direction::Down, Direction::Left, Direction::Right][*scroll_direction as usize];
                let amount = at_most("scroll_amount", *scroll_amount, MOST_REPEATS)?;
                holding(text, Motion::Scroll { at: place(coordinate)?, direction, amount })
            }
            Self::Type { text } => {
                at_most("the length of the text", text.chars().count(), MOST_CHARACTERS as usize)?;
                holding(&None, Motion::Type(text.replace("\r\n", "\n")))
            }
            Self::Key { text, repeat } => {
                let repeat = at_most("repeat", repeat.unwrap_or(1), MOST_REPEATS)?;
                let words =
                    if text.trim().is_empty() { vec![text.as_str()] } else { text.split_whitespace().collect() };
                at_most("the number of chords", words.len(), MOST_REPEATS as usize)?;
                let chords = words.into_iter().map(chord).collect::<Result<Vec<_>, _>>()?;
                let mut all = (0..repeat).flat_map(|_| chords.clone());
                all.try_for_each(|chord| holding(&None, Motion::Key { chord, repeat: 1 }))
            }
            Self::HoldKey { text, duration } => {
                let (keys, pause) = (chord(text)?, seconds(*duration)?);
                computer.input_until(is_over).hold(&keys, true)?;
                holding(&None, pause).and(computer.input().hold(&keys, false))
            }
            Self::Wait { duration } => holding(&None, seconds(duration.unwrap_or(1.0))?),
            Self::Zoom { region: region @ [left, top, right, bottom] } => {
                if left >= right || top >= bottom || *right > SCREEN[0].into() || *bottom > SCREEN[1].into() {
                    return Err(Error::BadInput(format!("the region {region:?} is empty, or not all on the screen")));
                }
                computer.screen().picture().map(|it| told.zoom = Some(it.crop(*region).png()))
            }
            Self::Screenshot {} | Self::Done { .. } | Self::Decline {} => Ok(()),
        }
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    #[test]
    fn an_answer_may_be_a_number_and_a_stray_field_is_refused() {
        let Ok(AgentAction::Done { answer: Some(answer) }) =
            AgentAction::deserialize(json!({"action": "done", "answer": 12.5}))
        else {
            panic!()
        };
        assert_eq!(String::from(answer), "12.5");
        assert!(AgentAction::deserialize(json!({"action": "left_click", "x": 1})).is_err());
    }

    #[test]
    fn no_duration_can_panic_or_hold_a_computer() {
        assert!(
            [-1.0, 100.5, f64::NAN, f64::INFINITY].into_iter().all(|it| seconds(it).is_err()) && seconds(0.5).is_ok()
        );
    }
}
