//! Performing steps on a computer, at the pace that its app sets.

use std::collections::BTreeMap;
use std::os::unix::fs::MetadataExt;
use std::sync::Arc;
use std::time::{Duration, Instant, SystemTime};

use rea_computer::{Computer, Gesture, REST_WITH_TIMERS, Shown};
use rea_core::{Error, Limits, is_hidden, name_to_os};
use rea_evidence::{Action, Point, State, Step, WindowMatch};

use crate::error::{during, in_app};
use crate::journal::{Journal, name_of};
use crate::scenario::check_steps;

/// How long the end of a take waits for calm. An app that animates never gives it.
const CALM_LIMIT: Duration = Duration::from_secs(15);
/// How long the menu may take to start an app.
const MENU_DELAY: Duration = Duration::from_secs(2);
/// How much earlier than the end of a text an app's write of it may be stamped.
const CLOCK_SLACK: Duration = Duration::from_millis(60);
/// How long a file must hold still to count as saved.
const STILL: Duration = Duration::from_millis(400);

/// Changes whenever the file does.
type Stamp = Option<(u64, u64, i64, i64)>;

/// Is told of each input just before it is given, with the corner of the screen that its points count from.
type Onlooker<'a> = &'a mut dyn FnMut(&Step, Point) -> Result<(), Error>;

/// Performs one take's steps, and records them with the waits that it finds.
pub struct Player {
    computer: Arc<Computer>,
    limits: Limits,
    pub(crate) journal: Journal,
    /// The files as they were when the take began.
    at_start: BTreeMap<String, Stamp>,
    last_typed: Option<SystemTime>,
}

impl Player {
    /// Begins a take on a computer whose app is ready.
    pub fn new(computer: Arc<Computer>, limits: Limits) -> Result<Self, Error> {
        let home = State::of_folder(&computer.home(), &limits)?;
        let at_start = home.entries().keys().map(|path| (path.clone(), stamp(&computer, path))).collect();
        Ok(Self { journal: Journal::new(&computer)?, computer, limits, at_start, last_typed: None })
    }

    /// Performs the steps, and stops at the first thing that does not come.
    pub fn play(&mut self, steps: &[Step]) -> Result<(), Error> {
        self.perform_all(steps, false, &mut |_| {}, &mut |_, _| Ok(()))
    }

    /// Performs recorded steps, which name every window that they met, and so stops at any other dialog too. `done`
    /// is given the number of steps so far, each time that the app has come to rest.
    pub fn replay(&mut self, steps: &[Step], done: &mut dyn FnMut(usize)) -> Result<(), Error> {
        self.perform_all(steps, true, done, &mut |_, _| Ok(()))
    }

