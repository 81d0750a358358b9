//! The one vocabulary of input. A recording's steps, an agent's tools and a pool's actions all become gestures, so
//! what a replay has proven is what an agent's input does.

use std::time::Duration;

use rea_core::Error;
use rea_evidence::{Action, Button, Direction, Place, Point, ScreenSize, Step};

use crate::keys::{Chord, Key};

/// Two clicks with more time than this between them are never taken for a double click.
pub const DOUBLE_CLICK: Duration = Duration::from_millis(450);

/// What the mouse or the keyboard does. Points are on the screen.
#[derive(Debug, Clone, PartialEq)]
#[allow(missing_docs)]
pub enum Motion {
    /// Moves the pointer.
    Move(Point),
    /// Clicks a mouse button `count` times.
    Click { at: Point, button: Button, count: u32 },
    /// Presses or releases a mouse button.
    Button { at: Point, button: Button, down: bool },
    /// Drags along `path` with a mouse button down. The drag takes at least `duration`.
    Drag { path: Vec<Point>, button: Button, duration: Duration },
    /// Turns the mouse wheel by `amount` notches.
    Scroll { at: Point, direction: Direction, amount: u32 },
    /// Types text.
    Type(String),
    /// Presses and releases a chord `repeat` times.
    Key { chord: Chord, repeat: u32 },
    /// Presses or releases keys. A key repeats for as long as it is down.
    Hold { chord: Chord, down: bool },
    /// Holds keys down for `duration`, and then releases them.
    HoldFor { chord: Chord, duration: Duration },
    /// Gives no input for this long.
    Wait(Duration),
}

impl Motion {
    /// Returns a fixed name for the kind of motion. It is safe to log, since it has none of the motion's text or keys.
    pub(crate) fn kind(&self) -> &'static str {
        match self {
            Self::Move(_) => "move",
            Self::Click { .. } => "click",
            Self::Button { .. } => "button",
            Self::Drag { .. } => "drag",
            Self::Scroll { .. } => "scroll",
            Self::Type(_) => "type",
            Self::Key { .. } => "key",
            Self::Hold { .. } => "hold",
            Self::HoldFor { .. } => "hold_for",
            Self::Wait(_) => "wait",
        }
    }
}

/// One use of the mouse or the keyboard.
#[derive(Debug, Clone, PartialEq)]
pub struct Gesture {
    /// What the mouse or the keyboard does.
    pub motion: Motion,
    /// The keys that are held down during the motion.
    pub modifiers: Chord,
}

impl From<Motion> for Gesture {
    fn from(motion: Motion) -> Self {
        Self { motion, modifiers: Chord::default() }
    }
}

impl Gesture {
    /// Returns the gesture for a recorded step, whose points are relative to `corner`. Returns `None` for a step that
    /// gives no input.
    pub fn of_step(step: &Step, corner: Point) -> Result<Option<Self>, Error> {
        let on_screen = |place: &Place| {
            let point = place.point().ok_or_else(|| Error::input("its target has not been found"))?;
            Ok::<_, Error>([corner[0].saturating_add(point[0]), corner[1].saturating_add(point[1])])
        };
        let motion = match &step.action {
            Action::Move(at) => Motion::Move(on_screen(at)?),
            Action::Click { at, button, count } => {
                Motion::Click { at: on_screen(at)?, button: *button, count: (*count).into() }
            }
            Action::Drag { path, button } => {
                let path = path.iter().map(on_screen).collect::<Result<_, _>>()?;
                Motion::Drag { path, button: *button, duration: Duration::ZERO }
            }
            Action::Scroll { at, direction, amount } => {
                Motion::Scroll { at: on_screen(at)?, direction: *direction, amount: *amount }
            }
            Action::Type(text) => Motion::Type(text.clone()),
            Action::Key(chord) => Motion::Key { chord: Chord::parse(chord)?, repeat: 1 },
            _ => return Ok(None),
        };
        let modifiers = match &step.hold {
            Some(chord) => Chord::parse(chord)?,
            None => Chord::default(),
        };
        Ok(Some(Self { motion, modifiers }))
    }

    /// Returns the steps that record this gesture. A wait has none, since a replay waits for what it sees on the screen.
    /// A key or button that is held down has none either.
    pub fn steps(&self) -> Vec<Step> {
        let (action, repeat) = match &self.motion {
            &Motion::Move(at) => (Action::Move(at.into()), 1),
            &Motion::Click { at, button, count } => (Action::click(at, button, count as u8), 1),
            Motion::Drag { path, button, .. } => {
                (Action::Drag { path: path.iter().copied().map(Place::from).collect(), button: *button }, 1)
            }
            &Motion::Scroll { at, direction, amount } => (Action::Scroll { at: at.into(), direction, amount }, 1),
            Motion::Type(text) => (Action::Type(text.clone()), 1),
            Motion::Key { chord, repeat } => (Action::Key(chord.to_string()), *repeat),
            Motion::Button { .. } | Motion::Hold { .. } | Motion::HoldFor { .. } | Motion::Wait(_) => {
                return Vec::new();
            }
        };
        let hold = if self.modifiers.0.is_empty() { None } else { Some(self.modifiers.to_string()) };
        vec![Step { hold, ..action.into() }; repeat as usize]
    }

    /// Refuses a gesture that would fail midway: one with a point off the screen, or a character that cannot be typed.
    pub(crate) fn check(&self, screen: ScreenSize) -> Result<(), Error> {
        match &self.motion {
            Motion::Type(text) => text.chars().try_for_each(|letter| Key::of_char(letter).map(drop)),
            Motion::Drag { path, .. } => path.iter().try_for_each(|at| screen.check_point(*at)),
            Motion::Move(at) | Motion::Click { at, .. } | Motion::Button { at, .. } | Motion::Scroll { at, .. } => {
                screen.check_point(*at)
            }
            _ => Ok(()),
        }
    }
}
