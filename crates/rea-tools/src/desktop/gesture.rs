//! Reading a gesture from a call of a tool.

use std::time::Duration;

use rea_computer::{Chord, Computer, Gesture, Key, Motion};
use rea_core::Error;
use rea_evidence::{Button, Direction, Point};

use super::arguments::{self, Aim};
use super::{Desktop, within};
use crate::toolbox::Call;

pub const MOST_CLICKS: u32 = 3;
pub const MOST_POINTS: u32 = 50;
pub const MOST_CHARACTERS: u32 = 10_000;

impl From<arguments::Button> for Button {
    fn from(button: arguments::Button) -> Self {
        [Self::Left, Self::Middle, Self::Right, Self::Back, Self::Forward][button as usize]
    }
}

/// Reads W3C key values, which are fewer than a scenario's names.
pub(super) fn chord(names: &[String]) -> Result<Chord, Error> {
    let key = |name: &String| match Key::parse(name) {
        _ if name.len() > 1 && name.contains('+') => {
            Err(Error::input(format!("`{name}` is several keys")).hint("list each by itself"))
        }
        _ if name.eq_ignore_ascii_case("space") => {
            Err(Error::input("`space` is not a key").hint("the space bar is \" \""))
        }
        parsed => parsed,
    };
    let keys = names.iter().map(key).collect::<Result<_, _>>();
    keys.map(Chord).map_err(|why| why.or_hint(r#"a chord is a list such as ["Control", "s"]"#))
}

/// A chord that has at least one key.
pub(super) fn keys(names: &[String]) -> Result<Chord, Error> {
    within("the number of keys", Some(names.len() as u32), 0, 1..=16).and_then(|_| chord(names))
}

impl Desktop {
    /// The point of the screen that a call means, which with no `x` and `y` is where the pointer is.
    pub(super) fn target(&self, computer: &Computer, aim: &Aim, at: [Option<f64>; 2]) -> Result<Point, Error> {
        match at {
            [Some(x), Some(y)] => self.frames().locate(aim, [x, y]),
            [None, None] => Ok(computer.screen().pointer()?),
            _ => Err(Error::input("`x` and `y` go together").hint("give both, or neither to act at the pointer")),
        }
    }

    /// The call's gesture, and whether it asks for a frame. `None` if it is not one of the six tools that act.
    pub fn gesture(&self, computer: &Computer, call: &Call) -> Result<Option<(Gesture, bool)>, Error> {
        let millis = |ms: u32| Duration::from_millis(ms.into());
        let (motion, modifiers, screenshot) = match call.tool.as_str() {
            "computer_click" => {
                let it: arguments::Click = call.arguments()?;
                let count = within("count", it.count, 1, 1..=MOST_CLICKS)?;
                let at = self.target(computer, &it.aim, [it.x, it.y])?;
                (Motion::Click { at, button: it.button.into(), count }, it.modifiers, it.screenshot)
            }
            "computer_drag" => {
                let it: arguments::Drag = call.arguments()?;
                within("the number of points in `path`", Some(it.path.len() as u32), 0, 2..=MOST_POINTS)?;
                let duration = millis(within("duration_ms", it.duration_ms, 500, 0..=10_000)?);
                let path = it.path.iter().map(|at| self.frames().locate(&it.aim, *at)).collect::<Result<_, _>>()?;
                (Motion::Drag { path, button: it.button.into(), duration }, it.modifiers, it.screenshot)
            }
            "computer_scroll" => {
                let it: arguments::Scroll = call.arguments()?;
                let amount = within("amount", it.amount, 3, 1..=100)?;
                let direction =
                    [Direction::Up, Direction::Down, Direction::Left, Direction::Right][it.direction as usize];
                let at = self.target(computer, &it.aim, [it.x, it.y])?;
                (Motion::Scroll { at, direction, amount }, it.modifiers, it.screenshot)
            }
            "computer_type" => {
                let it: arguments::Type = call.arguments()?;
                within("the length of `text`", Some(it.text.chars().count() as u32), 0, 1..=MOST_CHARACTERS)?;
                let typable = it.text.chars().try_for_each(|letter| Key::of_char(letter).map(drop));
                typable.map_err(|why| why.only_hint("press other keys with computer_key"))?;
                (Motion::Type(it.text), Vec::new(), it.screenshot)
            }
            "computer_key" => {
                let it: arguments::Key = call.arguments()?;
                let repeat = within("repeat", it.repeat, 1, 1..=100)?;
                (Motion::Key { chord: keys(&it.keys)?, repeat }, Vec::new(), it.screenshot)
            }
            "computer_wait" => {
                let it: arguments::Wait = call.arguments()?;
                (Motion::Wait(millis(within("ms", it.ms, 1000, 0..=60_000)?)), Vec::new(), it.screenshot)
            }
            _ => return Ok(None),
        };
        let modifiers = chord(&modifiers)?;
        if let Some(key) = modifiers.0.iter().find(|key| !key.is_modifier()) {
            return Err(Error::input(format!("`{key}` is not a modifier")).hint("use Control, Shift, Alt or Super"));
        }
        Ok(Some((Gesture { motion, modifiers }, screenshot)))
    }
}

/// What was done, in a sentence.
pub(super) fn summary(motion: &Motion) -> String {
    match motion {
        Motion::Move(at) => format!("Moved the pointer to {at:?} of the screen."),
        Motion::Click { at, .. } => format!("Clicked at {at:?} of the screen."),
        Motion::Button { down, .. } => format!("The button is {}.", if *down { "down" } else { "up" }),
        Motion::Drag { path, .. } => format!("Dragged from {:?} to {:?}.", path[0], path[path.len() - 1]),
        Motion::Scroll { at, .. } => format!("Scrolled at {at:?} of the screen."),
        Motion::Type(text) => format!("Typed {} characters.", text.chars().count()),
        Motion::Key { chord, .. } => format!("Pressed {chord}."),
        Motion::Hold { down: false, .. } => "Let the keys go.".into(),
        Motion::Hold { chord, .. } | Motion::HoldFor { chord, .. } => format!("Held {chord} down."),
        Motion::Wait(time) => format!("Waited {} ms.", time.as_millis()),
    }
}
