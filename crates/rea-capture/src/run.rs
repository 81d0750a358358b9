//! One run of an app, from its launch to the state that it leaves.

use std::sync::Arc;
use std::time::{Duration, Instant};

use rea_computer::{Computer, Hour, Part, Program, Shown};
use rea_core::{Error, Limits, is_hidden};
use rea_evidence::{
    Action, Activity, CaptureWriter, DconfChange, Desk, Manifest, Role, State, Step, Window, WindowEvent, Write,
};

use crate::Player;
use crate::error::during;
use crate::journal::ready_title;
use crate::lifecycle::{check_crash, main_window, wait_for_exit, wait_for_service, wait_until, wait_until_ready};
use crate::snapshot::{Snapshot, snapshot};
use crate::stills::Stills;

/// The most `wait_file` steps that are added to the end of a take.
const MOST_FILE_WAITS: usize = 3;

/// A finished take that has not been kept yet.
#[derive(Debug)]
pub struct Take {
    /// The home at the end of the take.
    pub state: State,
    /// The take's steps, and the windows, writes and settings changes that they caused.
    pub activity: Activity,
    /// The screen at the end of the take, as a PNG file.
    pub screenshot: Vec<u8>,
    /// The screen between the steps.
    pub(crate) stills: Stills,
    /// Files that the app was still writing.
    pub(crate) unclosed: Vec<String>,
    /// The titles of the dialogs that opened during the take and were left open.
    pub(crate) left_open: Vec<String>,
}

impl Take {
    /// Rebuilds an earlier take from its stored parts.
    pub fn new(state: State, activity: Activity, screenshot: Vec<u8>) -> Self {
        Self { state, activity, screenshot, stills: Stills::default(), unclosed: Vec::new(), left_open: Vec::new() }
    }
}

/// Returns the window to wait for before using the focused app, or `None` if the capture has no seed yet. Its `title`
/// is only the part of the real title that stays the same between runs.
pub fn ready_window(manifest: &Manifest) -> Option<Window> {
    ready_windows(&manifest.desk(), &manifest.computer).pop()
}

/// Returns the window to wait for, for each app that starts at boot. Each `title` is only the part of the real title
/// that stays the same between runs.
pub fn ready_windows(desk: &Desk, identity: &rea_evidence::Identity) -> Vec<Window> {
    let ready = |(main, command): (&Window, &Vec<String>)| Window {
        title: ready_title(&main.title, command, identity),
        ..main.clone()
    };
    desk.windows.iter().zip(desk.booted()).map(ready).collect()
}

/// The apps and services to start for a run, and the options to start them with.
pub(crate) struct Starting<'a> {
    pub(crate) desk: &'a Desk,
    /// The window to wait for, for each app that starts at boot. If an app has none here, any window will do.
    pub(crate) expected: &'a [Window],
    /// Whether to record which files the programs open.
    pub(crate) traced: bool,
    /// The time of day to start at, if the computer is set to a day.
    pub(crate) hour: Hour,
}

/// Apps that have been started in a computer and were ready for input.
pub(crate) struct AppRun {
    computer: Arc<Computer>,
    limits: Limits,
    launched: Instant,
    ready: Instant,
    /// The windows that the apps had when they were ready.
    windows: Vec<Shown>,
    /// The main window of each app, in starting order.
    pub(crate) mains: Vec<Shown>,
    pub(crate) is_traced: bool,
}

impl AppRun {
    /// Makes `state` the home, starts the services and the apps one by one, and waits until they are ready for input.
    pub(crate) fn start(
        computer: &Arc<Computer>,
        state: &State,
        starting: &Starting<'_>,
        limits: Limits,
    ) -> Result<Self, Error> {
        let Starting { desk, expected, traced, hour } = starting;
        computer.restore(state)?;
        computer.restart_clock(*hour)?;
        computer.offer(desk.apps.iter().map(|app| Program::new(&app.command)).collect(), *traced)?;
        computer.start_noting()?;
        let launched = Instant::now();
        let mut windows = Vec::new();
        let mut mains: Vec<Shown> = Vec::new();
        let mut is_traced = true;
        for service in &desk.services {
            computer.launch_as(Part::Service, &Program::new(service), *traced)?;
            wait_for_service(computer)?;
        }
        for (at, command) in desk.booted().enumerate() {
            is_traced &= computer.launch_as(Part::App, &Program::new(command), *traced)?;
            let opened = match wait_until_ready(computer, expected.get(at), &windows, &limits) {
                Ok(opened) => opened,
                Err(error) if desk.is_plain() => return Err(error),
                Err(error) => return Err(during(error, &format!("starting {}", command[0]))),
            };
            if let Some(main) = main_window(&opened) {
                mains.push(main.clone());
            }
            windows.extend(opened);
        }
        if let [_, .., last] = &mains[..] {
            // An earlier app may have taken the focus back, with a window that came late.
            computer.focus_app(&last.window.class)?;
        }
        computer.check_clock()?;
        Ok(Self { computer: computer.clone(), limits, launched, ready: Instant::now(), windows, mains, is_traced })
    }

