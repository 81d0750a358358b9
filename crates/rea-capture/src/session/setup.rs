//! The setup, which ends when the seed is taken.

use std::collections::BTreeMap;
use std::time::Instant;

use rea_computer::Hour;
use rea_core::Error;
use rea_evidence::{Activity, Role, State, Window};

use super::Session;
use crate::error::{during, in_app};
use crate::lifecycle::{OnQuestion, main_window, quit};
use crate::seed::{self, load_dconf};
use crate::snapshot::snapshot;
use crate::software::prepare_desk;

impl Session {
    /// Adds `files` to the starting files and to the home, and starts the app there.
    pub(super) fn start_setup(&mut self, files: &[State]) -> Result<(), Error> {
        self.start = self.writer.store(&self.start)?;
        let mut home = self.clean_home()?;
        for files in files {
            let files = self.writer.store(files)?;
            self.start = self.start.with(&files);
            home = home.with(&files);
        }
        if self.owner.is_none() {
            self.writer.checkpoint(("before", Role::Before, None), &self.start, None, Activity::default())?;
        }
        self.launch(&home, Hour::Setup)?;
        self.record()
    }

    /// Stores the home without the app's locks, logs, backups and caches. The app must not be running.
    pub(super) fn clean_home(&self) -> Result<State, Error> {
        let words = Vec::from_iter(self.desk.commands().flatten());
        let clean = |home| self.writer.store(&seed::clean(home, &self.start, &words));
        if self.run.is_some() {
            Ok(snapshot(&self.computer, &self.limits, Instant::now(), clean)?.state)
        } else {
            clean(State::of_folder(&self.computer.home(), &self.limits)?)
        }
    }

    fn check_setup(&self) -> Result<(), Error> {
        if !self.is_in_setup() {
            return Err(Error::input("the seed has already been taken"));
        }
        Ok(())
    }

    /// Changes an app's arguments for later starts, for example to open a document that the setup has just made.
    pub fn set_command(&mut self, command: Vec<String>) -> Result<(), Error> {
        self.check_setup()?;
        let programs = Vec::from_iter(self.desk.apps.iter().map(|app| format!("`{}`", app.command[0]))).join(" or ");
        let app = self.desk.apps.iter_mut().rfind(|app| app.command.first() == command.first());
        let Some(app) = app else {
            return Err(Error::input(format!("the command has to start with {programs}, as it did at first")));
        };
        app.command = command;
        prepare_desk(self.computer.system(), &self.packages, &mut self.desk);
        if self.owner.is_none() {
            self.writer.manifest.set_desk(self.desk.clone());
        }
        Ok(())
    }

    pub(super) fn quit(&mut self, ask: &mut dyn FnMut(&str) -> OnQuestion) -> Result<(), Error> {
        // A person's answer to the app's last question must reach it, though it is no step of the setup.
        self.record()?;
        if let Some(note) = quit(&self.computer, ask)? {
            self.note(note);
        }
        self.note_opened()
    }

    /// Quits the app gently if it runs, adds starting files and dconf keys, and starts it again with all that it had
    /// saved. `ask` is given the title of any question that the app asks as it quits.
    pub fn restart(
        &mut self,
        files: &[State],
        dconf: &BTreeMap<String, String>,
        ask: &mut dyn FnMut(&str) -> OnQuestion,
    ) -> Result<(), Error> {
        self.check_setup()?;
        self.quit(ask)?;
        load_dconf(&self.computer, dconf)?;
        self.start_setup(files)
    }

    /// Quits the app gently, takes the seed, and proves it by starting the app from it. If that fails, the setup goes
    /// on. `ask` is given the title of any question that the app asks as it quits. A dialog that opens when the app
    /// starts is an error, unless `may_greet` is set: then it only gets a note.
    pub fn take_seed(&mut self, ask: &mut dyn FnMut(&str) -> OnQuestion, may_greet: bool) -> Result<(), Error> {
        self.check_setup()?;
        let taken = self.try_seed(ask, may_greet);
        if taken.is_err() {
            self.record()?;
        }
        taken
    }

