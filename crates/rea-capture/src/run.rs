//! One run of an app, from its launch to the state that it leaves.

use std::sync::Arc;
use std::time::{Duration, Instant};

use rea_computer::{Computer, Part, Program, Shown};
use rea_core::{Error, Limits, is_hidden};
use rea_evidence::{
    Action, Activity, CaptureWriter, DconfChange, Desk, Manifest, Role, State, Step, Window, WindowEvent, Write,
};

use crate::Player;
use crate::error::during;
use crate::journal::ready_title;
use crate::lifecycle::{check_crash, main_window, wait_for_service, wait_until_ready};
use crate::snapshot::snapshot;

/// A finished take that has not been kept yet.
#[derive(Debug)]
pub struct Take {
    /// The home at its end.
    pub state: State,
    /// What happened in it.
    pub activity: Activity,
    /// The screen at its end, as a PNG file.
    pub screenshot: Vec<u8>,
    /// Files that the app was still writing.
    pub(crate) unclosed: Vec<String>,
    /// The titles of the dialogs that came during it and were left open.
    pub(crate) left_open: Vec<String>,
}

impl Take {
    /// One that was kept, and is read back.
    pub fn new(state: State, activity: Activity, screenshot: Vec<u8>) -> Self {
        Self { state, activity, screenshot, unclosed: Vec::new(), left_open: Vec::new() }
    }
}

/// The window that shows that the app is ready, once a capture has its seed. Its title is a part of a title.
pub fn ready_window(manifest: &Manifest) -> Option<Window> {
    ready_windows(&manifest.desk(), &manifest.computer).pop()
}

/// The same for each app that starts at boot.
pub fn ready_windows(desk: &Desk, identity: &rea_evidence::Identity) -> Vec<Window> {
    let ready = |(main, command): (&Window, &Vec<String>)| Window {
        title: ready_title(&main.title, command, identity),
        ..main.clone()
    };
    desk.windows.iter().zip(desk.booted()).map(ready).collect()
}

/// What to start, and how.
pub(crate) struct Starting<'a> {
    pub(crate) desk: &'a Desk,
    /// The window to wait for of each app that starts at boot. With none, any will do.
    pub(crate) expected: &'a [Window],
    pub(crate) traced: bool,
    /// Variables that every program gets.
    pub(crate) env: Vec<(String, String)>,
}

pub(crate) struct AppRun {
    computer: Arc<Computer>,
    limits: Limits,
    launched: Instant,
    ready: Instant,
    /// The windows that the apps had when they were ready.
    windows: Vec<Shown>,
    /// The main one of each app.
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
        let Starting { desk, expected, traced, env } = starting;
        let program = |command: &Vec<String>| {
            let mut program = Program::new(command);
            program.env = env.clone();
            program
        };
        computer.restore(state)?;
        computer.offer(desk.apps.iter().map(|app| program(&app.command)).collect(), *traced)?;
        computer.start_noting()?;
        let (launched, mut windows, mut mains, mut is_traced) = (Instant::now(), Vec::new(), Vec::<Shown>::new(), true);
        for service in &desk.services {
            computer.launch_as(Part::Service, &program(service), *traced)?;
            wait_for_service(computer)?;
        }
        for (at, command) in desk.booted().enumerate() {
            is_traced &= computer.launch_as(Part::App, &program(command), *traced)?;
            let own = wait_until_ready(computer, expected.get(at), &windows, &limits);
            let own =
                own.map_err(
                    |error| if desk.is_plain() { error } else { during(error, &format!("starting {}", command[0])) },
                )?;
            mains.extend(main_window(&own).cloned());
            windows.extend(own);
        }
        if let [_, .., last] = &mains[..] {
            // An earlier app may have taken the focus back, with a window that came late.
            computer.focus_app(&last.window.class)?;
        }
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
        if role == Role::Right && computer.status()?.running {
            let is_work = |(path, when): (&String, &Instant)| *when > self.ready && seed.side(path).is_none();
            let written = || Ok::<_, Error>(computer.writes().iter().any(is_work).then_some(()));
            computer.system().wait_for(self.limits.wait(), written)?;
        }
        let (state, unclosed) = snapshot(computer, &self.limits, last_input, |home| writer.store(&home))?;
        // A replay then knows what to wait for, however slow its machine.
        let saved = state.files().filter(|path| !is_hidden(path) && state.side(path).is_none());
        let saved = saved.filter(|path| player.has_changed(path) && seed.digest(path).ok() != state.digest(path).ok());
        let waits = saved.take(3).map(|path| Step::from(Action::WaitFile(path.to_owned())));
        let waits: Vec<_> = waits.filter(|wait| !steps.contains(wait)).collect();
        steps.extend(waits);
        let is_new = |shown: &Shown| shown.window.kind == "dialog" && self.windows.iter().all(|old| old.id != shown.id);
        let left_open = computer.screen().windows()?.into_iter().filter(is_new).map(|it| it.window.title).collect();
        let screenshot = computer.screen().picture()?.png();
        Ok(Take { activity: self.activity(steps, last_input), state, screenshot, unclosed, left_open })
    }

    /// What happened since the launch.
    pub(crate) fn activity(&self, steps: Vec<Step>, last_input: Instant) -> Activity {
        let ms = |when: Instant| when.saturating_duration_since(self.launched).as_millis() as u64;
        let mut activity = Activity::default();
        (activity.steps, activity.ready_ms, activity.last_input_ms) = (steps, ms(self.ready), ms(last_input));
        let windows = self.computer.screen().take_history().into_iter();
        activity.windows =
            windows.map(|(when, event, window)| WindowEvent { at_ms: ms(when), event: event.into(), window }).collect();
        activity.written =
            self.computer.writes().into_iter().map(|(path, when)| Write { at_ms: ms(when), path }).collect();
        let changes = self.computer.take_dconf().into_iter();
        activity.dconf = changes.map(|(when, key, value)| DconfChange { at_ms: ms(when), key, value }).collect();
        activity
    }

    /// Gives the app until `delay` after the last input to write something, as one that saves on a timer needs.
    pub(crate) fn linger(&self, player: &Player, delay: Duration) -> Result<(), Error> {
        let left = delay.saturating_sub(player.journal.last_input.elapsed());
        let ended = || self.computer.status().map(|status| (!status.running).then_some(()));
        self.computer.system().wait_for(left, ended).map(drop)
    }
}