    /// The titles of the dialogs that were open beside the main windows at the start.
    pub(crate) fn greetings(&self) -> Vec<String> {
        let dialogs = self.windows.iter().filter(|other| !self.mains.contains(other) && other.window.kind == "dialog");
        dialogs.map(|dialog| dialog.window.title.clone()).collect()
    }

    /// Ends a take once its files hold still. A right take that has written nothing yet is given time to, since some
    /// apps save on a timer.
    pub(crate) fn end(
        &self,
        player: &mut Player,
        seed: &State,
        role: Role,
        writer: &CaptureWriter,
    ) -> Result<Take, Error> {
        let computer = &self.computer;
        let (mut steps, last_input) = player.rest()?;
        check_crash(computer)?;
        computer.check_clock()?;
        if role == Role::Right && computer.status()?.running {
            let is_work = |(path, when): (&String, &Instant)| *when > self.ready && seed.side(path).is_none();
            wait_until(computer, self.limits.wait(), || Ok(computer.writes().iter().any(is_work)))?;
        }
        let Snapshot { state, unclosed } = snapshot(computer, &self.limits, last_input, |home| writer.store(&home))?;
        // End the take with a wait for each saved file, so that a replay on a slow machine waits for the save too.
        let saved = state.files().filter(|path| !is_hidden(path) && state.side(path).is_none());
        let saved = saved.filter(|path| player.has_changed(path) && seed.digest(path).ok() != state.digest(path).ok());
        let waits = saved.take(MOST_FILE_WAITS).map(|path| Step::from(Action::WaitFile(path.to_owned())));
        let waits: Vec<_> = waits.filter(|wait| !steps.contains(wait)).collect();
        steps.extend(waits);
        let is_new = |shown: &Shown| shown.window.kind == "dialog" && self.windows.iter().all(|old| old.id != shown.id);
        let left_open =
            computer.screen().windows()?.into_iter().filter(is_new).map(|shown| shown.window.title).collect();
        let screenshot = computer.screen().picture()?.png();
        let stills = player.journal.stills(computer)?;
        Ok(Take { activity: self.activity(steps, last_input), state, screenshot, stills, unclosed, left_open })
    }

    /// Collects what happened since the launch: the steps, window events, writes and dconf changes, with their times.
    pub(crate) fn activity(&self, steps: Vec<Step>, last_input: Instant) -> Activity {
        let ms = |when: Instant| when.saturating_duration_since(self.launched).as_millis() as u64;
        let history = self.computer.screen().take_history().into_iter();
        let windows =
            history.map(|(when, event, window)| WindowEvent { at_ms: ms(when), event: event.into(), window }).collect();
        let written = self.computer.writes().into_iter().map(|(path, when)| Write { at_ms: ms(when), path }).collect();
        let changes = self.computer.take_dconf().into_iter();
        let dconf = changes.map(|(when, key, value)| DconfChange { at_ms: ms(when), key, value }).collect();
        Activity { steps, ready_ms: ms(self.ready), last_input_ms: ms(last_input), windows, written, dconf }
    }

    /// Waits until `delay` after the last input, or until the app exits, so that an app that saves on a timer can save.
    pub(crate) fn linger(&self, player: &Player, delay: Duration) -> Result<(), Error> {
        let left = delay.saturating_sub(player.journal.last_input.elapsed());
        wait_for_exit(&self.computer, left)?;
        Ok(())
    }
}
