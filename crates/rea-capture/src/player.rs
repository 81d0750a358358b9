//! Performing steps on a computer, at the pace that its app sets.

use std::collections::BTreeMap;
use std::os::unix::fs::MetadataExt;
use std::sync::Arc;
use std::time::{Duration, Instant, SystemTime};

use rea_computer::{Computer, Gesture, REST_WITH_TIMERS, Shown};
use rea_core::{Error, ErrorKind, Limits, is_hidden, name_to_os};
use rea_evidence::{Action, Place, Point, State, Step, WindowMatch};

use crate::aiming::{Aim, hit_at};
use crate::blocking::DialogWatch;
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
/// How long an app is given to say what is under the pointer, for a recording to keep.
const HIT_LIMIT: Duration = Duration::from_secs(5);
/// How long a file must hold still to count as saved.
const STILL: Duration = Duration::from_millis(400);
/// How long no window must have had the focus before it is taken not to come.
const UNFOCUSED: Duration = Duration::from_secs(3);

/// A file's inode, size and change time (seconds, nanoseconds), used to notice changes. `None` if the file is missing.
type Stamp = Option<(u64, u64, i64, i64)>;

/// An input that is about to be given.
pub struct Giving<'a> {
    /// The step that the input is for. One that scrolls to its target gives several.
    pub step: &'a Step,
    /// The input, with pixels in place of any names.
    pub input: &'a Step,
    /// The point of the screen that the input's pixels count from.
    pub corner: Point,
}