    fn try_seed(&mut self, ask: &mut dyn FnMut(&str) -> OnQuestion, may_greet: bool) -> Result<(), Error> {
        let (played, stills) = match self.stop_recording() {
            Ok(mut player) => (Some(player.rest()?), player.journal.stills(&self.computer)?),
            Err(_) => Default::default(),
        };
        let had_main = main_window(&self.computer.screen().windows()?).is_some_and(|main| main.window.kind == "normal");
        self.quit(ask)?;
        let seed = self.clean_home()?;
        let activity = match (&self.run, played) {
            (Some(run), Some((steps, last_input))) => run.activity(steps, last_input),
            _ => Activity::default(),
        };
        self.launch(&seed, Hour::Attempt).map_err(|error| during(error, "starting from the seed"))?;
        let mains = self.check_seed_started(had_main, may_greet)?;
        self.note_suite_parts(&mains);
        self.desk.windows = mains;
        if let Some(task) = &self.owner {
            self.writer.manifest.own_starts.insert(task.clone(), self.desk.clone());
            match self.following.take() {
                Some(following) => self.writer.manifest.after.insert(task.clone(), following.led_to(&seed, &activity)),
                None => self.writer.manifest.after.remove(task),
            };
        } else {
            self.writer.manifest.set_desk(self.desk.clone());
        }
        self.note_software();
        let name = self.manifest().seed_of(self.owner.as_deref().unwrap_or_default());
        let screenshot = self.computer.screen().picture()?.png();
        let place = (name.as_str(), Role::Seed, self.owner.as_deref());
        let stills = stills.for_steps(activity.steps.len());
        self.writer.checkpoint_with_stills(place, &seed, Some(&screenshot), &stills, activity)?;
        self.seeds.insert(name, seed.clone());
        self.start = seed;
        self.fresh = true;
        Ok(())
    }

    /// Checks that no dialog is in the way after a start from the seed, and returns each app's main window. `had_main`
    /// says whether the setup showed a normal window; if it did not, a dialog counts as the main window.
    fn check_seed_started(&mut self, had_main: bool, may_greet: bool) -> Result<Vec<Window>, Error> {
        let mains: Vec<Window> = self.run()?.mains.iter().map(|main| main.window.clone()).collect();
        let has_started = mains.last().is_some_and(|main| main.kind == "normal" || !had_main);
        if !has_started {
            let problem = "the seed does not start: a dialog holds back the main window";
            let hint =
                "change the setup so that the app starts with no question, such as one about a lock or a recovery";
            return Err(in_app(&self.computer, problem.into(), hint));
        }
        for title in self.run()?.greetings() {
            if !may_greet {
                let problem = format!("the dialog {title:?} greets the start from the seed");
                return Err(in_app(&self.computer, problem, "turn it off in the setup"));
            }
            self.note(format!(
                "The dialog {title:?} greets every start from the seed. \
                 Turn it off in the setup, or every agent has to close it."
            ));
        }
        Ok(mains)
    }

    /// Notes the packages that own the main windows. In a suite such as LibreOffice, one launcher starts every app, and
    /// each app is a separate package that depends on the launcher's.
    fn note_suite_parts(&mut self, mains: &[Window]) {
        let is_part = |part: &String| {
            let needed = self.packages.closure([part.as_str()]);
            self.manifest().packages().any(|launcher| needed.contains(launcher))
        };
        let mut parts = Vec::from_iter(mains.iter().map(|main| self.packages.with_window(&main.class).filter(is_part)));
        if self.owner.is_none() {
            let focused = parts.pop().flatten();
            if let Some(package) = focused.and_then(|part| self.packages.describe(&part)) {
                self.writer.manifest.package = Some(package);
            }
        }
        self.note_packages(parts.into_iter().flatten().collect());
    }
}
