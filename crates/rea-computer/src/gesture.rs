//! The one vocabulary of input. A recording's steps, an agent's tools and a pool's actions all become gestures, so
//! what a replay has proven is what an agent's input does.

use std::time::{Duration, Instant};

use rea_core::{Error, ErrorKind};
use rea_evidence::{Action, Button, Direction, Point, Step};

use crate::{Chord, Computer, Input, Key, check_point};

/// Two clicks further apart than this are never taken for a double click.
pub const DOUBLE_CLICK: Duration = Duration::from_millis(450);

/// Says whether the use of a computer has ended, as when its episode is reset or its client has gone.
pub type IsOver<'a> = &'a (dyn Fn() -> bool + Sync);

/// What the mouse or the keyboard does. Points are on the screen.
#[derive(Debug, Clone, PartialEq)]
#[allow(missing_docs)]
pub enum Motion {
    Move(Point),
    Click {
        at: Point,
        button: Button,
        count: u32,
    },
    /// Presses a button or lets it go.
    Button {
        at: Point,
        button: Button,
        down: bool,
    },
    /// It takes at least `duration`.
    Drag {
        path: Vec<Point>,
        button: Button,
        duration: Duration,
    },
    Scroll {
        at: Point,
        direction: Direction,
        amount: u32,
    },
    Type(String),
    Key {
        chord: Chord,
        repeat: u32,
    },
    /// Presses keys or lets them go. One that is down repeats.
    Hold {
        chord: Chord,
        down: bool,
    },
    HoldFor {
        chord: Chord,
        duration: Duration,
    },
    Wait(Duration),
}

/// One use of the mouse or the keyboard.
#[derive(Debug, Clone, PartialEq)]
pub struct Gesture {
    /// What is done.
    pub motion: Motion,
    /// The keys that are held meanwhile.
    pub modifiers: Chord,
}

impl From<Motion> for Gesture {
    fn from(motion: Motion) -> Self {
        Self { motion, modifiers: Chord::default() }
    }
}

/// Whether clicks at two points could count as one double click.
pub fn is_near(a: Point, b: Point) -> bool {
    a[0].abs_diff(b[0]) <= 4 && a[1].abs_diff(b[1]) <= 4
}

impl Gesture {
    /// The input of a step whose points count from `corner`. `None` for a step that is no input.
    pub fn of_step(step: &Step, corner: Point) -> Result<Option<Self>, Error> {
        let on_screen = |point: &Point| [corner[0].saturating_add(point[0]), corner[1].saturating_add(point[1])];
        let motion = match &step.action {
            Action::Move(at) => Motion::Move(on_screen(at)),
            Action::Click { at, button, count } => {
                Motion::Click { at: on_screen(at), button: *button, count: (*count).into() }
            }
            Action::Drag { path, button } => {
                Motion::Drag { path: path.iter().map(on_screen).collect(), button: *button, duration: Duration::ZERO }
            }
            Action::Scroll { at, direction, amount } => {
                Motion::Scroll { at: on_screen(at), direction: *direction, amount: *amount }
            }
            Action::Type(text) => Motion::Type(text.clone()),
            Action::Key(chord) => Motion::Key { chord: Chord::parse(chord)?, repeat: 1 },
            _ => return Ok(None),
        };
        let modifiers = step.hold.as_deref().map(Chord::parse).transpose()?.unwrap_or_default();
        Ok(Some(Self { motion, modifiers }))
    }

    /// The steps that record it. A wait has none, since a replay waits for what it sees, and nor has what is left down.
    pub fn steps(&self) -> Vec<Step> {
        let (action, repeat) = match &self.motion {
            &Motion::Move(at) => (Action::Move(at), 1),
            &Motion::Click { at, button, count } => (Action::Click { at, button, count: count as u8 }, 1),
            Motion::Drag { path, button, .. } => (Action::Drag { path: path.clone(), button: *button }, 1),
            &Motion::Scroll { at, direction, amount } => (Action::Scroll { at, direction, amount }, 1),
            Motion::Type(text) => (Action::Type(text.clone()), 1),
            Motion::Key { chord, repeat } => (Action::Key(chord.to_string()), *repeat),
            Motion::Button { .. } | Motion::Hold { .. } | Motion::HoldFor { .. } | Motion::Wait(_) => {
                return Vec::new();
            }
        };
        let hold = (!self.modifiers.0.is_empty()).then(|| self.modifiers.to_string());
        vec![Step { action, within: None, hold }; repeat as usize]
    }

    /// Refuses a gesture that could be done only in part.
    fn check(&self) -> Result<(), Error> {
        match &self.motion {
            Motion::Type(text) => text.chars().try_for_each(|letter| Key::of_char(letter).map(drop)),
            Motion::Drag { path, .. } => path.iter().copied().try_for_each(check_point),
            Motion::Move(at) | Motion::Click { at, .. } | Motion::Button { at, .. } | Motion::Scroll { at, .. } => {
                check_point(*at)
            }
            _ => Ok(()),
        }
    }
}

