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
        for state in self.examples.iter_mut().filter_map(|example| example.get_mut("state")) {
            let path = folder.join(state.as_str().unwrap_or_default());
            *state = std::path::absolute(&path).doing("find", &path)?.to_string_lossy().into();
        }
        Ok(())
    }

    /// Writes the task's goals into the capture's `tasks/`, unless someone has edited the file that is there.
    pub(crate) fn keep_goals(&self, capture: &Capture) -> Result<(), Error> {
        let file = capture.tasks_dir().join(format!("{}.yaml", self.name));
        let is_recorded = capture.manifest().tasks.iter().any(|task| task.name == self.name);
        if self.goals.is_empty() || !is_recorded || (file.exists() && !GoalFile::is_as_rea_wrote_it(&file)) {
            return Ok(());
        }
        let Self { file: about, goals, may_change, defaults, context, examples, .. } = self.clone();
        let task = GoalFile {
            file: about,
            goals,
            may_change,
            defaults,
            context,
            examples,
            signed: true,
            ..GoalFile::new(&self.name, &self.prompt)
        };
        task.save_as_written_by_rea(&file)
    }
}
