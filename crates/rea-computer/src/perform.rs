//! Performing a gesture on a computer, with the waits that apps need between its parts.

use std::time::{Duration, Instant};

use rea_core::{Error, ErrorKind};
use rea_evidence::Point;

use crate::computer::Computer;
use crate::geometry::is_near;
use crate::gesture::{DOUBLE_CLICK, Gesture, Motion};
use crate::input::Input;
use crate::keys::{Chord, Key};
use crate::pace::IsOver;

impl Computer {
    /// Performs one gesture, once the app has come to rest after the last. It does not wait for the gesture's effect.
    /// If the error is [`ErrorKind::BadGesture`], no part of the gesture was done.
    pub fn perform(&self, gesture: &Gesture, is_over: IsOver<'_>) -> Result<(), Error> {
        let began = Instant::now();
        gesture.check(self.screen().size()).map_err(|error| error.with_kind(ErrorKind::BadGesture))?;
        self.perform_checked(gesture, is_over)?;
        tracing::debug!(kind = gesture.motion.kind(), ms = began.elapsed().as_millis() as u64, "gesture performed");
        Ok(())
    }

    fn perform_checked(&self, gesture: &Gesture, is_over: IsOver<'_>) -> Result<(), Error> {
        match &gesture.motion {
            Motion::Wait(duration) => self.pause(*duration, is_over),
            Motion::HoldFor { chord, duration } => self.hold_for(chord, *duration, is_over),
            // Keys are released without waiting for the app to rest, since it never does while a key repeats.
            Motion::Hold { chord, down: false } => self.input().hold_repeating(chord, false),
            _ => self.perform_after_rest(gesture, is_over),
        }
    }

    fn perform_after_rest(&self, gesture: &Gesture, is_over: IsOver<'_>) -> Result<(), Error> {
        let mut input = self.input_until(is_over);
        self.wait_for_rest(is_over)?;
        if let Motion::Click { at, count, .. } = gesture.motion {
            input.wait_out_last_click(at, count)?;
        }
        input.hold(&gesture.modifiers, true)?;
        let performed = input.perform(&gesture.motion);
        let released = input.hold(&gesture.modifiers, false);
        performed.and(released)
    }

    /// Holds keys down for `duration`. The devices are not locked meanwhile, so that others can use the mouse.
    fn hold_for(&self, chord: &Chord, duration: Duration, is_over: IsOver<'_>) -> Result<(), Error> {
        self.perform_after_rest(&Motion::Hold { chord: chord.clone(), down: true }.into(), is_over)?;
        let paused = self.pause(duration, is_over);
        let released = self.input().hold_repeating(chord, false);
        paused.and(released)
    }

    /// Waits for `duration`, or until `is_over` returns true.
    fn pause(&self, duration: Duration, is_over: IsOver<'_>) -> Result<(), Error> {
        self.system().wait_until(duration, || Ok(is_over()))?;
        Ok(())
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
            Motion::Button { at, button, down } => {
                self.arrive(*at)?;
                self.button(button.number(), *down)
            }
            Motion::Drag { path, button, duration } => {
                self.arrive(path[0])?;
                self.button(button.number(), true)?;
                let dragged = self.drag_through(path, *duration);
                let released = self.button(button.number(), false);
                dragged.and(released)
            }
            Motion::Scroll { at, direction, amount } => {
                self.arrive(*at)?;
                self.click(direction.number(), *amount)
            }
            Motion::Type(text) => self.type_fields(text),
            Motion::Key { chord, repeat } => self.press_repeatedly(chord, *repeat),
            Motion::Hold { chord, down } => self.hold_repeating(chord, *down),
            Motion::HoldFor { .. } | Motion::Wait(_) => unreachable!("these leave the devices free"),
        }
    }

    /// Moves the pointer, and waits until the app has read the move. Some widgets take a click only once they have seen
    /// the pointer arrive.
    fn arrive(&mut self, at: Point) -> Result<(), Error> {
        self.move_to(at)?;
        self.computer.screen().catch_up()?;
        Ok(())
    }

    /// Waits until the last click is too old to disturb a new click at `at`. A recent click nearby would turn the new one
    /// into a double click, and a recent click anywhere makes GTK miscount a real double click.
    fn wait_out_last_click(&self, at: Point, count: u32) -> Result<(), Error> {
        let Some((last_time, last_point)) = self.devices.last_click else { return Ok(()) };
        let has_looked_since = self.computer.screen().last_look() > Some(last_time);
        if count > 1 || (is_near(last_point, at) && !has_looked_since) {
            self.computer.pause(DOUBLE_CLICK.saturating_sub(last_time.elapsed()), self.is_over)?;
        }
        Ok(())
    }

    /// Moves the pointer along `path` in small steps, spread evenly over at least `duration`.
    fn drag_through(&mut self, path: &[Point], duration: Duration) -> Result<(), Error> {
        let points: Vec<_> = path.windows(2).flat_map(|leg| points_between(leg[0], leg[1])).collect();
        self.computer.wait_briefly()?;
        let began = Instant::now();
        for (point, step) in points.iter().zip(1..) {
            let due = duration * step / points.len() as u32;
            self.computer.pause(due.saturating_sub(began.elapsed()), self.is_over)?;
            self.arrive(*point)?;
        }
        self.computer.wait_briefly()
    }

    /// Types text, with a short wait after each Tab or Enter, since the app needs a moment to move the focus.
    fn type_fields(&mut self, text: &str) -> Result<(), Error> {
        for (index, field) in text.split_inclusive(['\t', '\n']).enumerate() {
            if index > 0 {
                self.computer.wait_briefly()?;
            }
            let (words, enter) = field.split_at(field.trim_end_matches('\n').len());
            self.type_text(words)?;
            // A dialog may validate what was typed on a timer, and ignore an Enter that comes before the timer fires.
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
                // An app that is behind with its input may take repeated presses for auto-repeat, and drop some of them.
                self.computer.screen().catch_up()?;
            }
            self.press(chord)?;
        }
        Ok(())
    }
}

/// Returns the points after `from` on the way to `to`, close enough together that an app sees a drag and not a jump.
fn points_between(from: Point, to: Point) -> impl Iterator<Item = Point> {
    let from = from.map(i64::from);
    let to = to.map(i64::from);
    let distance = (to[0] - from[0]).abs().max((to[1] - from[1]).abs());
    let count = (distance / 8).clamp(1, 12);
    (1..=count).map(move |step| [0, 1].map(|axis| (from[axis] + (to[axis] - from[axis]) * step / count) as i32))
}