impl Computer {
    /// Gives one input, once the app has come to rest after the last. It does not wait for this one's effect.
    /// With [`ErrorKind::BadGesture`], none of it was done.
    pub fn perform(&self, gesture: &Gesture, is_over: IsOver<'_>) -> Result<(), Error> {
        gesture.check().map_err(|error| error.with_kind(ErrorKind::BadGesture))?;
        match &gesture.motion {
            Motion::Wait(duration) => return self.pause(*duration, is_over),
            // Others may use the mouse while the keys are down.
            Motion::HoldFor { chord, duration } => {
                self.perform(&Motion::Hold { chord: chord.clone(), down: true }.into(), is_over)?;
                return self.pause(*duration, is_over).and(self.input().hold_repeating(chord, false));
            }
            // A key that repeats never lets the app rest.
            Motion::Hold { chord, down: false } => return self.input().hold_repeating(chord, false),
            _ => {}
        }
        let mut input = self.input_until(is_over);
        self.wait_for_rest(is_over)?;
        if let Motion::Click { at, count, .. } = gesture.motion {
            input.wait_out_last_click(at, count)?;
        }
        input.hold(&gesture.modifiers, true)?;
        input.perform(&gesture.motion).and(input.hold(&gesture.modifiers, false))
    }

    fn pause(&self, duration: Duration, is_over: IsOver<'_>) -> Result<(), Error> {
        self.system().wait_for(duration, || Ok(is_over().then_some(()))).map(drop)
    }
}

impl Input<'_> {
    fn perform(&mut self, motion: &Motion) -> Result<(), Error> {
        match motion {
            Motion::Move(at) => self.arrive(*at),
            Motion::Click { at, button, count } => {
                self.arrive(*at)?;
                self.click(button.number(), *count)?;
                self.devices.last_click = Some((Instant::now(), *at));
                Ok(())
            }
            Motion::Button { at, button, down } => self.arrive(*at).and_then(|()| self.button(button.number(), *down)),
            Motion::Drag { path, button, duration } => {
                self.arrive(path[0])?;
                self.button(button.number(), true)?;
                self.drag_through(path, *duration).and(self.button(button.number(), false))
            }
            Motion::Scroll { at, direction, amount } => {
                self.arrive(*at).and_then(|()| self.click(direction.number(), *amount))
            }
            Motion::Type(text) => self.type_fields(text),
            Motion::Key { chord, repeat } => self.press_repeatedly(chord, *repeat),
            Motion::Hold { chord, down } => self.hold_repeating(chord, *down),
            Motion::HoldFor { .. } | Motion::Wait(_) => unreachable!("these leave the devices free"),
        }
    }

    /// Some widgets take a click only once they have seen the pointer arrive.
    fn arrive(&mut self, at: Point) -> Result<(), Error> {
        self.move_to(at)?;
        self.computer.screen().catch_up().map(drop)
    }

    /// A click nearby would count as part of the next one, and one anywhere makes GTK lose count of a double click.
    fn wait_out_last_click(&self, at: Point, count: u32) -> Result<(), Error> {
        let Some((when, last)) = self.devices.last_click else { return Ok(()) };
        let is_deliberate = self.computer.screen().last_look() > Some(when);
        if count > 1 || is_near(last, at) && !is_deliberate {
            self.computer.pause(DOUBLE_CLICK.saturating_sub(when.elapsed()), self.is_over)?;
        }
        Ok(())
    }

    fn drag_through(&mut self, path: &[Point], duration: Duration) -> Result<(), Error> {
        let points = Vec::from_iter(path.windows(2).flat_map(|leg| between(leg[0], leg[1])));
        self.computer.wait_briefly()?;
        let began = Instant::now();
        for (point, done) in points.iter().zip(1..) {
            let due = duration * done / points.len() as u32;
            self.computer.pause(due.saturating_sub(began.elapsed()), self.is_over)?;
            self.arrive(*point)?;
        }
        self.computer.wait_briefly()
    }

    /// Tab and Enter move the focus, which takes the app a moment.
    fn type_fields(&mut self, text: &str) -> Result<(), Error> {
        for (at, field) in text.split_inclusive(['\t', '\n']).enumerate() {
            if at > 0 {
                self.computer.wait_briefly()?;
            }
            let (words, enter) = field.split_at(field.trim_end_matches('\n').len());
            self.type_text(words)?;
            // A dialog may check what was typed on a timer, and drop an Enter that comes sooner.
            if !words.is_empty() && !enter.is_empty() && self.is_in_dialog()? {
                self.computer.wait_for_rest(self.is_over)?;
            }
            self.type_text(enter)?;
        }
        Ok(())
    }

    fn is_in_dialog(&self) -> Result<bool, Error> {
        Ok(self.computer.screen().focused()?.is_some_and(|shown| shown.window.kind == "dialog"))
    }

    fn press_repeatedly(&mut self, chord: &Chord, repeat: u32) -> Result<(), Error> {
        let moves_focus = chord.0.last().is_some_and(|key| [Key::TAB, Key::ENTER].contains(key));
        for done in 0..repeat {
            if done > 0 && moves_focus {
                self.computer.wait_briefly()?;
            } else if done > 0 {
                // An app that is behind may take a run of one key for auto-repeat, and drop some of it.
                self.computer.screen().catch_up()?;
            }
            self.press(chord)?;
        }
        Ok(())
    }
}

/// The points after `from` on the way to `to`, close enough together that an app sees a drag and not a jump.
fn between(from: Point, to: Point) -> impl Iterator<Item = Point> {
    let (from, to) = (from.map(i64::from), to.map(i64::from));
    let count = ((to[0] - from[0]).abs().max((to[1] - from[1]).abs()) / 8).clamp(1, 12);
    (1..=count).map(move |step| [0, 1].map(|axis| (from[axis] + (to[axis] - from[axis]) * step / count) as i32))
}
