//! Anthropic's actions for a computer, and the two that end an episode. The doc comments on
//! the actions and their fields are served at `/schema`.

use std::time::Duration;

use rea_computer::{Chord, Computer, Gesture, IsOver, Motion};
use rea_core::{Error, ErrorKind};
use rea_evidence::{Button, Direction, Point};
use rea_tools::desktop::{MOST_CHARACTERS, MOST_POINTS};
use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::Value;

const MOST_SECONDS: f64 = 300.0;
const MOST_REPEATS: u32 = 100;

#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct Click {
    /// Pixels of the screenshot. If left out, where the pointer is.
    coordinate: Option<[f64; 2]>,
    /// Keys held meanwhile, such as "ctrl+shift".
    #[serde(alias = "key")]
    text: Option<String>,
}

#[derive(Debug, Clone, Copy, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Way {
    Up,
    Down,
    Left,
    Right,
}

#[derive(Debug, Deserialize, JsonSchema)]
#[serde(tag = "action", rename_all = "snake_case", deny_unknown_fields)]
pub(crate) enum AgentAction {
    LeftClick(Click),
    RightClick(Click),
    MiddleClick(Click),
    DoubleClick(Click),
    TripleClick(Click),
    /// The mouse's side buttons, for which Anthropic has no action.
    BackClick(Click),
    ForwardClick(Click),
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
        /// Points to pass through on the way, for which Anthropic has no field.
        #[serde(default)]
        via: Vec<[f64; 2]>,
        coordinate: [f64; 2],
        #[serde(alias = "key")]
        text: Option<String>,
    },
    Scroll {
        coordinate: Option<[f64; 2]>,
        scroll_direction: Way,
        scroll_amount: u32,
        #[serde(alias = "key")]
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
    /// [x0, y0, x1, y1] of the screen, which the observation then has enlarged as `zoom`.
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
pub(crate) enum Answer {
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

/// What the `cursor_position` and `zoom` actions of a step have read from the screen.
#[derive(Default)]
pub(crate) struct Readings {
    pub(crate) cursor_position: Option<Point>,
    /// The enlarged region of each `zoom` action, as a PNG file.
    pub(crate) zooms: Vec<Vec<u8>>,
}

/// Returns `given` if it is between zero and `most`, and otherwise an error that calls it `name`.
fn at_most<T: PartialOrd + Copy + Default + std::fmt::Display>(name: &str, given: T, most: T) -> Result<T, Error> {
    if (T::default()..=most).contains(&given) {
        return Ok(given);
    }
    Err(Error::new(ErrorKind::BadGesture, format!("{name} cannot be {given}; it goes from 0 to {most}")))
}

fn seconds(duration: f64) -> Result<Duration, Error> {
    at_most("duration", duration, MOST_SECONDS).map(Duration::from_secs_f64)
}

fn chord(text: &str) -> Result<Chord, Error> {
    Chord::parse_loosely(text).map_err(|error| error.with_kind(ErrorKind::BadGesture))
}

/// Returns `value` with each whole float, such as 3.0, turned into an integer, also inside lists.
fn with_whole_numbers(value: &Value) -> Value {
    if let Value::Array(members) = value {
        return members.iter().map(with_whole_numbers).collect();
    }
    match value.as_f64() {
        Some(number) if number.fract() == 0.0 && number.abs() < 1e9 => (number as i64).into(),
        _ => value.clone(),
    }
}

impl From<Way> for Direction {
    fn from(way: Way) -> Self {
        match way {
            Way::Up => Self::Up,
            Way::Down => Self::Down,
            Way::Left => Self::Left,
            Way::Right => Self::Right,
        }
    }
}

impl AgentAction {
    /// Parses an action. Null fields are ignored, because a typed client has one class for all actions, and sends the
    /// fields of the other actions as nulls.
    pub(crate) fn read(written: &Value) -> Result<Self, Error> {
        let Some(fields) = written.as_object() else { return Self::deserialize(written).map_err(Error::input) };
        let given = fields.iter().filter(|(_, value)| !value.is_null());
        let cleaned: Value = given.map(|(name, value)| (name.clone(), with_whole_numbers(value))).collect();
        Self::deserialize(cleaned).map_err(Error::input)
    }

    /// Performs the action. An error of kind [`ErrorKind::BadGesture`] means that it was invalid, and nothing was done.
    pub(crate) fn perform(
        &self,
        computer: &Computer,
        is_over: IsOver<'_>,
        readings: &mut Readings,
    ) -> Result<(), Error> {
        for gesture in self.gestures(computer.screen().pointer()?)? {
            computer.perform(&gesture, is_over)?;
        }
        match self {
            Self::CursorPosition {} => readings.cursor_position = Some(computer.screen().pointer()?),
            Self::Zoom { region } => readings.zooms.push(zoom(computer, *region, is_over)?),
            _ => {}
        }
        Ok(())
    }

    /// Converts the action to mouse and keyboard input. `pointer` is used where the action gives no coordinate.
    fn gestures(&self, pointer: Point) -> Result<Vec<Gesture>, Error> {
        let pixel = |given: &[f64; 2]| given.map(|pixels| pixels.floor() as i32);
        let place = |given: &Option<[f64; 2]>| given.as_ref().map_or(pointer, pixel);
        let click = |given: &Click, button, count| {
            (Motion::Click { at: place(&given.coordinate), button, count }, given.text.clone())
        };
        let press = |at, down| (Motion::Button { at: place(at), button: Button::Left, down }, None);
        let (motion, held) = match self {
            Self::LeftClick(given) => click(given, Button::Left, 1),
            Self::RightClick(given) => click(given, Button::Right, 1),
            Self::MiddleClick(given) => click(given, Button::Middle, 1),
            Self::DoubleClick(given) => click(given, Button::Left, 2),
            Self::TripleClick(given) => click(given, Button::Left, 3),
            Self::BackClick(given) => click(given, Button::Back, 1),
            Self::ForwardClick(given) => click(given, Button::Forward, 1),
            Self::MouseMove { coordinate } => (Motion::Move(pixel(coordinate)), None),
            Self::LeftMouseDown { coordinate } => press(coordinate, true),
            Self::LeftMouseUp { coordinate } => press(coordinate, false),
            Self::LeftClickDrag { start_coordinate, via, coordinate, text } => {
                at_most("the number of points in `via`", via.len(), 10 * MOST_POINTS as usize)?;
                let path = [place(start_coordinate)].into_iter().chain(via.iter().chain([coordinate]).map(pixel));
                (Motion::Drag { path: path.collect(), button: Button::Left, duration: Duration::ZERO }, text.clone())
            }
            Self::Scroll { coordinate, scroll_direction, scroll_amount, text } => {
                let direction = Direction::from(*scroll_direction);
                let amount = at_most("scroll_amount", *scroll_amount, MOST_REPEATS)?;
                (Motion::Scroll { at: place(coordinate), direction, amount }, text.clone())
            }
            Self::Type { text } => {
                at_most("the length of the text", text.chars().count(), MOST_CHARACTERS as usize)?;
                (Motion::Type(text.replace("\r\n", "\n")), None)
            }
            Self::Key { text, repeat } => return keys(text, at_most("repeat", repeat.unwrap_or(1), MOST_REPEATS)?),
            Self::HoldKey { text, duration } => {
                (Motion::HoldFor { chord: chord(text)?, duration: seconds(*duration)? }, None)
            }
            Self::Wait { duration } => (Motion::Wait(seconds(duration.unwrap_or(1.0))?), None),
            Self::CursorPosition {}
            | Self::Screenshot {}
            | Self::Zoom { .. }
            | Self::Done { .. }
            | Self::Decline {} => {
                return Ok(Vec::new());
            }
        };
        let modifiers = held.filter(|keys| !keys.is_empty()).map(|keys| chord(&keys)).transpose()?;
        Ok(vec![Gesture { motion, modifiers: modifiers.unwrap_or_default() }])
    }
}

/// Returns an enlarged `region` of the screen as a PNG file, once the app is at rest.
fn zoom(computer: &Computer, region: [u32; 4], is_over: IsOver<'_>) -> Result<Vec<u8>, Error> {
    let [left, top, right, bottom] = region;
    let screen = computer.screen().size();
    if left >= right || top >= bottom || right > screen.width.into() || bottom > screen.height.into() {
        let problem = format!("the region {region:?} is empty, or not all on the screen of {screen}");
        return Err(Error::new(ErrorKind::BadGesture, problem));
    }
    computer.wait_for_rest(is_over)?;
    Ok(computer.screen().picture()?.crop(region).enlarged(screen).png())
}

/// Returns the gestures that press the space-separated chords of `text` in order, `repeat` times over.
fn keys(text: &str, repeat: u32) -> Result<Vec<Gesture>, Error> {
    let words = if text.trim().is_empty() { vec![text] } else { text.split_whitespace().collect() };
    at_most("the number of chords", words.len(), MOST_REPEATS as usize)?;
    let chords = words.into_iter().map(chord).collect::<Result<Vec<_>, _>>()?;
    if let [chord] = &chords[..] {
        return Ok(vec![Motion::Key { chord: chord.clone(), repeat }.into()]);
    }
    Ok((0..repeat).flat_map(|_| chords.clone()).map(|chord| Motion::Key { chord, repeat: 1 }.into()).collect())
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
    fn actions_are_taken_as_the_reference_tools_and_typed_models_send_them() {
        let gesture = |written| AgentAction::read(&written).unwrap().gestures([7, 8]).unwrap().remove(0);
        let click = gesture(json!({"action": "left_click", "key": "shift", "duration": null, "text": null}));
        assert_eq!(click.modifiers.to_string(), "Shift");
        let scroll = gesture(json!({"action": "scroll", "scroll_direction": "up", "scroll_amount": 3.0}));
        assert_eq!(scroll.motion, Motion::Scroll { at: [7, 8], direction: Direction::Up, amount: 3 });
        assert_eq!(gesture(json!({"action": "wait", "duration": 120})).motion, Motion::Wait(Duration::from_secs(120)));
    }

    #[test]
    fn no_duration_can_panic_or_hold_a_computer() {
        for duration in [-1.0, 300.5, f64::NAN, f64::INFINITY] {
            assert!(seconds(duration).is_err(), "{duration}");
        }
        assert!(seconds(0.5).is_ok());
    }
}
