//! A seed that is the end of another task's demonstration.

use std::collections::BTreeMap;

use rea_core::{Error, is_hidden};
use rea_evidence::{Activity, After, Launch, Role, State, Step};

use super::state::{Following, Session};
use crate::chain::no_such_task;
use crate::error::during;
use crate::lifecycle::OnQuestion;
use crate::seed;

impl Session {
    /// Takes the end of the task `earlier` as the seed of `task`, with the same apps.
    pub fn follow(&mut self, task: &str, earlier: &str) -> Result<(), Error> {
        self.check_new(task)?;
        let end = self.end_of(earlier)?;
        self.leave_for(task, Some(Following { after: After { task: earlier.into(), ..After::default() }, end }))?;
        self.take_seed(&mut |_| OnQuestion::Terminate, true)
    }

    /// Begins the setup of a seed for `task` as [`Self::begin_own_start`] does, but from the end of the task `earlier`,
    /// whose apps it has unless `apps` names others.
    pub fn begin_own_start_after(
        &mut self,
        (task, earlier): (&str, &str),
        files: &[State],
        dconf: &BTreeMap<String, String>,
        apps: Vec<Launch>,
    ) -> Result<(), Error> {
        self.check_new(task)?;
        let end = self.end_of(earlier)?;
        let mut after = After { task: earlier.into(), ..After::default() };
        if !dconf.is_empty() {
            after.alters = Some("has its own `dconf`".into());
        }
        for given in files {
            if let Some(path) = changed_file(&end, given, &|_| true) {
                after.alters = Some(format!("replaces {path}"));
            }
        }
        self.set_up_own(task, Some(Following { after, end }), files, dconf, apps)
    }

    /// Turns to the task `earlier`, and returns the home once its demonstration is done and its apps have quit.
    fn end_of(&mut self, earlier: &str) -> Result<State, Error> {
        let manifest = self.manifest();
        if manifest.chains.contains_key(earlier) {
            return Err(Error::input(format!("`{earlier}` is a chain")).hint("start after its last link"));
        }
        let Some(steps) = self.steps_of(earlier) else {
            return Err(no_such_task(earlier, manifest.tasks.iter().map(|task| task.name.as_str())));
        };
        let recorded = self.writer.sealed()?.state(earlier)?;
        self.turn_to(earlier)?;
        // The take's own snapshot is of running apps. Started from that, one may offer to recover from a crash.
        if self.ended.as_deref() != Some(earlier) {
            let in_replay = |error| during(error, &format!("the replay of {earlier}"));
            self.begin_take().map_err(in_replay)?;
            self.play(&steps).map_err(in_replay)?;
            self.end_take(Role::Right).map_err(in_replay)?;
        }
        self.quit(&mut |_| OnQuestion::Terminate)?;
        let mut own_files = self.clean_home()?;
        own_files.retain(|path, _| is_hidden(path));
        let mut documents = seed::clean(recorded, &self.start, &Vec::from_iter(self.desk.commands().flatten()));
        documents.retain(|path, _| !is_hidden(path));
        Ok(own_files.with(&documents))
    }

    /// The steps of a task's demonstration, if it has been recorded.
    pub(super) fn steps_of(&self, task: &str) -> Option<Vec<Step>> {
        let mut takes = self.manifest().checkpoints.iter();
        takes.find(|take| take.name == task && take.role == Role::Right).map(|take| take.activity.steps.clone())
    }

    /// Refuses to record anew a chain, or a task from whose end others were recorded.
    pub fn check_replaceable(&self, task: &str) -> Result<(), Error> {
        if self.manifest().chains.contains_key(task) {
            return Err(Error::input(format!("{task} is a chain, whose demonstration is that of its links"))
                .cli_hint("add another route to it, or record a chain with a new name")
                .mcp_hint("leave `replace` out to add another route, or call chain with a new name"));
        }
        let followers = self.followers(task);
        if !followers.is_empty() {
            let problem = format!("{} came from the end of {task}, so that cannot change", followers.join(", "));
            return Err(Error::input(problem).hint("record it under a new name, and the later tasks `after` that"));
        }
        Ok(())
    }

    /// The tasks and chains that were recorded from the end of `task`, and so depend on its demonstration.
    pub fn followers(&self, task: &str) -> Vec<String> {
        let manifest = self.manifest();
        let is_follower = |name: &&String| {
            manifest.after.get(*name).is_some_and(|after| after.task == task)
                || manifest.chains.get(*name).is_some_and(|chain| chain.of.iter().any(|link| link == task))
        };
        manifest.tasks.iter().map(|known| &known.name).filter(is_follower).cloned().collect()
    }
}

/// Names a file that `new` and `old` both have, with other contents, among the paths that `matters` accepts.
fn changed_file<'a>(old: &State, new: &'a State, matters: &dyn Fn(&str) -> bool) -> Option<&'a str> {
    let differs = |path: &str| old.entries().contains_key(path) && old.digest(path).ok() != new.digest(path).ok();
    new.files().find(|path| matters(path) && differs(path))
}

impl Following {
    /// Says how `seed`, which `setup` led to, differs from the end that it was made from.
    pub(super) fn led_to(&self, seed: &State, setup: &Activity) -> After {
        let mut after = self.after.clone();
        let is_new = |path: &str| !self.end.entries().contains_key(path);
        let is_topmost = |path: &str| !path.rsplit_once('/').is_some_and(|(folder, _)| is_new(folder));
        after.brings = seed.entries().keys().filter(|path| is_new(path) && is_topmost(path)).cloned().collect();
        if let Some(path) = changed_file(&self.end, seed, &|path| !is_hidden(path)) {
            after.alters = Some(format!("replaces {path}"));
        }
        if setup.steps.iter().any(|step| !step.is_wait()) {
            after.alters = Some("has its own `setup`".into());
        }
        after
    }
}
