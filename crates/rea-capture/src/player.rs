//! Performing steps on a computer, at the pace that its app sets.

use std::collections::BTreeMap;
use std::os::unix::fs::MetadataExt;
use std::sync::Arc;
use std::time::{Duration, Instant, SystemTime};

use rea_computer::{Computer, Gesture, REST_WITH_TIMERS, Shown};
use rea_core::{Error, ErrorKind, Limits, is_hidden, name_to_os};
use rea_evidence::{Action, Point, State, Step, WindowMatch};

use crate::error::{during, in_app, timed_out};
use crate::journal::{Journal, name_of};
use crate::lifecycle::{check_crash, check_services, wait_until};
use crate::validate::{check_points, check_steps};

/// The longest that the end of a take waits for a calm screen. An app that animates never becomes calm.
const CALM_LIMIT: Duration = Duration::from_secs(15);
/// How long the menu may take to start an app.
const MENU_DELAY: Duration = Duration::from_secs(2);
/// How much earlier than the end of typing a file's modification time may be, and still count as after the typing.
const CLOCK_SLACK: Duration = Duration::from_millis(60);
/// How long a file must hold still to count as saved.
const STILL: Duration = Duration::from_millis(400);

/// A file's inode, size and change time (seconds, nanoseconds), used to notice changes. `None` if the file is missing.
type Stamp = Option<(u64, u64, i64, i64)>;

/// A callback that gets each input step just before it is performed, and the screen position that its points start
/// from.
type Onlooker<'a> = &'a mut dyn FnMut(&Step, Point) -> Result<(), Error>;

/// Performs one take's steps, and records them with the waits that it finds.
pub struct Player {
    computer: Arc<Computer>,
    limits: Limits,
    pub(crate) journal: Journal,
    /// The stamp of each file when the take began, by path.
    at_start: BTreeMap<String, Stamp>,
    /// When the last text was typed, less [`CLOCK_SLACK`].
    last_typed: Option<SystemTime>,
}

impl Player {
    /// Begins a take on a computer whose app is ready.
    pub fn new(computer: Arc<Computer>, limits: Limits) -> Result<Self, Error> {
        let at_start = stamps(&computer, &limits)?;
        Ok(Self { journal: Journal::new(&computer)?, computer, limits, at_start, last_typed: None })
    }

    /// Performs the steps, and fails at the first wait that times out.
    pub fn play(&mut self, steps: &[Step]) -> Result<(), Error> {
        self.perform_all(steps, false, &mut |_| {}, &mut |_, _| Ok(()))
    }

    /// Performs recorded steps. A recording names every window that it met, so any other dialog is an error. `done` is
    /// called with the number of steps so far, each time that the app has come to rest.
    pub fn replay(&mut self, steps: &[Step], done: &mut dyn FnMut(usize)) -> Result<(), Error> {
        self.perform_all(steps, true, done, &mut |_, _| Ok(()))
    }

    /// Performs recorded steps as [`Self::replay`] does, and calls `onlooker` just before each input.
    pub fn replay_before(&mut self, steps: &[Step], onlooker: Onlooker<'_>) -> Result<(), Error> {
        self.perform_all(steps, true, &mut |_| {}, onlooker)
    }

    fn perform_all(
        &mut self,
        steps: &[Step],
        strict: bool,
        done: &mut dyn FnMut(usize),
        onlooker: Onlooker<'_>,
    ) -> Result<(), Error> {
        check_steps(steps)?;
        // In a replay on a smaller screen than the recording's, such a point is a finding, like any step that goes astray.
        let kind = if strict { ErrorKind::BadGesture } else { ErrorKind::Input };
        check_points(steps, self.computer.screen().size()).map_err(|error| error.with_kind(kind))?;
        let at_start = self.computer.screen().windows()?;
        for (at, step) in steps.iter().enumerate() {
            let during = |error: Error| during(error, &format!("step {} ({step})", at + 1));
            if step.is_input() {
                if strict {
                    self.wait_out_unexpected_dialogs(steps, &at_start).map_err(during)?;
                }
                self.journal.before_input(&self.computer, false)?;
            }
            let next = steps.get(at + 1);
            self.perform(step, next, onlooker).map_err(during)?;
            self.journal.steps.push(step.clone());
            if matches!(step.action, Action::IfWindow { .. }) {
                self.journal.skip_changes(&self.computer)?;
            }
            if !next.is_some_and(Step::is_wait) {
                done(at + 1);
            }
        }
        Ok(())
    }

