//! The goals that a scenario's task holds. They count as signed, so the scenario alone makes an environment.

use std::path::Path;

use rea_check::GoalFile;
use rea_core::{Error, IoContext};
use rea_evidence::Capture;

use crate::ScenarioTask;

impl ScenarioTask {
    /// Refuses what would be ignored for want of goals, and resolves the states of examples against `folder`.
    pub(crate) fn place_goals(&mut self, folder: &Path) -> Result<(), Error> {
        let has_more = !(self.may_change.is_empty() && self.context.is_empty() && self.examples.is_empty());
        if self.goals.is_empty() && (has_more || self.file.is_some() || !self.defaults.is_empty()) {
            return Err(Error::input("`file`, `may_change`, `defaults`, `context` and `examples` need `goals`"));
        }
        let reply = if self.infeasible { Some("decline") } else { self.answer.as_ref().map(|_| "answer") };
        if let Some(verb) = reply
            && !self.goals.is_empty()
            && self.goals.iter().all(|goal| goal.get(verb).is_none())
        {
            return Err(Error::input("it expects a reply, and none of its goals checks that")
                .hint(format!("add a goal with `says` and `{verb}`")));
        }
        for state in self.examples.iter_mut().filter_map(|example| example.get_mut("state")) {
            let path = folder.join(state.as_str().unwrap_or_default());
            *state = std::path::absolute(&path).doing("find", &path)?.to_string_lossy().into();
        }
        Ok(())
    }

    /// Gives the task the prompt and the goals of a task file that is in `folder`.
    pub fn take_goals(&mut self, goals: GoalFile, folder: &Path) -> Result<(), Error> {
        let GoalFile { prompt, file, goals, may_change, defaults, context, examples, .. } = goals;
        *self = Self { prompt, file, goals, may_change, defaults, context, examples, ..self.clone() };
        self.place_goals(folder)
    }

    /// The task's goals as a signed task file, if it has any.
    pub fn goal_file(&self) -> Option<GoalFile> {
        if self.goals.is_empty() {
            return None;
        }
        let Self { name, prompt, file, goals, may_change, defaults, context, examples, source, .. } = self.clone();
        let signed = GoalFile { signed: true, source, ..GoalFile::new(&name, &prompt) };
        Some(GoalFile { file, goals, may_change, defaults, context, examples, ..signed })
    }

    /// Writes the task's goals into the capture's `tasks/`, unless someone has edited the file that is there.
    pub(crate) fn keep_goals(&self, capture: &Capture) -> Result<(), Error> {
        let file = capture.tasks_dir().join(format!("{}.yaml", self.name));
        let is_recorded = capture.manifest().tasks.iter().any(|task| task.name == self.name);
        let is_edited = file.exists() && !GoalFile::is_as_rea_wrote_it(&file);
        match self.goal_file() {
            Some(goals) if is_recorded && !is_edited => goals.save_as_written_by_rea(&file),
            _ => Ok(()),
        }
    }
}
