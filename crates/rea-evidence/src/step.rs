//! Input as readable steps: what a scenario is written in, and what a recording is stored as.

use std::fmt;

use rea_core::Error;
use serde::{Deserialize, Serialize};

use crate::pointer::{Button, Direction};
use crate::target::{Hit, Place};
use crate::window::WindowMatch;

/// What a step does.
#[derive(Debug, Clone, PartialEq, Eq)]
#[allow(missing_docs)]
pub enum Action {
    /// Presses a chord of W3C key names, as in `Control+s`.
    Key(String),
    /// Types a text.
    Type(String),
    /// Clicks `count` times at one point.
    Click { at: Place, button: Button, count: u8 },
    /// Holds a button down while the pointer follows `path`.
    Drag { path: Vec<Place>, button: Button },
    /// Turns the wheel by `amount` notches.
    Scroll { at: Place, direction: Direction, amount: u32 },
    /// Rests the pointer, as on a menu item that opens a submenu.
    Move(Place),
    /// Waits until a matching window is open.
    WaitWindow(WindowMatch),
    /// Waits until no matching window is open.
    WaitGone(WindowMatch),
    /// Waits until a matching window has the keyboard focus.
    WaitFocus(WindowMatch),
    /// Waits until the file has changed during this take, and has stopped changing.
    WaitFile(String),
    /// Performs the steps in `then` only if a matching window is open.
    IfWindow { window: WindowMatch, then: Vec<Step> },
}

/// One step of a take.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "WrittenStep", into = "WrittenStep")]
pub struct Step {
    /// The input to give, or the thing to wait for.
    pub action: Action,
    /// The window that the step's points are relative to. With `None`, they are relative to the screen.
    pub within: Option<WindowMatch>,
    /// Modifiers held during a pointer step, as in `Control+Shift`.
    pub hold: Option<String>,
    /// What was under the step's first pixel when it was recorded.
    pub hits: Option<Hit>,
}

impl From<Action> for Step {
    fn from(action: Action) -> Self {
        Self { action, within: None, hold: None, hits: None }
    }
}

impl Step {
    /// Whether the step always uses the mouse or the keyboard. False for a wait and for `if_window`.
    pub fn is_input(&self) -> bool {
        !self.is_wait() && !matches!(self.action, Action::IfWindow { .. })
    }

    /// Whether the step waits for something rather than acts.
    pub fn is_wait(&self) -> bool {
        matches!(self.action, Action::WaitWindow(_) | Action::WaitGone(_) | Action::WaitFocus(_) | Action::WaitFile(_))
    }
}

impl fmt::Display for Step {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let written = serde_json::to_value(self).map_err(|_| fmt::Error)?;
        let fields = written.as_object().into_iter().flatten().map(|(key, value)| format!("{key}: {value}"));
        write!(out, "{}", fields.collect::<Vec<_>>().join(", "))
    }
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Scroll {
    at: Place,
    direction: Direction,
    amount: Option<u32>,
}