    /// Waits for the app to come to rest, and returns the steps so far and the moment of the last input.
    pub(crate) fn rest(&mut self) -> Result<(Vec<Step>, Instant), Error> {
        self.computer.settle(REST_WITH_TIMERS, CALM_LIMIT)?;
        self.journal.note_changes(&self.computer, false)?;
        Ok((self.journal.steps.clone(), self.journal.last_input))
    }

    /// Whether a file has changed in this take, rather than as the app started.
    pub(crate) fn has_changed(&self, path: &str) -> bool {
        self.at_start.get(path).copied().flatten() != stamp(&self.computer, path)
    }

    /// Waits while the focus is in a dialog that no step names. It may only be showing the app's progress.
    fn wait_out_unexpected_dialogs(&self, steps: &[Step], at_start: &[Shown]) -> Result<(), Error> {
        let is_unexpected = |shown: &Shown| {
            shown.window.kind == "dialog"
                && at_start.iter().all(|known| known.id != shown.id)
                && name_of(shown, self.computer.identity()).is_some()
                && !steps.iter().filter_map(window_of).any(|wanted| wanted.matches(&shown.window))
        };
        let unexpected = || Ok::<_, Error>(self.computer.screen().focused()?.filter(is_unexpected));
        wait_until(&self.computer, self.limits.wait(), || Ok(unexpected()?.is_none()))?;
        if let Some(dialog) = unexpected()? {
            let title = dialog.window.title;
            return Err(self.late(&format!("the dialog {title:?}, which the recording never met, did not go")));
        }
        Ok(())
    }

    fn perform(&mut self, step: &Step, next: Option<&Step>, onlooker: Onlooker<'_>) -> Result<(), Error> {
        match &step.action {
            Action::WaitWindow(window) => {
                self.wait_for_window(window)?;
            }
            Action::WaitGone(window) => self.wait_until_gone(window)?,
            Action::WaitFocus(window) => self.wait_for_focus(window)?,
            Action::WaitFile(path) => self.wait_for_file(path)?,
            Action::IfWindow { window, then } => {
                if self.find(window)?.is_some() {
                    for (at, step) in then.iter().enumerate() {
                        self.perform(step, then.get(at + 1), onlooker)?;
                    }
                }
                return Ok(());
            }
            _ => self.give_input(step, onlooker)?,
        }
        if !next.is_some_and(Step::is_wait) {
            if step.is_wait() {
                self.computer.wait_briefly()?;
            }
            self.computer.wait_for_rest(&|| false)?;
        }
        Ok(())
    }

    /// Performs a step that uses the mouse or the keyboard.
    fn give_input(&mut self, step: &Step, onlooker: Onlooker<'_>) -> Result<(), Error> {
        // Input is allowed after every app has quit cleanly, since it may open the menu. Typing needs a running app.
        if check_crash(&self.computer).is_err() {
            self.check_running()?;
        }
        let is_typing = matches!(step.action, Action::Type(_));
        if is_typing {
            self.check_running()?;
        }
        if matches!(step.action, Action::Click { .. }) && self.computer.screen().windows()?.is_empty() {
            // Every app has been closed, as between a chain's links. A later `wait_file` is for a later save.
            self.at_start = stamps(&self.computer, &self.limits)?;
        }
        let corner = match &step.within {
            Some(window) => self.wait_for_window(window)?.corner,
            None => [0, 0],
        };
        onlooker(step, corner)?;
        if let Some(gesture) = Gesture::of_step(step, corner)? {
            self.computer.perform(&gesture, &|| false)?;
        }
        if is_typing {
            self.last_typed = Some(SystemTime::now() - CLOCK_SLACK);
        }
        self.journal.last_input = Instant::now();
        Ok(())
    }

    /// Returns the topmost open window that matches `wanted`.
    fn find(&self, wanted: &WindowMatch) -> Result<Option<Shown>, Error> {
        Ok(self.computer.screen().windows()?.into_iter().rfind(|shown| wanted.matches(&shown.window)))
    }

