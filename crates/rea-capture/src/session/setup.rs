//! The setup, which ends when the seed is taken.

use std::collections::BTreeMap;
use std::time::Instant;

use rea_core::Error;
use rea_evidence::{Activity, Role, State, Window};

use super::Session;
use crate::error::{during, in_app};
use crate::lifecycle::{OnQuestion, main_window, quit};
use crate::seed;
use crate::snapshot::snapshot;

impl Session {
    /// Adds `files` to the starting files and to the home, and starts the app there.
    pub(super) fn start_setup(&mut self, files: &[State]) -> Result<(), Error> {
        self.start = self.writer.store(&self.start)?;
        let mut home = self.clean_home()?;
        for files in files {
            let files = self.writer.store(files)?;
            (self.start, home) = (self.start.with(&files), home.with(&files));
        }
        if self.owner.is_none() {
            self.writer.checkpoint(("before", Role::Before, None), &self.start, None, Activity::default())?;
        }
        self.launch(&home)?;
        self.record()
    }

    /// The home, without what the app leaves lying about. The app must not be running.
    fn clean_home(&self) -> Result<State, Error> {
        let words = Vec::from_iter(self.desk.commands().flatten());
        let clean = |home| self.writer.store(&seed::clean(home, &self.start, &words));
        match self.run {
            Some(_) => Ok(snapshot(&self.computer, &self.limits, Instant::now(), clean)?.0),
            None => Ok(clean(State::of_folder(&self.computer.home(), &self.limits)?)?),
        }
    }

    fn check_setup(&self) -> Result<(), Error> {
        self.is_in_setup().then_some(()).ok_or_else(|| Error::input("the seed has already been taken"))
    }

    /// Has the app start with other arguments from now on, as when the setup has made the document to open.
    pub fn set_command(&mut self, command: Vec<String>) -> Result<(), Error> {
        self.check_setup()?;
        let programs = Vec::from_iter(self.desk.apps.iter().map(|app| format!("`{}`", app.command[0]))).join(" or ");
        let app = self.desk.apps.iter_mut().rfind(|app| app.command.first() == command.first());
        app.ok_or_else(|| Error::input(format!("the command has to start with {programs}, as it did at first")))?
            .command = command;
        super::software::adopt(self.computer.system(), &self.packages, &mut self.desk);
        if self.owner.is_none() {
            self.writer.manifest.set_desk(self.desk.clone());
        }
        Ok(())
    }

    fn quit(&mut self, ask: &mut dyn FnMut(&str) -> OnQuestion) -> Result<(), Error> {
        // A person's answer to the app's last question must reach it, though it is no step of the setup.
        self.record()?;
        quit(&self.computer, ask)?.into_iter().for_each(|note| self.note(note));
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
        super::start::load_dconf(&self.computer, dconf)?;
        self.start_setup(files)
    }

    /// Quits the app gently, takes the seed, and proves it by starting the app from it. If that fails, the setup goes
    /// on. `ask` is as for [`Self::restart`]. A dialog that greets the start gets a note if it `may_greet`, and is
    /// otherwise a failure.
    pub fn take_seed(&mut self, ask: &mut dyn FnMut(&str) -> OnQuestion, may_greet: bool) -> Result<(), Error> {
        self.check_setup()?;
        let taken = self.try_seed(ask, may_greet);
        if taken.is_err() {
            self.record()?;
        }
        taken
    }

    fn try_seed(&mut self, ask: &mut dyn FnMut(&str) -> OnQuestion, may_greet: bool) -> Result<(), Error> {
        let played = self.stop_recording().ok().map(|mut player| player.rest()).transpose()?;
        let had_main = main_window(&self.computer.screen().windows()?).is_some_and(|main| main.window.kind == "normal");
        self.quit(ask)?;
        let seed = self.clean_home()?;
        let activity = self.run.as_ref().zip(played).map(|(run, (steps, last_input))| run.activity(steps, last_input));
        let activity = activity.unwrap_or_default();
        self.launch(&seed).map_err(|error| during(error, "starting from the seed"))?;
        let mains = Vec::from_iter(self.run()?.mains.iter().map(|main| main.window.clone()));
        let is_whole = |mains: &Vec<Window>| mains.last().is_some_and(|main| main.kind == "normal" || !had_main);
        let mains = Some(mains).filter(is_whole).ok_or_else(|| {
            let hint =
                "change the setup so that the app starts with no question, such as one about a lock or a recovery";
            in_app(&self.computer, "the seed does not start: a dialog holds back the main window".into(), hint)
        })?;
        for title in self.run()?.greetings() {
            if !may_greet {
                let problem = format!("the dialog {title:?} greets the start from the seed");
                return Err(in_app(&self.computer, problem, "turn it off in the setup"));
            }
            self.note(format!(
                "The dialog {title:?} greets every start from the seed. Turn it off in the setup, or every agent has to close it."
            ));
        }
        self.note_parts(&mains);
        self.desk.windows = mains;
        match self.owner.clone() {
            Some(task) => drop(self.writer.manifest.own_starts.insert(task, self.desk.clone())),
            None => self.writer.manifest.set_desk(self.desk.clone()),
        }
        self.note_software();
        let name = self.manifest().seed_of(self.owner.as_deref().unwrap_or_default());
        let screenshot = self.computer.screen().picture()?.png();
        self.writer.checkpoint((&name, Role::Seed, self.owner.as_deref()), &seed, Some(&screenshot), activity)?;
        self.seeds.insert(name, seed.clone());
        (self.start, self.fresh) = (seed, true);
        Ok(())
    }

    /// One launcher may serve a whole suite, whose parts are packages that depend on it.
    fn note_parts(&mut self, mains: &[Window]) {
        let is_part = |part: &String| {
            let needed = self.packages.closure([part.as_str()]);
            self.manifest().packages().any(|launcher| needed.contains(launcher))
        };
        let mut parts = Vec::from_iter(mains.iter().map(|main| self.packages.with_window(&main.class).filter(is_part)));
        if self.owner.is_none() {
            let own = parts.pop().flatten().and_then(|part| self.packages.describe(&part));
            self.writer.manifest.package = own.or(self.writer.manifest.package.take());
        }
        self.note_packages(parts.into_iter().flatten().collect());
    }
}
