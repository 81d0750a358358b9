//! One use of the mouse or the keyboard: read from a call, then performed at once or turned into steps.

use std::time::{Duration, Instant};

use rea_computer::{Chord, Computer, Input, Key};
use rea_evidence::{Action, Button, Direction, Point, Step};

use super::arguments::{self, Aim};
use super::{Desktop, IsOver, within};
use crate::refusal::Refusal;
use crate::toolbox::Call;

pub(crate) const MOST_CLICKS: u32 = 3;
pub(crate) const MOST_POINTS: u32 = 50;
pub(crate) const MOST_CHARACTERS: u32 = 10_000;
/// How often the pointer moves in a drag.
const DRAG_TICK: Duration = Duration::from_millis(16);

pub(crate) enum Motion {
    Click { at: Point, button: Button, count: u32 },
    Drag { path: Vec<Point>, button: Button, duration: Duration },
    Scroll { at: Point, direction: Direction, amount: u32 },
    Type(String),
    Key { chord: Chord, repeat: u32 },
    Wait(Duration),
}

pub(crate) struct Gesture {
    motion: Motion,
    modifiers: Chord,
    /// Whether the call asks for a frame.
    pub(crate) screenshot: bool,
}

impl From<arguments::Button> for Button {
    fn from(button: arguments::Button) -> Self {
        [Self::Left, Self::Middle, Self::Right, Self::Back, Self::Forward][button as usize]
    }
}

/// Reads W3C key values, which are fewer than a scenario's names.
pub(super) fn chord(names: &[String]) -> Result<Chord, Refusal> {
    let key = |name: &String| match Key::parse(name) {
        _ if name.len() > 1 && name.contains('+') => {
            Err(format!("`{name}` is several keys\nhint: list each by itself"))
        }
        _ if name.eq_ignore_ascii_case("space") => Err("`space` is not a key\nhint: the space bar is \" \"".into()),
        parsed => parsed,
    };
    let keys = names.iter().map(key).collect::<Result<_, _>>();
    keys.map(Chord).map_err(|why| Refusal::invalid(why).or_hint(r#"a chord is a list such as ["Control", "s"]"#))
}

/// A chord that has at least one key.
pub(super) fn keys(names: &[String]) -> Result<Chord, Refusal> {
    within("the number of keys", Some(names.len() as u32), 0, 1..=16).and_then(|_| chord(names))
}

impl Desktop {
    /// The point of the screen that a call means, which with no `x` and `y` is where the pointer is.
    pub(super) fn target(&self, computer: &Computer, aim: &Aim, at: [Option<f64>; 2]) -> Result<Point, Refusal> {
        match at {
            [Some(x), Some(y)] => self.frames().locate(aim, [x, y]),
            [None, None] => Ok(computer.screen().pointer()?),
            _ => Err(Refusal::invalid("`x` and `y` go together").hint("give both, or neither to act at the pointer")),
        }
    }

    /// `None` if the call is not one of the six tools that act.
    pub(crate) fn gesture(&self, computer: &Computer, call: &Call) -> Result<Option<Gesture>, Refusal> {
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
                typable.map_err(|why| Refusal::invalid(why).hint("press other keys with computer_key"))?;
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
            return Err(Refusal::invalid(format!("`{key}` is not a modifier")).hint("use Control, Shift, Alt or Super"));
        }
        Ok(Some(Gesture { motion, modifiers, screenshot }))
    }
}

impl Gesture {
    pub(crate) fn new(motion: Motion, modifiers: Chord) -> Self {
        Self { motion, modifiers, screenshot: false }
    }

    pub(crate) fn summary(&self) -> String {
        match &self.motion {
            Motion::Click { at, .. } => format!("Clicked at {at:?} of the screen."),
            Motion::Drag { path, .. } => format!("Dragged from {:?} to {:?}.", path[0], path[path.len() - 1]),
            Motion::Scroll { at, .. } => format!("Scrolled at {at:?} of the screen."),
            Motion::Type(text) => format!("Typed {} characters.", text.chars().count()),
            Motion::Key { chord, .. } => format!("Pressed {chord}."),
            Motion::Wait(time) => format!("Waited {} ms.", time.as_millis()),
        }
    }

    /// The same as steps of a recording. A wait is none, since a replay waits for what it sees.
    pub(crate) fn steps(&self) -> Vec<Step> {
        let (action, repeat) = match &self.motion {
            &Motion::Click { at, button, count } => (Action::Click { at, button, count: count as u8 }, 1),
            Motion::Drag { path, button, .. } => (Action::Drag { path: path.clone(), button: *button }, 1),
            &Motion::Scroll { at, direction, amount } => (Action::Scroll { at, direction, amount }, 1),
            Motion::Type(text) => (Action::Type(text.clone()), 1),
            Motion::Key { chord, repeat } => (Action::Key(chord.to_string()), *repeat),
            Motion::Wait(_) => return Vec::new(),
        };
        let hold = (!self.modifiers.0.is_empty()).then(|| self.modifiers.to_string());
        vec![Step { action, within: None, hold }; repeat as usize]
    }

    /// Gives the input, and does not wait for the app. Gestures that come together are done one after another.
    pub(crate) fn perform(&self, computer: &Computer, is_over: IsOver<'_>) -> Result<(), rea_computer::Error> {
        if let Motion::Wait(time) = self.motion {
            return pause(computer, time, is_over);
        }
        let mut input = computer.input_until(is_over);
        input.hold(&self.modifiers, true)?;
        let done = match &self.motion {
            Motion::Click { at, button, count } => {
                input.move_to(*at).and_then(|()| input.click(button.number(), *count))
            }
            Motion::Scroll { at, direction, amount } => {
                input.move_to(*at).and_then(|()| input.click(direction.number(), *amount))
            }
            Motion::Drag { path, button, duration } => drag(&mut input, path, *button, *duration),
            Motion::Type(text) => input.type_text(text),
            Motion::Key { chord, repeat } => (0..*repeat).try_for_each(|_| input.press(chord)),
            Motion::Wait(_) => Ok(()),
        };
        done.and(input.hold(&self.modifiers, false))
    }
}

/// Lets time pass, as a call has asked, unless the work is cancelled.
pub(super) fn pause(computer: &Computer, time: Duration, is_over: IsOver<'_>) -> Result<(), rea_computer::Error> {
    computer.system().wait_for(time, || Ok(is_over().then_some(()))).map(drop)
}

fn drag(input: &mut Input, path: &[Point], button: Button, duration: Duration) -> Result<(), rea_computer::Error> {
    let legs = path.len() as u32 - 1;
    let ticks = ((duration.as_millis() / DRAG_TICK.as_millis()) as u32 / legs).max(4);
    input.move_to(path[0])?;
    input.button(button.number(), true)?;
    let mut due = Instant::now();
    let moved = path.windows(2).flat_map(|leg| (1..=ticks).map(move |tick| (leg, tick))).try_for_each(|(leg, tick)| {
        due += duration / (legs * ticks);
        std::thread::sleep(due.saturating_duration_since(Instant::now()));
        input.move_to([0, 1].map(|axis| leg[0][axis] + (leg[1][axis] - leg[0][axis]) * tick as i32 / ticks as i32))
    });
    moved.and(input.button(button.number(), false))
}