    /// Like [`Self::replay`], with a call before each input.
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
        let at_start = self.computer.screen().windows()?;
        for (at, step) in steps.iter().enumerate() {
            let during = |error: Error| during(error, &format!("step {} ({step})", at + 1));
            if step.is_input() {
                if strict {
                    self.wait_out_strangers(steps, &at_start).map_err(during)?;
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
    fn wait_out_strangers(&self, steps: &[Step], at_start: &[Shown]) -> Result<(), Error> {
        let is_named = |shown: &Shown| {
            steps.iter().any(|step| match (&step.action, &step.within) {
                (Action::WaitWindow(it) | Action::WaitFocus(it) | Action::IfWindow { window: it, .. }, _)
                | (_, Some(it)) => it.matches(&shown.window),
                _ => false,
            })
        };
        let is_stranger = |shown: &Shown| {
            shown.window.kind == "dialog"
                && at_start.iter().all(|known| known.id != shown.id)
                && name_of(shown, self.computer.identity()).is_some()
                && !is_named(shown)
        };
        let stranger = || Ok::<_, Error>(self.computer.screen().focused()?.filter(is_stranger));
        let system = self.computer.system();
        system.wait_for(self.limits.wait(), || stranger().map(|found| found.is_none().then_some(())))?;
        stranger()?.map_or(Ok(()), |found| {
            Err(self.late(&format!("the dialog {:?}, which the recording never met, did not go", found.window.title)))
        })
    }

    fn perform(&mut self, step: &Step, next: Option<&Step>, onlooker: Onlooker<'_>) -> Result<(), Error> {
        match &step.action {
            Action::WaitWindow(window) => drop(self.wait_for_window(window)?),
            Action::WaitGone(window) => {
                let gone = self
                    .computer
                    .system()
                    .wait_for(self.limits.wait(), || Ok::<_, Error>(self.find(window)?.is_none().then_some(())));
                gone?.ok_or_else(|| self.late(&format!("the {window} did not close")))?;
            }
            Action::WaitFocus(window) => {
                let focused = self.computer.system().wait_for(self.limits.wait(), || {
                    self.check_running()?;
                    Ok::<_, Error>(self.computer.screen().focused()?.filter(|shown| window.matches(&shown.window)))
                });
                focused?.ok_or_else(|| self.late(&format!("no {window} got the focus")))?;
            }
            Action::WaitFile(path) => self.wait_for_file(path)?,
            Action::IfWindow { window, then } => {
                if self.find(window)?.is_some() {
                    then.iter()
                        .enumerate()
                        .try_for_each(|(at, step)| self.perform(step, then.get(at + 1), onlooker))?;
                }
                return Ok(());
            }
            _ => {
                // With every app closed, the menu is still there.
                crate::lifecycle::check_crash(&self.computer).or_else(|_| self.check_running())?;
                if matches!(step.action, Action::Type(_)) {
                    self.check_running()?;
                }
                self.act(step, onlooker)?;
                if matches!(step.action, Action::Type(_)) {
                    self.last_typed = Some(SystemTime::now() - CLOCK_SLACK);
                }
                self.journal.last_input = Instant::now();
            }
        }
        if !next.is_some_and(Step::is_wait) {
            if step.is_wait() {
                self.computer.wait_briefly()?;
            }
            self.computer.wait_for_rest(&|| false)?;
        }
        Ok(())
    }

    fn act(&mut self, step: &Step, onlooker: Onlooker<'_>) -> Result<(), Error> {
        let corner =
            step.within.as_ref().map(|window| self.wait_for_window(window)).transpose()?.map_or([0, 0], |it| it.corner);
        onlooker(step, corner)?;
        if let Some(gesture) = Gesture::of_step(step, corner)? {
            self.computer.perform(&gesture, &|| false)?;
        }
        Ok(())
    }

    /// The topmost window that is meant.
    fn find(&self, wanted: &WindowMatch) -> Result<Option<Shown>, Error> {
        Ok(self.computer.screen().windows()?.into_iter().rfind(|shown| wanted.matches(&shown.window)))
    }

    fn wait_for_window(&self, wanted: &WindowMatch) -> Result<Shown, Error> {
        let found = self
            .computer
            .system()
            .wait_for(self.limits.wait(), || self.check_running().and_then(|()| self.find(wanted)))?;
        found.ok_or_else(|| self.late(&format!("no {wanted} came")))
    }

    fn wait_for_file(&self, path: &str) -> Result<(), Error> {
        let mut seen = (self.at_start.get(path).copied().flatten(), None);
        let saved = self.computer.system().wait_for(self.limits.wait(), || {
            let now = stamp(&self.computer, path);
            if now != seen.0 {
                seen = (now, Some(Instant::now()));
            }
            // An app that saves on a timer may have written just before the last text came, and will write again.
            let written = self.computer.home().join(name_to_os(path)).metadata().and_then(|it| it.modified());
            let is_stale =
                is_hidden(path) && written.ok().zip(self.last_typed).is_some_and(|(written, typed)| written < typed);
            Ok::<_, Error>(seen.1.filter(|since| since.elapsed() >= STILL && !is_stale))
        })?;
        saved.or(seen.1.filter(|since| since.elapsed() >= STILL)).map(drop).ok_or_else(|| {
            self.late(&format!("{path} did not {}", if seen.1.is_some() { "hold still" } else { "change" }))
        })
    }

    fn late(&self, what: &str) -> Error {
        let hint =
            "look at the screenshot: an earlier step may have gone astray. For a slow app, pass --limit wait-seconds=N";
        in_app(&self.computer, format!("{what} within {} s", self.limits.wait_seconds), hint)
    }

    fn check_running(&self) -> Result<(), Error> {
        let mut status = self.computer.status()?;
        // An app that has just been chosen in the menu takes a moment to be there.
        status.running |= status.exit_code == Some(0) && self.journal.last_input.elapsed() < MENU_DELAY;
        crate::lifecycle::check_services(&self.computer, &status)?;
        if status.running {
            return Ok(());
        }
        let problem = format!("the app has exited with status {}", status.exit_code.unwrap_or_default());
        Err(in_app(
            &self.computer,
            problem,
            "if it crashed, its output may say why; if a step quit it, make that step the last",
        ))
    }
}

fn stamp(computer: &Computer, path: &str) -> Stamp {
    let found = computer.home().join(name_to_os(path)).symlink_metadata().ok()?;
    Some((found.ino(), found.len(), found.ctime(), found.ctime_nsec()))
}