    fn wait_for_window(&self, wanted: &WindowMatch) -> Result<Shown, Error> {
        let found = self.computer.system().wait_for(self.limits.wait(), || {
            self.check_running()?;
            self.find(wanted)
        })?;
        found.ok_or_else(|| self.late(&format!("no {wanted} came")))
    }

    fn wait_until_gone(&self, wanted: &WindowMatch) -> Result<(), Error> {
        let is_gone = wait_until(&self.computer, self.limits.wait(), || Ok(self.find(wanted)?.is_none()))?;
        if is_gone { Ok(()) } else { Err(self.late(&format!("the {wanted} did not close"))) }
    }

    fn wait_for_focus(&self, wanted: &WindowMatch) -> Result<(), Error> {
        let has_focus = wait_until(&self.computer, self.limits.wait(), || {
            self.check_running()?;
            Ok(self.computer.screen().focused()?.is_some_and(|shown| wanted.matches(&shown.window)))
        })?;
        if has_focus { Ok(()) } else { Err(self.late(&format!("no {wanted} got the focus"))) }
    }

    /// Waits until the file has changed since the take began, and has then stayed the same for a moment.
    fn wait_for_file(&self, path: &str) -> Result<(), Error> {
        let mut last_stamp = self.at_start.get(path).copied().flatten();
        let mut changed_at: Option<Instant> = None;
        let is_saved = wait_until(&self.computer, self.limits.wait(), || {
            let now = stamp(&self.computer, path);
            if now != last_stamp {
                last_stamp = now;
                changed_at = Some(Instant::now());
            }
            // An app that saves on a timer may have written just before the last text came, and will write again.
            let is_stale = is_hidden(path) && self.is_older_than_typing(path);
            Ok(!is_stale && changed_at.is_some_and(|since| since.elapsed() >= STILL))
        })?;
        match changed_at {
            Some(since) if is_saved || since.elapsed() >= STILL => Ok(()),
            Some(_) => Err(self.late(&format!("{path} did not hold still"))),
            None => Err(self.late(&format!("{path} did not change"))),
        }
    }

    /// Whether the file was last written before the last text was typed.
    fn is_older_than_typing(&self, path: &str) -> bool {
        let Some(typed) = self.last_typed else { return false };
        let written = self.computer.home().join(name_to_os(path)).metadata().and_then(|metadata| metadata.modified());
        written.is_ok_and(|written| written < typed)
    }

    /// Returns the error for a wait that timed out. `what` says what did not happen.
    fn late(&self, what: &str) -> Error {
        let problem = format!("{what} within {} s", self.limits.wait_seconds);
        timed_out(&self.computer, problem, "look at the screenshot: an earlier step may have gone astray")
    }

    fn check_running(&self) -> Result<(), Error> {
        let mut status = self.computer.status()?;
        // An app that has just been chosen in the menu takes a moment to start, so count it as running.
        status.running |= status.exit_code == Some(0) && self.journal.last_input.elapsed() < MENU_DELAY;
        check_services(&self.computer, &status)?;
        if status.running {
            return Ok(());
        }
        let problem = format!("the app has exited with status {}", status.exit_code.unwrap_or_default());
        let hint = "if it crashed, its output may say why; if a step quit it, make that step the last";
        Err(in_app(&self.computer, problem, hint))
    }
}

/// Returns the window that a step expects to be open: the one that it waits for, tests for, or points in.
fn window_of(step: &Step) -> Option<&WindowMatch> {
    match &step.action {
        Action::WaitWindow(window) | Action::WaitFocus(window) | Action::IfWindow { window, .. } => Some(window),
        _ => step.within.as_ref(),
    }
}

/// Returns the stamp of each file in the home, by path.
fn stamps(computer: &Computer, limits: &Limits) -> Result<BTreeMap<String, Stamp>, Error> {
    let home = State::of_folder(&computer.home(), limits)?;
    Ok(home.entries().keys().map(|path| (path.clone(), stamp(computer, path))).collect())
}

fn stamp(computer: &Computer, path: &str) -> Stamp {
    let found = computer.home().join(name_to_os(path)).symlink_metadata().ok()?;
    Some((found.ino(), found.len(), found.ctime(), found.ctime_nsec()))
}