/// Declares the written form of a step: a map in which every field is optional.
macro_rules! written {
    ($($field:ident: $type:ty,)*) => {
        #[derive(Default, Serialize, Deserialize)]
        #[serde(deny_unknown_fields, expecting = "a step such as `key: Control+s`")]
        struct WrittenStep {
            $(#[serde(skip_serializing_if = "Option::is_none")] $field: Option<$type>,)*
        }
    };
}

written! {
    key: String,
    r#type: String,
    click: Place,
    double_click: Place,
    triple_click: Place,
    right_click: Place,
    drag: Vec<Place>,
    scroll: Scroll,
    r#move: Place,
    wait_window: WindowMatch,
    wait_gone: WindowMatch,
    wait_focus: WindowMatch,
    wait_file: String,
    if_window: WindowMatch,
    then: Vec<Step>,
    button: Button,
    r#in: WindowMatch,
    hold: String,
    hits: Hit,
}

impl TryFrom<WrittenStep> for Step {
    type Error = Error;

    fn try_from(step: WrittenStep) -> Result<Self, Error> {
        let windows = [&step.wait_window, &step.wait_gone, &step.wait_focus, &step.if_window, &step.r#in];
        if windows.into_iter().flatten().any(|window| *window == WindowMatch::default()) {
            return Err(Error::input("a window is named by `class`, by `title` or by both"));
        }
        if step.if_window.is_some() != step.then.is_some() {
            return Err(Error::input("`if_window` and `then` go together"));
        }
        if step.drag.as_ref().is_some_and(|path| path.len() < 2) {
            return Err(Error::input("`drag` takes at least two points, as in [[10, 10], [200, 80]]"));
        }
        let button = step.button.unwrap_or(Button::Left);
        let click = |at: Option<Place>, button, count| at.map(|at| Action::Click { at, button, count });
        let pointer = [
            click(step.click, button, 1),
            click(step.double_click, button, 2),
            click(step.triple_click, button, 3),
            click(step.right_click, Button::Right, 1),
            step.drag.map(|path| Action::Drag { path, button }),
            step.scroll.map(|Scroll { at, direction, amount }| Action::Scroll {
                at,
                direction,
                amount: amount.unwrap_or(3),
            }),
            step.r#move.map(Action::Move),
        ];
        let uses_pointer = pointer.iter().any(Option::is_some);
        let others = [
            step.key.map(Action::Key),
            step.r#type.map(Action::Type),
            step.wait_window.map(Action::WaitWindow),
            step.wait_gone.map(Action::WaitGone),
            step.wait_focus.map(Action::WaitFocus),
            step.wait_file.as_deref().map(rea_core::relative_path).transpose()?.map(Action::WaitFile),
            step.if_window.zip(step.then).map(|(window, then)| Action::IfWindow { window, then }),
        ];
        let mut actions = pointer.into_iter().chain(others).flatten();
        let (Some(action), None) = (actions.next(), actions.next()) else {
            return Err(Error::input("a step does exactly one thing; start each on a line of its own with `- `"));
        };
        if !uses_pointer && (step.r#in.is_some() || step.hold.is_some() || step.button.is_some()) {
            return Err(Error::input("`in`, `hold` and `button` go only with a click, drag, scroll or move"));
        }
        let first_place = match &action {
            Action::Click { at, .. } | Action::Scroll { at, .. } | Action::Move(at) => Some(at),
            Action::Drag { path, .. } => path.first(),
            _ => None,
        };
        if step.hits.is_some() && !matches!(first_place, Some(Place::Point(_))) {
            return Err(Error::input("`hits` goes only with a step that points at a pixel"));
        }
        Ok(Self { action, within: step.r#in, hold: step.hold, hits: step.hits })
    }
}

impl From<Step> for WrittenStep {
    fn from(step: Step) -> Self {
        let mut written = Self { r#in: step.within, hold: step.hold, hits: step.hits, ..Self::default() };
        let unless_left = |button| if button == Button::Left { None } else { Some(button) };
        match step.action {
            Action::Key(chord) => written.key = Some(chord),
            Action::Type(text) => written.r#type = Some(text),
            Action::Click { at, button: Button::Right, count: 1 } => written.right_click = Some(at),
            Action::Click { at, button, count } => {
                match count {
                    1 => written.click = Some(at),
                    2 => written.double_click = Some(at),
                    _ => written.triple_click = Some(at),
                }
                written.button = unless_left(button);
            }
            Action::Drag { path, button } => {
                written.drag = Some(path);
                written.button = unless_left(button);
            }
            Action::Scroll { at, direction, amount } => {
                written.scroll = Some(Scroll { at, direction, amount: Some(amount) });
            }
            Action::Move(at) => written.r#move = Some(at),
            Action::WaitWindow(window) => written.wait_window = Some(window),
            Action::WaitGone(window) => written.wait_gone = Some(window),
            Action::WaitFocus(window) => written.wait_focus = Some(window),
            Action::WaitFile(path) => written.wait_file = Some(path),
            Action::IfWindow { window, then } => {
                written.if_window = Some(window);
                written.then = Some(then);
            }
        }
        written
    }
}
