//! A task's own seed, which is set up from the one that tasks share.

use std::collections::BTreeMap;

use rea_core::Error;
use rea_evidence::{Desk, Launch, State};

use super::Session;
use super::software::check_installed;
use crate::check_task_name;

impl Session {
    /// Has the next takes be of `task`, from its own seed if it has one. Any setup of another's is dropped.
    pub fn turn_to(&mut self, task: &str) -> Result<(), Error> {
        let own = self.manifest().own_starts.get(task).cloned();
        let no_seed = || Error::input("a task starts from the seed, which has not been taken");
        let start = self.seeds.get(&self.manifest().seed_of(task)).ok_or_else(no_seed)?.clone();
        let owner = own.as_ref().map(|_| task.to_owned());
        self.fresh &= self.owner == owner;
        (self.start, self.owner, self.task) = (start, owner, Some(task.to_owned()));
        self.desk = own.unwrap_or_else(|| self.manifest().desk());
        Ok(())
    }

    /// Begins the setup of a seed for `task` alone, with `files` and `dconf` laid over the shared one and, unless there
    /// are none, with `apps` in place of the others. [`Self::take_seed`] ends it.
    pub fn begin_own_start(
        &mut self,
        task: &str,
        files: &[State],
        dconf: &BTreeMap<String, String>,
        apps: Vec<Launch>,
    ) -> Result<(), Error> {
        check_task_name(task)?;
        if self.manifest().tasks.iter().any(|known| known.name == task) {
            return Err(Error::input(format!("the task {task} has takes, so its start cannot change"))
                .hint("give the new start to a new task"));
        }
        self.turn_to("")?;
        let mut desk = Desk { windows: Vec::new(), ..self.desk.clone() };
        if !apps.is_empty() {
            desk.apps = apps;
            desk.validate()?;
            check_installed(self.computer.system(), &desk, &Vec::from_iter(files.iter().chain([&self.start])))?;
            let packages = super::software::adopt(self.computer.system(), &self.packages, &mut desk);
            self.note_packages(packages);
        }
        *self.player() = None;
        (self.desk, self.owner, self.run) = (desk, Some(task.to_owned()), None);
        self.computer.restore(&self.start)?;
        super::start::load_dconf(&self.computer, dconf)?;
        self.start_setup(files)
    }
}
