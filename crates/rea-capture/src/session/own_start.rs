//! A task's own seed, which is set up from the one that tasks share.

use std::collections::BTreeMap;

use rea_core::Error;
use rea_evidence::{Desk, Launch, State};

use super::state::{Following, Session};
use crate::seed::load_dconf;
use crate::software::{check_installed, prepare_desk};
use crate::validate::check_task_name;

impl Session {
    /// Selects the task for the next takes, and its own seed if it has one. Another task's unfinished setup is dropped.
    pub fn turn_to(&mut self, task: &str) -> Result<(), Error> {
        let own_desk = self.manifest().own_starts.get(task).cloned();
        let no_seed = || Error::input("a task starts from the seed, which has not been taken");
        let start = self.seeds.get(&self.manifest().seed_of(task)).ok_or_else(no_seed)?.clone();
        let owner = own_desk.is_some().then(|| task.to_owned());
        self.fresh &= self.owner == owner;
        self.start = start;
        self.owner = owner;
        self.task = Some(task.to_owned());
        self.desk = own_desk.unwrap_or_else(|| self.manifest().desk());
        Ok(())
    }

    /// Begins the setup of a seed for `task` alone, with `files` and `dconf` laid over the shared seed. If `apps` is
    /// not empty, it replaces the shared apps. [`Self::take_seed`] ends the setup.
    pub fn begin_own_start(
        &mut self,
        task: &str,
        files: &[State],
        dconf: &BTreeMap<String, String>,
        apps: Vec<Launch>,
    ) -> Result<(), Error> {
        self.check_new(task)?;
        // No task has the empty name, so this selects the shared seed.
        self.turn_to("")?;
        self.set_up_own(task, None, files, dconf, apps)
    }

    /// Refuses a start for a task that has a bad name, or has been recorded.
    pub(super) fn check_new(&self, task: &str) -> Result<(), Error> {
        check_task_name(task)?;
        if self.manifest().tasks.iter().any(|known| known.name == task) {
            return Err(Error::input(format!("the task {task} has takes, so its start cannot change"))
                .hint("give the new start to a new task"));
        }
        Ok(())
    }

    /// Begins the setup of `task` from the selected seed, or from the end of the selected task if it is `following` that.
    pub(super) fn set_up_own(
        &mut self,
        task: &str,
        following: Option<Following>,
        files: &[State],
        dconf: &BTreeMap<String, String>,
        apps: Vec<Launch>,
    ) -> Result<(), Error> {
        let mut desk = Desk { windows: Vec::new(), ..self.desk.clone() };
        if !apps.is_empty() {
            desk.apps = apps;
            desk.validate()?;
            let start = following.as_ref().map_or(&self.start, |following| &following.end);
            check_installed(self.computer.system(), &desk, &Vec::from_iter(files.iter().chain([start])))?;
            let packages = prepare_desk(self.computer.system(), &self.packages, &mut desk);
            self.note_packages(packages);
        }
        self.desk = desk;
        self.leave_for(task, following)?;
        load_dconf(&self.computer, dconf)?;
        self.start_setup(files)
    }

    /// Stops the apps, and lays the home that the setup of `task` begins with.
    pub(super) fn leave_for(&mut self, task: &str, following: Option<Following>) -> Result<(), Error> {
        *self.player() = None;
        self.desk.windows.clear();
        self.owner = Some(task.to_owned());
        self.run = None;
        if let Some(following) = &following {
            self.start = following.end.clone();
        }
        self.following = following;
        self.computer.restore(&self.start)
    }
}
