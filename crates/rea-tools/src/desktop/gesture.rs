//! Reading a gesture from a call of a tool.

use std::time::Duration;

use rea_computer::{Chord, Computer, Gesture, Key, Motion};
use rea_core::Error;
use rea_evidence::{Button, Direction, Point};

use super::arguments::{self, Aim};
use super::bounds::{MOST_CHARACTERS, MOST_CLICKS, MOST_POINTS, within};
use super::state::Desktop;
use crate::toolbox::Call;

impl From<arguments::Button> for Button {
    fn from(button: arguments::Button) -> Self {
        match button {
            arguments::Button::Left => Self::Left,
            arguments::Button::Middle => Self::Middle,
            arguments::Button::Right => Self::Right,
            arguments::Button::Back => Self::Back,
            arguments::Button::Forward => Self::Forward,
        }
    }
}

impl From<arguments::Direction> for Direction {
    fn from(direction: arguments::Direction) -> Self {
        match direction {
            arguments::Direction::Up => Self::Up,
            arguments::Direction::Down => Self::Down,
            arguments::Direction::Left => Self::Left,
            arguments::Direction::Right => Self::Right,
        }
    }
}

/// Parses one W3C key value. A scenario may also write `Space` or `Control+s`, but a tool's call may not.
fn parse_key(name: &str) -> Result<Key, Error> {
    if name.len() > 1 && name.contains('+') {
        return Err(Error::input(format!("`{name}` is several keys")).hint("list each by itself"));
    }
    if name.eq_ignore_ascii_case("space") {
        return Err(Error::input("`space` is not a key").hint("the space bar is \" \""));
    }
    Key::parse(name).map_err(|error| error.or_hint(r#"a chord is a list such as ["Control", "s"]"#))
}

fn parse_chord(names: &[String]) -> Result<Chord, Error> {
    names.iter().map(|name| parse_key(name)).collect::<Result<_, _>>().map(Chord)
}

/// Parses a chord of 1 to 16 keys.
pub(super) fn keys(names: &[String]) -> Result<Chord, Error> {
    within("the number of keys", names.len() as u32, 1..=16)?;
    parse_chord(names)
}

impl Desktop {
    /// Converts a call's `x` and `y` to a point of the screen. With neither, returns the pointer's position.
    pub(super) fn target(&self, computer: &Computer, aim: &Aim, at: [Option<f64>; 2]) -> Result<Point, Error> {
        match at {
            [Some(x), Some(y)] => self.frames.lock().locate(aim, [x, y]),
            [None, None] => computer.screen().pointer(),
            _ => Err(Error::input("`x` and `y` go together").hint("give both, or neither to act at the pointer")),
        }
    }

    /// Returns the gesture that a call asks for, and whether the call also wants a screenshot. Returns `None` unless
    /// the tool is click, drag, scroll, type, key or wait.
    pub fn gesture(&self, computer: &Computer, call: &Call) -> Result<Option<(Gesture, bool)>, Error> {
        let millis = |ms: u32| Duration::from_millis(ms.into());
        let (motion, modifiers, screenshot) = match call.tool.as_str() {
            "computer_click" => {
                let given: arguments::Click = call.arguments()?;
                let count = within("count", given.count.unwrap_or(1), 1..=MOST_CLICKS)?;
                let at = self.target(computer, &given.aim, [given.x, given.y])?;
                (Motion::Click { at, button: given.button.into(), count }, given.modifiers, given.screenshot)
            }
            "computer_drag" => {
                let given: arguments::Drag = call.arguments()?;
                within("the number of points in `path`", given.path.len() as u32, 2..=MOST_POINTS)?;
                let duration = millis(within("duration_ms", given.duration_ms.unwrap_or(500), 0..=10_000)?);
                let path =
                    given.path.iter().map(|at| self.frames.lock().locate(&given.aim, *at)).collect::<Result<_, _>>()?;
                (Motion::Drag { path, button: given.button.into(), duration }, given.modifiers, given.screenshot)
            }
            "computer_scroll" => {
                let given: arguments::Scroll = call.arguments()?;
                let amount = within("amount", given.amount.unwrap_or(3), 1..=100)?;
                let direction = given.direction.into();
                let at = self.target(computer, &given.aim, [given.x, given.y])?;
                (Motion::Scroll { at, direction, amount }, given.modifiers, given.screenshot)
            }
            "computer_type" => {
                let given: arguments::Type = call.arguments()?;
                within("the length of `text`", given.text.chars().count() as u32, 1..=MOST_CHARACTERS)?;
                for letter in given.text.chars() {
                    Key::of_char(letter).map_err(|error| error.only_hint("press other keys with computer_key"))?;
                }
                (Motion::Type(given.text), Vec::new(), given.screenshot)
            }
            "computer_key" => {
                let given: arguments::Key = call.arguments()?;
                let repeat = within("repeat", given.repeat.unwrap_or(1), 1..=100)?;
                (Motion::Key { chord: keys(&given.keys)?, repeat }, Vec::new(), given.screenshot)
            }
            "computer_wait" => {
                let given: arguments::Wait = call.arguments()?;
                let duration = millis(within("ms", given.ms.unwrap_or(1000), 0..=60_000)?);
                (Motion::Wait(duration), Vec::new(), given.screenshot)
            }
            _ => return Ok(None),
        };
        let modifiers = parse_chord(&modifiers)?;
        if let Some(key) = modifiers.0.iter().find(|key| !key.is_modifier()) {
            return Err(Error::input(format!("`{key}` is not a modifier")).hint("use Control, Shift, Alt or Super"));
        }
        Ok(Some((Gesture { motion, modifiers }, screenshot)))
    }
}