/// A callback that gets each input just before it is given.
type Onlooker<'a> = &'a mut dyn FnMut(Giving<'_>) -> Result<(), Error>;

/// Performs one take's steps, and records them with the waits that it finds.
pub struct Player {
    computer: Arc<Computer>,
    limits: Limits,
    pub(crate) journal: Journal,
    /// The stamp of each file when the take began, by path.
    at_start: BTreeMap<String, Stamp>,
    /// When the last text was typed, less [`CLOCK_SLACK`].
    last_typed: Option<SystemTime>,
    /// Whether the steps are a recording's, and not being recorded for the first time.
    is_replay: bool,
    /// The windows that were open when the take began, and those that were open at the last input.
    first_windows: Vec<Shown>,
    earlier_windows: Vec<Shown>,
    /// The windows that any step so far has named, and those that a step has named since the last input.
    named: Vec<WindowMatch>,
    awaited: Vec<WindowMatch>,
}

impl Player {
    /// Begins a take on a computer whose app is ready.
    pub fn new(computer: Arc<Computer>, limits: Limits) -> Result<Self, Error> {
        let at_start = stamps(&computer, &limits)?;
        let windows = computer.screen().windows()?;
        Ok(Self {
            journal: Journal::new(&computer)?,
            computer,
            limits,
            at_start,
            last_typed: None,
            is_replay: false,
            first_windows: windows.clone(),
            earlier_windows: windows,
            named: Vec::new(),
            awaited: Vec::new(),
        })
    }

    /// Performs the steps, and fails at the first wait that times out.
    pub fn play(&mut self, steps: &[Step]) -> Result<(), Error> {
        self.perform_all(steps, false, &mut |_| {}, &mut |_| Ok(()))
    }

    /// Performs recorded steps. A recording names every window that it met, so any other dialog is an error. `done` is
    /// called with the number of steps so far, each time that the app has come to rest.
    pub fn replay(&mut self, steps: &[Step], done: &mut dyn FnMut(usize)) -> Result<(), Error> {
        self.perform_all(steps, true, done, &mut |_| Ok(()))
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
        self.is_replay = strict;
        for (at, step) in steps.iter().enumerate() {
            let during = |error: Error| during(error, &format!("step {} ({step})", at + 1));
            if step.is_input() {
                if strict {
                    self.wait_out_unexpected_dialogs(steps, &at_start).map_err(during)?;
                }
                self.journal.before_input(&self.computer, false)?;
            }
            let next = steps.get(at + 1);
            let performed = self.perform(step, next, onlooker).map_err(during)?;
            self.journal.steps.push(performed);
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
        let mut dialogs = DialogWatch::new(&self.computer, self.limits, &is_unexpected);
        wait_until(&self.computer, self.limits.wait(), || {
            dialogs.check("the replay cannot go on")?;
            Ok(unexpected()?.is_none())
        })?;
        if let Some(dialog) = unexpected()? {
            let title = dialog.window.title;
            return Err(self.late(&format!("the dialog {title:?}, which the recording never met, did not go")));
        }
        Ok(())
    }

    /// Performs one step, and returns it as a recording keeps it.
    fn perform(&mut self, step: &Step, next: Option<&Step>, onlooker: Onlooker<'_>) -> Result<Step, Error> {
        let gone = if let Action::WaitGone(window) = &step.action { Some(window) } else { None };
        if let Some(window) = window_of(step).or(gone) {
            self.named.push(window.clone());
            self.awaited.push(window.clone());
        }
        let mut performed = step.clone();
        match &step.action {
            Action::WaitWindow(window) => {
                self.wait_for_window(window)?;
            }
            Action::WaitGone(window) => self.wait_until_gone(window)?,
            Action::WaitFocus(window) => self.wait_for_focus(window, next)?,
            Action::WaitFile(path) => self.wait_for_file(path)?,
            Action::IfWindow { window, then } => {
                if self.find(window)?.is_some() {
                    let mut done = Vec::new();
                    for (at, step) in then.iter().enumerate() {
                        done.push(self.perform(step, then.get(at + 1), onlooker)?);
                    }
                    performed.action = Action::IfWindow { window: window.clone(), then: done };
                }
                return Ok(performed);
            }
            _ => performed = self.give_input(step, onlooker)?,
        }
        if !next.is_some_and(Step::is_wait) {
            if step.is_wait() {
                self.computer.wait_briefly()?;
            }
            self.computer.wait_for_rest(&|| false)?;
        }
        Ok(performed)
    }

    /// Performs a step that uses the mouse or the keyboard, and returns it with its targets' pixels or what it hit.
    fn give_input(&mut self, step: &Step, onlooker: Onlooker<'_>) -> Result<Step, Error> {
        // Input is allowed after every app has quit cleanly, since it may open the menu. Typing needs a running app.
        if check_crash(&self.computer).is_err() {
            self.check_running()?;
        }
        let is_typing = matches!(step.action, Action::Type(_));
        if is_typing {
            self.check_running()?;
        }
        if self.computer.screen().windows()?.is_empty() {
            // Every app has been closed, as between a chain's links. A later `wait_file` is for a later save.
            self.at_start = stamps(&self.computer, &self.limits)?;
        }
        let window = step.within.as_ref().map(|window| self.wait_for_window(window)).transpose()?;
        let aim = Aim { computer: &self.computer, limits: self.limits, window: window.as_ref() };
        let mut give = |input: &Step| {
            onlooker(Giving { step, input, corner: aim.corner() })?;
            match Gesture::of_step(input, aim.corner())? {
                Some(gesture) => self.computer.perform(&gesture, &|| false),
                None => Ok(()),
            }
        };
        let aimed = self.aimed(step, &aim, &mut give)?;
        let windows = self.computer.screen().windows()?;
        if let Some(input) = aimed.in_pixels().and_then(|mut inputs| inputs.pop()) {
            give(&input)?;
        }
        self.earlier_windows = windows;
        self.awaited.clear();
        if is_typing {
            self.last_typed = Some(SystemTime::now() - CLOCK_SLACK);
        }
        self.journal.last_input = Instant::now();
        Ok(aimed)
    }

    /// Returns `step` with a pixel for each named target. Checks, or notes for a new recording, what its first pixel
    /// hits. `give` gives any turns of the wheel that its first target needs.
    fn aimed(
        &self,
        step: &Step,
        aim: &Aim<'_>,
        give: &mut dyn FnMut(&Step) -> Result<(), Error>,
    ) -> Result<Step, Error> {
        let mut aimed = step.clone();
        if let Some(&Place::Point(point)) = step.places().first() {
            let is_scroll = matches!(step.action, Action::Scroll { .. });
            match &step.hits {
                Some(hit) => aim.check(hit, point)?,
                None if self.is_replay || is_scroll => {}
                None => aimed.hits = hit_at(&self.computer, aim.on_screen(point), HIT_LIMIT)?,
            }
        }
        let mut wheel = |turn| {
            give(&Step { within: step.within.clone(), ..Action::from(turn).into() })?;
            self.computer.wait_for_rest(&|| false)
        };
        for (at, place) in aimed.places_mut().iter_mut().enumerate() {
            if let Place::Named(target) = place {
                *target = aim.find(target, if at == 0 { Some(&mut wheel) } else { None })?;
            }
        }
        Ok(aimed)
    }

    /// Whether the steps take no account of a dialog: the last input opened it and none has waited for it since, or it
    /// greeted the take and none has named it.
    fn is_unexpected(&self, dialog: &Shown) -> bool {
        let is_among = |windows: &[Shown]| windows.iter().any(|known| known.id == dialog.id);
        let is_in = |names: &[WindowMatch]| names.iter().any(|name| name.matches(&dialog.window));
        if is_among(&self.first_windows) {
            self.first_windows.len() > 1 && !is_in(&self.named)
        } else {
            !is_among(&self.earlier_windows) && !is_in(&self.awaited)
        }
    }

    /// Waits until `probe` gives a value. Fails once a dialog blocks the wait, or time runs out; `what` then says what
    /// has not happened.
    fn wait_for<T>(&self, what: &str, mut probe: impl FnMut() -> Result<Option<T>, Error>) -> Result<T, Error> {
        let is_unexpected = |dialog: &Shown| self.is_unexpected(dialog);
        let mut dialogs = DialogWatch::new(&self.computer, self.limits, &is_unexpected);
        let found = self.computer.system().wait_for(self.limits.wait(), || {
            let found = probe()?;
            if found.is_none() {
                dialogs.check(what)?;
            }
            Ok(found)
        })?;
        found.ok_or_else(|| self.late(what))
    }

    /// Returns the topmost open window that matches `wanted`.
    fn find(&self, wanted: &WindowMatch) -> Result<Option<Shown>, Error> {
        Ok(self.computer.screen().windows()?.into_iter().rfind(|shown| wanted.matches(&shown.window)))
    }

    fn wait_for_window(&self, wanted: &WindowMatch) -> Result<Shown, Error> {
        self.wait_for(&format!("no {wanted} came"), || {
            self.check_running()?;
            self.find(wanted)
        })
    }

    fn wait_until_gone(&self, wanted: &WindowMatch) -> Result<(), Error> {
        self.wait_for(&format!("the {wanted} did not close"), || Ok(self.find(wanted)?.is_none().then_some(())))
    }

    /// When a dialog closes, the focus may go to no window at all. A click that comes `next` needs none.
    fn wait_for_focus(&self, wanted: &WindowMatch, next: Option<&Step>) -> Result<(), Error> {
        let is_for_click = next.is_some_and(|next| matches!(next.action, Action::Click { .. } | Action::Drag { .. }));
        let began = Instant::now();
        self.wait_for(&format!("no {wanted} got the focus"), || {
            self.check_running()?;
            let is_ready = match self.computer.screen().focused()? {
                Some(shown) => wanted.matches(&shown.window),
                None => is_for_click && began.elapsed() > UNFOCUSED && self.find(wanted)?.is_some(),
            };
            Ok(if is_ready { Some(()) } else { None })
        })
    }

    /// Waits until the file has changed since the take began, and has then stayed the same for a moment.
    fn wait_for_file(&self, path: &str) -> Result<(), Error> {
        let mut last_stamp = self.at_start.get(path).copied().flatten();
        let mut changed_at: Option<Instant> = None;
        let is_unexpected = |dialog: &Shown| self.is_unexpected(dialog);
        let mut dialogs = DialogWatch::new(&self.computer, self.limits, &is_unexpected);
        let unchanged = format!("{path} did not change");
        let is_saved = wait_until(&self.computer, self.limits.wait(), || {
            let now = stamp(&self.computer, path);
            if now != last_stamp {
                last_stamp = now;
                changed_at = Some(Instant::now());
            }
            if changed_at.is_none() {
                dialogs.check(&unchanged)?;
            }
            // An app that saves on a timer may have written just before the last text came, and will write again.
            let is_stale = is_hidden(path) && self.is_older_than_typing(path);
            Ok(!is_stale && changed_at.is_some_and(|since| since.elapsed() >= STILL))
        })?;
        match changed_at {
            Some(since) if is_saved || since.elapsed() >= STILL => Ok(()),
            Some(_) => Err(self.late(&format!("{path} did not hold still"))),
            None => Err(self.late(&unchanged)),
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
